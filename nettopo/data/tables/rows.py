"""The rows of a CSV, TSV or xlsx file, as text, each with its number in the file."""

import codecs
import csv
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from nettopo.errors import NettopoError, look_up

MAX_ROWS, MAX_COLUMNS = 1_000_000, 1000
ROWS_ABOVE_THE_DATA = 100  # title lines and the header
SEPARATORS = "\t;,|"  # in a tie the earlier wins: with semicolons, commas are likely decimal marks
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")

Row = tuple[int, list[str]]


def too_many_rows(path: Path) -> NettopoError:
    return NettopoError(f"{path} has more than the limit of {MAX_ROWS:,} rows")


def separator_of(lines: list[str]) -> str:
    """The one that gives most lines the same number of cells."""

    def agreement(separator: str) -> int:
        counts = Counter(len(cells) for cells in csv.reader(lines, delimiter=separator) if len(cells) > 1)
        return max(counts.values(), default=0)

    return max(SEPARATORS, key=agreement)


def text_rows(path: Path, encoding: str) -> tuple[Iterator[Row], str]:
    try:
        codecs.lookup(encoding)
    except LookupError as error:
        raise NettopoError(f"--encoding {encoding} is not a known encoding") from error
    not_text = NettopoError(f"{path} is not {encoding} text; name its encoding, as in --encoding cp1251")

    def lines() -> Iterator[str]:
        try:
            with path.open(encoding=encoding, newline="") as file:
                yield file.readline().removeprefix("\ufeff")
                yield from file
        except UnicodeError as error:
            raise not_text from error

    def rows() -> Iterator[Row]:
        reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
        start = 1
        try:
            for cells in reader:
                yield start, cells
                start = reader.line_num + 1
        except csv.Error as error:
            raise NettopoError(f"{path}, row {start}: {error}; is a quote left open?") from error

    # Counting lines is far quicker than parsing them.
    filled = (line for line in lines() if line.strip(SEPARATORS + " \r\n"))
    head = list(islice(filled, ROWS_ABOVE_THE_DATA))
    if any("\0" in line for line in head):
        raise not_text
    if next(islice(filled, MAX_ROWS, None), None):
        raise too_many_rows(path)
    try:
        separator = separator_of(head)
    except csv.Error as error:
        raise NettopoError(f"{path}: {error}; is a quote left open?") from error
    return rows(), separator


def workbook_rows(path: Path, sheet: str | None) -> Iterator[Row]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        workbook = CalamineWorkbook.from_path(path)
        names = (
            [look_up("sheet", sheet, {name: name for name in workbook.sheet_names})] if sheet else workbook.sheet_names
        )
        filled = [each for each in map(workbook.get_sheet_by_name, names) if each.height and each.width]
    except CalamineError as error:
        raise NettopoError(f"{path} is not a readable workbook: {error}") from error
    if len(filled) > 1:
        raise NettopoError(f"{path} has the sheets {', '.join(each.name for each in filled)}; choose one with --sheet")
    for each in filled:
        if each.height > MAX_ROWS + ROWS_ABOVE_THE_DATA:
            raise too_many_rows(path)
        for number, values in enumerate(each.iter_rows(), start=1):
            yield number, [cell_text(value) for value in values]


def cell_text(value: object) -> str:
    return repr(value).removesuffix(".0") if isinstance(value, float) else str(value)
