"""Small live charts for the column beside the picture."""

from collections.abc import Callable

import numpy as np
from manim import RIGHT, Dot, Mobject, Rectangle, VGroup

from nettopo.arrays import Array, Map
from nettopo.edition import theme
from nettopo.film.layout import INSET, SMALL_SIZE, Box
from nettopo.film.lesson import Lesson
from nettopo.film.panels.lines import set_lines, strokes
from nettopo.film.space.space import Space
from nettopo.film.words.script import Phrase, format_value
from nettopo.film.words.text import Readout, Words
from nettopo.trace import Trace


def reading(
    scene: Lesson,
    label: Phrase,
    read: Callable[[], float | str],
    style: str,
    row: int = 0,
    colour: str | None = None,
) -> VGroup:
    """A label and its live value, on one of the inset's rows."""
    down, language = np.array([0, -0.2 - 0.44 * row, 0]), scene.edition.language
    return VGroup(
        Words(label, INSET.at(0, 1) + down, 0.34, theme().muted, align=-1),
        Readout(lambda: format_value(read(), style, language), INSET.at(1, 1) + down, 0.4, colour, align=1),
    )


class TrainingMeter(VGroup):
    """The step, the accuracy, and its curve so far. Set `progress` from 0 to 1."""

    def __init__(self, scene: Lesson, trace: Trace, key: str = "accuracy", scores: Array | None = None) -> None:
        """`scores`, a share for each checkpoint, takes the accuracy's place."""
        self.progress = 0.0
        accuracy, muted = trace.metrics["accuracy"] if scores is None else scores, theme().muted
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
            reading(scene, scene.phrase(key), lambda: accuracy[reached()], "percent", row=1),
            strokes([np.array([plot.at(0, up), plot.at(1, up)]) for up in (0, 1)], theme().grid, 1.5),
            *(
                Words(f"{value:.0%}", plot.at(-0.03, up), SMALL_SIZE - 0.02, muted, align=1)
                for up, value in ((0, lowest), (1, 1))
            ),
            curve,
            head,
        )
        self.add_updater(grow, call_updater=True)


class Graph(VGroup):
    """A function on [−3, 3] against the dashed levels −1 and 1. Set `function` to change it."""

    def __init__(self, function: Map, box: Box = INSET) -> None:
        self.function, drawn = function, [function]
        xs, middle, unit = np.linspace(-3, 3, 61), box.at(0.5, 0.5), box.width / 6.4
        limit = box.height / 2 / unit

        def placed(x: Array, y: Array | float) -> Array:
            return middle + unit * np.column_stack([x, y + 0 * x, 0 * x])

        def redraw(_: Mobject | None) -> None:
            if _ is None or drawn[0] is not self.function:
                drawn[0], ys = self.function, self.function(xs)
                set_lines(curve, [placed(xs, ys)[np.abs(ys) <= limit]])

        curve, grid = strokes([placed(xs, 0)], theme().accent, 4), theme().grid
        dashes = [placed(np.array([x, x + 0.2]), level) for x in np.arange(-3, 3, 0.4) for level in (-1, 1)]
        axes = [placed(np.array([-3, 3]), 0), placed(np.zeros(2), np.array([-limit, limit]))]
        levels = (("1", -2.8, 1.4), ("−1", 2.7, -1.4))
        labels = [Words(text, placed(np.array([x]), y)[0], SMALL_SIZE, theme().muted) for text, x, y in levels]
        super().__init__(strokes(dashes, grid, 1.5), strokes(axes, grid), *labels, curve)
        redraw(None)
        self.add_updater(redraw)


class ColourScale(VGroup):
    """A bar that runs through a ramp of colours, with ticks at shares of its length."""

    def __init__(self, title: Phrase, ramp: Map, ticks: dict[float, str], row: float = 0) -> None:
        top = INSET.top - 0.44 * row
        self.bar = bar = Box(INSET.left + 0.2, top - 0.72, INSET.right - 0.2, top - 0.48)
        colours = ["#" + bytes(colour.astype(np.uint8)).hex() for colour in ramp(np.linspace(0, 1, 9))]
        strip = Rectangle(width=bar.width, height=bar.height, stroke_width=0, fill_opacity=1)
        super().__init__(
            Words(title, Box(INSET.left, top - 0.45, INSET.right, top + 0.05), 0.34, theme().muted),
            strip.move_to(bar.at(0.5, 0.5)).set_fill(colours).set_sheen_direction(RIGHT),  # type: ignore[arg-type]
            *(Words(text, bar.at(share, -0.95), SMALL_SIZE, theme().muted) for share, text in ticks.items()),
        )

    def with_needle(self, read: Callable[[], float]) -> "ColourScale":
        """Point at a share of the bar, which makes it a gauge."""
        needle = strokes([np.zeros((2, 3))], theme().accent, 7)

        def point(_: Mobject) -> None:
            set_lines(needle, [np.array([self.bar.at(read(), up) for up in (-0.25, 1.25)])])

        return self.add(needle).add_updater(point, call_updater=True)


def matrix(
    scene: Lesson,
    name: str,
    values: Array,
    style: str = ".2f",
    box: Box = INSET,
    with_determinant: bool = False,
    tints: tuple[str, ...] = (),
) -> Words:
    def shown(value: float) -> str:
        return f'"{format_value(value, style, scene.edition.language)}"'

    def cell(value: float, column: int) -> str:
        return f'#text(rgb("{tints[column]}"), {shown(value)})' if tints else shown(value)

    body = " ; ".join(", ".join(cell(value, column) for column, value in enumerate(row)) for row in values)
    markup = f"${name} = display(mat(align: #right, {body}))$"
    if with_determinant:
        markup += f"#v(0.1em)$det {name} = {shown(round(np.linalg.det(values), 9) + 0.0)}$"
    return Words(Phrase(name, markup), box, 0.42)


def zoom_reading(scene: Lesson, space: Space) -> VGroup:
    """How much closer the camera is than now."""
    scale = space.view.scale
    return reading(scene, scene.phrase("zoom_by"), lambda: f"×{space.view.scale / scale:.0f}", "")
