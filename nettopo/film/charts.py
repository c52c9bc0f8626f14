"""Small live charts for the column beside the picture."""

from collections.abc import Callable

import numpy as np
from manim import Dot, Mobject, VGroup

from nettopo.arrays import Array
from nettopo.edition import theme
from nettopo.film.diagram import set_lines, strokes
from nettopo.film.layout import INSET, SMALL_SIZE, Box
from nettopo.film.lesson import Lesson
from nettopo.film.script import Phrase, format_value
from nettopo.film.text import Readout, Words
from nettopo.trace import Trace


def reading(
    scene: Lesson, label: Phrase, read: Callable[[], float | str], style: str, row: int = 0,
    colour: str | None = None,
) -> VGroup:  # fmt: skip
    """A label and its live value, on one of the inset's rows."""
    down, language = np.array([0, -0.2 - 0.44 * row, 0]), scene.edition.language
    return VGroup(
        Words(label, INSET.at(0, 1) + down, 0.34, theme().muted, align=-1),
        Readout(lambda: format_value(read(), style, language), INSET.at(1, 1) + down, 0.4, colour, align=1),
    )


class TrainingMeter(VGroup):
    """The step, the accuracy, and its curve so far. Set `progress` from 0 to 1."""

    def __init__(self, scene: Lesson, trace: Trace) -> None:
        self.progress = 0.0
        accuracy, muted = trace.metrics["accuracy"], theme().muted
        checkpoints = np.arange(len(accuracy))
        plot = Box(INSET.left + 0.75, INSET.bottom + 0.08, INSET.right - 0.08, INSET.top - 1.08)
        lowest = min(0.5, np.floor(accuracy.min() * 10) / 10)
        points = np.array(list(map(plot.at, checkpoints / checkpoints[-1], (accuracy - lowest) / (1 - lowest))))
        curve, head = strokes([points[:2]], theme().ink, 3), Dot(points[0], 0.05, color=theme().ink)

        def reached() -> int:
            return int(trace.checkpoint(self.progress))

        def grow(_: Mobject) -> None:
            tip: Array = np.array([np.interp(trace.checkpoint(self.progress), checkpoints, c) for c in points.T])
            set_lines(curve, [np.vstack([points[: reached() + 1], tip])])
            head.points = outline + tip

        outline = head.points - points[0]
        super().__init__(
            reading(scene, scene.phrase("step"), lambda: int(trace.steps[reached()]), "d"),
            reading(scene, scene.phrase("accuracy"), lambda: accuracy[reached()], "percent", row=1),
            strokes([np.array([plot.at(0, up), plot.at(1, up)]) for up in (0, 1)], theme().grid, 1.5),
            *(
                Words(f"{value:.0%}", plot.at(-0.03, up), SMALL_SIZE - 0.02, muted, align=1)
                for up, value in ((0, lowest), (1, 1))
            ),
            curve,
            head,
        )
        self.add_updater(grow, call_updater=True)
