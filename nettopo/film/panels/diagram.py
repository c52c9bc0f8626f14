"""The small network diagram that says which layer and step the picture shows."""

from itertools import pairwise, product

import numpy as np
from manim import Circle, VGroup, VMobject

from nettopo.edition import theme
from nettopo.film.layout import DIAGRAM, FORMULA
from nettopo.film.panels.lines import strokes
from nettopo.film.space.marks import rgb
from nettopo.film.tween import Apply, Tween
from nettopo.film.words.script import Phrase
from nettopo.film.words.text import Words
from nettopo.network.network import Network

MOST_NEURONS_DRAWN = 5
STEPS = ("matrix", "shift", "bend")
SYMBOLS = {"sigmoid": "σ", "relu": "ReLU", "leaky_relu": "LeakyReLU", "gelu": "GELU", "identity": "id"}
# Typst gives back one path for each fill, so these fills only tell the formula's parts apart.
PART_FILLS = dict(zip(STEPS, ("#000001", "#000002", "#000003"), strict=True))


def formula(activation: str) -> Words:
    def part(step: str, source: str) -> str:
        return f'#text(rgb("{PART_FILLS[step]}"), ${source}$)'

    name = part("bend", f'upright("{SYMBOLS.get(activation, activation)}")')
    markup = f"${name}#h(0.04em, weak: true);({part('matrix', 'W')} x + {part('shift', 'b')})$"
    return Words(Phrase(f"{activation}(Wx + b)", markup), FORMULA, 0.48).set_fill(theme().ink)


class Diagram(VGroup):
    def __init__(self, network: Network, with_formula: bool = True) -> None:
        widths, muted = network.widths, theme().muted
        drawn = [min(width, MOST_NEURONS_DRAWN) for width in widths]
        gap = min(0.52, DIAGRAM.height / (max(drawn) + (drawn != list(widths))))
        span = min(1.0, 0.38 * (len(widths) - 1))
        radius = min(0.14, 0.36 * gap, 0.3 * DIAGRAM.width / len(widths))
        columns = [
            [DIAGRAM.at(across, 0.5) + np.array([0, gap * (k - (count - 1) / 2), 0]) for k in range(count)]
            for across, count in zip(0.5 + span * np.linspace(-0.46, 0.46, len(widths)), drawn, strict=True)
        ]
        self.wires = [strokes([np.array(pair) for pair in product(a, b)], muted) for a, b in pairwise(columns)]
        self.neurons = [VMobject(stroke_color=muted, stroke_width=3) for _ in columns]
        for neurons, column in zip(self.neurons, columns, strict=True):
            neurons.points = np.concatenate([Circle(radius).points + point for point in column])
            neurons.set_fill(theme().background, 1)
        counts = [
            Words(str(width), column[-1] + np.array([0, 0.26, 0]), 0.28, muted)
            for width, column in zip(widths, columns, strict=True)
            if width > MOST_NEURONS_DRAWN
        ]
        super().__init__(*self.wires, *self.neurons, *counts)
        self.formulas = [formula(network.dense(0).activation.name)] if with_formula else []
        self.add(*self.formulas)

    def without_formula(self) -> list[VMobject]:
        return [*self.wires, *self.neurons]

    def light(self, layer: int | None = None, step: str | None = None, seconds: float = 0.3) -> Tween:
        """Light one step of a layer, a whole layer, or nothing."""
        colours = theme()
        lit: list[VMobject] = []
        if layer is not None:
            lit += [self.wires[layer]] * (step in (None, "matrix"))
            lit += [self.neurons[layer + 1 if layer >= 0 else layer]] * (step != "matrix")
        targets = [(p.stroke_rgbas, colours.accent if p in lit else colours.muted) for p in self.wires + self.neurons]
        for words, (name, fill) in product(self.formulas, PART_FILLS.items()):
            targets.append((words.parts[fill].fill_rgbas, colours.accent if name == step else colours.ink))

        def prepare() -> Apply:
            starts = [rgbas[:, :3].copy() for rgbas, _ in targets]

            def apply(t: float) -> None:
                for (rgbas, colour), start in zip(targets, starts, strict=True):
                    rgbas[:, :3] = start + t * (rgb(colour) / 255 - start)

            return apply

        return Tween(prepare, seconds)
