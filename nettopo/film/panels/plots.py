"""Charts that take the whole stage."""

import numpy as np
from manim import Circle, Rectangle, VGroup

from nettopo.arrays import Array
from nettopo.edition import theme
from nettopo.film.layout import STAGE, Box
from nettopo.film.lesson import Lesson
from nettopo.film.panels.lines import strokes
from nettopo.film.words.script import Phrase, format_value
from nettopo.film.words.text import Words, filled


def beads(points: Array, radius: float, colour: str) -> VGroup:
    outline = Circle(radius).points
    return VGroup(filled(np.concatenate([outline + point for point in points]), colour).set_fill(opacity=0.85))


class SeedPlot:
    """A column of accuracies, one dot a seed, for each setting, under the line at 100%."""

    def __init__(self, scene: Lesson, columns: list[tuple[Phrase, list[float]]]) -> None:
        plot, muted = Box(STAGE.left + 1.3, STAGE.bottom + 1.15, STAGE.right - 0.2, STAGE.top - 0.8), theme().muted

        def height(accuracy: float) -> float:
            """Each step is ten times fewer errors, so that 99.6% is not mistaken for 100%."""
            return 1.0 if accuracy == 1 else float(np.interp(-np.log10(1 - accuracy), [0.3, 3.3], [0, 0.92]))

        levels = {0.5: ".0%", 0.9: ".0%", 0.99: ".0%", 0.999: ".1%", 1: ".0%"}
        rules = [np.array([plot.at(0, height(level)), plot.at(1, height(level))]) for level in levels]
        names = {height(level): format_value(level, style, scene.edition.language) for level, style in levels.items()}
        self.frame = VGroup(
            strokes(rules[:-1], theme().grid, 1),
            strokes(rules[-1:], theme().accent, 3),
            *(Words(name, plot.at(-0.02, up), 0.36, muted, align=1) for up, name in names.items()),
            Words(scene.phrase("accuracy"), plot.at(0.5, 1.09), 0.38, muted),
        )
        self.columns = []
        for index, (name, accuracies) in enumerate(columns):
            middle = (index + 0.5) / len(columns)
            spread = middle + np.linspace(-0.3, 0.3, len(accuracies)) / len(columns)
            points = np.array([plot.at(x, height(value)) for x, value in zip(spread, accuracies, strict=True)])
            best = format_value(max(accuracies), "percent", scene.edition.language)
            labels = (
                Words(name, plot.at(middle, -0.13), 0.32),
                Words(best, plot.at(middle, height(max(accuracies)) + 0.08), 0.34),
            )
            self.columns.append(VGroup(beads(points, 0.06, theme().ink), *labels))


def error_bars(scene: Lesson, rows: list[tuple[Phrase, Array]]) -> list[VGroup]:
    """For each method a bar to its mean error, and a dot for each seed."""
    plot = STAGE.inset(0.35)
    longest, pitch = max(errors.max() for _, errors in rows) / 0.84, plot.height / len(rows)
    groups = []
    for index, (name, errors) in enumerate(rows):
        start = plot.at(0, 1) - np.array([0, pitch * index + 0.92, 0])
        along = np.array([plot.width / longest, 0, 0])
        bar = Rectangle(width=errors.mean() * along[0], height=0.5, stroke_width=0).set_fill(theme().grid, 1)
        dots = start + errors[:, None] * along + np.linspace(-0.17, 0.17, len(errors))[:, None] * (0, 1, 0)
        mean = format_value(errors.mean(), ".1%", scene.edition.language)
        groups.append(
            VGroup(
                Words(name, start + np.array([0, 0.58, 0]), 0.42, align=-1),
                bar.move_to(start + errors.mean() * along / 2),
                beads(dots, 0.06, theme().ink),
                Words(mean, start + errors.max() * along + np.array([0.25, 0, 0]), 0.5, theme().accent, align=-1),
            )
        )
    return groups
