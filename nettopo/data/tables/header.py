"""Which of a file's first rows are a title, which names the columns, and where the data starts."""

from collections import Counter
from itertools import pairwise, zip_longest
from pathlib import Path
from typing import NamedTuple

from nettopo.data.tables.numbers import is_number, is_text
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
    """0, 1, 2, as pandas names columns, or years in order."""
    if not all(map(str.isdecimal, numbers)):
        return False
    values = list(map(int, numbers))
    counts = len(values) > 1 and values == list(range(len(values)))
    return counts or (all(value in YEARS for value in values) and all(a < b for a, b in pairwise(values)))


def is_data(row: Row, below: list[Row], usual_width: int) -> bool:
    """A row with numbers is data, unless it reads as a title or as names."""
    numbers = [cell.strip() for cell in row.cells if is_number(cell)]
    if not numbers or filled(row.cells) < 2:
        return False
    pairs = list(zip(row.cells, columns_of(below), strict=False))
    texts = [(cell, column) for cell, column in pairs if is_text(cell)]
    if any(cell in column for cell, column in texts):
        return True
    if texts and filled(row.cells) < usual_width:
        return False
    if any(not any(map(is_text, column)) for _, column in texts):
        return False
    stands_out = not any(cell in column for cell, column in pairs if cell.strip() == numbers[-1])
    names_classes = any(0 < len(set(column)) < len(column) / 4 for _, column in texts)
    rises = len(numbers) > 3 and numbers == sorted(set(numbers), key=lambda text: (len(text), text))
    return not (below and stands_out and (is_series_of_names(numbers) or (names_classes and rises)))


def has_row_names(names: list[str], data: list[Row]) -> bool:
    """R's write.table gives each row a name, and that column none."""
    if any(len(row.cells) != len(names) + 1 for row in data) or not any(row.cells[-1].strip() for row in data):
        return False
    firsts = [row.cells[0].strip() for row in data]
    if all(map(str.isdecimal, firsts)):
        return all(int(a) < int(b) for a, b in pairwise(firsts))
    return len(set(firsts)) == len(firsts) and all(map(is_text, firsts))


def find_header(head: list[Row], path: Path) -> Header:
    """The fullest row above the first row of data. What stands above it is a title."""
    later = head[len(head) // 2 :]
    [(usual_width, _)] = Counter(filled(row.cells) for row in later).most_common(1)
    starts = (index for index, row in enumerate(head) if is_data(row, head[index + 1 :], usual_width))
    first = next(starts, None)
    if first is None:
        raise NettopoError(f"{path} has no numeric column beside a column of classes")
    candidates = [index for index in range(first) if filled(head[index].cells) >= 2]
    if not candidates:
        return Header(None, head[first:])
    index = max(candidates, key=lambda index: filled(head[index].cells))
    names, data = head[index].cells, head[index + 1 :]
    return Header(["", *names] if has_row_names(names, data) else names, data)
