"""Where things stand, in Manim's frame units. Every video shares this stage."""

from typing import NamedTuple

import numpy as np

from nettopo.arrays import Array


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def around(cls, points: Array) -> "Box":
        xs, ys = points[:, 0], points[:, 1]
        return cls(xs.min(), ys.min(), xs.max(), ys.max())

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def at(self, across: float, up: float) -> Array:
        """The point at these shares of the width and the height."""
        return np.array([self.left + across * self.width, self.bottom + up * self.height, 0.0])

    def inset(self, margin: float) -> "Box":
        return Box(self.left + margin, self.bottom + margin, self.right - margin, self.top - margin)


FRAME = Box(-64 / 9, -4, 64 / 9, 4)
CAPTION_BAND = Box(-6.9, -3.92, 6.9, -2.64)

STAGE = Box(-7.05, -2.58, 3.25, 3.96)
LEFT_PANEL = Box(-7.05, -2.58, -1.94, 3.3)
RIGHT_PANEL = Box(-1.86, -2.58, 3.25, 3.3)

# The column on the right, from the top down.
HEADING = Box(3.4, 3.1, 6.95, 3.85)
DIAGRAM = Box(3.55, 1.5, 6.8, 3.0)
FORMULA = Box(3.4, 0.72, 6.95, 1.38)
INSET = Box(3.55, -1.7, 6.9, 0.45)
FOOTNOTE = Box(3.4, -2.58, 6.95, -1.82)

# Font sizes (em). The frame is 8 high: captions are 1/17 of it, the smallest labels 1/27.
CAPTION_SIZE = 0.48
LABEL_SIZE = 0.38
NOTE_SIZE = 0.35
SMALL_SIZE = 0.3
