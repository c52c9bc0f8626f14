"""An image, the nudge that flips its answer, and their sum, in a row."""

from typing import Any

from nettopo.film.topics.images import PictureRow
from nettopo.trace import Trace


class Nudge(PictureRow):
    def __init__(self, trace: Trace) -> None:
        self.facts, self.names, images = trace.extras["nudge"], trace.dataset.names, trace.images
        assert images is not None
        self.reach, self.classes = self.facts["reach"], self.facts["chances"].argmax(axis=1)
        self.before, self.after = images[self.facts["row"], ..., 0], self.facts["image"]
        magnified = 0.5 + (self.after - self.before) / self.reach / 2
        super().__init__([self.before, magnified, self.after], signs="+=")

    def answer(self, index: int) -> dict[str, Any]:
        """Before the nudge or after it."""
        return {"digit": self.names[self.classes[index]], "chance": self.facts["chances"][index].max()}
