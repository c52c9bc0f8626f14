"""One image with a window that slides over it, beside the maps that a convolution makes of it."""

from math import isqrt

import numpy as np

from nettopo.arrays import Array
from nettopo.film import props
from nettopo.film.layout import Box
from nettopo.film.topics.images import Viewer
from nettopo.film.tween import LONG, Prop, Tween, over, steady
from nettopo.theme import theme

IMAGE, MAPS = Box(-6.4, -2.1, -0.9, 3.4), Box(0.6, -2.3, 6.5, 3.6)
SEAM = 0.3  # the grey between two maps


def mosaic(maps: Array, filled: int) -> Array:
    """The maps in a square, each with only its first cells, in reading order."""
    count, side, _ = maps.shape
    scaled = maps / np.maximum(maps.max(axis=(1, 2), keepdims=True), 1e-9)
    shown = scaled * (np.arange(side**2) < filled).reshape(side, side)
    framed = np.pad(shown, [(0, 0), (1, 0), (1, 0)], constant_values=SEAM)
    return np.pad(np.block([list(row) for row in np.split(framed, isqrt(count))]), (0, 1), constant_values=SEAM)


class SlidingWindow(Prop):
    def __init__(self, image: Array, maps: Array, window: int) -> None:
        """`window` is the side, in pixels, of what one cell of a map sees."""
        self.image, self.maps = Viewer(IMAGE), Viewer(MAPS)
        self.image.watch(lambda _: image, [])
        self.maps.watch(lambda filled: mosaic(maps, int(filled[0])), [0])
        self.cells, self.size = maps.shape[1], 2 * window / len(image)
        self.frame = props.line(self.image, [[0, 0], [1, 0], [1, -1], [0, -1], [0, 0]], theme().classes[0], width=0.09)
        self.parts = [self.image, self.maps, self.frame]
        self.go_to(0)

    def go_to(self, cell: int) -> None:
        row, column = np.array(divmod(cell, self.cells)) * (2 - self.size) / (self.cells - 1)
        self.frame.pose = lambda corners: (column - 1, 1 - row) + self.size * corners
        self.maps.set_to(np.array([cell + 1]))

    def slide(self, start: float, end: float, seconds: float = LONG) -> Tween:
        last = self.cells**2 - 1
        return over(seconds, lambda t: self.go_to(round(last * (start + t * (end - start)))), steady)
