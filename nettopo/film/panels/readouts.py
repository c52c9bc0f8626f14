"""Large live numbers."""

from collections.abc import Callable

import numpy as np
from manim import Dot, Mobject, VGroup

from nettopo.arrays import Array, Map
from nettopo.film.layout import LOW_RIGHT, OVER_GEOMETRY, SMALL_SIZE, TOP_RIGHT, Box
from nettopo.film.panels.lines import card, set_lines, strokes
from nettopo.film.space.decision_field import Field
from nettopo.film.tween import LONG, Tween, gentle, over
from nettopo.film.words.script import Phrase, format_value
from nettopo.film.words.text import Readout, Words
from nettopo.network.network import Network
from nettopo.theme import theme
from nettopo.trace import Trace

SCORE_HEIGHT = 1.7


def on_a_plane(network: Network) -> Map:
    """Logits for the points of a flat panel. A network on a line ignores their height."""
    return lambda points: network(points[:, : network.inputs])


class Score(VGroup):
    """A number over its label, at the top of a box. `value` may be a function, read on every frame."""

    def __init__(
        self,
        label: Phrase,
        value: float | str | Callable[[], float | str],
        style: str = "percent",
        *,
        box: Box = TOP_RIGHT,
        colour: str | None = None,
        height: float = SCORE_HEIGHT,
    ) -> None:
        read = value if callable(value) else lambda: value
        number = Readout(lambda: format_value(read(), style), box.at(0.5, 1) - (0, 0.48, 0), 0.86, colour)
        words = Words(label, Box(box.left + 0.1, box.top - 1.82, box.right - 0.1, box.top - 0.92), SMALL_SIZE + 0.03)
        super().__init__(card(box._replace(bottom=box.top - height)), number, words)


class TrainingMeter(Score):
    """The accuracy during training, with its curve so far."""

    def __init__(self, label: Phrase, trace: Trace, box: Box = LOW_RIGHT) -> None:
        self.trace, self.progress = trace, 0.0
        accuracy = trace.metrics["accuracy"]
        super().__init__(label, lambda: accuracy[self.reached], box=box, height=box.height)
        plot = Box(box.left + 0.25, box.bottom + 0.2, box.right - 0.25, box.top - SCORE_HEIGHT - 0.15)
        checkpoints, lowest = np.arange(len(accuracy)), min(0.5, accuracy.min())
        points = np.array(list(map(plot.at, checkpoints / checkpoints[-1], (accuracy - lowest) / (1 - lowest))))
        curve = strokes([points[:2]], theme().ink, 3.5)
        head = Dot(radius=0.06, color=theme().ink, z_index=OVER_GEOMETRY)
        outline = head.points

        def grow(_: Mobject) -> None:
            tip: Array = np.array([np.interp(trace.checkpoint(self.progress), checkpoints, c) for c in points.T])
            set_lines(curve, [np.vstack([points[: self.reached + 1], tip])])
            head.points = outline + tip

        ceiling = strokes([np.array([plot.at(0, 1), plot.at(1, 1)])], theme().grid, 2)
        self.add(ceiling, curve, head).add_updater(grow, call_updater=True)

    @property
    def reached(self) -> int:
        return int(self.trace.checkpoint(self.progress))

    def run(self, seconds: float = LONG, *, in_input: Field | None = None, in_hidden: Field | None = None) -> Tween:
        """Go through training, and take along the answers in the input and in the last hidden layer."""

        def apply(t: float) -> None:
            network, self.progress = self.trace.network_at(t), t
            if in_input:
                in_input.pose = on_a_plane(network)
            if in_hidden:
                in_hidden.pose = network.readout

        return over(seconds, apply, gentle)
