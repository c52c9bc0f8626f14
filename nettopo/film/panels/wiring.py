"""One layer's wires, each as thick as its weight, through training."""

import numpy as np
from manim import Mobject, VGroup

from nettopo.film.layout import SMALL_SIZE, Box
from nettopo.film.panels.diagram import circles
from nettopo.film.panels.lines import card, strokes
from nettopo.film.tween import LONG, Tween, change, gentle
from nettopo.film.words.script import Phrase
from nettopo.film.words.text import Words
from nettopo.theme import theme
from nettopo.trace import Trace

THICKEST = 9


class Wiring(VGroup):
    """`groups` names runs of inputs, from the top, each with its length."""

    def __init__(self, trace: Trace, groups: list[tuple[Phrase, int]], box: Box) -> None:
        self.progress = 0.0
        outputs, inputs = trace.network.dense(0).weight.shape
        counts = [count for _, count in groups]
        ranks = np.arange(inputs) + np.repeat(np.arange(len(groups)), counts)
        starts = np.array([box.at(0.5, 0.95 - 0.9 * rank / ranks[-1]) for rank in ranks])
        ends = np.array([box.at(0.92, up) for up in np.linspace(0.62, 0.38, outputs)])
        wires = [strokes([np.array([start, end])], theme().ink) for end in ends for start in starts]
        names = [
            Words(name, column.mean(axis=0) - (0.25, 0, 0), SMALL_SIZE, align=1)
            for (name, _), column in zip(groups, np.split(starts, np.cumsum(counts)[:-1]), strict=True)
        ]
        super().__init__(card(box), *wires, circles(starts, 0.12), circles(ends, 0.22), *names)

        def weigh(_: Mobject) -> None:
            sizes = np.abs(trace.network_at(self.progress).dense(0).weight).ravel()
            for wire, share in zip(wires, sizes / sizes.max(), strict=True):
                wire.set_stroke(width=THICKEST * share, opacity=min(1, 0.15 + share))

        self.add_updater(weigh, call_updater=True)

    def run(self, seconds: float = LONG) -> Tween:
        return change(self, "progress", 1.0, seconds, gentle)
