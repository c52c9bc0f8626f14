"""Two classes of a trace, layer by layer, seen along the flat cut between them so that it is a line."""

import numpy as np

from nettopo.arrays import Array, Map
from nettopo.film import props
from nettopo.film.labels import Tag
from nettopo.film.space.marks import Mark
from nettopo.film.space.space import Space
from nettopo.film.topics.images import thumbnails
from nettopo.film.tween import SLOW, Tween
from nettopo.film.words.script import Phrase
from nettopo.theme import theme
from nettopo.topology.class_views import across_the_cut
from nettopo.trace import Trace

HALF_SIZE = np.array([1.65, 0.72])
TWIN_HEIGHT = 0.17


class Duel(Space):
    """Its points are row numbers. Only a row's distance from the cut is data: its height just keeps tiles apart.

    `twins` are the trace's nudged image, before and after.
    """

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
        nudge = trace.extras["nudge"]
        self.nudged, self.after_nudge = np.searchsorted(chosen, nudge["row"]), nudge["across"]
        self.rows = rows = np.arange(len(chosen), dtype=float)[:, None]
        super().__init__([[-2], [-1]], map=self.layer(0))
        self.dots = props.samples(self, rows, labels, radius=0.1)
        self.dots.kinds = self.sides
        self.tiles = thumbnails(self, rows[: len(pictured)], images[pictured], labels[: len(pictured)], radius=0.36)
        twins = np.stack([images[nudge["row"]], nudge["image"][..., None]])
        self.twins = thumbnails(self, len(rows) + np.array([[0.0], [1]]), twins, [first] * 2, radius=0.6)
        self.cut = props.line(self, [[0, -1.05 * HALF_SIZE[1]], [0, 1.05 * HALF_SIZE[1]]], width=0.07)

    def layer(self, index: int) -> Map:
        spread = np.column_stack([self.across[index], HALF_SIZE[1] * self.heights])
        twins = [[self.across[index][self.nudged], TWIN_HEIGHT], [self.after_nudge[index], -TWIN_HEIGHT]]
        places = np.vstack([spread, twins, HALF_SIZE * props.SQUARE])
        return lambda rows: places[rows[:, 0].astype(int)]

    def move_to_layer(self, index: int, seconds: float = SLOW) -> Tween:
        return self.morph(self.layer(index), seconds, camera=False)

    def twin_names(self, before: Phrase, after: Phrase) -> list[Tag]:
        return [
            Tag(self, name, row, offset=(0, rise))
            for name, row, rise in zip((before, after), self.twins.points, (0.95, -0.95), strict=True)
        ]

    def wrong(self, index: int) -> Array:
        return self.rows[(self.across[index] > 0) != self.sides]

    def errors(self, index: int) -> Mark:
        return props.spot(self, self.wrong(index), colour=theme().error, radius=0.24)
