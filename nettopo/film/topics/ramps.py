"""Each neuron of one hidden layer as a ramp over the input, and their sum as a landscape."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from nettopo.arrays import Array, Map, widen
from nettopo.data.shapes import polar
from nettopo.film import props
from nettopo.film.cuts import Plane
from nettopo.film.layout import OVER_GEOMETRY, Box
from nettopo.film.space.meshes import Surface
from nettopo.film.space.scenery import Scenery
from nettopo.film.tween import LONG, Prop, Tween, gentle, together, tween
from nettopo.film.words.script import Phrase
from nettopo.film.words.text import Words
from nettopo.network.layers import Dense
from nettopo.network.network import Network
from nettopo.theme import theme
from nettopo.topology.mesh import patch
from nettopo.topology.motion import Motion
from nettopo.trace import Trace

HEIGHT = 0.125  # of one logit, in units of the input
PLINTH = 0.06
EDGE = polar(np.array(1.0), np.linspace(0, 2 * np.pi, 64))
COLUMN = Box(-5.3, -2.6, -2.2, 3.9)
NAMES_LEFT = -7.0


def landscape(network: Network, neurons: Iterable[int]) -> Map:
    """Raises each point by what the given neurons add to class 0's score, beyond what they add at the origin."""
    chosen = list(neurons)
    weights = -HEIGHT * network.readout.weight[0, chosen]
    centre = network.hidden.forward(np.zeros((1, 2)))[0, chosen]
    return lambda x: np.column_stack([x, (network.hidden.forward(x)[:, chosen] - centre) @ weights])


def score_as_height(network: Network, points: Array) -> Map:
    """Raises each point by class 0's score, scaled so that the given points span one unit."""
    span = np.ptp(network(points))
    return lambda x: np.column_stack([x, -network(x)[:, 0] / span])


def growing(trace: Trace, neurons: Iterable[int]) -> Motion:
    return Motion(lambda t: landscape(trace.network_at(t), neurons))


def level_cut(space: Scenery, network: Network) -> Plane:
    """The height at which the landscape of all the neurons changes the answer."""
    level = Network((Dense(np.array([[0.0, 0, -1]]), HEIGHT * network(np.zeros((1, 2)))[0]),))
    return Plane(space, level, hidden=landscape(network, range(network.widths[1]))(space.subject))


@dataclass(eq=False)
class Wall(Surface):
    """From the sheet's edge straight down to its lowest level, so that heights can be read off."""

    def position(self, points: Array, space_map: Map) -> Array:
        top = widen(space_map(points[:, :2]), 3)
        base = widen(space_map(EDGE), 3)[:, 2].min() - PLINTH
        return np.column_stack([top[:, :2], base + points[:, 2] * (top[:, 2] - base)])


def wall(space: Scenery) -> Wall:
    mesh = patch(lambda u: np.column_stack([polar(np.array(1.0), 2 * np.pi * u[:, 0]), u[:, 1]]), 128, 1)
    return space.put(Wall(mesh, paint=theme().sheet, shine=0.3, sink=2))


def with_base(points: Array) -> Array:
    """Points of a landscape, and those of its wall's foot, for a camera to frame."""
    return np.concatenate([points, np.column_stack([EDGE, np.full(len(EDGE), points[:, 2].min() - PLINTH)])])


def best_side(network: Network) -> tuple[float, list[int]]:
    """An azimuth from which one ramp falls towards us, and the order that leaves the far side for last."""
    downhill = network.dense(0).weight * network.readout.weight.T
    angles = np.degrees(np.arctan2(downhill[:, 1], downhill[:, 0]))
    facing = int(np.argmin(np.abs((angles + 270) % 360 - 180)))
    right, left = sorted({0, 1, 2} - {facing}, key=lambda neuron: (angles[neuron] - angles[facing]) % 360)
    return angles[facing] + 116, [right, facing, left]


class Downhill(Prop):
    """An arrow on the sheet, the way that one neuron's ramp falls."""

    def __init__(self, space: Scenery, trace: Trace, neuron: int) -> None:
        self.trace, self.neuron = trace, neuron
        self.parts = [props.arrows(space, [0.45], [0.98], width=0.09, carried=True)]
        self.point_at(1.0)

    def point_at(self, progress: float) -> None:
        network, self.progress = self.trace.network_at(progress), progress
        way = network.dense(0).weight[self.neuron] * network.readout.weight[0, self.neuron]
        self.parts[0].pose = lambda along: along * way / np.linalg.norm(way)

    def train(self, to: float, seconds: float = LONG) -> Tween:
        return tween(lambda: self.progress, self.point_at, to, seconds, gentle)


class Ramps(Prop):
    """A small picture of each neuron, with plus signs between them."""

    def __init__(self, trace: Trace, order: list[int], tilt: float, azimuth: float, names: list[Phrase]) -> None:
        self.trace = trace
        self.spaces: dict[int, Scenery] = {}
        self.parts = []
        for neuron, (top, bottom) in zip(
            order, pairwise(np.linspace(COLUMN.top, COLUMN.bottom, len(order) + 1)), strict=True
        ):
            box = COLUMN._replace(top=top, bottom=bottom)
            space = Scenery(trace.regions, box, tilt, azimuth).set_z_index(OVER_GEOMETRY)
            space.map = landscape(trace.network, [neuron])
            space.fill = 0.92
            space.frame_in(box, with_base(space.map(space.subject)))
            plus = [Words("+", np.array([(NAMES_LEFT + box.left) / 2, top, 0]), 0.8, bold=True)] if self.spaces else []
            name = Words(names[len(self.spaces)], box._replace(left=NAMES_LEFT, right=box.left + 0.2))
            self.spaces[neuron] = space
            self.parts.append([space, space.sheet, space.regions, wall(space), name, plus])

    def follow_training(self, start: float, end: float, seconds: float = LONG) -> Tween:
        motions = {space: growing(self.trace, [neuron]).part(start, end) for neuron, space in self.spaces.items()}
        return together([space.follow(motion, seconds, False, gentle) for space, motion in motions.items()])
