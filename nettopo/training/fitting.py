"""`nettopo.fit`: the training of `nettopo animate`, on arrays or on a built-in shape."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from nettopo.data.given import Given, given_data, labelling
from nettopo.data.images import is_image
from nettopo.data.table import MAX_CLASSES, Table, hold_out
from nettopo.data.tables.sheet import MAX_CELLS
from nettopo.errors import NettopoError
from nettopo.network.activations import Activation
from nettopo.storage.wishes import Wishes
from nettopo.trace import Trace
from nettopo.training.own_data import fit_dataset


def table_of(given: Given, names: Sequence[str] | None) -> Table:
    found, counts = np.unique(given.y, return_counts=True)
    if not 1 < len(found) <= MAX_CLASSES:
        raise NettopoError(f"y has {len(found)} different labels; it must have from 2 to {MAX_CLASSES} classes")
    if counts.min() < 2:
        raise NettopoError(f"the class {found[counts.argmin()].item()!r} has only one row; drop it, or add more")
    if given.rows.size > MAX_CELLS:
        raise NettopoError(f"X has {given.rows.size:,} numbers; the limit is {MAX_CELLS:,}, so pass a sample")
    if names is not None and len(names) != len(found):
        raise NettopoError(f"y has {len(found)} classes, so names must hold {len(found)} names")
    labels, class_names, _ = labelling(given.y, len(found), names)
    return Table(
        given.rows.reshape(len(labels), -1).astype(float), labels, hold_out(labels), class_names, given.features
    )


def fit(
    X: Any,
    y: Any = None,
    hidden: int | Iterable[int] | None = None,
    activation: str = "tanh",
    steps: int | None = None,
    rate: float | None = None,
    *,
    seeds: int | None = None,
    names: Sequence[str] | None = None,
    features: Sequence[str] | None = None,
) -> Trace:
    """Train a small network on rows X with labels y, or on the built-in shape that X names."""
    widths = None if hidden is None else tuple(hidden) if isinstance(hidden, Iterable) else (hidden,)
    name = X if isinstance(X, str) else "arrays"
    wishes = Wishes(name, widths, Activation(str(activation).lower()).name, seeds, steps, rate)
    given = given_data(X, y, features)
    trace = fit_dataset(given.regions or table_of(given, names), wishes)
    if is_image(given.rows.shape[1:]):
        trace.extras["image_shape"] = given.rows.shape[1:]
    return trace
