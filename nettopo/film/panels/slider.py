"""A knob on a track, which shows how far a motion has got."""

import numpy as np
from manim import Dot, Mobject, VGroup

from nettopo.film.layout import OVER_GEOMETRY, SMALL_SIZE, Box
from nettopo.film.panels.lines import card, strokes
from nettopo.film.tween import Tween, change
from nettopo.film.words.script import Phrase
from nettopo.film.words.text import Words
from nettopo.theme import theme


class Slider(VGroup):
    def __init__(self, start: Phrase, end: Phrase, box: Box) -> None:
        self.share, track = 0.0, box.inset(0.25)
        ends = np.array([track.at(0, 1), track.at(1, 1)])
        knob = Dot(radius=0.16, color=theme().ink, z_index=OVER_GEOMETRY)
        outline = knob.points
        names = [
            Words(name, track.at(side, 0), SMALL_SIZE, align=2 * side - 1) for side, name in enumerate((start, end))
        ]
        super().__init__(card(box), strokes([ends], theme().muted, 6), knob, *names)

        def place(_: Mobject) -> None:
            knob.points = outline + track.at(self.share, 1)

        self.add_updater(place, call_updater=True)

    def slide(self, to: float, seconds: float) -> Tween:
        return change(self, "share", to, seconds)
