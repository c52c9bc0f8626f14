"""The X and y that users pass from Python, as rows and class indices."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from nettopo.arrays import Array
from nettopo.data.datasets import DATASETS, Regions
from nettopo.errors import NettopoError, look_up


class Given(NamedTuple):
    rows: Array  # (n, ...)
    y: Array  # one label a row, as the user wrote it
    features: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()  # of a DataFrame
    regions: Regions | None = None  # if the rows are fresh points of a built-in shape


class Labelling(NamedTuple):
    labels: Array
    names: tuple[str, ...]
    is_guessed: bool  # whether only an order of names ties the labels to the model's outputs


def as_array(values: Any, name: str) -> Array:
    if hasattr(values, "detach"):  # a torch tensor; NumPy has no bfloat16
        values = values.detach().cpu()
        return (values.float() if values.is_floating_point() and values.element_size() < 4 else values).numpy()
    try:
        return np.asarray(values.toarray() if hasattr(values, "toarray") else values)
    except ValueError:
        raise NettopoError(f"the rows of {name} differ in length; give each row the same number of values") from None


def as_rows(X: Any) -> Array:
    """Numbers in their own type, since images are large and token ids must stay whole."""
    if isinstance(X, Mapping):
        raise NettopoError("X must be one array, not a dict; wrap the model so that it takes one tensor")
    rows = as_array(X, "X")
    try:
        rows = rows.astype(float) if rows.dtype.kind == "O" else rows
    except TypeError, ValueError:
        rows = rows.astype(str)
    if rows.dtype.kind not in "biuf" or not np.isfinite(rows).all():
        for column in getattr(X, "columns", ()):
            if np.asarray(X[column]).dtype.kind not in "biuf" or not np.isfinite(np.asarray(X[column])).all():
                raise NettopoError(f"X's column {column!r} holds more than finite numbers; drop, fill or encode it")
        raise NettopoError("X must hold only finite numbers, in rows of one length; drop or fill the other cells")
    return rows


def is_missing(label: Any) -> bool:
    try:
        return label is None or bool(label != label)
    except TypeError:  # pandas' NA will not be compared
        return True


def as_labels(y: Any) -> Array:
    """One label a row. One-hot rows become indices."""
    labels = as_array(y, "y")
    # NumPy would turn a NaN among strings into the text "nan".
    given = np.asarray(y, object) if labels.dtype.kind == "U" else labels
    gaps = np.vectorize(is_missing, [bool])(given) if given.dtype.kind == "O" else given != given
    if np.any(gaps):
        raise NettopoError(f"y has no label at index {np.argwhere(gaps)[0, 0]}; drop that row from X and y")
    if labels.ndim == 2 and labels.shape[1] > 1:
        if not (np.isin(labels, (0, 1)).all() and (labels.sum(axis=1) == 1).all()):
            raise NettopoError(f"y has shape {labels.shape} and is not one-hot; give one label a row")
        return labels.argmax(axis=1)
    return np.array(labels.ravel().tolist()) if labels.dtype.kind == "O" else labels.ravel()


def spelled(labels: Array) -> tuple[str, ...]:
    return tuple(f"{label:g}" if labels.dtype.kind == "f" else str(label) for label in labels)


def labelling(y: Array, classes: int, names: Sequence[str] | None) -> Labelling:
    """Indices stay as they are. Other labels are looked up in `names`, or else count in their sorted order."""
    if isinstance(names, Mapping):
        names = [names[index] for index in sorted(names)]
    given = None if names is None else tuple(map(str, names))
    if given is not None and len(set(given)) != classes:
        raise NettopoError(f"the model tells {classes} classes apart, so names must hold {classes} different names")
    if y.dtype.kind in "biuf" and np.isin(y, np.arange(classes)).all():
        return Labelling(y.astype(int), given or tuple(map(str, range(classes))), is_guessed=False)
    values, indices = np.unique(y.astype(str) if y.dtype.kind == "O" else y, return_inverse=True)
    found = spelled(values)
    places = {name.strip().casefold(): place for place, name in enumerate(given or ())}
    matches = [places.get(label.strip().casefold()) for label in found]
    if given and None not in matches:
        return Labelling(np.array(matches)[indices], given, is_guessed=True)
    if any(match is not None for match in matches):
        raise NettopoError(f"y has the label {found[matches.index(None)]!r}, which is not in names; spell them alike")
    if len(found) != classes:
        raise NettopoError(
            f"the model tells {classes} classes apart, but y has {len(found)} different labels; pass names="
        )
    return Labelling(indices, given or found, is_guessed=True)


def given_data(X: Any, y: Any, features: Sequence[str] | None) -> Given:
    """Arrays, or the name of a built-in shape."""
    if isinstance(X, str):
        if y is not None:
            raise NettopoError(f"the shape {X!r} has its own labels; leave out y")
        regions = look_up("shape", X, DATASETS)
        return Given(*regions.fresh(), regions=regions)
    if y is None or isinstance(y, str):
        raise NettopoError("y is missing, or only a column's name; pass one label for each row of X")
    rows, labels = as_rows(X), as_labels(y)
    if rows.ndim < 2 or not rows.size or len(labels) != len(rows):
        raise NettopoError(f"expected X of shape (n, d) and n labels, got {rows.shape} and {labels.shape}")
    columns = tuple(map(str, getattr(X, "columns", ())))
    names = columns if features is None or not len(features) else tuple(map(str, features))
    if len(names) not in (0, rows[0].size):
        raise NettopoError(f"X has {rows[0].size} columns, so features must hold {rows[0].size} names")
    return Given(rows, labels, names, columns)
