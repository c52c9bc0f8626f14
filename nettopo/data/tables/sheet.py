"""What every kind of file is read into, and how large it may be."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from nettopo.errors import NettopoError

MAX_ROWS = 1_000_000
MAX_COLUMNS = 1000
MAX_CELLS = 50_000_000
ROWS_ABOVE_THE_DATA = 100  # title lines and the header


class Row(NamedTuple):
    number: int  # in the file
    cells: list[str]


class Sheet(NamedTuple):
    rows: Iterator[Row]
    separator: str = ""
    names: list[str] | None = None  # of the columns, where the format declares them


def check_size(path: Path, rows: int, columns: int, most_cells: int = MAX_CELLS) -> None:
    if rows > MAX_ROWS:
        raise NettopoError(f"{path} has more than the limit of {MAX_ROWS:,} rows; save a sample of it")
    if columns > MAX_COLUMNS:
        raise NettopoError(f"{path} has more than the limit of {MAX_COLUMNS:,} columns; save fewer of them")
    if rows * columns > most_cells:
        raise NettopoError(f"{path} has more than the limit of {most_cells:,} cells; save a sample of it")
