"""From a file to a labelled Table, with an account of all that was set aside."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nettopo.arrays import Array
from nettopo.data.table import Table, hold_out
from nettopo.data.tables.classes import NO_CLASS, among, check_classes, classes_in, find_label, key, listed
from nettopo.data.tables.columns import Column, read_columns
from nettopo.data.tables.features import reasons_to_leave_out
from nettopo.data.tables.sheet import Sheet
from nettopo.data.tables.text_files import arff_sheet, delimited_sheet
from nettopo.data.tables.workbooks import workbook_sheet
from nettopo.errors import NettopoError

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")


class Reading(NamedTuple):
    table: Table
    label: str
    rows: Array  # the file's number for each row of the table
    skipped: Array  # those of the rows with a missing value
    gaps: list[str]  # the columns in which values are missing
    lost_classes: list[str]  # of which no row is complete
    left_out: dict[str, str]  # the columns that are neither label nor feature, and why


def open_sheet(path: Path, encoding: str, sheet: str | None) -> Sheet:
    suffix = path.suffix.lower()
    if suffix in WORKBOOKS:
        return workbook_sheet(path, sheet)
    return arff_sheet(path, encoding) if suffix == ".arff" else delimited_sheet(path, encoding)


def named(columns: list[Column], name: str) -> Column:
    found = [column for column in columns if key(column.name) == key(name)]
    if len(found) > 1:
        raise NettopoError(f"{len(found)} columns are named {name!r}; rename all but one")
    if not found:
        raise NettopoError(f"no column {name!r}; the file has {listed(columns[:20])}")
    return found[0]


def check_features(path: Path, features: list[Column], left_out: dict[str, str]) -> None:
    if not features:
        others = "".join(f"; {name!r} is {reason}" for name, reason in list(left_out.items())[:5])
        raise NettopoError(f"{path} has no numeric column to use as a feature{others}")
    for column in features:
        if column.fault:
            raise NettopoError(f"{path}, {column.fault}")
        if not column.number_count:
            raise NettopoError(f"{path}: column {column.name!r} holds no numbers; leave it out of --columns")


def read_table(
    path: Path,
    label: str | None = None,
    features: Sequence[str] = (),
    encoding: str = "utf-8",
    sheet: str | None = None,
    decimal: str | None = None,
) -> Reading:
    contents = read_columns(open_sheet(path, encoding, sheet), path, decimal)
    columns, rows = contents.columns, contents.rows
    chosen = list(dict.fromkeys(named(columns, name) for name in features))
    unclaimed = [column for column in columns if column not in chosen]
    target = named(columns, label) if label else find_label(unclaimed, contents)
    if target in chosen:
        raise NettopoError(f"column {target.name!r} cannot be both the label and a feature")
    unclaimed.remove(target)
    all_classes = classes_in(target)

    if chosen:
        reasons = dict.fromkeys(unclaimed, "not in --columns")
    else:
        reasons = reasons_to_leave_out(unclaimed, all_classes.labels, first=columns[0])
        chosen = [column for column in unclaimed if column not in reasons]
    for place, column in enumerate(columns):
        if place and not column.name and (column.number_count or column.text_count):
            column.name = f"x{place + 1}"
    left_out = {column.name: reasons[column] for column in columns if column in reasons and column.name}
    check_features(path, chosen, left_out)

    missing = {column: np.isnan(column.values) for column in chosen} | {target: all_classes.labels == NO_CLASS}
    kept = ~np.any(list(missing.values()), axis=0)
    classes = among(all_classes, kept)
    check_classes(classes, target, rows[kept])
    points = np.empty((len(classes.labels), len(chosen)), order="F")
    for index, column in enumerate(chosen):
        points[:, index] = column.values[kept]
    names = tuple(column.name for column in chosen)
    return Reading(
        table=Table(points, classes.labels, hold_out(classes.labels), classes.names, names),
        label=target.name,
        rows=rows[kept],
        skipped=rows[~kept],
        gaps=[column.name for column, gaps in missing.items() if gaps.any()],
        lost_classes=[name for name in all_classes.names if name not in classes.names],
        left_out=left_out,
    )
