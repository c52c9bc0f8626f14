"""Each neuron of one hidden layer as a ramp over the input, and their sum as a landscape."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from nettopo.arrays import Array, Map, identity, widen
from nettopo.film import props
from nettopo.film.labels import ABOVE, Tag
from nettopo.film.layout import OVER_GEOMETRY, Box
from nettopo.film.space.colouring import errors_of
from nettopo.film.space.marks import ON_TOP, Mark
from nettopo.film.space.regions import skeleton
from nettopo.film.space.scenery import Scenery
from nettopo.film.tween import LONG, Prop, Rate, Tween, ease, gentle, over, together, tween
from nettopo.film.words.script import Phrase
from nettopo.film.words.text import Words
from nettopo.network.layers import Dense
from nettopo.network.network import Network
from nettopo.theme import theme
from nettopo.topology.motion import Motion, compose
from nettopo.trace import Trace

HEIGHT = 0.11  # of one logit, in units of the input
UNDER_INNER = 0.03
COLUMN = Box(-5.2, -2.6, -2.4, 3.9)
NAMES_LEFT = -6.9


def landscape(network: Network, shares: ArrayLike = 1) -> Map:
    """Raises each point by a share of what each neuron adds to class 0's score, beyond what it adds at the origin."""
    weights = -HEIGHT * network.readout.weight[0] * shares
    centre = network.hidden.forward(np.zeros((1, 2)))
    return lambda x: np.column_stack([x, (network.hidden.forward(x) - centre) @ weights])


def uprighting(network: Network, points: Array) -> Array:
    """The turn of the hidden space that makes the score its height, and lays it most nearly over the landscape."""
    hidden, flat = network.hidden.forward(points), widen(points, 3)
    targets = np.vstack([[0, 0, 1], flat - flat.mean(axis=0)])
    sources = np.vstack([-network.readout.weight, hidden - hidden.mean(axis=0)])
    return Rotation.align_vectors(targets, sources, [np.inf, *np.ones(len(points))])[0].as_matrix()


def turning(network: Network, neuron: int, opposite: int, shares: ArrayLike) -> Motion:
    """One ramp swings round until it falls the opposite way to another."""
    layer, ways = network.dense(0), downhill(network) @ (1, 1j)
    angle = np.angle(-ways[opposite] / ways[neuron])

    def at(t: float) -> Map:
        weight = layer.weight.copy()
        weight[neuron] = Rotation.from_euler("z", t * angle).as_matrix()[:2, :2] @ weight[neuron]
        return landscape(Network((replace(layer, weight=weight), network.readout)), shares)

    return Motion(at)


def downhill(network: Network) -> Array:
    """The unit direction in which each neuron's ramp falls."""
    ways = network.dense(0).weight * network.readout.weight.T
    return ways / np.linalg.norm(ways, axis=1, keepdims=True)


def growing(trace: Trace, shares: ArrayLike = 1) -> Motion:
    return Motion(lambda t: landscape(trace.network_at(t), shares))


def height_axis(space: Scenery, name: Phrase) -> list[Mark | Tag]:
    foot, tip = (1.2, -0.3, -0.7), (1.2, -0.3, 0.1)
    return [props.arrows(space, foot, tip), Tag(space, name, tip, carried=False, side=ABOVE)]


class Waterline(Prop):
    """A level cut that stays just under the inner of two regions. What reaches it of the outer one is an error."""

    def __init__(self, space: Scenery) -> None:
        self.space, self.inner = space, skeleton(space.dataset.shapes[0])
        self.parts = props.glass(space, identity)

    def settle(self, heights: Map) -> None:
        level = heights(self.inner)[:, 2].min() - UNDER_INNER
        errors = errors_of(Network((Dense(np.array([[0.0, 0, -1]]), np.array([level])),)))
        for mark in self.parts:
            mark.pose = lambda u: np.column_stack([1.04 * u, np.full(len(u), level)])
        for mark, paint in self.space.paints(lambda label: compose(heights, errors(label))):
            mark.paint = paint

    def follow(self, motion: Motion, seconds: float, rate: Rate = ease) -> Tween:
        return together(
            self.space.follow(motion, seconds, rate=rate), over(seconds, lambda t: self.settle(motion.at(t)), rate)
        )


class Downhill(Prop):
    """An arrow along the sheet, the way that one neuron's ramp falls, in that neuron's colour."""

    def __init__(self, space: Scenery, trace: Trace, neuron: int, start: float = 0.38, width: float = 0.09) -> None:
        self.trace, self.neuron, colour = trace, neuron, theme().neurons[neuron]
        self.parts = [
            props.line(space, np.linspace([start], [0.85], 17), theme().background, 1.7 * width, carried=True),
            props.line(space, np.linspace([start], [0.85], 17), colour, width, carried=True),
            props.arrows(space, [0.72], [1.08], colour, width, carried=True),
        ]
        for part in self.parts:
            part.lift = ON_TOP
        self.point_at(1.0)

    def point_at(self, progress: float) -> None:
        self.progress = progress
        self.aim(downhill(self.trace.network_at(progress))[self.neuron] @ (1, 1j))

    def aim(self, way: complex) -> None:
        for part in self.parts:
            part.pose = lambda along: along * (way.real, way.imag)

    def train(self, to: float, seconds: float = LONG) -> Tween:
        return tween(lambda: self.progress, self.point_at, to, seconds, gentle)

    def swing(self, opposite: int, start: float, end: float, seconds: float) -> Tween:
        """Along with `turning`."""
        ways = downhill(self.trace.network) @ (1, 1j)
        own = ways[self.neuron]
        return over(seconds, lambda t: self.aim(own * (-ways[opposite] / own) ** (start + t * (end - start))))


class Ramps(Prop):
    """A small picture of each neuron, with plus signs between them."""

    def __init__(self, trace: Trace, names: list[Phrase], tilt: float, azimuth: float) -> None:
        self.trace = trace
        self.spaces: dict[int, Scenery] = {}
        self.slopes, self.parts = [], []
        for neuron, (top, bottom) in enumerate(pairwise(np.linspace(COLUMN.top, COLUMN.bottom, 4))):
            box = COLUMN._replace(top=top, bottom=bottom)
            space = Scenery(trace.regions, box, tilt, azimuth).set_z_index(OVER_GEOMETRY)
            space.map = landscape(trace.network, np.eye(3)[neuron])
            space.fill = 0.86
            space.frame_in(box)
            plus = [Words("+", np.array([(NAMES_LEFT + box.left) / 2, top, 0]), 0.8, bold=True)] if self.spaces else []
            name = Words(
                names[neuron], box._replace(left=NAMES_LEFT, right=box.left + 0.2), colour=theme().neurons[neuron]
            )
            self.spaces[neuron] = space
            self.slopes.append(Downhill(space, trace, neuron, start=-1, width=0.06))
            self.parts.append([space, space.sheet, space.regions, self.slopes[-1], name, plus])

    def follow_training(self, start: float, end: float, seconds: float = LONG) -> Tween:
        motions = {
            space: growing(self.trace, np.eye(3)[neuron]).part(start, end) for neuron, space in self.spaces.items()
        }
        moves = [space.follow(motion, seconds, False, gentle) for space, motion in motions.items()]
        return together(moves, [slope.train(end, seconds) for slope in self.slopes])
