"""Motions: for each time from 0 to 1, a map of the original input points."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from nettopo.arrays import Array, Map, identity, widen
from nettopo.network.flows import Flow
from nettopo.network.layers import Dense, Layer
from nettopo.network.network import Network
from nettopo.topology.matrix_path import matrix_path
from nettopo.topology.memo import remembered
from nettopo.trace import Trace

WIDEST_TURN = 128  # a wider matrix costs too much to turn on every frame, so its points go straight


@dataclass(frozen=True)
class Motion:
    at: Callable[[float], Map]

    def __call__(self, points: Array, t: float) -> Array:
        return self.at(t)(points)

    def part(self, start: float, end: float) -> Motion:
        return Motion(lambda t: self.at(start + t * (end - start)))

    def reversed(self) -> Motion:
        return self.part(1, 0)

    def after(self, first: Map) -> Motion:
        """This motion, applied to points that `first` has already moved."""
        moved = remembered(first)
        return Motion(lambda t: compose(moved, self.at(t)))

    def seen_through(self, last: Map) -> Motion:
        return Motion(lambda t: compose(self.at(t), last))


def compose(first: Map, second: Map) -> Map:
    return lambda x: second(first(x))


def chain(*motions: Motion) -> Motion:
    """One motion after another, each taking an equal share of the time."""

    def at(t: float) -> Map:
        index = min(int(t * len(motions)), len(motions) - 1)
        return motions[index].at(t * len(motions) - index)

    return Motion(at)


def blend(start: Map, end: Map) -> Motion:
    """Each point goes straight from one image to the other."""

    start, end = remembered(start), remembered(end)

    def move(x: Array, t: float) -> Array:
        a, b = start(x), end(x)
        return (1 - t) * widen(a, b.shape[1]) + t * widen(b, a.shape[1])

    return Motion(lambda t: lambda x: move(x, t))


def linear(matrix: Array) -> Map:
    return lambda x: (matrix @ x.T).T


def multiply(weight: Array) -> Motion:
    if max(weight.shape) > WIDEST_TURN:
        return blend(identity, linear(weight))
    path = matrix_path(weight)
    drawn = max(*weight.shape, 3)  # a mirror of three dimensions turns over in a fourth, and we see its shadow
    return Motion(lambda t: linear(weight if t >= 1 else path(t)[:drawn]))


class LayerSteps(NamedTuple):
    """The three moves of a dense layer, each starting where the last one ended."""

    matrix: Motion
    shift: Motion
    bend: Motion


def layer_steps(layer: Dense, before: Map = identity) -> LayerSteps:
    shift = Motion(lambda t: Dense(layer.weight, t * layer.bias))
    bend = blend(identity, layer.activation).after(layer.affine)
    return LayerSteps(multiply(layer.weight).after(before), shift.after(before), bend.after(before))


def network_steps(network: Network) -> list[LayerSteps]:
    """The steps of each hidden layer."""
    return [
        layer_steps(network.dense(index), remembered(Network(network.layers[:index]).forward))
        for index in range(len(network.layers) - 1)
    ]


def through_layers(network: Network) -> Motion:
    """From the input to the last hidden layer."""
    return chain(*(step for steps in network_steps(network) for step in steps))


def smoothly_through(network: Network) -> Motion:
    """From the input to the last hidden layer, with each layer's three steps made at once.

    It is as free of tears and folds as the steps are, and calmer when there are many layers.
    """

    def at_once(layer: Dense) -> Motion:
        matrix, bend = multiply(layer.weight), blend(identity, layer.activation)

        def at(t: float) -> Map:
            turn, squeeze = matrix.at(t), bend.at(t)
            return lambda x: squeeze((z := turn(x)) + t * widen(layer.bias, z.shape[1]))

        return Motion(lambda t: at(t * t * (3 - 2 * t)))

    layers = range(len(network.layers) - 1)
    return chain(*(at_once(network.dense(k)).after(Network(network.layers[:k]).forward) for k in layers))


def along_flows(layers: Iterable[Layer]) -> Motion:
    """Each substep of each flow layer in turn, with every point going straight along its arrow."""
    before: Map = identity
    motions = []
    for layer in layers:
        for _ in range(layer.substeps if isinstance(layer, Flow) else 1):
            after = remembered(compose(before, layer.substep if isinstance(layer, Flow) else layer))
            motions += [blend(before, after)] * isinstance(layer, Flow)
            before = after
    return chain(*motions)


def replay(trace: Trace) -> Motion:
    """The last hidden layer, from the first step of training to the last."""
    return Motion(lambda t: trace.network_at(t).hidden.forward)


def still(map: Map) -> Motion:
    return Motion(lambda t: map)
