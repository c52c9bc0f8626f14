"""A function's graph, a matrix and a chart of columns."""

import numpy as np
from manim import Dot, Rectangle, VGroup

from nettopo.arrays import Array, Map
from nettopo.film.layout import LABEL_SIZE, OVER_GEOMETRY, SMALL_SIZE, Box
from nettopo.film.panels.lines import card, strokes
from nettopo.film.tween import Prop
from nettopo.film.words.script import Phrase, format_value
from nettopo.film.words.text import Words
from nettopo.theme import theme

GRAPH_HEIGHT = 1.3


class Graph(VGroup):
    """A function on [−3, 3], against the levels −1 and 1."""

    def __init__(self, function: Map, name: Phrase, box: Box) -> None:
        self.function, self.inner = function, box.inset(0.12)
        xs, limit, grid, placed = np.linspace(-3, 3, 121), GRAPH_HEIGHT, theme().grid, self.placed
        dashes = [placed(np.array([x, x + 0.2]), level) for x in np.arange(-3, 3, 0.4) for level in (-1, 1)]
        axes = [placed(np.array([-3, 3]), 0), placed(np.zeros(2), np.array([-limit, limit]))]
        curve = placed(xs, function(xs))[np.abs(function(xs)) <= limit]
        levels = (("1", -2.7, 0.78), ("−1", 2.6, -1.22))
        super().__init__(
            card(box),
            strokes(dashes, grid, 2),
            strokes(axes, grid),
            *(Words(text, placed(np.array([x]), y)[0], SMALL_SIZE, theme().muted) for text, x, y in levels),
            Words(name, placed(np.array([1.9]), -0.5)[0], LABEL_SIZE),
            strokes([curve], theme().ink, 6),
        )

    def placed(self, x: Array, y: Array | float) -> Array:
        return np.array(
            list(map(self.inner.at, (x + 3) / 6, (y + 0 * x + GRAPH_HEIGHT) / (2 * GRAPH_HEIGHT), strict=True))
        )

    def ladder(self, inputs: Array, colour: str) -> VGroup:
        """From each input up to the curve, and across to its output."""
        outputs = self.function(inputs)
        corners = self.placed(inputs, 0), self.placed(inputs, outputs), self.placed(0 * inputs, outputs)
        dots = [Dot(point, radius=0.07, color=colour, z_index=OVER_GEOMETRY + 1) for point in corners[1]]
        return VGroup(strokes(list(np.stack(corners, axis=1)), colour, 3), *dots)


def matrix(name: str, values: Array, box: Box, style: str = ".1f") -> VGroup:
    rows = (", ".join(f'"{format_value(value, style)}"' for value in row) for row in values)
    markup = f"#box[${name} = display(mat(align: #right, {' ; '.join(rows)}))$]"
    words = Words(Phrase(name, markup), box.at(0.5, 0.7), 0.4)
    return VGroup(card(Box.around(words.get_all_points()).inset(-0.2)), words)


class Columns(Prop):
    """Accuracies as columns under the line at 100%. What is left to that line has the colour of errors."""

    def __init__(self, names: list[str], shares: list[float], axis: Phrase, box: Box, lowest: float) -> None:
        plot = box._replace(left=box.left + 1.1, bottom=box.bottom + 1.0)
        muted, pitch = theme().muted, plot.width / len(shares)

        def block(across: float, low: float, high: float, colour: str) -> Rectangle:
            shape = Rectangle(
                width=0.86 * pitch, height=(high - low) * plot.height, stroke_width=0, z_index=OVER_GEOMETRY
            )
            return shape.set_fill(colour, 1).move_to(plot.at(across, (low + high) / 2))

        self.frame = VGroup(
            strokes([np.array([plot.at(0, 1), plot.at(1, 1)])], theme().ink, 4),
            *(
                Words(f"{share:.0%}", plot.at(-0.02, up), SMALL_SIZE, muted, align=1)
                for up, share in enumerate((lowest, 1))
            ),
            Words(axis, box._replace(left=plot.left, top=box.bottom + 0.5), SMALL_SIZE, muted),
        )
        self.columns = []
        for index, (name, share) in enumerate(zip(names, shares, strict=True)):
            across, height = (index + 0.5) / len(shares), (share - lowest) / (1 - lowest)
            column = VGroup(
                block(across, 0, height, theme().sheet),
                block(across, height, 1, theme().error),
                Words(
                    format_value(share, "percent"),
                    plot.at(across, height) - (0, 0.35, 0),
                    SMALL_SIZE,
                    bold=True,
                    halo=False,
                ),
                Words(name, plot.at(across, 0) - (0, 0.28, 0), SMALL_SIZE),
            )
            self.columns.append(column)
        self.parts = [self.frame, self.columns]
