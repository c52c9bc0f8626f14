"""One image with a window that slides over it, the detector in that window, and the maps that come of it."""

from math import isqrt

import numpy as np

from nettopo.arrays import Array
from nettopo.film import props
from nettopo.film.topics.images import PictureRow
from nettopo.film.tween import INSTANT, LONG, Tween, over, steady
from nettopo.theme import theme

SEAM = 0.3  # the grey between two pictures


def mosaic(pictures: Array) -> Array:
    framed = np.pad(pictures, [(0, 0), (1, 0), (1, 0)], constant_values=SEAM)
    rows = np.split(framed, isqrt(len(pictures)))
    return np.pad(np.block([list(row) for row in rows]), (0, 1), constant_values=SEAM)


def brightened(pictures: Array) -> Array:
    """Each from black to white."""
    lowest = pictures.min(axis=(1, 2), keepdims=True)
    return (pictures - lowest) / np.maximum(np.ptp(pictures, axis=(1, 2), keepdims=True), 1e-9)


class SlidingWindow(PictureRow):
    """It starts with a detector of edges: one whose weights nearly cancel, and that answers the image strongly."""

    def __init__(self, image: Array, kernels: Array, maps: Array) -> None:
        self.kernels, self.maps = brightened(kernels), brightened(maps)
        balance = 1 - np.abs(kernels.sum(axis=(1, 2))) / np.abs(kernels).sum(axis=(1, 2))
        self.chosen = np.argmax(balance * maps.max(axis=(1, 2)))
        super().__init__([image, self.kernels[self.chosen], image], signs="×=")
        self.cells, self.size = maps.shape[1], 2 * kernels.shape[1] / len(image)
        corners = [[0, 0], [1, 0], [1, -1], [0, -1], [0, 0]]
        self.frames = [props.line(viewer, corners, theme().raised, width=0.09) for viewer in self.viewers[:2]]
        self.frames[1].pose = lambda corners: (-1, 1) + 2 * corners
        self.go_to(0)

    def go_to(self, cell: int) -> None:
        row, column = np.array(divmod(cell, self.cells)) * (2 - self.size) / (self.cells - 1)
        self.frames[0].pose = lambda corners: (column - 1, 1 - row) + self.size * corners
        is_done = np.arange(self.cells**2).reshape(self.cells, -1) <= cell
        self.viewers[2].display(np.where(is_done, self.maps[self.chosen], SEAM))

    def slide(self, start: float, end: float, seconds: float = LONG) -> Tween:
        last = self.cells**2 - 1
        return over(seconds, lambda t: self.go_to(round(last * (start + t * (end - start)))), steady)

    def show_all(self) -> Tween:
        def apply(_: float) -> None:
            self.viewers[1].display(mosaic(self.kernels))
            self.viewers[2].display(mosaic(self.maps))

        return over(INSTANT, apply)
