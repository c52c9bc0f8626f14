"""The rows of a text file: CSV and its kin, columns lined up with spaces, or ARFF."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from nettopo.data.tables.numbers import is_number, is_text
from nettopo.data.tables.sheet import MAX_CELLS, MAX_ROWS, ROWS_ABOVE_THE_DATA, Row, Sheet, check_size
from nettopo.errors import NettopoError

SEPARATORS = "\t;,|"  # in a tie the earlier wins: with semicolons, commas are likely decimal marks
SPACES = " "
TITLE_LINES = 3  # that may happen to have as many words as the table has columns
ARFF_ATTRIBUTE = re.compile(r"""@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))""", re.IGNORECASE)


def not_text(path: Path, encoding: str) -> NettopoError:
    examples = "--encoding cp1251, or --encoding utf-16 for Excel's Unicode Text"
    return NettopoError(f"{path} is not {encoding} text; name its encoding, such as {examples}")


def lines_of(path: Path, encoding: str) -> Iterator[str]:
    try:
        with path.open(encoding=encoding, newline="") as file:
            yield file.readline().removeprefix("\ufeff")
            yield from file
    except LookupError as error:
        raise NettopoError(f"--encoding {encoding} is not a text encoding; try utf-8 or cp1251") from error
    except UnicodeError as error:
        raise not_text(path, encoding) from error


def records(lines: Iterable[str], separator: str, quote: str = '"') -> Iterator[list[str]]:
    if separator == SPACES:
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, quotechar=quote, skipinitialspace=True)


def cells_of(line: str, separator: str) -> list[str]:
    """Of one line by itself, so that a stray quote spoils no other."""
    with suppress(csv.Error):
        return next(records([line], separator), [])
    return []


class Split(NamedTuple):
    """What one separator makes of a file's first lines."""

    separator: str
    agreement: int  # how many lines of numbers have the usual width
    width: int
    texts: int  # cells of those lines that are not numbers


def split_by(separator: str, lines: list[str]) -> Split:
    rows = [cells_of(line, separator) for line in lines]
    data = [cells for cells in rows if len(cells) > 1 and any(map(is_number, cells))]
    if not data:
        return Split(separator, 0, 1, 0)
    [(width, agreement)] = Counter(map(len, data)).most_common(1)
    texts = sum(is_text(cell) for cells in data if len(cells) == width for cell in cells)
    return Split(separator, agreement, width, texts)


def best_split(lines: list[str]) -> Split:
    present = [separator for separator in SEPARATORS if any(separator in line for line in lines)]
    splits = (split_by(separator, lines) for separator in present or ",")
    usual = max(splits, key=lambda split: split.agreement)
    spaced = split_by(SPACES, lines)
    fits_more = spaced.agreement > usual.agreement + (TITLE_LINES if usual.agreement else 0)
    is_cleaner = spaced.agreement >= usual.agreement and spaced.texts < usual.texts and usual.separator == ","
    has_doubled_tabs = usual.separator == "\t" and spaced.width == usual.width and spaced.agreement > usual.agreement
    return spaced if fits_more or is_cleaner or has_doubled_tabs else usual


def swallows_a_row(lines: list[str], split: Split) -> bool:
    """Whether the lines of one record are rows of their own, and not a cell with line breaks."""
    first, *later = (line.split(None if split.separator == SPACES else split.separator) for line in lines)
    numeric = [place for place, cell in enumerate(first[: split.width]) if is_number(cell.strip('"'))]
    whole = [cells for cells in later if len(cells) == split.width]
    return len(first) >= split.width and any(is_number(cells[place]) for cells in whole for place in numeric)


def numbered_rows(path: Path, lines: Iterator[str], split: Split, start: int = 1, quote: str = '"') -> Iterator[Row]:
    taken: list[str] = []

    def taking() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    def open_quote() -> NettopoError:
        return NettopoError(
            f"{path}, row {start}: a quote is left open and takes in the rows below; close or remove it"
        )

    try:
        for cells in records(taking(), split.separator, quote):
            if len(taken) > 1 and swallows_a_row(taken, split):
                raise open_quote()
            yield Row(start, cells)
            start += len(taken)
            taken.clear()
    except csv.Error as error:
        raise open_quote() from error


def check_length(path: Path, encoding: str, width: int) -> None:
    """Counting lines is far quicker than parsing them."""
    filled = (line for line in lines_of(path, encoding) if line.strip(SEPARATORS + " \r\n"))
    enough = min(MAX_ROWS, MAX_CELLS // width) + 1
    rows = sum(1 for _ in islice(filled, ROWS_ABOVE_THE_DATA, ROWS_ABOVE_THE_DATA + enough))
    check_size(path, rows, width)


def delimited_sheet(path: Path, encoding: str) -> Sheet:
    head = list(islice(filter(str.strip, lines_of(path, encoding)), ROWS_ABOVE_THE_DATA))
    if any("\0" in line for line in head):
        raise not_text(path, encoding)
    split = best_split(head)
    check_length(path, encoding, split.width)
    return Sheet(numbered_rows(path, lines_of(path, encoding), split), split.separator)


def arff_sheet(path: Path, encoding: str) -> Sheet:
    """Weka's format: declared columns, % comments and single quotes."""
    lines = ("\n" if line.lstrip().startswith("%") else line for line in lines_of(path, encoding))
    names = []
    for number, line in enumerate(lines, start=1):
        if attribute := ARFF_ATTRIBUTE.match(line.strip()):
            names.append("".join(attribute.groups("")))
        elif names and line.strip().lower() == "@data":
            check_length(path, encoding, len(names))
            split = Split(",", 0, len(names), 0)
            return Sheet(numbered_rows(path, lines, split, start=number + 1, quote="'"), ",", names)
    raise NettopoError(f"{path} has no @attribute lines followed by @data; if it is not ARFF, rename it to .csv")
