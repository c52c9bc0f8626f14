"""Numbers as people type them: with a decimal point or comma, and perhaps grouped in thousands."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from math import nan
from typing import NamedTuple

import numpy as np

from nettopo.arrays import Array

SPREADSHEET_ERRORS = {
    *("#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"),
    *("#н/д", "#дел/0!", "#знач!", "#ссылка!", "#имя?", "#число!", "#пусто!"),
}
MISSING_LABELS = {"", "na", "n/a", "nan", "null", "н/д", "?", *SPREADSHEET_ERRORS}
MISSING = {*MISSING_LABELS, "none", "-", "–", "—", "."}  # these can be classes, but not numbers
EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")  # 3,750 may be 3750 or 3.75
GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?P<group>[., '’])\d{3}(?:(?P=group)\d{3})*(?:(?!(?P=group))[.,]\d*)?")
PLAIN = re.compile(r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?|[-+]?inf(?:inity)?", re.IGNORECASE)
OTHER_MARK = {".": ",", ",": "."}


class Typed(str):
    """A workbook's numeric cell. No decimal mark applies to it."""


class Notation(NamedTuple):
    mark: str | None  # the decimal mark, or None if the file does not show it
    is_stated: bool = False  # by the user


class DoubtfulNumberError(ValueError):
    def __init__(self, cell: str, reason: str) -> None:
        self.cell = cell
        self.reason = reason


def tidy(cell: str) -> str:
    return " ".join(cell.split()).replace("−", "-")


def is_number(cell: str) -> bool:
    text = tidy(cell)
    return bool(PLAIN.fullmatch(text) or GROUPED.fullmatch(text))


def is_text(cell: str) -> bool:
    return not is_number(cell) and tidy(cell).casefold() not in MISSING


def mark_shown_by(text: str) -> str | None:
    """The decimal mark of a number that can be read in only one way."""
    marks = re.findall("[.,]", text)
    if not marks or EITHER_WAY.fullmatch(text) or not is_number(text):
        return None
    return marks[-1] if marks.count(marks[-1]) == 1 else OTHER_MARK[marks[-1]]


def notation_of(columns: Iterable[Sequence[str]], separator: str) -> Notation:
    """The mark that most numbers show. If none does, it is the point, unless points may group thousands."""
    shown: Counter[str | None] = Counter()
    may_be_grouped = separator == ";"
    for cells in columns:
        texts = [tidy(cell) for cell in cells if not isinstance(cell, Typed)]
        shown.update(map(mark_shown_by, texts))
        has_hundreds = any(re.fullmatch(r"\d{3}", text) for text in texts)
        may_be_grouped |= separator != "," and has_hundreds and any(map(EITHER_WAY.fullmatch, texts))
    if shown["."] != shown[","]:
        return Notation("." if shown["."] > shown[","] else ",")
    return Notation(None if may_be_grouped else ".")


def number(cell: str, notation: Notation) -> float | None:
    """NaN for a missing value, None for text."""
    text = tidy(cell)
    if text.casefold() in MISSING:
        return nan
    if not is_number(text):
        return None
    if EITHER_WAY.fullmatch(text):
        mark = notation.mark
        if mark is None or not (mark in text or notation.is_stated):
            raise DoubtfulNumberError(cell, "may have a decimal or a thousands mark; give --decimal . or --decimal ,")
    else:
        mark = mark_shown_by(text) or notation.mark or "."
        if notation.is_stated and mark != notation.mark:
            raise DoubtfulNumberError(cell, f"is not written with the mark of --decimal {notation.mark}; correct it")
    digits = re.sub(f"[ '’{OTHER_MARK[mark]}]", "", text)
    return float(digits.replace(",", "."))


def numbers(cells: Sequence[str], notation: Notation) -> tuple[Array, Array]:
    """A column's values, and which of its cells are text."""
    joined = "".join(cells)
    foreign = OTHER_MARK[notation.mark] if notation.mark else ".,"
    if not any(character in joined for character in f"_{foreign}"):
        with suppress(ValueError):
            pointed = [cell.replace(",", ".") for cell in cells] if notation.mark == "," else cells
            return np.array(list(map(float, pointed))), np.zeros(len(cells), bool)
    written = dict.fromkeys(cell for cell in cells if not isinstance(cell, Typed))
    read = {cell: number(cell, notation) for cell in written}
    values = [float(cell) if isinstance(cell, Typed) else read[cell] for cell in cells]
    return np.array(values, float), np.array([value is None for value in values])
