"""The X and y that users pass with a model, as points and class indices."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch

from nettopo.arrays import Array
from nettopo.errors import NettopoError


class Labelling(NamedTuple):
    labels: Array
    names: tuple[str, ...]
    is_guessed: bool  # whether only an order of names ties the labels to the model's outputs


def as_array(values: Any, name: str) -> Array:
    if isinstance(values, torch.Tensor):
        return values.detach().to("cpu", torch.float64).numpy()
    try:
        return np.asarray(values)
    except ValueError:
        raise NettopoError(f"the rows of {name} differ in length; give each row the same number of values") from None


def as_points(X: Any) -> Array:
    values = as_array(X, "X")
    try:
        points = values.astype(float) if values.dtype.kind in "biufO" else None
    except (TypeError, ValueError):
        points = None
    if points is None or not np.isfinite(points).all():
        raise NettopoError("X must hold only finite numbers, in rows of one length; drop or fill the other cells")
    return points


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
    found = tuple(f"{value:g}" if y.dtype.kind == "f" else str(value) for value in values)
    places = {name.strip().casefold(): place for place, name in enumerate(given or ())}
    matches = [places.get(label.strip().casefold()) for label in found]
    if given and None not in matches:
        return Labelling(np.array(matches)[indices], given, is_guessed=True)
    if any(match is not None for match in matches):
        raise NettopoError(f"y has the label {found[matches.index(None)]!r}, which is not in names; spell them alike")
    if len(found) != classes:
        raise NettopoError(f"the model tells {classes} classes apart, but y has {len(found)} different labels")
    return Labelling(indices, given or found, is_guessed=True)
