"""A file's columns, read a chunk at a time so that only their numbers stay in memory."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, zip_longest
from pathlib import Path

import numpy as np
from tqdm import tqdm

from nettopo.arrays import Array
from nettopo.data.tables.numbers import AmbiguousNumberError, decimal_mark, is_number, numbers
from nettopo.data.tables.rows import (
    MAX_COLUMNS,
    MAX_ROWS,
    ROWS_ABOVE_THE_DATA,
    WORKBOOKS,
    Row,
    text_rows,
    too_many_rows,
    workbook_rows,
)
from nettopo.errors import NettopoError

CELLS_AT_ONCE = 200_000
MOST_SPELLINGS = 200  # a column with more distinct cells than this cannot hold the classes


@dataclass(eq=False)
class Column:
    name: str
    value_chunks: list[Array] = field(default_factory=list)
    code_chunks: list[Array] = field(default_factory=list)  # each cell's place in `spellings`
    spellings: dict[str, int] | None = field(default_factory=dict)
    number_count: int = 0
    text_count: int = 0
    fault: str = ""  # why it cannot be a feature, at its first such cell

    @property
    def is_numeric(self) -> bool:
        return self.number_count > 0 and self.number_count >= self.text_count

    def extend(self, cells: Sequence[str], rows: Sequence[int], mark: str, is_stated: bool) -> None:
        def note(index: int, reason: str) -> None:
            self.fault = self.fault or f"row {rows[index]}, column {self.name!r}: {cells[index].strip()!r} {reason}"

        try:
            values, is_text = numbers(cells, mark, is_stated)
        except AmbiguousNumberError as error:
            note(cells.index(error.args[0]), "may have a decimal or a thousands mark; give --decimal . or --decimal ,")
            values, is_text = numbers(cells, mark, is_stated=True)
        if (unusable := is_text | np.isinf(values)).any():
            note(int(unusable.argmax()), "is not a finite number")
        self.value_chunks.append(values)
        self.number_count += int(np.count_nonzero(~np.isnan(values)))
        self.text_count += int(is_text.sum())
        if self.spellings is not None:
            for cell in dict.fromkeys(cells):
                self.spellings.setdefault(cell, len(self.spellings))
            if len(self.spellings) > MOST_SPELLINGS:
                self.spellings = None
            else:
                self.code_chunks.append(np.fromiter(map(self.spellings.__getitem__, cells), np.uint8))

    @property
    def values(self) -> Array:
        return np.concatenate(self.value_chunks)


def filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def header_index(head: list[Row], path: Path) -> int:
    """The fullest row above the first row of data. What stands above it is a title."""
    usual = Counter(filled(cells) for _, cells in head[len(head) // 2 :]).most_common(1)[0][0]

    def is_data(cells: list[str]) -> bool:
        numeric = [cell.strip() for cell in cells if is_number(cell)]
        counts_columns = len(numeric) > 1 and numeric == list(map(str, range(len(numeric))))
        return bool(numeric) and filled(cells) >= max(usual, 2) and not (counts_columns and cells is head[0][1])

    first = next((index for index, (_, cells) in enumerate(head) if is_data(cells)), None)
    if first is None:
        raise NettopoError(f"{path} has no numeric column beside a column of classes")
    if first == 0 or max(filled(cells) for _, cells in head[:first]) < min(usual, 2):
        raise NettopoError(f"{path}, row {head[first][0]}: found numbers where a header of column names should be")
    return max(range(first), key=lambda index: filled(head[index][1]))


def read_columns(path: Path, encoding: str, sheet: str | None, decimal: str | None) -> tuple[list[Column], Array]:
    """The columns, and the file's number for each of their rows."""
    source: Iterator[Row]
    source, separator = (
        (workbook_rows(path, sheet), "") if path.suffix.lower() in WORKBOOKS else text_rows(path, encoding)
    )
    rows = (row for row in source if "".join(row[1]).strip())
    head = list(islice(rows, 2 * ROWS_ABOVE_THE_DATA))
    if len(head) < 2:
        raise NettopoError(f"{path} has no rows of data")
    if max(filled(cells) for _, cells in head) > MAX_COLUMNS:
        raise NettopoError(f"{path} has more than the limit of {MAX_COLUMNS:,} columns")
    start = header_index(head, path)
    columns = [Column(" ".join(name.split())) for name in head[start][1]]
    cells_seen = (cell for _, cells in head[start + 1 :] for cell in cells)
    mark = decimal or decimal_mark(cells_seen, "," if separator == ";" else ".")

    data, line_chunks = chain(head[start + 1 :], rows), []
    with tqdm(desc=f"reading {path.name}", unit=" rows", delay=2, leave=False) as progress:
        while chunk := list(islice(data, CELLS_AT_ONCE // len(columns) + 1)):
            lines, table = zip(*chunk, strict=True)
            for line, cells in chunk:
                if len(cells) > len(columns) and filled(cells[len(columns) :]):
                    raise NettopoError(f"{path}, row {line}: {len(cells)} cells under a header of {len(columns)}")
            by_column = chain(zip_longest(*table, fillvalue=""), [("",) * len(lines)] * len(columns))
            for column, texts in zip(columns, by_column, strict=False):
                column.extend(texts, lines, mark, bool(decimal))
            line_chunks.append(np.array(lines))
            progress.update(len(lines))
            if sum(map(len, line_chunks)) > MAX_ROWS:
                raise too_many_rows(path)
    return columns, np.concatenate(line_chunks)
