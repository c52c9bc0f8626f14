"""Words that stay with points of a Space, and the axes and boxes that they name."""

from itertools import product

import numpy as np
from manim import LineJointType, Mobject, VGroup

from nettopo.arrays import Array
from nettopo.edition import theme
from nettopo.film.layout import LABEL_SIZE, SMALL_SIZE, Box
from nettopo.film.props import ON_SURFACE, line, pins
from nettopo.film.space.marks import Dots
from nettopo.film.space.meshes import Curves
from nettopo.film.space.space import Space
from nettopo.film.words.script import Phrase, maths
from nettopo.film.words.text import Words
from nettopo.topology.mesh import polylines


class Tag(VGroup):
    """Words that stay with a point of a Space. At the panel's edge they fade out, or stop if `held`."""

    def __init__(
        self,
        space: Space,
        phrase: Phrase | str,
        point: Array,
        colour: str | None = None,
        size: float = LABEL_SIZE,
        offset: tuple[float, float] = (0, 0),
        carried: bool = True,
        held: bool = False,
    ) -> None:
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
    """The square from 0 to 1, with three corners and the question that each axis answers."""
    outline = line(space, np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]]), theme().grid, 0.02)
    space.marks.insert(0, space.marks.pop())
    places = {(0, 0): (0, -0.45), (1, 0): (0, -0.45), (1, 1): (0.75, 0)}
    tags = [Tag(space, str(xy), np.array(xy), offset=offset, carried=False) for xy, offset in places.items()]
    for question, point, offset in (("x > −½ ?", (0.5, 0), (0, -0.45)), ("x > ½ ?", (1, 0.5), (0.85, 0))):
        tags.append(Tag(space, question, np.array(point), theme().accent, offset=offset, carried=False))
    return [outline, *tags]


def pinned(space: Space, phrase: Phrase, point: Array) -> list[Dots | Tag]:
    """A point in the accent colour, with words below and to the right of it."""
    return [pins(space, point, theme().accent), Tag(space, phrase, point, theme().accent, offset=(0.95, -0.35))]
