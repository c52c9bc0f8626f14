"""Ready-made marks for a Space. Each starts hidden."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from nettopo.arrays import Array, Map, lattice
from nettopo.data.shapes import polar
from nettopo.film.space.decision_field import Field
from nettopo.film.space.graph_paper import GraphPaper
from nettopo.film.space.marks import ON_TOP, UNDERLAY, Arrows, Dots, Mark, Paint, rgb
from nettopo.film.space.meshes import Curves, Surface
from nettopo.film.space.space import Space
from nettopo.film.tween import STEADY, Prop, Rate, Tween, change, ease, over
from nettopo.theme import theme
from nettopo.topology.mesh import patch, polylines

ON_SURFACE = 0.02  # the lift of a line that lies on a surface
REACH = 1.2  # of the sheet, in units of the input
SQUARE = np.array([[-1.0, -1.0], [1.0, 1.0]])
ALONG = np.linspace(0, 1, 257)


def rows_of(points: ArrayLike) -> Array:
    return np.atleast_2d(np.asarray(points, float))


def samples(space: Space, points: Array, labels: Array, radius: float = 0.06) -> Dots:
    colours = np.array([rgb(colour) for colour in theme().classes])[labels]
    return space.put(Dots(points, radius, labels, paint=colours, lift=3 * ON_SURFACE))


def grid_lines(reach: float, step: float, is_round: bool = False) -> list[Array]:
    ticks = step * np.arange(-round(reach / step), round(reach / step) + 1)
    spans = np.sqrt(np.maximum(reach**2 - ticks**2, 0)) if is_round else np.full(len(ticks), reach)
    rows = [lattice(np.array([y]), np.linspace(-x, x, 65)) for y, x in zip(ticks, spans, strict=True) if x > 1e-6]
    return [*rows, *(row[:, ::-1] for row in rows)]


def grid(space: Space, reach: float = REACH, step: float = 0.2, is_round: bool = False) -> Curves:
    rim = [polar(np.full(len(ALONG), reach), 2 * np.pi * ALONG)] * is_round
    mesh = polylines([*grid_lines(reach, step, is_round), *rim])
    return space.put(Curves(mesh, 0.016, paint=theme().grid, opacity=0.7, lift=ON_SURFACE, layer=UNDERLAY))


def graph_paper(space: Space, reach: float = 5.0, step: float = 0.5) -> list[Curves]:
    """A grid that runs past the frame's edges, with a fainter line between each two."""
    count = round(reach / step)
    ticks, mesh = step * np.arange(-count, count + 0.1, 0.5), polylines(grid_lines(count * step, step / 2))
    paper = GraphPaper(mesh, 0.026, ticks=ticks, paint=theme().grid, lift=ON_SURFACE, layer=UNDERLAY)
    return [space.put(paper)]


def cage(space: Space, reach: float = 1.0, count: int = 4) -> Curves:
    """A grid in three dimensions."""
    ticks, along = np.linspace(-reach, reach, count), np.linspace(-reach, reach, 33)
    rods = [lattice(np.array([a]), np.array([b]), along) for a in ticks for b in ticks]
    lines = [np.roll(rod, turn, axis=1) for rod in rods for turn in range(3)]
    return space.put(Curves(polylines(lines), 0.035, paint=theme().grid))


def line(
    space: Space, points: ArrayLike, colour: Paint | None = None, width: float = 0.05, carried: bool = False
) -> Curves:
    paint = theme().ink if colour is None else colour
    return space.put(Curves(polylines([points]), width, paint=paint, carried=carried, lift=3 * ON_SURFACE))


def dashes(space: Space, *sides: ArrayLike, count: int = 16, colour: str | None = None) -> Curves:
    """Dashed lines that stay still, each given by its two ends."""
    shares = (np.arange(count)[:, None, None] + np.array([[0], [0.55]])) / (count - 0.45)
    pieces = [piece for start, end in map(rows_of, sides) for piece in start + (end - start) * shares]
    return space.put(Curves(polylines(pieces), 0.025, paint=colour or theme().muted, carried=False, lift=ON_SURFACE))


def arrows(
    space: Space,
    tails: ArrayLike,
    tips: ArrayLike,
    colour: Paint | None = None,
    width: float = 0.06,
    carried: bool = False,
) -> Arrows:
    paint = theme().ink if colour is None else colour
    return space.put(Arrows(rows_of(tails), rows_of(tips), width, paint=paint, carried=carried, lift=ON_TOP))


def spot(
    space: Space, points: ArrayLike, carried: bool = True, *, colour: str | None = None, radius: float = 0.22
) -> Dots:
    """Rings: look here."""
    paint = colour or theme().ink
    return space.put(Dots(rows_of(points), radius, hole=0.72, rim=True, paint=paint, carried=carried, lift=ON_TOP))


def pins(space: Space, points: ArrayLike, colour: Paint, carried: bool = True, radius: float = 0.11) -> Dots:
    return space.put(Dots(rows_of(points), radius, rim=True, paint=colour, carried=carried, lift=ON_TOP))


class Marker(Prop):
    """One point to follow, with a glow. It has its class's colour inside a ring, or is plain."""

    def __init__(
        self, space: Space, point: ArrayLike, *, label: int | None = None, carried: bool = True, radius: float = 0.13
    ) -> None:
        here, ink = rows_of(point), theme().ink
        glows = [
            Dots(here, size * radius, paint=ink, opacity=0.13, carried=carried, lift=ON_TOP) for size in (2.6, 1.9)
        ]
        self.parts = [*map(space.put, glows), pins(space, here, ink, carried, radius * (1 if label is None else 1.3))]
        if label is not None:
            self.parts.append(
                space.put(Dots(here, 0.92 * radius, paint=theme().classes[label], carried=carried, lift=ON_TOP))
            )
        self.point = here[0]

    @property
    def point(self) -> Array:
        return self._point

    @point.setter
    def point(self, point: Array) -> None:
        self.put_at(point)

    def put_at(self, point: Array) -> None:
        self._point = point
        for part in self.parts:
            part.pose = lambda _: point[None]

    def move_to(self, point: ArrayLike, seconds: float = STEADY) -> Tween:
        return change(self, "point", np.asarray(point, float), seconds)

    def travel(self, path: Callable[[float], Array], seconds: float = STEADY, rate: Rate = ease) -> Tween:
        return over(seconds, lambda t: setattr(self, "point", path(t)), rate)


class PlumbedMarker(Marker):
    """A marker with a bar down to each of two neurons' axes. `place` is the map that it is seen through."""

    def __init__(self, space: Space, point: ArrayLike, place: Map) -> None:
        self.place = place
        self.bars = [line(space, [[0], [1]], colour, width=0.045) for colour in theme().neurons[1::-1]]
        super().__init__(space, point)

    def put_at(self, point: Array) -> None:
        super().put_at(point)
        tip = self.place(point[None])
        for bar, to_axis in zip(self.bars, np.diag(-1 - tip[0]), strict=True):
            bar.pose = lambda along, to_axis=to_axis: tip + along * to_axis  # type: ignore[misc]


def answers(space: Space, logits: Map, cell: float = 0.06) -> Field:
    """Tint a flat panel by the class that each of its points gets."""
    return space.put(Field(cell, pose=logits, carried=False, paint=theme().ink, opacity=0.55))


def shade(space: Space, place: Map, colour: str | None = None, opacity: float = 0.55) -> Surface:
    """A see-through patch; `place` maps the unit square onto it."""
    return space.put(Surface(patch(place, 24, 8), solid=False, paint=colour or theme().ink, opacity=opacity))


def rounded(u: Array) -> Array:
    """The unit square, pressed into the unit disk. A fan's long triangles would be far slower to draw."""
    square = 2 * u - 1
    return square * np.sqrt(1 - square[:, ::-1] ** 2 / 2)


def glass(space: Space, pose: Map) -> list[Mark]:
    """A translucent disk with an edge; `pose` places the points of the unit disk."""
    disk = patch(rounded, 20, 20)
    rim = polylines([polar(np.array(1.0), 2 * np.pi * ALONG)])
    pane = Surface(disk, solid=False, paint=theme().ink, opacity=0.2, carried=False, pose=pose)
    return [space.put(pane), space.put(Curves(rim, 0.028, paint=theme().ink, opacity=0.85, carried=False, pose=pose))]
