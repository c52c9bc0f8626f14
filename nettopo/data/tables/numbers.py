"""Numbers as people type them: with a decimal point or comma, and perhaps grouped in thousands."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from math import nan

import numpy as np

from nettopo.arrays import Array

MISSING = {"", "na", "n/a", "nan", "null", "none", "#n/a", "#н/д", "н/д", "?", "-", "–", "—", "."}
EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")  # 3,750 may be 3750 or 3.75
GROUPED = re.compile(r"[-+]?\d{1,3}(?P<group>[., '’])\d{3}(?:(?P=group)\d{3})*(?:(?!(?P=group))[.,]\d*)?")
PLAIN = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?|[-+]?inf(?:inity)?", re.IGNORECASE)


class AmbiguousNumberError(ValueError):
    pass


def tidy(cell: str) -> str:
    return " ".join(cell.split()).replace("−", "-")


def is_number(cell: str) -> bool:
    return bool(PLAIN.fullmatch(text := tidy(cell)) or GROUPED.fullmatch(text))


def decimal_mark(cells: Iterable[str], default: str) -> str:
    """The mark of most of the numbers that can be read in only one way."""
    clear = [text for cell in cells if PLAIN.fullmatch(text := tidy(cell)) and not EITHER_WAY.fullmatch(text)]
    points, commas = (sum(mark in text for text in clear) for mark in ".,")
    return default if points == commas else "." if points > commas else ","


def number(cell: str, mark: str, is_stated: bool) -> float | None:
    """NaN for a missing value, None for text. `is_stated` says that the user named the decimal mark."""
    text = tidy(cell)
    if text.casefold() in MISSING:
        return nan
    if EITHER_WAY.fullmatch(text) and mark not in text:
        if not is_stated:
            raise AmbiguousNumberError(cell)
    elif PLAIN.fullmatch(text):
        return float(text.replace(",", "."))
    grouped = GROUPED.fullmatch(text)
    return float(text.replace(grouped["group"], "").replace(",", ".")) if grouped else None


def numbers(cells: Sequence[str], mark: str, is_stated: bool) -> tuple[Array, Array]:
    """A column's values, and which of its cells are text."""
    joined = "\n".join(cells)
    with suppress(ValueError):
        if "_" not in joined and (mark == "." or "." not in joined):
            pointed = cells if mark == "." else [cell.replace(",", ".") for cell in cells]
            return np.array(list(map(float, pointed))), np.zeros(len(cells), bool)
    read = {cell: number(cell, mark, is_stated) for cell in dict.fromkeys(cells)}
    values = [read[cell] for cell in cells]
    return np.array(values, float), np.array([value is None for value in values])
