"""The small network diagram, and the formula, that say which layer and step the picture shows."""

from itertools import pairwise, product

import numpy as np
from manim import Circle, VGroup, VMobject

from nettopo.arrays import Array
from nettopo.film.layout import LEAST_SIZE, OVER_GEOMETRY, SMALL_SIZE, TOP_RIGHT, Box
from nettopo.film.panels.lines import card, strokes
from nettopo.film.space.marks import rgb
from nettopo.film.tween import Tween, together, tween
from nettopo.film.words.script import Phrase
from nettopo.film.words.text import Words
from nettopo.network.activations import SYMBOLS
from nettopo.network.layers import Dense
from nettopo.network.network import Network
from nettopo.theme import theme

MOST_NEURONS_DRAWN = 5
DIAGRAM = TOP_RIGHT._replace(bottom=1.45)
NAME_HEIGHT = 0.42
STEPS = ("matrix", "shift", "bend")
# Typst gives back one path for each fill, so these fills only tell the formula's parts apart.
PART_FILLS = dict(zip(STEPS, ("#000001", "#000002", "#000003"), strict=True))
SWITCH_SECONDS = 0.3


def tint(rgbas: Array, colour: str) -> Tween:
    def put(channels: Array) -> None:
        rgbas[:, :3] = channels

    return tween(lambda: rgbas[:, :3].copy(), put, rgb(colour) / 255, SWITCH_SECONDS)


class Formula(Words):
    """activation(Wx + b), of which one step can be lit."""

    def __init__(self, activation: str, box: Box, size: float = 0.66) -> None:
        def part(step: str, source: str) -> str:
            return f'#text(rgb("{PART_FILLS[step]}"), ${source}$)'

        name = part("bend", f'upright("{SYMBOLS.get(activation, activation)}")')
        markup = f"#box[${name}#h(0.04em, weak: true);({part('matrix', 'W')} x + {part('shift', 'b')})$]"
        super().__init__(Phrase(f"{activation}(Wx + b)", markup), box, size)
        self.set_fill(theme().ink)

    def light(self, step: str | None = None) -> Tween:
        lit = {fill: step is None or fill == PART_FILLS[step] for fill in self.by_fill}
        return together(
            [tint(self.by_fill[fill].fill_rgbas, theme().ink if on else theme().faint) for fill, on in lit.items()]
        )


def activations_of(network: Network) -> str:
    names = (layer.activation.name for layer in network.layers if isinstance(layer, Dense))
    return ", ".join(SYMBOLS.get(name, name) for name in dict.fromkeys(names) if name != "identity")


class Diagram(VGroup):
    """The neurons and their wires, over the name of their activation."""

    def __init__(self, network: Network, box: Box = DIAGRAM) -> None:
        widths, grid, inner = network.widths, theme().grid, box._replace(bottom=box.bottom + NAME_HEIGHT).inset(0.25)
        drawn = [min(width, MOST_NEURONS_DRAWN) for width in widths]
        is_abridged = drawn != list(widths)
        gap = min(0.7, inner.height / max(max(drawn) - 1 + is_abridged, 1))
        radius = min(0.19, 0.38 * gap, 0.33 * inner.width / len(widths))
        columns = [
            [inner.at(across, 0.5) + np.array([0, gap * (k - (count - 1 + is_abridged) / 2), 0]) for k in range(count)]
            for across, count in zip(np.linspace(0.04, 0.96, len(widths)), drawn, strict=True)
        ]
        self.wires = [strokes([np.array(pair) for pair in product(a, b)], grid, 3) for a, b in pairwise(columns)]
        self.neurons = [VMobject(stroke_color=theme().muted, stroke_width=3, z_index=OVER_GEOMETRY) for _ in columns]
        outline = Circle(radius).points
        for neurons, column in zip(self.neurons, columns, strict=True):
            neurons.points = np.concatenate([outline + point for point in column])
            neurons.set_fill(theme().background, 1)
        counts = [
            Words(str(width), column[-1] + np.array([0, 0.28, 0]), LEAST_SIZE, theme().muted)
            for width, column in zip(widths, columns, strict=True)
            if width > MOST_NEURONS_DRAWN
        ]
        name = Words(activations_of(network), box._replace(top=box.bottom + NAME_HEIGHT + 0.1), SMALL_SIZE)
        super().__init__(card(box), *self.wires, *self.neurons, *counts, name)

    def light(self, layer: int | None = None) -> Tween:
        """One layer's neurons and the wires into them, or nothing."""
        lit = None if layer is None else layer % len(self.wires)
        colours, changes = theme(), []
        for index, (wires, neurons) in enumerate(zip(self.wires, self.neurons[1:], strict=True)):
            changes.append(tint(wires.stroke_rgbas, colours.ink if index == lit else colours.grid))
            changes.append(tint(neurons.fill_rgbas, colours.ink if index == lit else colours.background))
        return together(changes)
