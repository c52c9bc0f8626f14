"""The marks that draw a shape, and the sheet that it lies on."""

import numpy as np

from nettopo.arrays import Array, Map, lattice
from nettopo.data.shapes import Annulus, Shape
from nettopo.film.props import ALONG, ON_SURFACE, REACH, grid_lines
from nettopo.film.space.marks import Mark
from nettopo.film.space.meshes import Curves, Surface
from nettopo.film.space.space import Space
from nettopo.theme import theme
from nettopo.topology.mesh import patch, polylines

OUTLINE = 0.02  # the width of a region's edge, which is all that shows of a thread
RULING_STEP = 0.25  # as on graph paper
SHEET_SHINE = 0.45


def skeleton(shape: Shape) -> Array:
    """Enough of a shape's points to frame it by."""
    counts = {1: (200,), 2: (160, 3), 3: (64, 8, 2)}[len(shape.speeds)]
    return shape.place(lattice(*(np.linspace(0, 1, count) for count in counts)))


def region(space: Space, shape: Shape, colour: str, outline: float = OUTLINE) -> list[Mark]:
    """A thick curve, a filled and outlined patch, or a shaded skin, by the shape's own dimension."""
    if len(shape.speeds) == 1:
        mesh = polylines([ALONG[:, None]], shape.place)
        return [
            space.put(
                Curves(
                    mesh,
                    0.3 if shape.dimension == 3 else 0.38,
                    paint=colour,
                    is_tube=shape.dimension == 3,
                    lift=ON_SURFACE,
                )
            )
        ]
    if len(shape.speeds) == 3:
        skin = patch(lambda u: shape.place(np.column_stack([u, np.ones(len(u))])), 80, 32)
        return [space.put(Surface(skin, paint=colour))]
    fill = patch(shape.place, 128, max(1, round(24 * shape.speeds[1])))
    lines = [np.column_stack([ALONG, np.full_like(ALONG, edge)]) for edge in shape.edges]
    if not fill.wraps[0]:  # a band with two ends
        lines += [np.column_stack([np.full(9, end), ALONG[::32]]) for end in (0, 1)]
    return [
        space.put(Surface(fill, outlined=True, paint=colour, shine=SHEET_SHINE, sink=1.5)),
        space.put(Curves(polylines(lines, shape.place), outline, paint=colour, lift=ON_SURFACE)),
    ]


def ruling(space: Space, lines: list[Array], place: Map | None = None) -> Curves:
    """Thin dark lines on a surface, which show how it bends."""
    mesh = polylines(lines, place) if place else polylines(lines)
    return space.put(Curves(mesh, 0.018, paint=theme().background, opacity=0.36, lift=2 * ON_SURFACE))


def ruling_inside(space: Space, shape: Annulus) -> Curves:
    """The grid's lines where they cross a region."""
    pieces = []
    for level in RULING_STEP * np.arange(-round(1 / RULING_STEP), round(1 / RULING_STEP) + 1):
        if abs(level) < shape.outer:
            near, far = (np.sqrt(max(radius**2 - level**2, 0)) for radius in (shape.inner, shape.outer))
            pieces += [np.linspace([level, side * near], [level, side * far], 17) for side in (-1, 1)]
    return ruling(space, [*pieces, *(piece[:, ::-1] for piece in pieces)])


def sheet(space: Space, is_round: bool, reach: float = REACH) -> list[Mark]:
    """The plane itself, so that it reads as a surface once it leaves the page."""
    mesh = patch(Annulus(0, reach).place, 128, 28) if is_round else patch(lambda u: reach * (2 * u - 1), 64, 64)
    skin = space.put(Surface(mesh, paint=theme().sheet, shine=SHEET_SHINE, sink=3.5))
    return [skin, ruling(space, grid_lines(reach, RULING_STEP, is_round))]
