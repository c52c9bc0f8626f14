"""The linking number of two closed curves, counted exactly on polygons that are fine enough to have it."""

import numpy as np
from scipy.spatial import KDTree

from nettopo.arrays import Array, Map, identity
from nettopo.topology.motion import compose

FIRST_SEGMENTS = 128
MAX_SEGMENTS = 20_000
MAX_ROUNDS = 30
# An arbitrary direction to look from, so that no curve built by hand lines up with it.
VIEW = np.linalg.qr(np.array([[0.81, 0.33, -0.47], [-0.29, 0.93, 0.19], [0.53, -0.02, 0.86]])).Q
VIEW *= np.linalg.det(VIEW)


def cross(a: Array, b: Array) -> Array:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def signed_crossings(first: Array, second: Array) -> int:
    """How often the first closed polygon passes over the second, with signs. Each repeats its first vertex."""
    a, b = first @ VIEW, second @ VIEW
    middles = [(polygon[1:, :2] + polygon[:-1, :2]) / 2 for polygon in (a, b)]
    reaches = [np.linalg.norm(np.diff(polygon[:, :2], axis=0), axis=1) for polygon in (a, b)]
    near = KDTree(middles[1]).query_ball_point(middles[0], (reaches[0] + reaches[1].max()) / 2)
    i, j = np.repeat(np.arange(len(near)), [len(js) for js in near]), np.concatenate(near).astype(int)
    p, dp, q, dq = a[i], a[i + 1] - a[i], b[j], b[j + 1] - b[j]
    turn = cross(dp, dq)
    with np.errstate(divide="ignore", invalid="ignore"):
        s, t = cross(q - p, dq) / turn, cross(q - p, dp) / turn
        over = (s >= 0) & (s < 1) & (t >= 0) & (t < 1) & (p[:, 2] + s * dp[:, 2] > q[:, 2] + t * dq[:, 2])
    return int(np.sign(turn[over]).sum())


def linking_number(first: Map, second: Map, through: Map = identity) -> int | None:
    """For curves given as maps of parameters (n, 1) in [0, 1], after the map `through`.

    None means unresolved: the curves come too close to tell, or they are not in three dimensions.
    """
    curves = [compose(curve, through) for curve in (first, second)]
    knots = [np.linspace(0, 1, FIRST_SEGMENTS + 1)] * 2
    for _ in range(MAX_ROUNDS):
        halves = [(u[1:] + u[:-1]) / 2 for u in knots]
        polygons = [curve(u[:, None] % 1) for curve, u in zip(curves, knots, strict=True)]
        if polygons[0].shape[1] != 3 or max(map(len, knots)) > MAX_SEGMENTS:
            return None
        too_long = []
        for curve, half, polygon, other in zip(curves, halves, polygons, polygons[::-1], strict=True):
            middle = curve(half[:, None])
            length = np.linalg.norm(middle - polygon[:-1], axis=1) + np.linalg.norm(polygon[1:] - middle, axis=1)
            too_long.append(2 * length >= KDTree(other).query(middle)[0])
        if not any(chosen.any() for chosen in too_long):
            return signed_crossings(*polygons)
        knots = [np.union1d(u, half[chosen]) for u, half, chosen in zip(knots, halves, too_long, strict=True)]
    return None


def gap(first: Array, second: Array) -> float:
    """The least distance between two sets of points, in any dimension."""
    tree = KDTree(second)
    bound = tree.query(first[::32])[0].min()  # most searches then end at once
    return float(min(bound, tree.query(first, distance_upper_bound=bound)[0].min()))
