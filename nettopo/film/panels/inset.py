"""The input, kept in sight in a corner while the main picture moves."""

from nettopo.data.datasets import Regions
from nettopo.film.layout import OVER_GEOMETRY, SMALL_SIZE, TOP_LEFT, Box
from nettopo.film.panels.lines import card
from nettopo.film.space.meshes import Curves
from nettopo.film.space.scenery import Scenery
from nettopo.film.space.space import Space
from nettopo.film.tween import BRISK, INSTANT, Prop, Tween, flatten, in_turn, over, show, together
from nettopo.film.words.script import Phrase
from nettopo.film.words.text import Words
from nettopo.theme import theme

INSET = TOP_LEFT._replace(bottom=0.7)
LABEL_HEIGHT = 0.5


class Inset(Prop):
    def __init__(self, regions: Regions, label: Phrase, box: Box = INSET, tilt: float = 0, azimuth: float = 0) -> None:
        self.home = box._replace(bottom=box.bottom + LABEL_HEIGHT - 0.1)
        self.space = Scenery(regions, self.home, tilt, azimuth, outline=0.09).set_z_index(OVER_GEOMETRY)
        self.space.fill = 0.85
        for mark in flatten(self.space.regions):
            if isinstance(mark, Curves):
                mark.width /= 2
        self.space.frame_in(self.home)
        self.mount = [
            card(box),
            Words(label, box._replace(top=box.bottom + LABEL_HEIGHT + 0.1), SMALL_SIZE, theme().muted),
        ]
        self.parts = [self.mount, self.space, self.space.regions]

    def peel_from(self, source: Space) -> Tween:
        """A copy of the main picture flies into the corner."""

        def cover(_: float) -> None:
            self.space.box, self.space.view = source.box, source.view

        return in_turn(
            over(INSTANT, cover),
            show(self.space, self.space.regions, seconds=INSTANT),
            together(self.space.aim(box=self.home, seconds=BRISK), show(self.mount, seconds=BRISK)),
        )
