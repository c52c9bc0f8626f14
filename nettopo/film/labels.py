"""Words that stay with points of a Space, and the boxes that they name."""

from collections.abc import Callable
from itertools import product
from typing import cast

import numpy as np
from manim import VGroup
from numpy.typing import ArrayLike

from nettopo.arrays import Array
from nettopo.film import props
from nettopo.film.layout import FRAME, LABEL_SIZE, SMALL_SIZE, STAGE, Box
from nettopo.film.panels.lines import set_lines, strokes
from nettopo.film.space.marks import Mark, rgb
from nettopo.film.space.space import Space
from nettopo.film.words.script import Phrase, maths
from nettopo.film.words.text import HALO_OPACITY, Words
from nettopo.theme import theme

LEFT, RIGHT, ABOVE, BELOW = (-1, 0), (1, 0), (0, 1), (0, -1)
CUBE = np.array(list(product((-1.0, 1.0), repeat=3)))
SPACE_AXES = CUBE[[0, 0, 2]]  # where each starts; the last is clear of the data
PLANE_CORNER, AXIS_TIP = -1.08, 1.18
NAMED_SQUARE = np.array([[-1.2, -1.34], [1.2, 1.2]])  # with room for the axes' tips and numbers
CLEARANCE = 0.24  # frame units between words and what they stand beside
LONGEST = 4.2  # frame units, beyond which words wrap
OPEN_STAGE = FRAME._replace(bottom=STAGE.bottom - 0.1)


def outermost(spots: Array, direction: Array) -> Array:
    """A soft maximum, so that a label glides along an outline and never jumps."""
    reach = spots[:, :2] @ direction
    weights = np.exp((reach - reach.max()) / 0.08)
    return weights @ spots / weights.sum()


class Tag(VGroup):
    """Words that stay with a point of a Space, or on one `side` of many points.

    At the picture's edge they fade out, or stop if `held`. A `leader` joins them to their point.
    """

    def __init__(
        self,
        space: Space,
        phrase: Phrase | str,
        point: ArrayLike | Callable[[], Array],
        colour: str | None = None,
        size: float = LABEL_SIZE,
        offset: tuple[float, float] = (0, 0),
        carried: bool = True,
        held: bool = False,
        *,
        side: ArrayLike | None = None,
        leader: bool = False,
        halo: bool = True,
    ) -> None:
        self.words = Words(phrase, Box(-LONGEST / 2, -1, LONGEST / 2, 1), size, colour, bold=not halo, halo=halo)
        super().__init__(self.words)
        self.space, self.carried, self.is_held = space, carried, held or side is not None or leader
        self.locate = point if callable(point) else lambda: np.asarray(point)
        self.shapes = [part.points for part in self.words.by_fill.values()]
        self.extent = np.array(Box.around(np.concatenate([np.zeros((1, 3)), *self.shapes])))
        self.direction = np.zeros(2) if side is None else np.asarray(side) / np.linalg.norm(side)
        self.offset = offset + np.sign(self.direction) * self.extent[2:] + CLEARANCE * self.direction
        self.leader = strokes([np.zeros((2, 3))], colour or theme().ink, 3) if leader else None
        if self.leader is not None:
            self.add(self.leader)
        self.placed_for: object = None
        self.add_updater(lambda tag: cast(Tag, tag).keep_up(), call_updater=True)

    def keep_up(self) -> None:
        space, points = self.space, props.rows_of(self.locate())
        state = (space.view, self.carried and space.map, space.points.tobytes(), points.tobytes())
        if state == self.placed_for:
            return
        self.placed_for = state
        anchor = outermost(space.on_screen(points, self.carried), self.direction)
        spot = anchor[:2] + self.offset
        lowest, highest = np.reshape((space.window if space.enclosure else OPEN_STAGE) - self.extent, (2, 2))
        if self.is_held:
            spot = np.clip(spot, lowest + 0.1, highest - 0.1)
        opacity = 1 if self.is_held else np.clip(min(*(spot - lowest), *(highest - spot)) / 0.1, 0, 1)
        for part, shape in zip(self.words.by_fill.values(), self.shapes, strict=True):
            part.points = shape + np.append(spot, 0)
            part.fill_rgbas[:, 3], part.background_stroke_rgbas[:, 3] = opacity, HALO_OPACITY * opacity
        if self.leader is not None:
            lowest, highest = np.reshape(np.tile(spot, 2) + self.extent + (-0.1, -0.12, 0.1, 0.12), (2, 2))
            start = np.clip((anchor[:2] + 2 * spot) / 3, lowest, highest)
            set_lines(self.leader, [np.array([[*start, 0], anchor])])


def box_edges(dimension: int) -> list[Array]:
    corners = [np.array(corner, float) for corner in product((-1, 1), repeat=dimension)]
    return [np.stack([a, b]) for a, b in product(corners, repeat=2) if (b - a).sum() == np.abs(b - a).sum() == 2]


def number(space: Space, text: Phrase | str, point: ArrayLike, side: ArrayLike) -> Tag:
    """A mark on an axis. It stays still while the map moves."""
    return Tag(space, text, point, theme().muted, SMALL_SIZE, carried=False, side=side)


def unit_box(space: Space, dimension: int, letter: str | None = None) -> list[Mark | Tag]:
    """The square or cube from −1 to 1. It stays still, so it shows the scale."""
    frame = props.dashes(space, *box_edges(dimension))
    if dimension != 2:
        return [frame]
    places: list[tuple[Phrase | str, ArrayLike, ArrayLike]] = [
        ("−1", (-1, -1), LEFT),
        ("1", (-1, 1), LEFT),
        ("1", (1, -1), RIGHT),
    ]
    if letter:
        places += [(maths(f"{letter}_1"), (0, -1), BELOW), (maths(f"{letter}_2"), (-1, 0), LEFT)]
    return [frame, *(number(space, *place) for place in places)]


def input_axes(space: Space, reach: ArrayLike) -> list[Mark | Tag]:
    """Arrows through the origin, named for the two inputs. They stay still."""
    tips = np.diag(reach)
    names = [number(space, maths(f"x_{axis + 1}"), tips[axis], RIGHT) for axis in range(2)]
    return [props.arrows(space, -tips, tips, theme().muted, width=0.04), *names]


def neuron_axes(space: Space, names: list[Phrase], is_compact: bool = False) -> list[Mark | Tag]:
    """The square or cube that tanh neurons fill, with a named arrow along an edge for each, in its colour."""
    count, colours = len(names), theme().neurons[: len(names)]
    tails = SPACE_AXES if count == 3 else np.full((2, 2), PLANE_CORNER)
    tips = np.where(np.eye(count), AXIS_TIP, tails)
    places, numbers = list(zip(tips, (RIGHT, LEFT, LEFT), strict=False)), []
    if count == 2:
        places = [((0.3, PLANE_CORNER), BELOW) if is_compact else places[0], ((PLANE_CORNER, -0.3), LEFT)]
        for text, value in (("−1", -1), ("1", 1)):
            numbers.append(number(space, text, (value, PLANE_CORNER), BELOW))
            numbers.append(number(space, text, (PLANE_CORNER, value), LEFT))
    arrows = props.arrows(space, tails, tips, np.array([rgb(colour) for colour in colours]), width=0.06)
    tags = [
        Tag(space, name, at, colour, carried=False, side=side)
        for name, (at, side), colour in zip(names, places, colours, strict=True)
    ]
    return [props.dashes(space, *box_edges(count)), arrows, *tags, *numbers]
