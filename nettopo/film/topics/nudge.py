"""One image of a gallery, the nudge that flips its answer, and where its point goes."""

from typing import Any

import numpy as np

from nettopo.film import props
from nettopo.film.layout import SMALL_SIZE, Box
from nettopo.film.topics.gallery import HALF_SIZE, Gallery
from nettopo.film.topics.images import Viewer
from nettopo.film.tween import SLOW, Prop, Tween, over, show, together
from nettopo.film.words.script import Phrase
from nettopo.film.words.text import Words
from nettopo.theme import theme

SIDE, LEFT_EDGE, TOP, PITCH = 1.85, 3.2, 3.85, 2.25


def place(index: int) -> Box:
    top = TOP - index * PITCH
    return Box(LEFT_EDGE, top - SIDE, LEFT_EDGE + SIDE, top)


def beside(index: int) -> Box:
    return place(index)._replace(left=LEFT_EDGE + SIDE + 0.05, right=7.05)


class Nudge(Prop):
    """`pictures` are the image, the nudge and their sum, one under another."""

    def __init__(self, gallery: Gallery, magnified: Phrase) -> None:
        self.gallery = gallery
        self.facts, samples = gallery.trace.extras["nudge"], gallery.samples
        self.names, self.reach, row = gallery.trace.dataset.names, self.facts["reach"], self.facts["row"]
        images = gallery.trace.images
        assert images is not None
        before, after = images[row, ..., 0], self.facts["image"]
        self.pictures: list[list[Any]] = []
        for index, image in enumerate((before, 0.5 + (after - before) / self.reach / 2, after)):
            viewer = Viewer(place(index))
            viewer.watch(lambda _, image=image: image, [])  # type: ignore[misc]
            sign = [Words(" +="[index], place(index).at(0.5, 1.11), 0.55, bold=True)] if index else []
            self.pictures.append([viewer, *sign])
        self.pictures[1].append(Words(magnified, beside(1), SMALL_SIZE))
        self.start = HALF_SIZE * gallery.views.pictures[-1][row]
        self.end = HALF_SIZE * gallery.views.place_of(self.facts["last_layer"], samples.labels[row])
        self.marker = props.Marker(gallery, self.start, carried=False, radius=0.18)
        self.trail = props.arrows(gallery, [0], [1], width=0.08)
        self.parts = [self.pictures, self.marker, self.trail]

    def answer(self, index: int) -> dict[str, Any]:
        """Before the nudge or after it."""
        chances = self.facts["chances"][index]
        return {"digit": self.names[chances.argmax()], "chance": chances.max()}

    def verdict(self, index: int, phrase: Phrase) -> Words:
        return Words(phrase, beside(2 * index), colour=theme().error if index else None, bold=True)

    def close_in(self) -> Tween:
        middle, reach = (self.start + self.end) / 2, 1.2 * np.linalg.norm(self.end - self.start)
        return self.gallery.aim(middle + reach * props.SQUARE, enclosed=True, seconds=SLOW)

    def jump(self) -> Tween:
        def apply(t: float) -> None:
            self.marker.point = self.start + t * (self.end - self.start)
            self.trail.pose = lambda along: self.start + 0.9 * t * along * (self.end - self.start)

        return together(over(SLOW, apply), show(self.trail))
