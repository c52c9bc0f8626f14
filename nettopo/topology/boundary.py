"""Where a network changes its answer, as curves in a two-dimensional input."""

import numpy as np
from contourpy import LineType, contour_generator

from nettopo.arrays import Array, Map, lattice
from nettopo.network.layers import Dense
from nettopo.network.network import Network, class_scores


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


def thresholds(logits: Map, reach: float = 1.2) -> Array:
    """The points (n, 1) of a line where a single logit changes sign."""
    xs = np.linspace(-reach, reach, 2001)[:, None]
    return crossings(np.hstack([xs, logits(xs)]), np.zeros(2), np.array([0, 1]))[:, :1]


def straight_cut(degrees: float, offset: float, dimension: int = 2) -> Network:
    """Class 1 lies beyond `offset` in the given direction."""
    normal = np.array([[np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]])
    return Network((Dense(normal[:, :dimension], np.array([-offset])),))


def setting_of(readout: Dense) -> tuple[float, float]:
    """The direction and offset that make `straight_cut` the same line as a single logit on a plane."""
    across, up = readout.weight[0]
    return float(np.degrees(np.arctan2(up, across))), float(-readout.bias[0] / np.hypot(across, up))


def best_straight_cut(points: Array, labels: Array) -> tuple[float, float]:
    """The direction, to a degree, and the offset of the line that gets most points of a plane right."""
    best = []
    for degrees in range(-180, 180):
        heights = straight_cut(degrees, 0)(points)[:, 0]
        order = np.argsort(heights)
        gains = np.cumsum(1 - 2 * labels[order])
        best.append((gains.max(), degrees, heights[order[gains.argmax()]]))
    return max(best)[1:]
