"""Curves and surfaces that add vertices wherever a map bends them."""

from collections.abc import Callable, Iterable
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from nettopo.arrays import Array, Map, identity, lattice
from nettopo.topology.memo import frozen

MAX_ROUNDS = 16  # each halves the edges that it splits
MAX_CELLS = 60_000
NUDGE = 1e-5  # of a parameter, for tangents

# How a triangle with corners 0, 1, 2 falls apart, by which edges are split. Edge k joins corners k and
# k + 1, and its midpoint is numbered 3 + k. The other cases are rotations of these.
_PIECES = {
    (0, 0, 0): [(0, 1, 2)],
    (1, 0, 0): [(0, 3, 2), (3, 1, 2)],
    (1, 1, 0): [(3, 1, 4), (0, 3, 4), (0, 4, 2)],
    (1, 1, 1): [(0, 3, 5), (3, 1, 4), (5, 4, 2), (3, 4, 5)],
}
PIECES = {
    int(np.roll(split, turn) @ [1, 2, 4]): (np.array(pieces) + turn) % 3 + np.array(pieces) // 3 * 3
    for split, pieces in _PIECES.items()
    for turn in range(3)
}


class Mesh:
    """Segments or triangles in parameter space, and the function that places them in the input."""

    def __init__(self, parameters: Array, cells: Array, place: Map = identity, wraps: Array | None = None) -> None:
        """`wraps` says which parameters close up, so that 1 is 0 again."""
        self.wraps = np.zeros(parameters.shape[1], bool) if wraps is None else wraps
        self.parameters, self.cells, self.place = parameters, np.ascontiguousarray(cells), place
        if self.is_surface:
            following = np.roll(cells, -1, axis=1)
            keys = np.minimum(cells, following) * len(parameters) + np.maximum(cells, following)
            unique, where = np.unique(keys.ravel(), return_inverse=True)
            self.edges = np.stack(np.divmod(unique, len(parameters)), axis=1)
            self.cell_edges = where.reshape(cells.shape)
        else:
            self.edges = self.cells

    @property
    def is_surface(self) -> bool:
        return self.cells.shape[1] == 3

    @cached_property
    def spans(self) -> Array:
        """From the start of each edge to its end, the short way round."""
        spans = self.parameters[self.edges[:, 1]] - self.parameters[self.edges[:, 0]]
        return spans - self.wraps * spans.round()

    @cached_property
    def midpoints(self) -> Array:
        return self.parameters[self.edges[:, 0]] + self.spans / 2

    @cached_property
    def probes(self) -> Array:
        """Input points: the vertices, then the midpoint of each edge."""
        return frozen(np.asfortranarray(self.place(np.concatenate([self.parameters, self.midpoints]))))

    @property
    def points(self) -> Array:
        return self.probes[: len(self.parameters)]

    @cached_property
    def neighbours(self) -> Array:
        """Input points a nudge away from each vertex along the first parameter, then along the second."""
        nudged = np.concatenate([self.parameters + step for step in NUDGE * np.eye(2)])
        return frozen(np.asfortranarray(self.place(nudged)))

    def split(self, chosen: Array) -> Mesh:
        """Halve the chosen edges. Both triangles of an edge split it, so no crack opens."""
        added = len(self.parameters) - 1 + np.cumsum(chosen)
        if self.is_surface:
            corners = np.concatenate([self.cells, added[self.cell_edges]], axis=1)
            cases = chosen[self.cell_edges] @ [1, 2, 4]
            cells = [corners[cases == case][:, pieces].reshape(-1, 3) for case, pieces in PIECES.items()]
        else:
            (a, b), middle = self.cells[chosen].T, added[chosen]
            cells = [self.cells[~chosen], np.stack([a, middle], axis=1), np.stack([middle, b], axis=1)]
        return Mesh(
            np.concatenate([self.parameters, self.midpoints[chosen]]), np.concatenate(cells), self.place, self.wraps
        )

    def with_longest(self, chosen: Array) -> Array:
        """Also the longest edge of each triangle concerned.

        An S-bend passes through its edge's middle, so it is never picked, and slivers would pile up beside it.
        """
        edges = self.cell_edges[chosen[self.cell_edges].any(axis=1)]
        lengths = np.abs(self.spans).sum(axis=1)[edges]
        more = chosen.copy()
        more[np.take_along_axis(edges, lengths.argmax(axis=1)[:, None], axis=1)] = True
        return more

    def refined(self, too_coarse: Callable[[Mesh], Array]) -> Mesh:
        """Split the edges that `too_coarse` picks until it picks none, or the budget is spent."""
        mesh = self
        for attempt in range(MAX_ROUNDS):
            if len(mesh.cells) > MAX_CELLS or not (chosen := too_coarse(mesh)).any():
                break
            mesh = mesh.split(mesh.with_longest(chosen) if attempt and mesh.is_surface else chosen)
        return mesh


def polylines(lines: Iterable[ArrayLike], place: Map = identity) -> Mesh:
    """A mesh of curves through the given parameters."""
    arrays = [np.asarray(line, float) for line in lines]
    starts = np.delete(np.arange(sum(map(len, arrays))), np.cumsum([len(line) for line in arrays]) - 1)
    return Mesh(np.concatenate(arrays), np.stack([starts, starts + 1], axis=1), place)


def closes_up(place: Map) -> Array:
    """For each of two parameters, whether its two ends give the same points."""
    ends = lattice(np.array([0.0, 1.0]), np.array([0.23, 0.71]))
    return np.array([np.allclose(place(u[:2]), place(u[2:])) for u in (ends, ends[:, ::-1])])


def patch(place: Map, along: int, across: int) -> Mesh:
    """A surface over the unit square of parameters, as `along` x `across` quads. Where it closes up, it has no seam."""
    wraps = closes_up(place) & (np.array([along, across]) > 2)
    firsts = np.linspace(0, 1, along + 1)[: along + 1 - wraps[0]]
    # Not from exactly 0, where a disk's centre would have no tangent plane.
    seconds = np.linspace(1e-6, 1, across + 1)[: across + 1 - wraps[1]]
    corner = np.arange(along + 1)[:, None] % len(firsts) * len(seconds) + np.arange(across + 1) % len(seconds)
    a, b, c, d = corner[:-1, :-1], corner[1:, :-1], corner[1:, 1:], corner[:-1, 1:]
    cells = np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3)
    return Mesh(lattice(firsts, seconds), cells, place, wraps)
