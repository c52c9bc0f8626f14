"""Sequences that several videos play."""

from typing import Any

import numpy as np

from nettopo.arrays import Map
from nettopo.film.layout import Box
from nettopo.film.panels.diagram import STEPS, Diagram
from nettopo.film.panels.readouts import TrainingMeter
from nettopo.film.space.decision_field import Field
from nettopo.film.space.space import Space
from nettopo.film.tween import Tween, over
from nettopo.film.words.script import Phrase
from nettopo.film.words.text import Words
from nettopo.network.network import Network
from nettopo.topology.motion import LayerSteps
from nettopo.trace import Trace


def gentle(t: float) -> float:
    """Steady, but for a soft start and stop: for long motions."""
    ramp = 0.12
    eased = min(t, ramp) ** 2 / (2 * ramp) + max(t - ramp, 0) - max(t - 1 + ramp, 0) ** 2 / (2 * ramp)
    return min(eased / (1 - ramp), 1.0) if t < 1 else 1.0


def heading_over(panel: Box, phrase: Phrase) -> Words:
    return Words(phrase, panel.at(0.5, 1) + np.array([0, 0.28, 0]))


def on_a_plane(network: Network) -> Map:
    """Logits for the points of a flat panel. A network on a line ignores their height."""
    return lambda points: network(points[:, : network.inputs])


def training(
    trace: Trace, seconds: float, meter: TrainingMeter, in_input: Field | None = None, in_hidden: Field | None = None
) -> Tween:
    """Run the meter, and the answers in the input and in the last hidden layer, through training."""

    def apply(t: float) -> None:
        network, meter.progress = trace.network_at(t), t
        if in_input:
            in_input.pose = on_a_plane(network)
        if in_hidden:
            in_hidden.pose = network.readout

    return over(seconds, apply, gentle)


def play_layers(
    space: Space, diagram: Diagram, layers: list[LayerSteps], seconds: tuple[float, float, float], first: int = 0
) -> list[Any]:
    """Each step of each layer in turn, lit in the diagram, with the camera keeping up."""
    return [
        (space.follow(motion, duration), diagram.light(index, step))
        for index, steps in enumerate(layers, start=first)
        for step, motion, duration in zip(STEPS, steps, seconds, strict=True)
    ]
