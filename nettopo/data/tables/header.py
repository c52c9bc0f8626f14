"""Which of a file's first rows are a title, which names the columns, and where the data starts."""

from collections import Counter
from itertools import pairwise, zip_longest
from pathlib import Path
from typing import NamedTuple

from nettopo.data.tables.numbers import SPREADSHEET_ERRORS, is_number, is_text
from nettopo.data.tables.sheet import Row
from nettopo.errors import NettopoError

YEARS = range(1800, 2200)


class Header(NamedTuple):
    names: list[str] | None  # None if the data starts at once
    data: list[Row]


def filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def columns_of(rows: list[Row]) -> list[tuple[str, ...]]:
    return list(zip_longest(*(row.cells for row in rows), fillvalue=""))


def is_series_of_names(numbers: list[str]) -> bool:
    """Years in order, or whole numbers in equal steps, as pandas and instruments name columns."""
    if not all(map(str.isdecimal, numbers)):
        return False
    values = list(map(int, numbers))
    steps = {b - a for a, b in pairwise(values)}
    is_even = len(steps) == 1 and (len(values) > 2 or values == [0, 1])
    return min(steps, default=1) > 0 and (is_even or all(value in YEARS for value in values))


def is_data(row: Row, below: list[Row], usual_width: int) -> bool:
    """A row with numbers is data, unless it reads as a title or as names."""
    numbers = [cell.strip() for cell in row.cells if is_number(cell)]
    if not numbers or filled(row.cells) < 2 or is_comment(row):
        return False
    pairs = list(zip(row.cells, columns_of(below), strict=False))
    texts = [(cell, column) for cell, column in pairs if is_text(cell)]
    if any(cell in column for cell, column in texts):
        return True
    if texts and filled(row.cells) < usual_width and len(numbers) < 2:
        return False
    if any(not any(map(is_text, column)) for _, column in texts):
        return False
    names_classes = any(0 < len(set(column)) <= len(column) / 3 for _, column in texts)
    stands_out = names_classes or not any(cell in column for cell, column in pairs if cell.strip() == numbers[-1])
    rises = len(numbers) > 3 and numbers == sorted(set(numbers), key=lambda text: (len(text), text))
    return not (below and stands_out and (is_series_of_names(numbers) or (names_classes and rises)))


def is_comment(row: Row) -> bool:
    first = row.cells[0].strip()
    return first.startswith("#") and first.casefold() not in SPREADSHEET_ERRORS and not first[1:2].isdigit()


def has_row_names(names: list[str], data: list[Row]) -> bool:
    """R's write.table gives each row a name, and that column none."""
    if any(len(row.cells) != len(names) + 1 for row in data) or not any(row.cells[-1].strip() for row in data):
        return False
    firsts = [row.cells[0].strip() for row in data]
    return len(set(firsts)) == len(firsts) and (all(map(str.isdecimal, firsts)) or all(map(is_text, firsts)))


def without_comment_sign(cells: list[str], width: int) -> list[str]:
    """NumPy writes its header as a comment."""
    first = cells[0].strip()
    if first == "#":
        return cells[1:] if len(cells) > width else cells
    return [first.removeprefix("# "), *cells[1:]]


def find_header(head: list[Row], path: Path, is_spaced: bool) -> Header:
    """Of the rows above the data, the nearest that is as wide as the data. The others are titles."""
    later = head[len(head) // 2 :]
    [(usual_width, _)] = Counter(filled(row.cells) for row in later).most_common(1)
    starts = (index for index, row in enumerate(head) if is_data(row, head[index + 1 :], usual_width))
    first = next(starts, None)
    if first is None:
        raise NettopoError(f"{path} has no numeric column beside a column of classes")
    width = max(len(row.cells) for row in head[first:])
    titles = {index: without_comment_sign(row.cells, width) for index, row in enumerate(head[:first])}
    candidates = {
        index: names
        for index, names in titles.items()
        if filled(names) >= 2 and (len(names) == width or not is_comment(head[index]))
    }
    if not candidates:
        return Header(None, head[first:])
    index = max(candidates, key=lambda index: (filled(candidates[index][:width]), -filled(candidates[index]), index))
    names, data = candidates[index], head[index + 1 :]
    if filled(names[width:]) and is_spaced:
        raise NettopoError(
            f"{path}, row {head[index].number}: {len(names)} names over {width} columns; "
            "put a name that has spaces in quotes"
        )
    return Header(["", *names] if has_row_names(names, data) else names, data)
