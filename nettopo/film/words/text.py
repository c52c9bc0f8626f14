"""Words as mobjects: one path for each colour, which Cairo fills in one go."""

from collections.abc import Callable
from typing import cast

import numpy as np
from manim import LineJointType, VGroup, VMobject

from nettopo.arrays import Array
from nettopo.film.layout import LABEL_SIZE, OVER_GEOMETRY, Box
from nettopo.film.words.script import Phrase, plain
from nettopo.film.words.typeset import Setting, literal, typeset
from nettopo.theme import theme

UNCOLOURED = "#000000"
ALIGNMENTS = {-1: "left", 0: "center", 1: "right"}
MOST_LINES = 5
HALO_OPACITY = 0.85


def filled(points: Array, colour: str) -> VMobject:
    shape = VMobject(fill_color=colour, fill_opacity=1, stroke_width=0, z_index=OVER_GEOMETRY + 1)
    shape.points = points
    return shape


def add_halo(shape: VMobject, size: float) -> None:
    """An edge of background colour, which keeps words legible over a grid or a region."""
    shape.set_stroke(theme().background, min(26 * size, 14), opacity=HALO_OPACITY, background=True)
    shape.joint_type = LineJointType.ROUND


def largest_size(setting: Setting, box: Box, size: float) -> float:
    return min(size, box.width / max(setting.width, 1e-9), box.height / (setting.height + 0.3))


def wrapped(markup: str, box: Box, size: float) -> Setting:
    """In as few lines of about equal length as let it keep its size, or else as large as it can be."""
    best = whole = typeset(markup)
    for lines in range(2, MOST_LINES + 1):
        for slack in (1.06, 1.16, 1.3):
            if largest_size(best, box, size) == size:
                return best
            setting = typeset(f"#block(width: {slack * whole.width / lines}em)[{markup}]")
            best = max(best, setting, key=lambda each: largest_size(each, box, size))
    return best


class Words(VGroup):
    """Text whose left end (align −1), middle (0) or right end (1) stands at a point, or that fits a box."""

    def __init__(
        self,
        phrase: Phrase | str,
        where: Array | Box,
        size: float = LABEL_SIZE,
        colour: str | None = None,
        align: int = 0,
        *,
        bold: bool = False,
        halo: bool = True,
    ) -> None:
        super().__init__()
        phrase = plain(phrase) if isinstance(phrase, str) else phrase
        markup = f"#align({ALIGNMENTS[align]}, text(weight: {700 if bold else 500})[{phrase.markup}])"
        self.text, self.wanted_size = phrase.text, size
        if isinstance(where, Box):
            setting = wrapped(markup, where, size)
            size = largest_size(setting, where, size)
            where = where.at((1 + align) / 2, 0.5)
        else:
            setting = typeset(markup)
        self.size = size
        middle = where - np.array([align * setting.width * size / 2, 0, 0])
        self.by_fill = {
            fill: filled(middle + size * points, (colour or theme().ink) if fill == UNCOLOURED else fill)
            for fill, points in setting.outlines.items()
            if len(points)
        }
        self.add(*self.by_fill.values())
        for shape in self.by_fill.values() if halo else ():
            add_halo(shape, size)


class Readout(VMobject):
    """A number that may change on every frame, built from glyphs that are typeset once."""

    def __init__(
        self, read: Callable[[], str], where: Array, size: float = LABEL_SIZE, colour: str | None = None, align: int = 0
    ) -> None:
        super().__init__(fill_color=colour or theme().ink, fill_opacity=1, stroke_width=0, z_index=OVER_GEOMETRY + 1)
        self.read, self.where, self.align, self.text = read, where, align, ""
        self.size = self.wanted_size = size
        add_halo(self, size)
        self.add_updater(lambda readout: cast(Readout, readout).refresh(), call_updater=True)

    def refresh(self) -> None:
        if (text := self.read()) == self.text:
            return
        glyphs, advance = [np.empty((0, 3))], 0.0
        for character in text.replace(" ", "\u00a0"):
            setting = typeset(f'#text(weight: 650, number-width: "tabular")[{literal(character)}]')
            glyphs += [points + np.array([advance + setting.width / 2, 0, 0]) for points in setting.outlines.values()]
            advance += setting.width
        start = np.array([advance * (1 + self.align) / 2, 0, 0])
        self.text, self.points = text, self.where + self.size * (np.concatenate(glyphs) - start)
