"""The things that a Space draws: curves, surfaces, dots and tinted fields."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from nettopo.arrays import Array, Map, identity, lattice, widen
from nettopo.edition import theme
from nettopo.film.view import View
from nettopo.network.network import class_scores
from nettopo.raster import kernels
from nettopo.raster.canvas import Canvas, per_vertex
from nettopo.raster.kernels import Clip
from nettopo.topology.boundary import borders
from nettopo.topology.mesh import Mesh, polylines

TUBE_BANDS = [(1.0, 0.3), (0.82, 0.62), (0.62, 0.84), (0.38, 1.0)]  # share of the width, brightness
FINEST_PAINT = 0.008  # in units of the input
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
        """Draw what has to follow all the solid surfaces."""


@dataclass(eq=False)
class Meshed(Mark):
    """A mark that stays within `tolerance` pixels of the true image of its mesh."""

    base: Mesh
    tolerance = 0.5

    def __post_init__(self) -> None:
        self.coarsen()
        self.plain_base = self.base
        self.mapped_for: Any = None
        self.painted_for: Any = None

    def coarsen(self) -> None:
        self.mesh, self.settled_cells = self.base, len(self.base.cells)

    def images(self, mesh: Mesh, shot: Shot) -> Array:
        """An orbiting camera alone does not need the network to run again."""
        key = (mesh, self.pose, self.carried and shot.map)
        if key != self.mapped_for:
            self.mapped_for, self.mapped = key, self.position(mesh.probes, shot.map)
            self.mapped_normals: Array | None = None
        return self.mapped

    def vertices(self, shot: Shot) -> Array:
        """Refine the mesh as far as this shot needs, and return its vertices in pixels."""

        def too_coarse(mesh: Mesh, tolerance: float) -> Array:
            self.seen = shot.pixels(self.images(mesh, shot))
            return kernels.strays(self.seen.T, mesh.edges, shot.clip, tolerance)

        if too_coarse(self.mesh, self.tolerance).any():
            # Vertices that an earlier map needed pile up, so start afresh now and then.
            restart = len(self.mesh.cells) > 1.5 * self.settled_cells
            # Going finer than needed leaves slack for the next frames.
            mesh = (self.base if restart else self.mesh).refined(lambda m: too_coarse(m, self.tolerance / 2))
            self.mesh, self.settled_cells = mesh, len(mesh.cells) if restart else self.settled_cells
            self.seen = shot.pixels(self.images(mesh, shot))
        return np.ascontiguousarray(self.seen[: len(self.mesh.parameters)])

    def vertex_colours(self) -> Array:
        if (key := (self.mesh, self.paint_key)) != self.painted_for:
            self.painted_for = key
            self.painted = per_vertex(self.colours(self.mesh.points), len(self.mesh.parameters))
        return self.painted

    def sharpen(self, paint: Map) -> None:
        """Add vertices where `paint` changes quickly, so that a narrow streak of colour is not smeared."""

        def too_coarse(mesh: Mesh) -> Array:
            colours, (a, b) = paint(mesh.probes), mesh.edges.T
            errors = np.abs(colours[len(mesh.parameters) :] - (colours[a] + colours[b]) / 2).max(axis=1)
            return (errors > 10) & (np.linalg.norm(mesh.points[a] - mesh.points[b], axis=1) > FINEST_PAINT)

        self.base = self.plain_base.refined(too_coarse)
        self.coarsen()


@dataclass(eq=False)
class Curves(Meshed):
    width: float = 0.02  # frame units
    is_tube: bool = False  # shaded across its width, which shows which strand is on top

    def draw(self, shot: Shot) -> None:
        points, alpha, width = self.vertices(shot), self.alpha(shot), self.width * shot.unit
        for share, brightness in TUBE_BANDS if self.is_tube else [(1.0, 1.0)]:
            colours, lift = brightness * self.vertex_colours(), self.lift * shot.unit + 3 * width * (1 - share)
            shot.canvas.segments(points, self.mesh.cells, colours, share * width, alpha, lift, alpha == 1)


@dataclass(eq=False)
class Surface(Meshed):
    solid: bool = True  # False for glass: unlit, and hiding nothing
    outlined: bool = False  # curves cover its edge, so it needs no antialiasing while it is flat
    tolerance = 0.9

    def normals(self, shot: Shot) -> Array:
        if self.mapped_normals is None:
            count = len(self.mesh.parameters)
            here = widen(self.mapped[:count], 3).T
            nudged = widen(self.position(self.mesh.neighbours, shot.map), 3).T
            (a, b, c), (x, y, z) = nudged[:, :count] - here, nudged[:, count:] - here
            self.mapped_normals = np.stack([b * z - c * y, c * x - a * z, a * y - b * x], axis=1)
        return self.mapped_normals

    def draw(self, shot: Shot) -> None:
        self.points = self.vertices(shot)
        self.points[:, 2] += self.lift * shot.unit
        colours = self.vertex_colours()
        if self.solid and shot.canvas.with_depth:
            self.lit = kernels.shade(self.normals(shot), shot.view.rotation, colours)
        else:
            self.lit = np.stack([colours, colours])
        self.sides = shot.canvas.triangles(self.points, self.mesh.cells, self.lit, self.alpha(shot), self.solid)

    def touch_up(self, shot: Shot) -> None:
        if self.solid and (shot.canvas.with_depth or not self.outlined):
            mesh, alpha = self.mesh, self.alpha(shot) ** 2
            shot.canvas.smooth_outline(self.points, mesh.edges, mesh.cell_edges, self.sides, self.lit, alpha)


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


@dataclass(eq=False)
class Field(Mark):
    """A flat panel tinted by the class that `pose` (points to logits) gives, with the borders drawn."""

    cell: float = 0.06  # frame units between samples
    border_width: float = 0.035

    sampled_for: Any = None

    def draw(self, shot: Shot) -> None:
        if (key := (self.pose, shot.view, shot.clip, shot.middle)) != self.sampled_for:
            self.sampled_for = key
            self.sample(shot)
        palette = np.array([rgb(colour) for colour in theme().classes[: self.scores.shape[-1]]])
        shot.canvas.tint(self.scores, palette, np.full(len(palette), self.alpha(shot)))

    def sample(self, shot: Shot) -> None:
        left, top, right, bottom = shot.canvas.clip
        step = self.cell * max(shot.unit, 60)
        xs = np.linspace(left, right, 2 + int((right - left) / step))
        ys = np.linspace(top, bottom, 2 + int((bottom - top) / step))
        matrix, offset = shot.projection
        points = (np.linalg.inv(matrix[:2, :2]) @ (lattice(ys, xs).T[::-1] - offset[:2, None])).T
        self.scores = class_scores(self.pose(points)).reshape(len(ys), len(xs), -1)
        self.border = borders(xs, ys, self.scores)

    def draw_border(self, shot: Shot) -> None:
        if self.border:
            mesh = polylines(self.border)
            points = np.ascontiguousarray(widen(mesh.parameters, 3))
            width, alpha = self.border_width * shot.unit, self.presence * shot.presence
            shot.canvas.segments(points, mesh.cells, self.colours(points), width, alpha, 1e6, False)


def draw_marks(marks: list[Mark], shot: Shot) -> None:
    """Flat pictures are painted in order. With depth, see-through surfaces have to come last."""

    def turn(mark: Mark) -> int:
        if isinstance(mark, Field):
            return 0
        if not isinstance(mark, Surface):
            return 2
        return 1 if mark.solid and (mark.alpha(shot) == 1 or not shot.canvas.with_depth) else 3

    for stage in range(4):
        group = [mark for mark in marks if turn(mark) == stage]
        for mark in group:
            mark.draw(shot)
        for mark in group:
            mark.touch_up(shot)
    for mark in marks:
        if isinstance(mark, Field):
            mark.draw_border(shot)
