"""A table's axes, with their names and with ticks in the table's own units."""

import numpy as np
from manim import Mobject

from nettopo.arrays import Array, widen
from nettopo.film import props
from nettopo.film.labels import Tag
from nettopo.film.space.marks import Dots, Mark
from nettopo.film.space.space import Space
from nettopo.film.words.script import format_value, shortened
from nettopo.theme import theme

LONGEST_NAME = 26  # characters


def round_values(low: float, high: float, most: int) -> Array:
    """At most that many multiples of 1, 2 or 5 times a power of ten."""
    if high <= low:
        return np.array([low])
    steps = np.array([1, 2, 5, 10]) * 10 ** np.floor(np.log10((high - low) / most))
    step = steps[steps >= (high - low) / most][0]
    return step * np.arange(np.ceil(low / step), np.floor(high / step) + 1) + 0.0


def feature_axes(space: Space, names: tuple[str, ...], centre: Array, scale: Array) -> list[Mark | Mobject]:
    """Along the edges of the subject's box, from its lowest corner. Drawn points are (row − centre) / scale."""
    muted = theme().muted
    low, high = space.subject.min(axis=0), space.subject.max(axis=0)
    margin = 0.05 * (high - low).max()
    corner = widen(low, 2) - margin
    tips = corner + widen(np.diag(high - low + 2 * margin), len(corner))
    parts: list[Mark | Mobject] = [props.arrows(space, np.tile(corner, (len(tips), 1)), tips, muted, width=0.025)]
    for axis, (name, tip) in enumerate(zip(names, tips, strict=True)):
        offset = (0.0, -0.6) if axis == 0 else (0.0, 0.2)
        parts.append(Tag(space, shortened(name, LONGEST_NAME), tip, muted, 0.32, offset, carried=False, held=True))
        first, last = centre[axis] + scale[axis] * np.array([low[axis], high[axis]])
        for value in round_values(first, last, most=4 if len(names) < 3 else 2):
            point = np.where(np.arange(len(corner)) == axis, (value - centre[axis]) / scale[axis], corner)
            text = format_value(value, ".12g")
            offset = (0, -0.25) if axis == 0 else (-0.12 - 0.08 * len(text), 0)
            parts.append(space.put(Dots(point[None], 0.035, paint=muted, carried=False, lift=props.ON_TOP)))
            parts.append(Tag(space, text, point, muted, 0.28, offset, carried=False))
    return parts
