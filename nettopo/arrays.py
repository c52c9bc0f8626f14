"""Array types, and the namespaces that let one formula run on NumPy and on torch."""

import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[Any]
type Tensor = Any  # a NumPy array, or a torch tensor inside the trainer
type Map = Callable[[Array], Array]  # points (n, d) -> points (n, e)


def namespace(x: Tensor) -> Any:
    return np if isinstance(x, np.ndarray | np.generic) else sys.modules["torch"]


def special(x: Tensor) -> Any:
    return import_module("scipy.special") if namespace(x) is np else namespace(x).special


def identity(x: Array) -> Array:
    return x


def widen(x: Array, width: int) -> Array:
    """Give points zero coordinates until they have at least `width`."""
    if x.shape[-1] >= width:
        return x
    wide = np.zeros((*x.shape[:-1], width), x.dtype, order="F")
    wide[..., : x.shape[-1]] = x
    return wide


def lattice(*axes: Array) -> Array:
    """Every combination of the given coordinates, as points; the last varies fastest."""
    return np.stack([axis.ravel() for axis in np.meshgrid(*axes, indexing="ij")]).T


def evenly[T](items: Sequence[T], most: int) -> list[T]:
    """At most that many, evenly spread, with the first and the last."""
    places = np.linspace(0, len(items) - 1, min(most, len(items))).round().astype(int)
    return [items[place] for place in places]
