"""Words as mobjects: one path for each colour, which Cairo fills in one go."""

from collections.abc import Callable
from typing import cast

import numpy as np
from manim import VGroup, VMobject

from nettopo.arrays import Array
from nettopo.edition import theme
from nettopo.film.layout import LABEL_SIZE, Box
from nettopo.film.words.script import Phrase, plain
from nettopo.film.words.typeset import Setting, literal, typeset

UNCOLOURED = "#000000"
WRAP_BELOW = 0.8  # text that would have to shrink more than this is wrapped
ALIGNMENTS = {-1: "left", 0: "center", 1: "right"}


def filled(points: Array, colour: str) -> VMobject:
    shape = VMobject(fill_color=colour, fill_opacity=1, stroke_width=0)
    shape.points = points
    return shape


class Words(VGroup):
    """Text whose left end (align −1), middle (0) or right end (1) stands at a point, or that fits a box."""

    def __init__(
        self,
        phrase: Phrase | str,
        where: Array | Box,
        size: float = LABEL_SIZE,
        colour: str | None = None,
        align: int = 0,
    ) -> None:
        super().__init__()
        phrase = plain(phrase) if isinstance(phrase, str) else phrase
        markup = f"#align({ALIGNMENTS[align]})[{phrase.markup}]"
        setting = typeset(markup)
        if isinstance(where, Box):
            box = where

            def fitting(each: Setting) -> float:
                return min(size, box.width / max(each.width, 1e-9), box.height / (each.height + 0.3))

            if fitting(setting) < WRAP_BELOW * size and " " in phrase.text:
                wrapped = (
                    typeset(f"#block(width: {share * setting.width}em)[{markup}]") for share in (0.7, 0.58, 0.42)
                )
                setting = max(setting, *wrapped, key=fitting)
            size = fitting(setting)
            where = where.at((1 + align) / 2, 0.5)
        self.text, self.size = phrase.text, size
        middle = where - np.array([align * setting.width * size / 2, 0, 0])
        self.parts = {
            fill: filled(middle + size * points, (colour or theme().ink) if fill == UNCOLOURED else fill)
            for fill, points in setting.outlines.items()
            if len(points)
        }
        self.add(*self.parts.values())


class Readout(VMobject):
    """A number that may change on every frame, built from glyphs that are typeset once."""

    def __init__(
        self,
        read: Callable[[], str],
        where: Array,
        size: float = LABEL_SIZE,
        colour: str | None = None,
        align: int = 0,
    ) -> None:
        super().__init__(fill_color=colour or theme().ink, fill_opacity=1, stroke_width=0)
        self.read, self.where, self.size, self.align, self.text = read, where, size, align, ""
        self.add_updater(lambda readout: cast(Readout, readout).refresh(), call_updater=True)

    def refresh(self) -> None:
        if (text := self.read()) == self.text:
            return
        glyphs, advance = [np.empty((0, 3))], 0.0
        for character in text:
            setting = typeset(literal(character.replace(" ", "\u00a0")))
            glyphs += [points + np.array([advance + setting.width / 2, 0, 0]) for points in setting.outlines.values()]
            advance += setting.width
        start = np.array([advance * (1 + self.align) / 2, 0, 0])
        self.text, self.points = text, self.where + self.size * (np.concatenate(glyphs) - start)
