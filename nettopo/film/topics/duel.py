"""Two classes of a trace, layer by layer, seen along the flat cut between them so that it is a line."""

import numpy as np

from nettopo.arrays import Array, Map
from nettopo.film import props
from nettopo.film.space.marks import Mark
from nettopo.film.space.space import Space
from nettopo.film.topics.images import thumbnails
from nettopo.film.tween import SLOW, Tween
from nettopo.theme import theme
from nettopo.topology.class_views import across_the_cut
from nettopo.trace import Trace

HALF_SIZE = np.array([2.0, 0.85])


class Duel(Space):
    """Its points are row numbers. Only a row's distance from the cut is data: its height just keeps tiles apart."""

    def __init__(self, trace: Trace, first: int, second: int) -> None:
        self.samples, images = trace.representations, trace.images
        assert images is not None
        self.chosen = chosen = np.flatnonzero(np.isin(self.samples.labels, (first, second)))
        labels, pictured = self.samples.labels[chosen], chosen[chosen < len(images)]
        self.sides = (labels == second).astype(int)
        self.across = [across_the_cut(layer[chosen], self.sides) for layer in self.samples.layers]
        self.heights = np.random.default_rng(0).uniform(-1, 1, len(chosen))
        for side in range(2):
            tiles = np.flatnonzero(self.sides[: len(pictured)] == side)
            self.heights[tiles] = np.linspace(-0.9, 0.9, len(tiles))
        self.rows = rows = np.arange(len(chosen), dtype=float)[:, None]
        super().__init__([[-2], [-1]], map=self.layer(0))
        self.dots = props.samples(self, rows, labels, radius=0.09)
        self.tiles = thumbnails(self, rows[: len(pictured)], images[pictured], labels[: len(pictured)], radius=0.36)
        self.cut = props.line(self, [[0, -1.05 * HALF_SIZE[1]], [0, 1.05 * HALF_SIZE[1]]], width=0.07)

    def layer(self, index: int) -> Map:
        places = np.vstack(
            [np.column_stack([self.across[index], HALF_SIZE[1] * self.heights]), HALF_SIZE * props.SQUARE]
        )
        return lambda rows: places[rows[:, 0].astype(int)]

    def move_to_layer(self, index: int, seconds: float = SLOW) -> Tween:
        return self.morph(self.layer(index), seconds, camera=False)

    def wrong(self, index: int) -> Array:
        return self.rows[(self.across[index] > 0) != self.sides]

    def errors(self, index: int) -> Mark:
        return props.spot(self, self.wrong(index), colour=theme().error, radius=0.2)

    def before_and_after(self, row: int, changed: Array) -> Array:
        """Where one of the trace's rows stands in the last layer, and where it would with other values there."""
        place, values = np.searchsorted(self.chosen, row), self.samples.layers[-1][self.chosen].astype(float)
        values[place] = changed
        before = self.layer(-1)(self.rows[[place]])[0]
        return np.array([before, [across_the_cut(values, self.sides)[place], before[1]]])
