"""A layer of two named neurons that trade places, wires and all."""

import numpy as np
from manim import Dot, Mobject, VGroup

from nettopo.film import props
from nettopo.film.layout import OVER_GEOMETRY, Box
from nettopo.film.panels.lines import card, set_lines, strokes
from nettopo.film.space.marks import Mark
from nettopo.film.space.space import Space
from nettopo.film.tween import STEADY, Tween, change
from nettopo.film.words.text import Words
from nettopo.theme import theme


class NeuronSwap(VGroup):
    def __init__(self, box: Box) -> None:
        self.turn = 0.0  # in half turns
        inputs, output = [box.at(0.12, 0.25), box.at(0.12, 0.75)], box.at(0.88, 0.5)
        colours = theme().neurons[:2]
        wires = [strokes([np.array(inputs)], colour, 4) for colour in colours]
        neurons = [
            VGroup(
                Dot(radius=0.3, color=colour, z_index=OVER_GEOMETRY),
                Words(name, np.zeros(3), 0.4, theme().background, bold=True, halo=False),
            )
            for name, colour in zip("12", colours, strict=True)
        ]
        ends = [Dot(point, 0.13, color=theme().muted, z_index=OVER_GEOMETRY) for point in (*inputs, output)]
        super().__init__(card(box), *wires, *ends, *neurons)

        def place(_: Mobject) -> None:
            for neuron, wire, side in zip(neurons, wires, (1, -1), strict=True):
                angle = np.pi * self.turn
                point = box.at(0.5 + side * 0.13 * np.sin(angle), 0.5 + side * 0.27 * np.cos(angle))
                neuron.move_to(point)
                set_lines(wire, [np.array([end, point]) for end in (*inputs, output)])

        self.add_updater(place, call_updater=True)

    def swap(self, seconds: float = STEADY) -> Tween:
        return change(self, "turn", 1.0, seconds)


def neuron_arrows(space: Space, order: tuple[int, int]) -> list[Mark]:
    """The two axes, each in the colour of the neuron whose output it shows."""
    colours = theme().neurons
    corner = [0, 0]
    tips = [[1.85, 0], [0, 1.15]]
    return [props.arrows(space, corner, tip, colours[k], width=0.09) for tip, k in zip(tips, order, strict=True)]
