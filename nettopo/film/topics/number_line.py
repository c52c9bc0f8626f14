"""Neurons as graphs over a line."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from nettopo.arrays import Array, Map, widen
from nettopo.data.shapes import Interval
from nettopo.film import props
from nettopo.film.labels import LEFT, Tag, number
from nettopo.film.space.marks import UNDERLAY, Mark, Shot
from nettopo.film.space.meshes import Curves
from nettopo.film.space.scenery import Scenery
from nettopo.film.tween import STEADY, Prop, Tween, change, dim, hide, show, together
from nettopo.film.words.script import Phrase
from nettopo.network.network import Network
from nettopo.theme import theme
from nettopo.topology.mesh import Mesh, polylines

REACH = 1.2
HEIGHT = 0.44  # of an output of 1, in units of the line
FLOOR = -0.62  # where the line lies under its graphs
OUTPUTS_AT = 1.4
FRAMED_GRAPHS = np.array([[-1.42, FLOOR - 0.06], [REACH + 0.05, HEIGHT + 0.06]])
FRAMED = np.array([[-1.42, FLOOR - 0.04], [OUTPUTS_AT + 0.12, HEIGHT + 0.14]])  # with the outputs


@dataclass(eq=False, kw_only=True)
class Shadow(Curves):
    """A carried curve, moved by a `share` of the way to the upright line at `across`."""

    across: float
    share: float = 0.0

    def look(self, space_map: Map) -> tuple[Any, ...]:
        return (*super().look(space_map), self.share)

    def images(self, mesh: Mesh, shot: Shot) -> Array:
        along, height = widen(super().images(mesh, shot), 2).T
        return np.column_stack([along + self.share * (self.across - along), height])


def in_order_of_switching(network: Network) -> Network:
    """The same function, with its hidden neurons numbered along the line."""
    layer, readout = network.dense(0), network.readout
    order = np.argsort(-layer.bias / layer.weight[:, 0])
    hidden = replace(layer, weight=layer.weight[order], bias=layer.bias[order])
    return Network((hidden, replace(readout, weight=readout.weight[:, order])))


def on_floor(x: Array) -> Array:
    return np.column_stack([x[:, 0], np.full(len(x), FLOOR)])


def graph_of(neuron: Map) -> Map:
    """Lifts each point of the line to the neuron's output."""
    return lambda x: np.column_stack([x[:, 0], HEIGHT * neuron(x[:, :1])[:, 0]])


def columns(space: Scenery) -> list[Mark]:
    """A band of its class's colour above each piece of the line."""

    def band(piece: Interval, label: int) -> Mark:
        corner = np.array([piece.low, FLOOR])
        size = np.array([piece.high, HEIGHT + 0.1]) - corner
        mark = props.shade(space, lambda u: corner + u * size, theme().classes[label], opacity=0.09)
        mark.carried = False
        return mark

    return list(map(band, space.dataset.parts(Interval), space.dataset.labels, strict=True))


def output_axis(space: Scenery, low: Phrase | str, high: Phrase | str) -> list[Mark | Tag]:
    levels = props.dashes(space, *([[-REACH, y], [REACH, y]] for y in (-HEIGHT, HEIGHT)), count=36, colour=theme().grid)
    levels.layer = UNDERLAY
    places = ((low, -HEIGHT), (high, HEIGHT))
    return [
        levels,
        *(number(space, text, (-REACH, y), LEFT) for text, y in places),
    ]


class Outputs(Prop):
    """What the next neuron is given: each piece's heights alone, side by side on an upright line."""

    def __init__(self, space: Scenery, across: float = OUTPUTS_AT) -> None:
        axis = props.line(space, [[across, -HEIGHT - 0.06], [across, HEIGHT + 0.06]], theme().grid, 0.05)
        pieces = zip(space.dataset.parts(Interval), space.dataset.labels, strict=True)
        self.shadows = [
            space.put(
                Shadow(
                    polylines([props.ALONG[::8, None]], piece.place), 0.42, paint=theme().classes[label], across=across
                )
            )
            for piece, label in pieces
        ]
        self.parts = [axis, self.shadows]
        self.originals = [marks[0] for marks in space.regions]
        for marks, shadow in zip(space.regions, self.shadows, strict=True):
            marks.append(shadow)  # so that errors are painted on it too

    def cast(self, seconds: float = STEADY) -> Tween:
        """They slide off the graph, each at its own height, and leave a faint copy there."""
        slides = [change(shadow, "share", 1.0, seconds) for shadow in self.shadows]
        return together(show(self), slides, dim(self.originals, to=0.45, seconds=seconds))

    def leave(self) -> Tween:
        return together(hide(self), show(self.originals))


class NeuronCurve(Prop):
    """A neuron's graph, with a point that rides on it."""

    def __init__(self, space: Scenery, neuron: Map, colour: str) -> None:
        self.lifted = graph_of(neuron)
        self.parts = [props.line(space, np.linspace([-REACH], [REACH], 97), colour, width=0.11)]
        self.parts[0].pose = self.lifted
        self.rider = props.Marker(space, self.at(-1), carried=False, radius=0.11)

    def at(self, x: float) -> Array:
        return self.lifted(np.array([[x]]))[0]


def stroll(
    start: float, end: float, markers: list[props.Marker], curves: list[NeuronCurve], seconds: float = STEADY
) -> Tween:
    """Move along the line, and along each graph above it."""

    def ride(curve: NeuronCurve) -> Tween:
        return curve.rider.travel(lambda t: curve.at(start + t * (end - start)), seconds)

    return together([marker.move_to([end], seconds) for marker in markers], list(map(ride, curves)))
