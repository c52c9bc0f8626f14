"""Neurons as graphs over a line."""

import numpy as np
from numpy.typing import ArrayLike

from nettopo.arrays import Array, Map
from nettopo.data.shapes import Interval
from nettopo.film import props
from nettopo.film.labels import LEFT, Tag
from nettopo.film.layout import SMALL_SIZE
from nettopo.film.space.marks import UNDERLAY, Mark
from nettopo.film.space.scenery import Scenery
from nettopo.film.space.space import Space
from nettopo.film.tween import STEADY, Prop, Tween, together
from nettopo.film.words.script import Phrase
from nettopo.theme import theme

REACH = 1.2
HEIGHT = 0.44  # of an output of 1, in units of the line
FLOOR = -0.62  # where the line lies under its graphs
FRAMED = np.array([[-1.42, FLOOR - 0.04], [REACH, HEIGHT + 0.06]])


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
        mark = props.shade(space, lambda u: corner + u * size, theme().classes[label], opacity=0.11)
        mark.carried = False
        return mark

    return list(map(band, space.dataset.parts(Interval), space.dataset.labels))


def output_axis(space: Scenery, low: Phrase | str, high: Phrase | str) -> list[Mark | Tag]:
    levels = props.dashes(space, *([[-REACH, y], [REACH, y]] for y in (-HEIGHT, HEIGHT)), count=36, colour=theme().grid)
    levels.layer = UNDERLAY
    places = ((low, -HEIGHT), (high, HEIGHT))
    return [
        levels,
        *(Tag(space, text, (-REACH, y), theme().muted, SMALL_SIZE, carried=False, side=LEFT) for text, y in places),
    ]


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


class PlumbedMarker(props.Marker):
    """A marker with each of its two coordinates as a bar from the axes, which cross at (foot, foot)."""

    def __init__(self, space: Space, point: ArrayLike, place: Map, foot: float, colours: tuple[str, str]) -> None:
        self.place, self.foot = place, foot
        self.bars = [props.line(space, [[0], [1]], colour, width=0.06) for colour in colours]
        super().__init__(space, point)

    def put_at(self, point: Array) -> None:
        super().put_at(point)
        tip = self.place(point[None])
        for bar, to_axis in zip(self.bars, np.diag(self.foot - tip[0]), strict=True):
            bar.pose = lambda along, to_axis=to_axis: tip + along * to_axis  # type: ignore[misc]
