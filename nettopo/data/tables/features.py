"""Which columns are features when the user names none, and why the others are not."""

import re

import numpy as np

from nettopo.arrays import Array
from nettopo.data.tables.classes import NO_CLASS, key
from nettopo.data.tables.columns import Column

INDEX_NAME = re.compile(r"unnamed: [\d.]+|level_\d|index|idx|row|rowid|rownames|no\.?|#|№|№ п/п|номер")
IDENTIFIER_WORDS = {"id", "uid", "ид", "идентификатор"}
SERIAL_WORDS = {"number", "num", "no", "nr", "index", "code", "номер", "код"}  # may also name a measure
WORD = re.compile(r"[A-ZА-ЯЁ]?[a-zа-яё]+|[A-ZА-ЯЁ]+(?![a-zа-яё])")  # PassengerId has two
FEWEST_TO_JUDGE = 11  # rows


def never_repeats(column: Column) -> bool:
    return len(np.unique(column.values)) > 0.9 * len(column.values)


def is_named_as_identifier(column: Column) -> bool:
    words = [word.casefold() for word in WORD.findall(column.name)] or [""]
    if not column.is_whole:
        return False
    if INDEX_NAME.fullmatch(key(column.name)) or IDENTIFIER_WORDS & {words[0], words[-1]}:
        return True
    is_serial = words[-1] in SERIAL_WORDS or words[0] in ("номер", "код") or words[-1].endswith("id")
    counts_up = np.mean(np.diff(column.values) == 1) > 0.6  # it may start again with each class
    return is_serial and bool(counts_up or never_repeats(column))


def identifies_rows(column: Column, is_first: bool) -> bool:
    """A first column of whole numbers that count up, have no name or are very long; elsewhere, a plain counter."""
    values = column.values
    if not column.is_whole or (len(values) < FEWEST_TO_JUDGE and column.name):
        return False
    counts_up = bool((np.diff(values) == 1).all())
    if not is_first:
        return counts_up and values[0] in (0, 1)
    is_unnamed = column.name in ("", "x1")
    return counts_up or (never_repeats(column) and (not column.name or (is_unnamed and np.median(values) > 1e5)))


def holds_codes(column: Column) -> bool:
    """Too many cells such as K-498 for them to be typos."""
    fewest = max(3, column.text_count / 2, column.number_count / 20)
    return column.code_count >= fewest and column.is_whole


def repeats_label(column: Column, labels: Array) -> bool:
    """Whether it has one value for each class, and each class its own."""
    if column.spellings is None or len(labels) < FEWEST_TO_JUDGE:
        return False
    known = (labels != NO_CLASS) & ~np.isnan(column.values)
    values, classes = column.values[known], labels[known]
    of_class = np.full(labels.max() + 1, np.nan)
    of_class[classes] = values
    return bool((of_class[classes] == values).all()) and 1 < len(np.unique(values)) == len(np.unique(classes))


def objection(column: Column) -> str | None:
    if not column.is_numeric:
        return "text" if column.text_count else "empty"
    if is_named_as_identifier(column):
        return "an identifier"
    return "codes" if holds_codes(column) else None


def doubt(column: Column, labels: Array, is_first: bool) -> str | None:
    if column.fault:
        return None  # which stops the reading
    if identifies_rows(column, is_first):
        return "an identifier"
    if 2 * column.number_count < len(labels):
        return "mostly missing"
    return "the label in other words" if repeats_label(column, labels) else None


def reasons_to_leave_out(columns: list[Column], labels: Array, first: Column) -> dict[Column, str]:
    """A column that is only in doubt stays if nothing else would."""
    objections = {column: reason for column in columns if (reason := objection(column))}
    others = [column for column in columns if column not in objections]
    doubts = {column: reason for column in others if (reason := doubt(column, labels, column is first))}
    return objections | doubts if len(doubts) < len(others) else objections
