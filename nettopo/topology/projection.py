"""Three-dimensional views of wider layers. Each is an orthogonal projection that turns without jumps."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.linalg import null_space, orth, orthogonal_procrustes

from nettopo.arrays import Array, Map, widen
from nettopo.network.network import Network, class_scores
from nettopo.topology.matrix_path import matrix_path
from nettopo.topology.motion import LayerSteps, Motion, compose, network_steps

PROPORTIONS = np.array([[0.55], [0.55], [0.3]])  # of an opening view: width, depth and height
THINNEST = 0.002  # a share of the greatest variance; thinner directions are not magnified further


def seen_by(basis: Array) -> Map:
    """The projection onto the orthonormal rows of `basis`. Missing coordinates count as zero."""
    return lambda x: (widen(basis, x.shape[1])[:, : x.shape[1]] @ x.T).T


def best_basis(points: Array, first: Array | None = None, count: int = 3) -> Array:
    """Orthonormal rows: the directions in `first`, then those along which the points spread most."""
    centred = widen(points, count) - widen(points, count).mean(axis=0)
    kept = np.empty((0, centred.shape[1])) if first is None else orth(widen(first, count).T, rcond=1e-9).T[:count]
    spread = centred.T @ centred
    spread /= max(np.trace(spread), 1e-300)
    outside = np.eye(len(spread)) - kept.T @ kept
    directions = np.linalg.eigh(outside @ spread @ outside - kept.T @ kept).eigenvectors.T[::-1]
    return np.concatenate([kept, directions[: count - len(kept)]])


def aligned(basis: Array, points: Array, picture: Array) -> Array:
    """The same subspace, turned so that the points look most like an earlier picture of them."""
    seen = seen_by(basis)(points)
    return orthogonal_procrustes(seen - seen.mean(axis=0), picture - picture.mean(axis=0))[0].T @ basis


def turning(start: Array, end: Array) -> Callable[[float], Array]:
    """Orthonormal bases from one to another. The turn stays inside the span of the two, however wide."""
    width = max(start.shape[1], end.shape[1], len(start) + 1)
    start, end = widen(start, width), widen(end, width)
    span = np.linalg.qr(np.concatenate([start, end]).T).Q
    path = matrix_path(span.T @ end.T @ start @ span)
    return lambda t: start @ span @ path(t).T @ span.T


def separating_directions(network: Network) -> Array:
    """The normals of the final cuts, between class 0 and each other."""
    weight = class_scores(network.readout.weight.T).T
    return weight[0] - weight[1:]


class Projected(NamedTuple):
    layers: list[LayerSteps]
    basis: Array  # of the view of the last hidden layer


def projected_steps(network: Network, subject: Array, start: Array | None = None) -> Projected:
    """A network's steps in views that show most of `subject`. The last view holds the separating direction."""
    basis, layers = np.eye(3) if start is None else start, network_steps(network)

    def view(motion: Motion, first: Array | None) -> Motion:
        nonlocal basis
        before, after = motion(subject, 0), motion(subject, 1)
        previous, basis = basis, aligned(best_basis(after, first), after, seen_by(basis)(before))
        path = turning(previous, basis)
        return Motion(lambda t: compose(motion.at(t), seen_by(path(t))))

    for index, steps in enumerate(layers):
        cuts = separating_directions(network) if index == len(layers) - 1 else None
        matrix = view(steps.matrix, None)
        layers[index] = LayerSteps(matrix, steps.shift.seen_through(seen_by(basis)), view(steps.bend, cuts))
    return Projected(layers, basis)


def openness(loops: Array) -> Array:
    """The least area among closed plane curves (..., curves, points, 2), against the greatest length."""
    x, y = np.moveaxis(loops, -1, 0)
    area = np.abs((x[..., :-1] * y[..., 1:] - x[..., 1:] * y[..., :-1]).sum(axis=-1)) / 2
    length = np.linalg.norm(np.diff(loops, axis=-2), axis=-1).sum(axis=-1)
    return area.min(axis=-1) / length.max(axis=-1) ** 2


def opening_view(loops: Array, normal: Array) -> Array:
    """Three rows: two under which closed curves (curves, points, d) all look most open, and a cut's normal.

    The view is linear but not orthogonal. It keeps the cut flat, and each point on its side.
    """
    rng, rows = np.random.default_rng(0), np.zeros((3, len(normal)))
    points = np.concatenate(loops) - loops.mean(axis=(0, 1))
    for reach in 0.65 ** np.arange(10):
        tries = rows + reach * rng.normal(size=(200, *rows.shape))
        tries[:, 2] = normal
        tries *= PROPORTIONS / (tries @ points.T).std(axis=-1, keepdims=True)
        thickness = np.linalg.det(tries @ points.T @ points @ tries.swapaxes(-1, -2))  # or the picture goes flat
        rows = tries[(thickness * openness(loops @ tries[:, None, :2].swapaxes(-1, -2))).argmax()]
    return rows


def completed(view: Array) -> Array:
    """A view's rows, and below them those that it cannot see, signed so that the whole is no mirror."""
    unseen = null_space(view).T
    unseen[-1] *= np.sign(np.linalg.det(np.vstack([view, unseen])))
    return np.vstack([view, unseen])


def turned_along(motion: Motion, view: Array) -> Motion:
    """A motion, seen from a viewpoint that meanwhile goes from the plain one to `view`."""
    path = matrix_path(view)
    return Motion(lambda t: compose(motion.at(t), seen_by(path(t))))


def widening(points: Array) -> Array:
    """The matrix that magnifies a cloud across its thin directions, until it is nearly round."""
    spreads, axes = np.linalg.eigh(np.cov(widen(points, 3).T))
    return axes * (spreads / spreads[-1] + THINNEST) ** -0.5 @ axes.T


def widened(motion: Motion, subject: Array) -> Motion:
    """A motion in three dimensions, seen so that the subject never grows thin. Flat cuts stay flat in this view."""

    def at(t: float) -> Map:
        view = np.eye(3) + min(4 * t, 1) * (widening(motion(subject, t)) - np.eye(3))
        return compose(motion.at(t), seen_by(view))

    return Motion(at)
