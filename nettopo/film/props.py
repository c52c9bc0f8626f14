"""Ready-made marks for a Space. Each starts hidden."""

import numpy as np

from nettopo.arrays import Array, Map, lattice
from nettopo.data.shapes import Annulus, Shape, polar
from nettopo.edition import theme
from nettopo.film.space.decision_field import Field
from nettopo.film.space.marks import Arrows, Dots, Mark, rgb
from nettopo.film.space.meshes import Curves, Surface
from nettopo.film.space.space import Space
from nettopo.topology.mesh import patch, polylines

ON_SURFACE = 0.035  # the lift of a line that lies on a surface
ON_TOP = 1e3  # the lift of a mark that nothing may hide
OUTLINE = 0.016  # the width of a region's edge, which is all that shows of a thread
REACH = 1.2  # of the grid
SQUARE = np.array([[-1.0, -1.0], [1.0, 1.0]])
ALONG = np.linspace(0, 1, 257)


def region(space: Space, shape: Shape, colour: str, outline: float = OUTLINE) -> list[Mark]:
    """A thick curve, a filled and outlined patch, or a shaded skin, by the shape's own dimension."""
    if len(shape.speeds) == 1:
        mesh = polylines([ALONG[:: 16 if shape.dimension == 1 else 4, None]], shape.place)
        return [space.put(Curves(mesh, 0.21, paint=colour, is_tube=shape.dimension == 3, lift=0.02))]
    if len(shape.speeds) == 3:
        skin = patch(lambda u: shape.place(np.column_stack([u, np.ones(len(u))])), 80, 24)
        return [space.put(Surface(skin, paint=colour))]
    lines = [np.column_stack([ALONG, np.full_like(ALONG, edge)]) for edge in shape.edges]
    if not np.allclose(*shape.place(np.array([[0, 0.5], [1, 0.5]]))):  # a band with two ends
        lines += [np.column_stack([np.full(9, end), ALONG[::32]]) for end in (0, 1)]
    fill = patch(shape.place, 64, max(1, round(9 * shape.speeds[1])))
    return [
        space.put(Surface(fill, outlined=True, paint=colour, lift=0.02)),
        space.put(Curves(polylines(lines, shape.place), outline, paint=colour, lift=2 * ON_SURFACE)),
    ]


def samples(space: Space, points: Array, labels: Array, radius: float = 0.045) -> Dots:
    colours = np.array([rgb(colour) for colour in theme().classes])[labels]
    return space.put(Dots(points, radius, labels, paint=colours, lift=ON_SURFACE))


def grid(space: Space, reach: float = REACH, step: float = 0.2, is_round: bool = False) -> Curves:
    ticks = np.linspace(-reach, reach, round(2 * reach / step) + 1)
    spans = np.sqrt(reach**2 - ticks**2) if is_round else np.full(len(ticks), reach)
    rows = [lattice(np.array([y]), np.linspace(-x, x, 33)) for y, x in zip(ticks, spans, strict=True) if x]
    rim = [polar(np.full(len(ALONG), reach), 2 * np.pi * ALONG)] * is_round
    mesh = polylines([*rows, *(row[:, ::-1] for row in rows), *rim])
    return space.put(Curves(mesh, 0.014, paint=theme().grid, opacity=0.7, lift=ON_SURFACE + 0.02))


def number_line(space: Space) -> list[Mark]:
    ticks = np.linspace(-REACH, REACH, 25)[:, None]
    curve = Curves(polylines([np.linspace(-REACH, REACH, 97)[:, None]]), 0.03, paint=theme().grid)
    return [space.put(curve), space.put(Dots(ticks, 0.05, paint=theme().grid))]


def arrows(space: Space, tails: Array, tips: Array, colour: str, width: float = 0.05, carried: bool = True) -> Arrows:
    return space.put(Arrows(tails, tips, width, paint=colour, carried=carried, lift=ON_TOP))


def grid_around(space: Space, points: Array) -> Curves:
    """A grid over the points' own rectangle."""
    low, high, lines = points.min(axis=0), points.max(axis=0), grid(space, 1.08, 0.18)
    lines.pose = lambda u: (low + high) / 2 + u * (high - low) / 2
    return lines


def sheet(space: Space, is_round: bool = False) -> Surface:
    """The plane itself, so that it reads as a surface once it leaves the page."""
    mesh = patch(Annulus(0, REACH).place, 48, 12) if is_round else patch(lambda u: REACH * (2 * u - 1), 32, 32)
    return space.put(Surface(mesh, paint=theme().sheet))


def line(space: Space, points: Array, colour: str | None = None, width: float = 0.04, carried: bool = False) -> Curves:
    mesh = polylines([np.asarray(points, float)])
    return space.put(Curves(mesh, width, paint=colour or theme().ink, carried=carried, lift=3 * ON_SURFACE))


def spot(space: Space, points: Array, carried: bool = True) -> Dots:
    """Rings in the accent colour: look here."""
    rings = Dots(np.atleast_2d(points), 0.16, hole=0.62, rim=True, paint=theme().accent, carried=carried, lift=ON_TOP)
    return space.put(rings)


def pins(space: Space, points: Array, colour: str, carried: bool = True) -> Dots:
    return space.put(Dots(np.atleast_2d(points), 0.085, rim=True, paint=colour, carried=carried, lift=ON_TOP))


def answers(space: Space, logits: Map, cell: float = 0.06) -> Field:
    """Tint a flat panel by the class that each of its points gets."""
    return space.put(Field(cell, pose=logits, carried=False, paint=theme().ink, opacity=0.2))


def shade(space: Space, place: Map) -> Surface:
    """A see-through patch in the accent colour; `place` maps the unit square onto it."""
    return space.put(Surface(patch(place, 24, 8), solid=False, paint=theme().accent, opacity=0.55))


def glass(space: Space, pose: Map) -> list[Mark]:
    """A translucent square with an edge; `pose` places the points of [−1, 1]²."""
    corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
    pane = Surface(patch(lambda u: 2 * u - 1, 1, 1), False, paint=theme().ink, opacity=0.2, carried=False, pose=pose)
    edge = Curves(polylines([corners]), 0.02, paint=theme().ink, carried=False, pose=pose)
    return [space.put(pane), space.put(edge)]
