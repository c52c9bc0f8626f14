"""A grid that runs past the frame's edges, and fades wherever a map crowds its lines together."""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import map_coordinates

from nettopo.arrays import Array, lattice
from nettopo.film.space.marks import Shot
from nettopo.film.space.meshes import Curves
from nettopo.topology.memo import frozen

# Strengths against the frame units between two lines. Each second line is fainter, and is the first to go.
MAJOR = (0.03, 0.11), (0, 1)
MINOR = (0.16, 0.4), (0, 0.4)


def spacings(crossings: Array) -> Array:
    """From a grid's crossings (n, n, 2): how far apart its lines are, for those along each of its two axes."""
    first, second = np.gradient(crossings, axis=(0, 1))
    area = np.abs(first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0])
    return area / np.maximum(np.linalg.norm([first, second], axis=-1), 1e-9)


@dataclass(eq=False, kw_only=True)
class GraphPaper(Curves):
    ticks: Array  # where the lines cross each axis; the even ones are major

    def __post_init__(self) -> None:
        super().__post_init__()
        self.crossings = frozen(lattice(self.ticks, self.ticks))

    def strengths(self, shot: Shot) -> Array:
        mesh, count = self.mesh, len(self.ticks)
        seen = shot.pixels(self.position(self.crossings, shot.map))[:, :2] / shot.unit
        direction = np.empty(len(mesh.parameters), int)
        direction[mesh.cells] = np.abs(mesh.spans).argmax(axis=1)[:, None]
        places = (mesh.parameters - self.ticks[0]) / (self.ticks[1] - self.ticks[0])
        is_major = places[np.arange(len(places)), 1 - direction].round() % 2 == 0
        gaps = map_coordinates(spacings(seen.reshape(count, count, 2)), [direction, *places.T], order=1, mode="nearest")
        return np.where(is_major, np.interp(gaps, *MAJOR), np.interp(gaps, *MINOR))
