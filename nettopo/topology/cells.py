"""The flat walls between the classes of a linear readout, inside a box in three dimensions."""

from itertools import combinations

import numpy as np
from scipy.linalg import null_space

from nettopo.arrays import Array


def clipped(polygon: Array, normal: Array, offset: float) -> Array:
    """The part of a convex polygon where normal · x + offset ≥ 0."""
    heights, corners = polygon @ normal + offset, []
    for a, b, here, there in zip(polygon, np.roll(polygon, -1, axis=0), heights, np.roll(heights, -1), strict=True):
        if here >= 0:
            corners.append(a)
        if (here >= 0) != (there >= 0):
            corners.append(a + (b - a) * here / (here - there))
    return np.reshape(corners, (-1, 3))


def walls(weight: Array, bias: Array, low: Array, high: Array) -> list[Array]:
    """For each two classes, the polygon where their scores tie and lead all others. `weight` is (classes, 3)."""
    found, middle = [], (low + high) / 2
    for a, b in combinations(range(len(bias)), 2):
        if not (normal := weight[a] - weight[b]).any():
            continue
        foot = middle - normal * (normal @ middle + bias[a] - bias[b]) / (normal @ normal)
        square = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) @ null_space(normal[None]).T
        polygon = foot + np.linalg.norm(high - low) * square
        limits = [*zip(np.eye(3), -low, strict=True), *zip(-np.eye(3), high, strict=True)]
        limits += [(weight[a] - weight[c], bias[a] - bias[c]) for c in range(len(bias)) if c not in (a, b)]
        for limit in limits:
            polygon = clipped(polygon, *limit)
        if len(polygon) > 2:
            found.append(polygon)
    return found
