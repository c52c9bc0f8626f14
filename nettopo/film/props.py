"""Ready-made marks and tags for a Space. Each starts hidden."""

from itertools import product

import numpy as np
from manim import LineJointType, Mobject, VGroup

from nettopo.arrays import Array, Map, lattice, widen
from nettopo.data.shapes import Annulus, Shape, polar
from nettopo.edition import theme
from nettopo.film.layout import LABEL_SIZE, SMALL_SIZE, Box
from nettopo.film.marks import Arrows, Curves, Dots, Field, Mark, Surface, rgb
from nettopo.film.script import Phrase, maths
from nettopo.film.space import Space
from nettopo.film.text import Words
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
        skin = patch(lambda u: shape.place(np.column_stack([u, np.ones(len(u))])), 96, 24)
        return [space.put(Surface(skin, paint=colour))]
    lines = [np.column_stack([ALONG, np.full_like(ALONG, edge)]) for edge in shape.edges]
    fill = patch(shape.place, 128, max(1, round(12 * shape.speeds[1])))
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


def feature_axes(space: Space, names: tuple[str, ...]) -> list[Mark | Mobject]:
    """Named axes along the edges of the subject's box, from its lowest corner."""
    if not names:
        return []
    low, high = space.subject.min(axis=0), space.subject.max(axis=0)
    margin = 0.05 * (high - low).max()
    corner = widen(low, 2) - margin
    tips = corner + widen(np.diag(high - low + margin), len(corner))
    shafts = arrows(space, np.tile(corner, (len(tips), 1)), tips, theme().muted, 0.022, carried=False)
    tags = [
        Tag(space, " ".join(name.split()), tip, theme().muted, 0.32, (0, -0.22 if axis == 0 else 0.18), False, True)
        for axis, (name, tip) in enumerate(zip(names, tips, strict=True))
    ]
    return [shafts, *tags]


def sheet(space: Space, is_round: bool = False) -> Surface:
    """The plane itself, so that it reads as a surface once it leaves the page."""
    mesh = patch(Annulus(0, REACH).place, 72, 14) if is_round else patch(lambda u: REACH * (2 * u - 1), 32, 32)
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


def glass(space: Space, pose: Map) -> list[Mark]:
    """A translucent square with an edge; `pose` places the points of [−1, 1]²."""
    corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
    pane = Surface(patch(lambda u: 2 * u - 1, 1, 1), False, paint=theme().ink, opacity=0.2, carried=False, pose=pose)
    edge = Curves(polylines([corners]), 0.02, paint=theme().ink, carried=False, pose=pose)
    return [space.put(pane), space.put(edge)]


class Tag(VGroup):
    """Words that stay with a point of a Space. At the panel's edge they fade out, or stop if `held`."""

    def __init__(
        self, space: Space, phrase: Phrase | str, point: Array, colour: str | None = None, size: float = LABEL_SIZE,
        offset: tuple[float, float] = (0, 0), carried: bool = True, held: bool = False,
    ) -> None:  # fmt: skip
        words = Words(phrase, np.array([*offset, 0]), size, colour)
        super().__init__(words)
        words.set_stroke(theme().background, 12 * size, opacity=0.8, background=True)
        for part in words:
            part.joint_type = LineJointType.ROUND
        shapes = [part.points for part in words]
        extent, last = np.array(Box.around(np.concatenate([np.array([[*offset, 0]]), *shapes]))), None

        def keep_up(_: Mobject) -> None:
            nonlocal last
            if (state := (space.view, carried and space.map, space.points.tobytes())) == last:
                return
            last, spot = state, space.on_screen(np.atleast_2d(point), carried)[0]
            lowest, highest = np.reshape(space.box - extent, (2, 2))
            if held:
                spot[:2] = np.clip(spot[:2], lowest + 0.1, highest - 0.1)
            opacity = 1 if held else np.clip(min(*(spot[:2] - lowest), *(highest - spot[:2])) / 0.1, 0, 1)
            for part, shape in zip(words, shapes, strict=True):
                part.points = shape + spot
                part.fill_rgbas[:, 3], part.background_stroke_rgbas[:, 3] = opacity, 0.8 * opacity

        self.add_updater(keep_up, call_updater=True)


def unit_box(space: Space, dimension: int, letter: str | None = None) -> list[Curves | Tag]:
    """The square or cube from −1 to 1. It stays still, so it shows the scale."""
    corners = [np.array(corner, float) for corner in product((-1, 1), repeat=dimension)]
    sides = [np.stack([a, b]) for a, b in product(corners, repeat=2) if (b - a).sum() == np.abs(b - a).sum() == 2]
    dashes = [a + (b - a) * np.array([[k], [k + 0.55]]) / 19.55 for a, b in sides for k in range(20)]
    frame = space.put(Curves(polylines(dashes), 0.016, paint=theme().muted, carried=False, lift=3 * ON_SURFACE))
    if dimension != 2:
        return [frame]
    muted, tags = theme().muted, []
    for text, point, offset in (
        ("−1", (-1, -1), (-0.2, -0.2)),
        ("1", (1, -1), (0.12, -0.2)),
        ("1", (-1, 1), (-0.17, 0.1)),
    ):
        tags.append(Tag(space, text, np.array(point), muted, SMALL_SIZE, offset, carried=False))
    if letter:
        for axis, offset in enumerate(((0, -0.24), (-0.26, 0))):
            middle = np.eye(2)[1 - axis] * -1
            tags.append(Tag(space, maths(f"{letter}_{axis + 1}"), middle, muted, 0.34, offset, carried=False))
    return [frame, *tags]


def axes(space: Space, letter: str, lengths: tuple[float, ...]) -> list[Curves | Tag]:
    """Coordinate axes that stay still, each with its name at the tip."""
    tips, muted = np.diag(lengths), theme().muted
    shafts = polylines(np.stack([0 * tip, tip]) for tip in tips)
    names = [maths(f"{letter}_{axis}") for axis in range(1, len(tips) + 1)]
    tags = [Tag(space, name, tip, offset=(0.22, 0.12), carried=False) for name, tip in zip(names, tips, strict=True)]
    return [space.put(Curves(shafts, 0.028, paint=muted, carried=False, lift=3 * ON_SURFACE)), *tags]


def ticks(space: Space, *values: float, pinned: bool = False) -> list[Dots | Tag]:
    """Numbers under the points of a line."""
    points, colour = np.array(values, float)[:, None], theme().accent if pinned else theme().muted
    names = [f"{value:g}".replace("0.5", "½").replace("-", "−") for value in values]
    tags = [Tag(space, name, point, colour, 0.42, (0, -0.5)) for name, point in zip(names, points, strict=True)]
    return [pins(space, points, colour), *tags] if pinned else [*tags]


def corners(space: Space) -> list[Curves | Tag]:
    """The square from 0 to 1, with the coordinates of the three corners below its diagonal."""
    outline = line(space, np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]]), theme().grid, 0.02)
    space.marks.insert(0, space.marks.pop())
    places = {(0, 0): (0, -0.45), (1, 0): (0, -0.45), (1, 1): (0.75, 0)}
    tags = [Tag(space, str(xy), np.array(xy), offset=offset, carried=False) for xy, offset in places.items()]
    return [outline, *tags]
