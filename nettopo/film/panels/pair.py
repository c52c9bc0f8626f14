"""The input and the hidden space side by side."""

from nettopo.film.layout import LEFT_HALF, RIGHT_HALF, Box
from nettopo.film.space.scenery import Scenery
from nettopo.film.tween import BRISK, INSTANT, STEADY, Prop, Tween, in_turn, over, together
from nettopo.film.words.script import Phrase
from nettopo.film.words.text import Words
from nettopo.topology.motion import Motion


def heading_over(panel: Box, phrase: Phrase) -> Words:
    return Words(phrase, Box(panel.left, panel.top, panel.right, panel.top + 0.62), 0.46, bold=True)


class SideBySide(Prop):
    """`hidden` is a second picture of the same regions, for the right half."""

    def __init__(self, source: Scenery, names: tuple[Phrase, Phrase], outline: float) -> None:
        self.source = source
        self.hidden = Scenery(source.dataset, RIGHT_HALF, outline=outline)
        self.headings = [heading_over(half, name) for half, name in zip((LEFT_HALF, RIGHT_HALF), names, strict=True)]
        self.parts = [self.hidden, self.headings]

    def split(self, motion: Motion, seconds: float = STEADY) -> Tween:
        """A copy of the input slides out of it, and goes through the motion."""

        def cover(_: float) -> None:
            self.hidden.box, self.hidden.view = self.source.box, self.source.view

        return in_turn(
            self.source.aim(box=LEFT_HALF, enclosed=True, seconds=BRISK),
            over(INSTANT, cover),
            together(self.hidden.appear(self.headings), self.hidden.aim(box=RIGHT_HALF, seconds=BRISK)),
            self.hidden.follow(motion, seconds),
        )
