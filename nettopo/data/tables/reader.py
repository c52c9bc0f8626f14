"""From a file's columns to a labelled Table: which is the label, which are features, which rows count."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from nettopo.arrays import Array
from nettopo.data.table import MAX_CLASSES, Table, hold_out
from nettopo.data.tables.columns import MOST_SPELLINGS, Column, read_columns
from nettopo.data.tables.numbers import is_number
from nettopo.errors import NettopoError

LABEL_NAMES = {"label", "labels", "class", "target", "species", "category", "outcome", "класс", "метка", "вид"}
INDEX_NAMES = {
    "",
    "unnamed: 0",
    "id",
    "index",
    "idx",
    "row",
    "rowid",
    "rownames",
    "no",
    "no.",
    "#",
    "№",
    "№ п/п",
    "номер",
}
MISSING_LABELS = {"", "na", "n/a", "nan", "null", "#n/a", "#н/д", "н/д", "?"}  # "-" and "none" can be classes


class Reading(NamedTuple):
    table: Table
    label: str
    skipped: int
    left_out: list[str]  # the columns that are neither label nor feature


def key(name: str) -> str:
    return normalize("NFC", " ".join(name.split())).casefold()


def named(columns: list[Column], name: str) -> Column:
    found = [column for column in columns if key(column.name) == key(name)]
    if len(found) > 1:
        raise NettopoError(f"{len(found)} columns are named {name!r}; rename all but one")
    if not found:
        raise NettopoError(f"no column {name!r}; the file has {', '.join(column.name for column in columns[:20])}")
    return found[0]


def class_name(cell: str) -> str:
    text = normalize("NFC", " ".join(cell.split()))
    return "" if text.casefold() in MISSING_LABELS else text.removesuffix(".0") if is_number(text) else text


def could_be_label(column: Column) -> bool:
    return bool(column.spellings) and 2 <= len(set(map(class_name, column.spellings or ())) - {""}) <= MAX_CLASSES


def find_label(columns: list[Column]) -> Column:
    by_name = [column for column in columns if key(column.name) in LABEL_NAMES]
    texts = [column for column in columns if not column.is_numeric and column.text_count]
    few = [column for column in columns if could_be_label(column)]
    for candidates in (by_name, [c for c in texts if c in few], [c for c in few if key(c.name) == "y"], few, texts):
        if len(candidates) == 1:
            return candidates[0]
        if candidates:
            names = ", ".join(repr(column.name) for column in candidates[:8])
            raise NettopoError(f"the classes could be in any of the columns {names}; choose one with --label")
    raise NettopoError(f"no column holds from 2 to {MAX_CLASSES} classes; name one with --label")


def is_index(column: Column, position: int) -> bool:
    if key(column.name) in INDEX_NAMES:
        return True
    values = column.values
    return position == 0 and len(values) > 9 and values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def classes_of(label: Column, is_complete: Array, rows: Array) -> tuple[tuple[str, ...], Array]:
    """The class names in order, and each row's index among them, or −1 if the row is skipped."""
    if label.spellings is None:
        raise NettopoError(
            f"column {label.name!r} has over {MOST_SPELLINGS} values; the limit is {MAX_CLASSES} classes"
        )
    codes, spelled = np.concatenate(label.code_chunks), list(map(class_name, label.spellings))
    found = {spelled[code] for code in np.unique(codes[is_complete])} - {""}
    names = sorted(found, key=lambda name: (len(name) * name.isdecimal(), name))
    labels = np.where(
        is_complete, np.array([names.index(name) if name in found else -1 for name in spelled])[codes], -1
    )
    if len(names) > MAX_CLASSES:
        raise NettopoError(f"column {label.name!r} has {len(names)} classes; the limit is {MAX_CLASSES}")
    if len(names) < 2:
        raise NettopoError(
            f"column {label.name!r} has {'only one' if names else 'no'} class in complete rows; two are needed"
        )
    for index, name in enumerate(names):
        where = f"row {rows[np.argmax(labels == index)]}, column {label.name!r}"
        if twins := [other for other in names[:index] if key(other) == key(name)]:
            raise NettopoError(f"{where}: are {name!r} and {twins[0]!r} one class? Spell them alike, or apart")
        if np.count_nonzero(labels == index) == 1:
            raise NettopoError(f"{where}: the class {name!r} has only this row; a class needs at least two")
    return tuple(names), labels


def read_table(
    path: Path,
    label: str | None = None,
    features: Sequence[str] = (),
    encoding: str = "utf-8",
    sheet: str | None = None,
    decimal: str | None = None,
) -> Reading:
    columns, rows = read_columns(path, encoding, sheet, decimal)
    chosen = list(dict.fromkeys(named(columns, name) for name in features))
    classes = named(columns, label) if label else find_label([column for column in columns if column not in chosen])
    if classes in chosen:
        raise NettopoError(f"column {classes.name!r} cannot be both the label and a feature")
    if not chosen:
        numeric = [column for column in columns if column.is_numeric and column is not classes]
        chosen = [column for column in numeric if not is_index(column, columns.index(column))]
        chosen = chosen or [column for column in numeric if key(column.name) not in INDEX_NAMES]
    if not chosen:
        raise NettopoError(f"{path} has no numeric column to use as a feature")
    for column in chosen:
        if column.fault or not column.number_count:
            raise NettopoError(f"{path}, {column.fault or f'column {column.name!r} holds no numbers'}")
    points = np.empty((len(rows), len(chosen)), order="F")
    for index, column in enumerate(chosen):
        points[:, index], column.value_chunks = column.values, []
    names, labels = classes_of(classes, ~np.isnan(points).max(axis=1), rows)
    kept = labels >= 0
    if not kept.all():
        points, labels = points[kept], labels[kept]
    table = Table(points, labels, hold_out(labels), names, tuple(column.name for column in chosen))
    left_out = [column.name for column in columns if column.name and column is not classes and column not in chosen]
    return Reading(table, classes.name, int(np.count_nonzero(~kept)), left_out)
