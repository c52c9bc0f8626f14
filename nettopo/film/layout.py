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
    def around(cls, points: Array) -> Box:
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

    def inset(self, margin: float) -> Box:
        return Box(self.left + margin, self.bottom + margin, self.right - margin, self.top - margin)


FRAME = Box(-64 / 9, -4, 64 / 9, 4)
CAPTION_BAND = Box(-6.8, -3.95, 6.8, -2.75)
STAGE = Box(-6.95, -2.52, 6.95, 3.76)  # where the subject stands; grids and floors run on to the frame's edges

# For two pictures side by side, or for one that makes room.
LEFT_HALF = Box(-6.95, -2.5, -0.1, 3.3)
RIGHT_HALF = Box(0.1, -2.5, 6.95, 3.3)
STAGE_LEFT = STAGE._replace(right=2.2)
STAGE_RIGHT = STAGE._replace(left=-2.2)
CENTRE_STAGE = Box(-4.0, STAGE.bottom, 4.0, STAGE.top)  # clear of the corners

# Things come into the corners when the story needs them, and leave.
TOP_LEFT = Box(-6.8, 1.1, -3.9, 3.7)
TOP_RIGHT = Box(3.9, 1.1, 6.8, 3.7)
LOW_RIGHT = Box(3.9, -2.0, 6.8, 0.6)
LEFT_DIAGRAM = Box(-6.8, 1.1, -3.6, 3.7)  # for a network, while a score has the right corner
FORMULA = Box(2.9, 2.7, 6.7, 3.7)
UNDER_FORMULA = Box(2.7, -2.2, 6.8, 2.0)

# Font sizes (em). The frame is 8 high, so on a phone 390 pixels wide a caption is 12 pixels and a label 11.
CAPTION_SIZE = 0.43
LABEL_SIZE = 0.42
SMALL_SIZE = 0.36
LEAST_SIZE = 0.28
FINE_PRINT = 0.24  # for credits alone

OVER_GEOMETRY = 2  # the z_index of panels and insets; words lie one above, and captions above all
