"""Which column holds the classes, and what they are."""

from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from nettopo.arrays import Array
from nettopo.data.table import MAX_CLASSES
from nettopo.data.tables.columns import MOST_SPELLINGS, Column, Contents
from nettopo.data.tables.numbers import EITHER_WAY, MISSING_LABELS, PLAIN, tidy
from nettopo.errors import NettopoError

LABEL_NAMES = {"label", "labels", "class", "target", "species", "category", "outcome", "класс", "метка", "вид"}
MAY_NAME_A_FEATURE = {"class", "category", "класс", "вид"}
TRUTH_TABLE = 8  # rows; in one this small, a class of one row is meant
NO_CLASS = -1


class Classes(NamedTuple):
    names: tuple[str, ...]
    labels: Array  # each row's index among the names, or NO_CLASS


def key(name: str) -> str:
    return normalize("NFC", " ".join(name.split())).casefold()


def meaning(cell: str) -> Decimal | str | None:
    """The same for cells that name one class, such as 1 and 1.00. None if the cell is missing."""
    text = tidy(cell)
    if PLAIN.fullmatch(text) and not ("," in text and EITHER_WAY.fullmatch(text)):
        return Decimal(text.replace(",", "."))
    return None if text.casefold() in MISSING_LABELS else normalize("NFC", " ".join(cell.split()))


def could_be_label(column: Column, rows: int) -> bool:
    """A few values that repeat. Numbers must be whole, or else only two."""
    meanings = set(map(meaning, column.spellings or ())) - {None}
    count = len({key(each) if isinstance(each, str) else each for each in meanings})
    if column.is_numeric and not (2 * count <= rows and (count == 2 or column.is_whole)):
        return False
    return 2 <= count <= MAX_CLASSES and count < rows


def listed(columns: Iterable[Column]) -> str:
    return ", ".join(repr(column.name) for column in columns)


def is_last_by_custom(last: Column, candidates: list[Column], contents: Contents) -> bool:
    """Files with no header put the class last or first; `y` is a label unless there is an `x` to pair it with."""
    rivals = candidates[:-1]
    if contents.ends_in_label:
        return True
    if any(not column.is_numeric for column in rivals):
        return False
    if not contents.has_names:
        return contents.columns[0] not in rivals or not last.is_numeric
    return key(last.name) == "y" and not any(key(column.name) == "x" for column in contents.columns)


def find_label(columns: list[Column], contents: Contents) -> Column:
    """Only a telling name or a custom decides between several candidates."""
    candidates = [column for column in columns if could_be_label(column, len(contents.rows))]
    by_name = [column for column in columns if key(column.name) in LABEL_NAMES]
    filled = [column for column in columns if column.number_count or column.text_count]
    ends_in_rival = bool(candidates) and candidates[-1] is filled[-1] and candidates[-1] not in by_name
    # Tables often end in their outcome, and then "class" or "category" may be just a feature.
    is_contested = ends_in_rival and any(key(column.name) in MAY_NAME_A_FEATURE for column in by_name)
    if len(by_name) == 1 and (by_name[0] in candidates or not candidates) and not is_contested:
        return by_name[0]
    candidates = [column for column in columns if column in candidates or column in by_name]
    if ends_in_rival and not by_name and is_last_by_custom(filled[-1], candidates, contents):
        return filled[-1]
    candidates = candidates or [column for column in filled if not column.is_numeric]
    if not candidates:
        raise NettopoError(f"no column holds from 2 to {MAX_CLASSES} classes; name one with --label")
    if len(candidates) > 1:
        raise NettopoError(f"the classes could be in any of the columns {listed(candidates)}; choose one with --label")
    return candidates[0]


def classes_in(column: Column) -> Classes:
    """Numbers come first, by value. A class that is spelled in several ways gets the shortest."""
    if column.spellings is None:
        raise NettopoError(
            f"column {column.name!r} has over {MOST_SPELLINGS} values, and the limit is {MAX_CLASSES} classes; "
            "name another with --label"
        )
    names: dict[Decimal | str, str] = {}
    for cell in sorted(column.spellings, key=lambda cell: len(cell.strip())):
        if (meant := meaning(cell)) is not None:
            names.setdefault(meant, meant if isinstance(meant, str) else cell.strip().removesuffix(".0"))
    order = sorted(names, key=lambda meant: (isinstance(meant, str), meant))
    places: dict[object, int] = {meant: place for place, meant in enumerate(order)}
    indices = np.array([places.get(meaning(cell), NO_CLASS) for cell in column.spellings])
    return Classes(tuple(names[meant] for meant in order), indices[np.concatenate(column.spelling_chunks)])


def among(classes: Classes, kept: Array) -> Classes:
    """The classes that the kept rows have."""
    present, labels = np.unique(classes.labels[kept], return_inverse=True)
    return Classes(tuple(classes.names[label] for label in present), labels)


def check_classes(classes: Classes, column: Column, rows: Array) -> None:
    names, labels = classes
    if len(names) > MAX_CLASSES:
        raise NettopoError(
            f"column {column.name!r} has {len(names)} classes, and the limit is {MAX_CLASSES}; "
            "merge some, or name another column with --label"
        )
    if len(names) < 2:
        count = "only one" if names else "no"
        raise NettopoError(f"column {column.name!r} has {count} class in complete rows; two are needed")
    for index, name in enumerate(names):
        where = f"row {rows[np.argmax(labels == index)]}, column {column.name!r}"
        if twins := [other for other in names[:index] if key(other) == key(name)]:
            raise NettopoError(f"{where}: are {name!r} and {twins[0]!r} one class? Spell them alike, or apart")
        if np.count_nonzero(labels == index) == 1 and len(labels) > TRUTH_TABLE:
            raise NettopoError(f"{where}: the class {name!r} has only this row; a class needs at least two")
