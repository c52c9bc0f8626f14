"""What every mark in a Space shares, and the two simplest: dots and arrows."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from nettopo.arrays import Array, Map, identity
from nettopo.edition import theme
from nettopo.film.space.camera import View
from nettopo.raster.canvas import Canvas
from nettopo.raster.kernels import Clip

BACKDROP, SOLID, STROKES, GLASS = range(4)  # the order of drawing; what is see-through has to come last
Paint = str | Array | Map  # a hex colour, RGB rows, or a function from input points to RGB rows


def rgb(colour: str) -> Array:
    return np.array(list(bytes.fromhex(colour.removeprefix("#"))), float)


def colours_of(paint: Paint, points: Array) -> Array:
    if isinstance(paint, str):
        return rgb(paint)
    return paint(points) if callable(paint) else paint


@dataclass(frozen=True)
class Shot:
    """One frame of one Space."""

    canvas: Canvas
    clip: Clip
    unit: float  # pixels to a frame unit
    middle: tuple[float, float]  # of the panel, in pixels
    view: View
    map: Map
    presence: float

    @cached_property
    def projection(self) -> tuple[Array, Array]:
        matrix = self.view.rotation * np.array([[1], [-1], [1]]) * self.view.scale * self.unit
        return matrix, np.array([*self.middle, 0]) - matrix @ self.view.centre

    def pixels(self, points: Array) -> Array:
        matrix, offset = self.projection
        rows = matrix[:, : points.shape[1]] @ points.T
        rows += offset[:, None]
        return rows.T


@dataclass(eq=False, kw_only=True)
class Mark(ABC):
    """A carried mark lives in the input and moves with the map; any other stays where it is put."""

    paint: Paint = "#FFFFFF"
    opacity: float = 1.0
    carried: bool = True
    pose: Map = identity  # applied before the Space's map
    lift: float = 0.0  # frame units towards the viewer, to stay clear of a surface that it lies on
    presence: float = 0.0

    def look(self, space_map: Map) -> tuple[Any, ...]:
        """All that may change between frames. Functions compare by identity."""
        return (self, self.presence, self.opacity, self.pose, self.paint_key, self.carried and space_map)

    @property
    def paint_key(self) -> object:
        return self.paint.tobytes() if isinstance(self.paint, np.ndarray) else self.paint

    def position(self, points: Array, space_map: Map) -> Array:
        return space_map(self.pose(points)) if self.carried else self.pose(points)

    def colours(self, points: Array) -> Array:
        return colours_of(self.paint, points)

    def alpha(self, shot: Shot) -> float:
        return self.opacity * self.presence * shot.presence

    @abstractmethod
    def draw(self, shot: Shot) -> None: ...

    def touch_up(self, shot: Shot) -> None:  # noqa: B027
        """Draw what has to follow all the other marks of the same turn."""

    def overlay(self, shot: Shot) -> None:  # noqa: B027
        """Draw what goes over everything."""

    def turn(self, shot: Shot) -> int:
        return STROKES


@dataclass(eq=False)
class Dots(Mark):
    points: Array
    radius: float = 0.04  # frame units
    kinds: Array | int = 0  # which of the canvas's dot shapes
    hole: float = 0.0  # as a share of the radius
    rim: bool = False  # an edge of background colour, to stand out from a region

    def draw(self, shot: Shot) -> None:
        points = np.ascontiguousarray(shot.pixels(self.position(self.points, shot.map)))
        radius, alpha, lift = self.radius * shot.unit, self.alpha(shot), self.lift * shot.unit
        if self.rim:
            background, wider = rgb(theme().background), radius + 0.02 * shot.unit
            shot.canvas.dots(points, background, wider, self.kinds, alpha, lift - 0.1, 0.75 * self.hole)
        shot.canvas.dots(points, self.colours(self.points), radius, self.kinds, alpha, lift, self.hole)


@dataclass(eq=False)
class Arrows(Mark):
    """From each tail to its tip. The ends move with the map; the heads keep their shape."""

    tails: Array
    tips: Array
    width: float = 0.05

    def draw(self, shot: Shot) -> None:
        tails, tips = np.split(shot.pixels(self.position(np.concatenate([self.tails, self.tips]), shot.map)), 2)
        shaft, width = tips - tails, self.width * shot.unit
        lengths = np.maximum(np.linalg.norm(shaft[:, :2], axis=1, keepdims=True), 1e-9)
        back = shaft * np.minimum(4 * width / lengths, 0.45)
        side = 0.55 * back[:, [1, 0, 2]] * (1, -1, 0)
        points = np.ascontiguousarray(np.concatenate([tips, tails, tips - back + side, tips - back - side]))
        cells = np.column_stack([np.tile(np.arange(len(tips)), 3), np.arange(len(tips), len(points))])
        shot.canvas.segments(points, cells, self.colours(points), width, self.alpha(shot), self.lift * shot.unit, False)


def draw_marks(marks: list[Mark], shot: Shot) -> None:
    for turn in (BACKDROP, SOLID, STROKES, GLASS):
        group = [mark for mark in marks if mark.turn(shot) == turn]
        for mark in group:
            mark.draw(shot)
        for mark in group:
            mark.touch_up(shot)
    for mark in marks:
        mark.overlay(shot)
