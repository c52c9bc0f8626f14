"""A grid that runs past the frame's edges, and fades wherever a map crowds its lines together."""

from dataclasses import dataclass

import numpy as np

from nettopo.arrays import Array, lattice
from nettopo.film.space.marks import Shot
from nettopo.film.space.meshes import Curves
from nettopo.topology.memo import frozen

# Strengths against the frame units between two lines. Each second line is fainter, and is the first to go.
MAJOR = (0.03, 0.11), (0, 1)
MINOR = (0.16, 0.4), (0, 0.4)


def spacings(crossings: Array) -> Array:
    """From a grid's crossings (n, n, 2): how far apart its lines are, for those along each of its two axes."""
    first, second = np.gradient(crossings[..., 0] + 1j * crossings[..., 1])
    area = np.abs((first.conj() * second).imag)
    return area / np.maximum(np.abs([first, second]), 1e-9)


@dataclass(eq=False, kw_only=True)
class GraphPaper(Curves):
    ticks: Array  # where the lines cross each axis; the even ones are major

    def __post_init__(self) -> None:
        super().__post_init__()
        self.crossings = frozen(lattice(self.ticks, self.ticks))
        self.located_in: object = None

    def locate_vertices(self) -> None:
        """For each: the two spacings that it lies between, its share of the way, and whether its line is major."""
        mesh, count = self.mesh, len(self.ticks)
        direction = np.empty(len(mesh.parameters), int)
        direction[mesh.cells] = np.abs(mesh.spans).argmax(axis=1)[:, None]
        places, each = (mesh.parameters - self.ticks[0]) / (self.ticks[1] - self.ticks[0]), np.arange(len(direction))
        line, along = places[each, 1 - direction].round().astype(int), places[each, direction]
        before = np.clip(along.astype(int), 0, count - 2)
        step = np.where(direction, 1, count)
        self.before = direction * count**2 + before * step + line * (count + 1 - step)
        self.after, self.share, self.is_major = self.before + step, along - before, line % 2 == 0

    def strengths(self, shot: Shot) -> Array:
        if self.located_in is not self.mesh:
            self.located_in = self.mesh
            self.locate_vertices()
        seen = shot.pixels(self.position(self.crossings, shot.map))[:, :2] / shot.unit
        apart = spacings(seen.reshape(len(self.ticks), -1, 2)).ravel()
        gaps = apart[self.before] * (1 - self.share) + apart[self.after] * self.share
        return np.where(self.is_major, np.interp(gaps, *MAJOR), np.interp(gaps, *MINOR))
