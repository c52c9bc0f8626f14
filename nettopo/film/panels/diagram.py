"""The network diagram, which says which layer the picture shows."""

from collections.abc import Sequence
from itertools import cycle, pairwise, product

import numpy as np
from manim import Circle, VGroup, VMobject

from nettopo.arrays import Array
from nettopo.film.layout import LEAST_SIZE, OVER_GEOMETRY, SMALL_SIZE, TOP_RIGHT, Box
from nettopo.film.panels.lines import card, strokes, tint
from nettopo.film.tween import Tween, together
from nettopo.film.words.script import format_value
from nettopo.film.words.text import Words
from nettopo.network.activations import SYMBOLS
from nettopo.network.layers import Dense
from nettopo.network.network import Network
from nettopo.theme import theme

MOST_NEURONS_DRAWN = 5
DIAGRAM = TOP_RIGHT._replace(left=3.6)
NAME_HEIGHT = 0.5
RING = Circle(1).points


def activations_of(network: Network) -> str:
    names = (layer.activation.name for layer in network.layers if isinstance(layer, Dense))
    return ", ".join(SYMBOLS.get(name, name) for name in dict.fromkeys(names) if name != "identity")


def circles(centres: Array, radius: float) -> VMobject:
    shape = VMobject(stroke_color=theme().muted, stroke_width=3, z_index=OVER_GEOMETRY)
    shape.points = (radius * RING + centres[:, None]).reshape(-1, 3)
    return shape.set_fill(theme().background, 1)


class Diagram(VGroup):
    """The neurons and their wires, over the name of their activation. A lit hidden layer takes the `colours`."""

    def __init__(self, network: Network, box: Box = DIAGRAM, colours: Sequence[str] = ()) -> None:
        self.colours, widths = colours, network.widths
        drawn = [min(width, MOST_NEURONS_DRAWN) for width in widths]
        is_abridged = drawn != list(widths)
        inner = box._replace(bottom=box.bottom + NAME_HEIGHT, top=box.top - 0.3 * is_abridged).inset(0.1)
        gap = min(0.36 * inner.width, inner.height / max(drawn))
        self.radius = radius = min(0.36 * gap, 0.31 * inner.width / len(widths))
        acrosses = np.linspace(inner.left + radius, inner.right - radius, len(widths))
        self.columns = columns = [
            np.array([[across, inner.at(0, 0.5)[1] + gap * ((count - 1) / 2 - k), 0] for k in range(count)])
            for across, count in zip(acrosses, drawn, strict=True)
        ]
        self.wires = [strokes(list(np.array(list(product(a, b)))), theme().grid, 3) for a, b in pairwise(columns)]
        self.neurons = [
            [circles(centres, radius) for centres in np.split(column, len(column) if colours else 1)]
            for column in columns
        ]
        counts = [
            Words(str(width), column[0] + np.array([0, radius + 0.2, 0]), LEAST_SIZE, theme().muted)
            for width, column in zip(widths, columns, strict=True)
            if width > MOST_NEURONS_DRAWN
        ]
        neurons = (neuron for column in self.neurons for neuron in column)
        super().__init__(card(box), *self.wires, *neurons, *counts, *self.bracket(activations_of(network), box))

    def bracket(self, name: str, box: Box) -> list[VMobject]:
        """Under the layers that have the activation."""
        hidden = np.concatenate(self.columns[1:-1] or self.columns[1:])
        left, level, right, _ = Box.around(hidden).inset(-self.radius - 0.1)
        corners = np.array([[left, level + 0.08, 0], [left, level, 0], [right, level, 0], [right, level + 0.08, 0]])
        words = Words(name, box._replace(bottom=level - NAME_HEIGHT, top=level), SMALL_SIZE, halo=False)
        return [strokes([corners], theme().muted, 2.5), words] if name else []

    def values(self, column: int, numbers: Array, colour: str) -> list[Words]:
        """Written in a column's neurons, for a diagram that is large enough."""
        pairs = zip(numbers, self.columns[column], strict=True)
        return [
            Words(format_value(value, ".2f"), at, 0.72 * self.radius, colour, bold=True, halo=False)
            for value, at in pairs
        ]

    def light(self, layer: int | None = None) -> Tween:
        """One layer's neurons and the wires into them, or nothing."""
        lit = None if layer is None else layer % len(self.wires)
        changes = []
        for index, (wires, neurons) in enumerate(zip(self.wires, self.neurons[1:], strict=True)):
            changes.append(tint(wires.stroke_rgbas, theme().ink if index == lit else theme().grid))
            own = self.colours if self.colours and index < len(self.wires) - 1 else [theme().ink]
            for neuron, colour in zip(neurons, cycle(own if index == lit else [theme().background])):
                changes.append(tint(neuron.fill_rgbas, colour))
        return together(changes)
