"""How hard a network pulls on its input, and how little it takes to change its mind."""

from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from nettopo.arrays import Array, lattice
from nettopo.data.datasets import Regions
from nettopo.data.shapes import Shape
from nettopo.errors import NettopoError
from nettopo.network.network import Network

RAYS, STEPS_ON_A_RAY = 256, 200


def stretches(network: Network, points: Array) -> Array:
    """The singular values of the hidden layers' Jacobian at each point, largest first."""
    return np.linalg.svd(network.hidden.jacobian(points), compute_uv=False)


def greatest_stretch(network: Network, regions: Regions) -> float:
    """The largest stretch at any of the fresh points."""
    return float(stretches(network, regions.fresh().points).max())


def smallest_nudge(network: Network, point: Array, limit: float = 1.0) -> Array:
    """The shortest step found that changes the answer at a point.

    It searches along rays, in ever narrower cones around the best one. The step is checked to flip the
    answer, so its length is an upper bound on the distance to the boundary.
    """
    rng, answer = np.random.default_rng(0), network.predict(point[None])[0]
    best, length = np.zeros(len(point)), limit
    for spread in 0.3 ** np.arange(-2.0, 7):
        rays = best + spread * rng.normal(size=(RAYS, len(point)))
        rays /= np.linalg.norm(rays, axis=1, keepdims=True)
        radii = length * np.linspace(1 - min(spread, 1), 1, STEPS_ON_A_RAY)
        flipped = network.predict(point + radii[:, None, None] * rays) != answer
        if flipped.any():
            step, ray = np.argwhere(flipped)[0]
            best, length = rays[ray], radii[step]
    if not best.any():
        raise NettopoError(f"no nudge shorter than {limit:g} changes the answer")
    return length * best


class Thread(NamedTuple):
    """Input points on the middle line of a band that a network stretches across its cut."""

    crossing: Array  # where the answer turns wrong, at the end of the thread with more room around it
    deepest: Array  # the most wrong
    twins: Array  # two close points that get different answers


def find_thread(network: Network, band: Shape, label: int) -> Thread:
    middle = band.place(lattice(np.linspace(0, 1, 100_000), np.array([0.5])))
    margins = network.margin(middle, label)
    turns = middle[np.flatnonzero(np.diff(margins < 0))]
    if not len(turns):
        raise NettopoError("the network's answer never changes along this region")
    bulk = network.hidden(band.sample(300, np.random.default_rng(0)))
    room = np.sort(cdist(network.hidden(turns), bulk), axis=1)[:, 10]
    crossing, deepest = turns[room.argmax()], middle[margins.argmin()]
    start = crossing + 0.25 * (crossing - deepest)
    return Thread(crossing, deepest, np.array([start, start + 2 * smallest_nudge(network, start)]))
