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
        self.label = Words(label, Box(box.left + 0.1, box.top - 1.82, box.right - 0.1, box.top - 0.92), SMALL_SIZE)
        super().__init__(card(box._replace(bottom=box.top - height)), number, self.label)


class Meter(Score):
    """A number over its curve so far. `place` says how far along the `values` it is, counted in them."""

    def __init__(self, label: Phrase, values: Array, limits: tuple[float, float], box: Box, style: str) -> None:
        self.place = 0.0
        super().__init__(label, lambda: values[int(self.place)], style, box=box, height=box.height)
        plot = Box(box.left + 0.25, box.bottom + 0.15, box.right - 0.25, self.label.get_bottom()[1] - 0.25)
        places = np.arange(len(values))
        points = np.array(list(map(plot.at, places / places[-1], (values - limits[0]) / np.ptp(limits), strict=True)))
        curve = strokes([points[:2]], theme().ink, 4)
        head = Dot(radius=0.07, color=theme().ink, z_index=OVER_GEOMETRY)
        outline = head.points

        def grow(_: Mobject) -> None:
            tip: Array = np.array([np.interp(self.place, places, coordinate) for coordinate in points.T])
            set_lines(curve, [np.vstack([points[: int(self.place) + 1], tip])])
            head.points = outline + tip

        self.plot = plot
        self.add(curve, head).add_updater(grow, call_updater=True)

    def rule(self, up: float, colour: str) -> None:
        """A level line at a share of the plot's height."""
        self.add(strokes([np.array([self.plot.at(0, up), self.plot.at(1, up)])], colour, 3))


class TrainingMeter(Meter):
    """The accuracy during training, under the line at 100%."""

    def __init__(self, label: Phrase, trace: Trace, box: Box = LOW_RIGHT) -> None:
        self.trace, accuracy = trace, trace.metrics["accuracy"]
        super().__init__(label, accuracy, (min(0.5, accuracy.min()), 1), box, "percent")
        self.rule(1, theme().grid)

    def run(self, seconds: float = LONG, *, in_input: Field | None = None, in_hidden: Field | None = None) -> Tween:
        """Go through training, and take along the answers in the input and in the last hidden layer."""

        def apply(t: float) -> None:
            network, self.place = self.trace.network_at(t), self.trace.checkpoint(t)
            if in_input:
                in_input.pose = on_a_plane(network)
            if in_hidden:
                in_hidden.pose = network.readout

        return over(seconds, apply, gentle)
