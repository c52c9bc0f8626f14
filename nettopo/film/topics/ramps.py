"""Each neuron of one hidden layer as a ramp over the input, and their sum as a landscape."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from nettopo.arrays import Array, Map, identity, lattice, widen
from nettopo.film import props
from nettopo.film.labels import RIGHT, Tag
from nettopo.film.layout import OVER_GEOMETRY, Box
from nettopo.film.space.camera import Angle
from nettopo.film.space.colouring import errors_of
from nettopo.film.space.marks import ON_TOP, Mark
from nettopo.film.space.regions import skeleton
from nettopo.film.space.scenery import Scenery
from nettopo.film.space.space import Space
from nettopo.film.topics.images import ruled_surface
from nettopo.film.tween import LONG, Apply, Prop, Rate, Tween, ease, flatten, gentle, over, show, together, tween
from nettopo.film.words.script import Phrase
from nettopo.film.words.text import Words
from nettopo.network.layers import Dense
from nettopo.network.network import Network
from nettopo.theme import theme
from nettopo.topology.motion import Motion, compose, linear
from nettopo.trace import Trace

HEIGHT = 0.11  # of one logit, in units of the input
HEIGHT_TIP = (0, 0, 0.55)  # of the arrow that rises from the origin
UNDER_INNER = 0.03
HASTE = 1.6  # the ramps find their places early in training, so that part is slowed
COLUMN = Box(-5.0, -2.6, -1.9, 3.9)
NAMES_LEFT = -6.8
RAMP_HALF = np.array([1.25, 0.6])  # of a small ramp, along its slope and across it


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
    return Motion(lambda t: landscape(trace.network_at(t**HASTE), shares))


def height_axis(space: Scenery, name: Phrase) -> list[Mark | Tag]:
    return [props.arrows(space, (0, 0, 0), HEIGHT_TIP), Tag(space, name, HEIGHT_TIP, carried=False, side=RIGHT)]


class Waterline(Prop):
    """A level cut that stays just under the inner of two regions. What reaches it of the outer one is an error."""

    def __init__(self, space: Scenery) -> None:
        self.space, self.inner = space, skeleton(space.dataset.shapes[0])
        self.parts = props.glass(space, identity)

    def level_under(self, heights: Map) -> Callable[[int], Map]:
        """Put the cut in its place, and return the paint of each class."""
        level = heights(self.inner)[:, 2].min() - UNDER_INNER
        errors = errors_of(Network((Dense(np.array([[0.0, 0, -1]]), np.array([level])),)))
        for mark in self.parts:
            mark.pose = lambda u: np.column_stack([1.04 * u, np.full(len(u), level)])
        return lambda label: compose(heights, errors(label))

    def appear(self, heights: Map) -> Tween:
        return together(show(self), self.space.recolour(self.level_under(heights)))

    def settle(self, heights: Map) -> None:
        for mark, paint in self.space.paints(self.level_under(heights)):
            mark.paint = paint

    def follow(self, motion: Motion, seconds: float, rate: Rate = ease, **angle: Unpack[Angle]) -> Tween:
        def prepare() -> Apply:
            self.settle(motion.at(1))
            for mark in flatten(self.space.regions):  # or the errors would end on a jagged edge
                mark.sharpen([mark.paint])
            return lambda t: self.settle(motion.at(t))

        return together(self.space.follow(motion, seconds, rate=rate, **angle), Tween(prepare, seconds, rate))


class Downhill(Prop):
    """An arrow along the sheet, the way that one neuron's ramp falls, in that neuron's colour."""

    def __init__(self, space: Scenery, trace: Trace, neuron: int) -> None:
        self.trace, self.neuron, colour = trace, neuron, theme().neurons[neuron]
        shaft, width = np.linspace([0.38], [0.9], 17), 0.09
        self.parts = [
            props.line(space, shaft, theme().background, 1.7 * width, carried=True),
            props.line(space, shaft, colour, width, carried=True),
            props.arrows(space, [0.75], [1.1], colour, width, carried=True),
        ]
        for part in self.parts:
            part.lift = ON_TOP
        self.point_at(1.0)

    def point_at(self, progress: float) -> None:
        self.progress = progress
        self.aim(downhill(self.trace.network_at(progress**HASTE))[self.neuron] @ (1, 1j))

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
    """Each neuron alone as a small ramp in its colour, with plus signs between them."""

    def __init__(self, trace: Trace, names: list[Phrase], tilt: float, azimuth: float) -> None:
        self.trace = trace
        self.spaces: list[Space] = []
        self.parts = []
        outline = RAMP_HALF * lattice(np.linspace(-1, 1, 9), np.array([-1.0, 1]))
        for neuron, (top, bottom) in enumerate(pairwise(np.linspace(COLUMN.top, COLUMN.bottom, 4))):
            box, colour = COLUMN._replace(top=top, bottom=bottom), theme().neurons[neuron]
            space = Space(outline, box, tilt, azimuth, self.alone(neuron).at(1)).set_z_index(OVER_GEOMETRY)
            space.fill = 0.86
            space.frame_in(box)
            surface = ruled_surface(space, lambda u: RAMP_HALF * (2 * u - 1), colour, lines=7, cells=16)
            plus = [Words("+", np.array([(NAMES_LEFT + box.left) / 2, top, 0]), 0.8, bold=True)] if neuron else []
            name = Words(names[neuron], box._replace(left=NAMES_LEFT, right=box.left + 0.2), colour=colour)
            self.spaces.append(space)
            self.parts.append([space, surface, name, plus])

    def alone(self, neuron: int) -> Motion:
        """Through training: a strip of the input that runs down the neuron's ramp, raised by that neuron."""

        def at(t: float) -> Map:
            across, along = downhill(self.trace.network_at(t**HASTE))[neuron]
            return compose(
                linear(np.array([[across, -along], [along, across]])), growing(self.trace, np.eye(3)[neuron]).at(t)
            )

        return Motion(at)

    def follow_training(self, start: float, end: float, seconds: float = LONG) -> Tween:
        motions = [self.alone(neuron).part(start, end) for neuron in range(len(self.spaces))]
        return together(
            [space.follow(motion, seconds, False, gentle) for space, motion in zip(self.spaces, motions, strict=True)]
        )
