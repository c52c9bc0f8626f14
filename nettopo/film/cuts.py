"""Straight cuts through a Space: a network's final plane, and lines that try their luck."""

from collections.abc import Callable

import numpy as np

from nettopo.arrays import Array, Map, identity, lattice, widen
from nettopo.data.shapes import polar
from nettopo.film import props
from nettopo.film.panels.readouts import on_a_plane
from nettopo.film.space.colouring import errors_of
from nettopo.film.space.scenery import Scenery
from nettopo.film.space.space import Space
from nettopo.film.tween import STEADY, Prop, Tween, over, show, together, tween
from nettopo.network.layers import Dense
from nettopo.network.network import Network, class_scores
from nettopo.topology.boundary import crossings, straight_cut
from nettopo.topology.motion import Motion, compose
from nettopo.topology.projection import best_basis, separating_directions

CLEAR_OF_INNER = 0.04
ZERO_HEIGHT = Network((Dense(np.array([[0.0, 0, -1]]), np.zeros(1)),))  # the cut, where height is a score


class Plane(Prop):
    """A network's final cut in three dimensions, sized to the data that it splits."""

    def __init__(self, space: Space, network: Network, seen: Map = identity, hidden: Array | None = None) -> None:
        """For a wider network, `seen` is an affine view of the last layer that keeps the cut's normal."""
        hidden = network.hidden(space.subject) if hidden is None else hidden
        normal, scores = separating_directions(network)[:1], class_scores(network.readout(hidden[:1]))[0]
        foot = hidden[:1] - normal * (scores[0] - scores[1]) / np.sum(normal**2)
        slopes = seen(foot + np.eye(hidden.shape[1])) - seen(foot)
        self.normal = np.linalg.lstsq(slopes, normal[0])[0]  # points to class A's side
        self.normal /= np.linalg.norm(self.normal)
        picture = widen(seen(hidden), 3)
        self.axes = best_basis(picture, self.normal[None])[1:]
        spread = picture @ self.axes.T
        middle = spread.mean(axis=0)
        self.centre = middle @ self.axes + self.normal * (seen(foot)[0] @ self.normal)
        self.reach = np.abs(spread - middle).max(axis=0)
        self.reach = 1.02 * np.maximum(self.reach, 0.7 * self.reach.max())
        self.marks = self.parts = props.glass(space, self.pose(0))
        self.rim = self.pose(0)(polar(np.array(1.0), 2 * np.pi * props.ALONG[::4]))

    def pose(self, shift: float) -> Map:
        return lambda u: self.centre + (self.reach * (u + np.array([shift, 0]))) @ self.axes

    def slide_in(self, seconds: float = STEADY) -> Tween:
        """It comes in along itself, so at no moment does it cut through a region."""

        def apply(t: float) -> None:
            pose = self.pose(2 * (1 - t))
            for mark in self.marks:
                mark.pose = pose

        return together(over(seconds, apply), show(self, seconds=seconds / 2))


class TrialCut(Prop):
    """A straight cut that can be moved about, with its errors lit and its score at hand.

    It cuts the input, or what `seen` makes of it.
    """

    def __init__(self, space: Scenery, degrees: float, offset: float, seen: Map = identity) -> None:
        self.space = space
        self.points, self.labels = space.dataset.fresh()
        self.see(seen)
        self.tint = props.answers(space, identity)
        self.parts = [self.tint]
        self.setting = np.array([degrees, offset])
        self.place(self.setting)

    def see(self, seen: Map) -> None:
        self.seen, self.fresh = seen, seen(self.points)

    def place(self, setting: Array) -> None:
        self.setting, self.network = setting, straight_cut(setting[0], setting[1], self.fresh.shape[1])
        self.tint.pose = on_a_plane(self.network)
        self.accuracy = self.network.accuracy(self.fresh, self.labels)

    def errors(self) -> Callable[[int], Map]:
        paint = errors_of(self.network)
        return lambda label: compose(self.seen, paint(label))

    def appear(self) -> Tween:
        return together(show(self), self.space.recolour(self.errors()))

    def repaint(self) -> None:
        for mark, paint in self.space.paints(self.errors()):
            mark.paint = paint

    def move_to(self, degrees: float, offset: float, seconds: float = STEADY) -> Tween:
        def put(setting: Array) -> None:
            self.place(setting)
            self.repaint()

        return tween(lambda: self.setting, put, np.array([degrees, offset]), seconds)

    def judge(self, motion: Motion, seconds: float = STEADY, camera: bool = True) -> Tween:
        """The points move, and the errors and the score keep up with them."""

        def apply(t: float) -> None:
            self.see(motion.at(t))
            self.accuracy = self.network.accuracy(self.fresh, self.labels)
            self.repaint()

        return together(self.space.follow(motion, seconds, camera), over(seconds, apply))


class LosingCut(TrialCut):
    """A cut that just keeps the inner of two regions on its side, and an arrow from that region away from the cut.

    The arrow ends on the outer region, which the cut therefore gets wrong.
    """

    def __init__(self, space: Scenery, degrees: float, seen: Map) -> None:
        inner, outer = space.dataset.shapes
        around = np.linspace(0, 1, 2000)
        self.inner_edge = seen(inner.place(lattice(around, np.ones(1))))
        self.circuit = seen(outer.place(lattice(around, np.array([0.5]))))
        self.pivot = self.inner_edge.mean(axis=0)
        self.arrow = props.arrows(space, [0, 0], [1, 0], width=0.08)
        super().__init__(space, degrees, 0, seen)

    def place(self, setting: Array) -> None:
        normal = polar(np.ones(1), np.radians(setting[:1]))[0]
        super().place(np.array([setting[0], (self.inner_edge @ normal).max() + CLEAR_OF_INNER]))
        hits = crossings(self.circuit, self.pivot, normal[::-1] * (1, -1))
        behind = hits[(hits @ normal).argmin()]
        self.arrow.pose = lambda along: self.pivot + along[:, :1] * (behind - self.pivot)

    def turn_to(self, degrees: float, seconds: float) -> Tween:
        return self.move_to(degrees, 0, seconds)
