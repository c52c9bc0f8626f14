"""An image, the nudge that flips its answer, and their sum, in a row."""

from typing import Any

from nettopo.film.layout import Box
from nettopo.film.topics.images import Viewer
from nettopo.film.tween import Prop
from nettopo.film.words.script import Phrase
from nettopo.film.words.text import Words
from nettopo.theme import theme
from nettopo.trace import Trace

SIDE, PITCH, TOP = 3.8, 4.7, 3.3


def place(index: int) -> Box:
    left = (index - 1) * PITCH - SIDE / 2
    return Box(left, TOP - SIDE, left + SIDE, TOP)


class Nudge(Prop):
    def __init__(self, trace: Trace) -> None:
        self.facts, self.names, images = trace.extras["nudge"], trace.dataset.names, trace.images
        assert images is not None
        self.reach, self.classes = self.facts["reach"], self.facts["chances"].argmax(axis=1)
        self.before, self.after = images[self.facts["row"], ..., 0], self.facts["image"]
        self.parts = []
        for index, image in enumerate((self.before, 0.5 + (self.after - self.before) / self.reach / 2, self.after)):
            viewer = Viewer(place(index))
            viewer.watch(lambda _, image=image: image, [])  # type: ignore[misc]
            between = place(index).at((SIDE - PITCH) / SIDE / 2, 0.5)
            self.parts.append([viewer, [Words(" +="[index], between, 0.9, bold=True)] if index else []])

    def answer(self, index: int) -> dict[str, Any]:
        """Before the nudge or after it."""
        return {"digit": self.names[self.classes[index]], "chance": self.facts["chances"][index].max()}

    def named(self, index: int, phrase: Phrase) -> list[Any]:
        """One of the three pictures, with words under it. The last is an error."""
        box = place(index)._replace(bottom=TOP - SIDE - 1.0, top=TOP - SIDE)
        self.parts[index].append(Words(phrase, box, 0.52, theme().error if index == 2 else None))
        return self.parts[index]
