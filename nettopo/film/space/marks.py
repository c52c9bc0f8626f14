"""What every mark in a Space shares, and the simplest: dots, arrows and thumbnails."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
from manim import ManimColor

from nettopo.arrays import Array, Map, identity
from nettopo.film.space.camera import View, transformed
from nettopo.raster.canvas import Canvas, per_vertex
from nettopo.theme import theme
from nettopo.topology.memo import frozen

BACKDROP, UNDERLAY, SOLID, STROKES, GLASS, FOREMOST = range(6)  # the order of drawing; glass follows what it veils
ON_TOP = 1e3  # the lift of a mark that nothing may hide
WHITE = np.full(3, 255.0)
type Paint = str | ManimColor | Array | Map  # a colour, RGB rows, or a function from input points to RGB rows


@cache
def rgb(colour: str | ManimColor) -> Array:
    return np.round(255 * ManimColor(colour).to_rgb())


def colours_of(paint: Paint, points: Array) -> Array:
    if isinstance(paint, str | ManimColor):
        return rgb(paint)
    return paint(points) if callable(paint) else paint


@dataclass(frozen=True)
class Shot:
    """One frame of one Space."""

    canvas: Canvas
    unit: float  # pixels to a frame unit
    matrix: Array  # homogeneous points to pixels
    view: View
    map: Map

    def pixels(self, points: Array) -> Array:
        return transformed(self.matrix, points)


@dataclass(eq=False, kw_only=True)
class Mark(ABC):
    """A carried mark lives in the input and moves with the map; any other stays where it is put."""

    paint: Paint = "#FFFFFF"
    opacity: float = 1.0
    carried: bool = True
    pose: Map = identity  # applied before the Space's map
    lift: float = 0.0  # frame units towards the viewer, to stay clear of a surface that it lies on
    presence: float = 0.0
    layer: int = STROKES

    def look(self, space_map: Map) -> tuple[Any, ...]:
        """All that may change between frames. Functions compare by identity."""
        sizes = (vars(self).get("width"), vars(self).get("radius"))
        return (self, self.alpha, self.pose, self.paint_key, self.carried and space_map, *sizes)

    @property
    def paint_key(self) -> object:
        return self.paint.tobytes() if isinstance(self.paint, np.ndarray) else self.paint

    @property
    def alpha(self) -> float:
        return self.opacity * self.presence

    def position(self, points: Array, space_map: Map) -> Array:
        return space_map(self.pose(points)) if self.carried else self.pose(points)

    def colours(self, points: Array) -> Array:
        return colours_of(self.paint, points)

    @abstractmethod
    def draw(self, shot: Shot) -> None: ...

    def cast_shadow(self, shot: Shot) -> None:  # noqa: B027
        """Draw itself in white; the shot lays it flat on the floor."""

    def touch_up(self, shot: Shot) -> None:  # noqa: B027
        """Draw what has to follow all the other marks of the same turn."""

    def overlay(self, shot: Shot) -> None:  # noqa: B027
        """Draw what goes over every surface."""

    def turn(self, shot: Shot) -> int:
        return FOREMOST if self.lift >= ON_TOP else self.layer


@dataclass(eq=False)
class Dots(Mark):
    points: Array
    radius: float = 0.04  # frame units
    kinds: Array | int = 0  # which of the canvas's dot shapes
    hole: float = 0.0  # as a share of the radius
    rim: bool = False  # an edge of background colour, to stand out from a region

    def __post_init__(self) -> None:
        self.points = frozen(np.array(self.points, float))
        self.mapped_for: Any = None

    def placed(self, shot: Shot) -> Array:
        """A shadow, or a camera that turns, does not need the network to run again."""
        if (key := (self.pose, self.carried and shot.map)) != self.mapped_for:
            self.mapped_for, self.mapped = key, self.position(self.points, shot.map)
        return shot.pixels(self.mapped)

    def draw(self, shot: Shot) -> None:
        points, radius, lift = self.placed(shot), self.radius * shot.unit, self.lift * shot.unit
        if self.rim:
            background, wider = rgb(theme().background), radius + 0.025 * shot.unit
            shot.canvas.dots(points, background, wider, self.kinds, self.alpha, lift - 0.1, 0.75 * self.hole)
        shot.canvas.dots(points, self.colours(self.points), radius, self.kinds, self.alpha, lift, self.hole)

    def cast_shadow(self, shot: Shot) -> None:
        if self.lift < ON_TOP:
            shot.canvas.dots(self.placed(shot), WHITE, max(1, self.radius * shot.unit), opacity=self.alpha)


@dataclass(eq=False)
class Arrows(Mark):
    """From each tail to its tip. The ends move with the map; the heads keep their shape."""

    tails: Array
    tips: Array
    width: float = 0.05

    def draw(self, shot: Shot) -> None:
        ends = self.position(np.concatenate([self.tails, self.tips]), shot.map)
        tails, tips = np.split(shot.pixels(ends), 2)
        shaft, width, count = tips - tails, self.width * shot.unit, len(tips)
        lengths = np.maximum(np.linalg.norm(shaft[:, :2], axis=1, keepdims=True), 1e-9)
        back = shaft * np.minimum(4.2 * width / lengths, 0.55)
        side = 0.48 * back[:, [1, 0, 2]] * (1, -1, 0)
        neck = tips - back
        points = np.concatenate([tips, neck + side, neck - side, neck, tails])
        points = points + np.array([0, 0, self.lift * shot.unit])
        colours = np.tile(per_vertex(self.colours(self.tails), count), (5, 1))
        each = np.flatnonzero(lengths > 1)[:, None]
        shot.canvas.segments(points, each + count * np.array([3, 4]), colours, width, self.alpha, solid=False)
        shot.canvas.triangles(points, each + count * np.arange(3), np.stack([colours] * 2), self.alpha, solid=False)
        edges = np.concatenate([each + count * np.array(pair) for pair in ((0, 1), (1, 2), (2, 0))])
        shot.canvas.segments(points, edges, colours, 1.2, self.alpha, solid=False)


@dataclass(eq=False)
class Thumbnails(Mark):
    """A small tile at each point. Later ones lie on top, or in 3D the nearer ones."""

    points: Array
    tiles: Array  # (n, size, size, 4), in bytes
    radius: float = 0.3
    lift: float = field(default=ON_TOP, kw_only=True)

    def draw(self, shot: Shot) -> None:
        points = shot.pixels(self.position(self.points, shot.map))
        order = np.argsort(points[:, 2], kind="stable")
        shot.canvas.sprites(points[order], self.tiles[order], 2 * self.radius * shot.unit, self.alpha)


def draw_marks(marks: list[Mark], shot: Shot) -> None:
    for turn in (BACKDROP, UNDERLAY, SOLID, STROKES, GLASS, FOREMOST):
        for mark in marks if turn == FOREMOST else ():
            mark.overlay(shot)
        group = [mark for mark in marks if mark.turn(shot) == turn]
        for mark in group:
            mark.draw(shot)
        for mark in group:
            mark.touch_up(shot)
