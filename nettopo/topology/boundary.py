"""Where a network changes its answer, as curves in a two-dimensional input."""

import numpy as np
from contourpy import LineType, contour_generator

from nettopo.arrays import Array, Map, lattice
from nettopo.network.network import class_scores


def borders(xs: Array, ys: Array, scores: Array) -> list[Array]:
    """Polylines between the classes, from scores (len(ys), len(xs), classes) on a grid."""
    lines: list[Array] = []
    for label in range(1, scores.shape[-1]):
        lead = scores[..., label] - np.delete(scores, label, axis=-1).max(axis=-1)
        lines += contour_generator(xs, ys, lead, line_type=LineType.Separate).lines(0.0)  # type: ignore[arg-type]
    return lines


def decision_boundary(logits: Map, reach: float, resolution: int = 500) -> list[Array]:
    """The boundary inside the square |x|, |y| ≤ reach."""
    axis = np.linspace(-reach, reach, resolution)
    scores = class_scores(logits(lattice(axis, axis)[:, ::-1]))
    return borders(axis, axis, scores.reshape(resolution, resolution, -1))


def crossings(curve: Array, point: Array, normal: Array) -> Array:
    """Where a polyline meets the hyperplane through `point`."""
    height = (curve - point) @ normal
    before = np.flatnonzero((height[:-1] > 0) != (height[1:] > 0))
    share = height[before] / (height[before] - height[before + 1])
    return curve[before] + share[:, None] * (curve[before + 1] - curve[before])
