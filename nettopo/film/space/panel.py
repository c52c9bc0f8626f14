"""A rectangle of the frame as a mobject, which Manim's own moves, turns and fades work on."""

from copy import copy
from typing import Any, Self

import numpy as np
from manim import Mobject

from nettopo.arrays import Array
from nettopo.film.layout import CAPTION_BAND, FRAME, Box
from nettopo.film.tween import presence

FEATHER = 0.14  # frame units over which a picture fades out at its window's edge
SHADE_ABOVE, SHADE_BELOW = CAPTION_BAND.top + 0.4, CAPTION_BAND.top + 0.04  # a picture fades out above the captions


def corners_of(box: Box) -> Array:
    return np.array([box.at(0, 0), box.at(1, 0), box.at(1, 1), box.at(0, 1)])


class Panel(Mobject):
    """Its points are the corners of the box. With no `enclosure`, the picture runs on to the frame's edges."""

    def __init__(self, box: Box, enclosed: bool) -> None:
        super().__init__()
        self.box = box
        self.enclosure = float(enclosed)
        self.opacity = 1.0

    @property
    def box(self) -> Box:
        """At its own size, however Manim has scaled it."""
        middle = self.points.mean(axis=0)[:2]
        return Box(*(middle - self.size / 2), *(middle + self.size / 2))

    @box.setter
    def box(self, box: Box) -> None:
        self.points, self.size = corners_of(box), np.array([box.width, box.height])

    @property
    def placement(self) -> Array:
        """Homogeneous points, in its own units from its centre, to the frame."""
        corner, right, opposite, above = self.points[:, :2]
        (a, c), (b, d) = (right - corner) / self.size[0], (above - corner) / self.size[1]
        x, y = (corner + opposite) / 2
        return np.array([[a, b, 0, x], [c, d, 0, y], [0, 0, abs(a * d - b * c) ** 0.5, 0], [0, 0, 0, 1]])

    @property
    def window(self) -> Box:
        """Outside this, nothing is drawn."""
        loose, tight = np.array(FRAME.inset(-2 * FEATHER)), np.array(Box.around(self.points))
        return Box(*(loose + self.enclosure * (tight - loose)))

    def visibility(self, xs: Array, ys: Array, shades_captions: bool) -> tuple[Array, Array]:
        """How much of the picture shows in each column and in each row, given in frame units."""
        across, down = np.ones(len(xs)), np.full(len(ys), self.opacity * presence(self))
        if self.enclosure:
            window = self.window
            across *= np.clip(np.minimum(xs - window.left, window.right - xs) / FEATHER, 0, 1)
            down *= np.clip(np.minimum(ys - window.bottom, window.top - ys) / FEATHER, 0, 1)
        if shades_captions:
            down *= np.interp(ys, [SHADE_BELOW, SHADE_ABOVE], [0, 1])
        return across, down

    def set_opacity(self, opacity: float) -> Self:
        self.opacity = opacity
        return self

    def fade(self, darkness: float = 0.5, family: bool = True) -> Self:
        self.opacity *= 1 - darkness
        return super().fade(darkness, family)

    def interpolate_color(self, mobject1: Any, mobject2: Any, alpha: float) -> Self:
        self.opacity = (1 - alpha) * mobject1.opacity + alpha * mobject2.opacity
        return self

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """Manim copies what it animates, and needs only the placement. The picture is shared."""
        twin = memo[id(self)] = object.__new__(type(self))
        vars(twin).update(vars(self), points=self.points.copy(), updaters=copy(self.updaters))
        twin.submobjects = [part.copy() for part in self.submobjects]
        return twin
