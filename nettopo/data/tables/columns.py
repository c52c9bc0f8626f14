"""A file's columns, read a chunk at a time so that only their numbers stay in memory."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, compress, islice, repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from nettopo.arrays import Array
from nettopo.data.tables.header import columns_of, filled, find_header
from nettopo.data.tables.numbers import DoubtfulNumberError, Notation, is_text, notation_of, numbers
from nettopo.data.tables.sheet import ROWS_ABOVE_THE_DATA, Row, Sheet, check_size
from nettopo.errors import NettopoError

CELLS_AT_ONCE = 200_000
MOST_SPELLINGS = 200  # a column with more distinct cells than this cannot hold the classes
CODE = re.compile(r"\s*(?:[^\W\d].*\d|\d+[A-Z]\s*$)")  # K-498 or 12A, but not 12 cm or <5


@dataclass(eq=False)
class Column:
    name: str
    value_chunks: list[Array] = field(default_factory=list)
    spelling_chunks: list[Array] = field(default_factory=list)  # each cell's place in `spellings`
    spellings: dict[str, int] | None = field(default_factory=dict)
    number_count: int = 0
    text_count: int = 0
    code_count: int = 0  # of the texts
    fault: str = ""  # why it cannot be a feature, at its first such cell

    @property
    def is_numeric(self) -> bool:
        return self.number_count > 0 and self.number_count >= self.text_count

    def extend(self, cells: Sequence[str], rows: Sequence[int], notation: Notation) -> None:
        def note(index: int, reason: str) -> None:
            self.fault = self.fault or f"row {rows[index]}, column {self.name!r}: {cells[index].strip()!r} {reason}"

        try:
            values, texts = numbers(cells, notation)
        except DoubtfulNumberError as error:
            note(cells.index(error.cell), error.reason)
            texts = np.array(list(map(is_text, cells)))
            values = np.where(texts, np.nan, np.inf)
        if (unusable := texts | np.isinf(values)).any():
            note(int(unusable.argmax()), "is not a finite number; correct it, or choose features with --columns")
            self.code_count += sum(bool(CODE.match(cell)) for cell in compress(cells, texts))
        self.value_chunks.append(np.where(np.isinf(values), 0, values))
        self.number_count += int(np.count_nonzero(~np.isnan(values)))
        self.text_count += int(texts.sum())
        self.remember_spellings(cells)

    def remember_spellings(self, cells: Sequence[str]) -> None:
        if self.spellings is None:
            return
        for cell in dict.fromkeys(cells):
            self.spellings.setdefault(cell, len(self.spellings))
        if len(self.spellings) > MOST_SPELLINGS:
            self.spellings = None
        else:
            self.spelling_chunks.append(np.fromiter(map(self.spellings.__getitem__, cells), np.uint8))

    @cached_property
    def values(self) -> Array:
        """Once the whole file is read."""
        values = np.concatenate(self.value_chunks)
        self.value_chunks.clear()
        return values

    @property
    def is_whole(self) -> bool:
        known = self.values[~np.isnan(self.values)]
        return bool((known == known.round()).all())


class Contents(NamedTuple):
    columns: list[Column]
    rows: Array  # the file's number for each row
    has_names: bool
    ends_in_label: bool  # as ARFF files do by custom


def fill(columns: list[Column], data: Iterator[Row], notation: Notation, path: Path) -> Array:
    """Returns the number of each row."""
    row_numbers: list[int] = []
    with tqdm(desc=f"reading {path.name}", unit=" rows", delay=2, leave=False) as progress:
        while chunk := list(islice(data, CELLS_AT_ONCE // len(columns) + 1)):
            for line, cells in chunk:
                if len(cells) > len(columns) and filled(cells[len(columns) :]):
                    raise NettopoError(
                        f"{path}, row {line}: {len(cells)} cells in a table of {len(columns)} columns; "
                        "put a cell that holds the separator in quotes"
                    )
            lines = [row.number for row in chunk]
            by_column = chain(columns_of(chunk), repeat(("",) * len(chunk)))
            for column, texts in zip(columns, by_column, strict=False):
                column.extend(texts, lines, notation)
            row_numbers += lines
            progress.update(len(chunk))
            check_size(path, len(row_numbers), len(columns))
    return np.array(row_numbers)


def read_columns(sheet: Sheet, path: Path, decimal: str | None) -> Contents:
    rows = (row for row in sheet.rows if "".join(row.cells).strip())
    head = list(islice(rows, 2 * ROWS_ABOVE_THE_DATA))
    if len(head) < 2:
        raise NettopoError(f"{path} has no rows of data")
    check_size(path, len(head), max(filled(row.cells) for row in head))
    names, data = (sheet.names, head) if sheet.names else find_header(head, path, is_spaced=sheet.separator == " ")
    has_names = names is not None
    if names is None:
        names = [f"x{place + 1}" for place in range(len(data[0].cells))]
    columns = [Column(" ".join(name.split())) for name in names]
    notation = Notation(decimal, is_stated=True) if decimal else notation_of(columns_of(data), sheet.separator)
    return Contents(columns, fill(columns, chain(data, rows), notation, path), has_names, sheet.names is not None)
