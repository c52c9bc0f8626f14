"""Straight cuts through a Space: a network's final plane, and lines that try their luck."""

import numpy as np

from nettopo.arrays import Array, Map, identity, lattice, widen
from nettopo.data.shapes import Shape
from nettopo.edition import theme
from nettopo.film import props
from nettopo.film.beats import on_a_plane
from nettopo.film.space.colouring import errors_of
from nettopo.film.space.scenery import Scenery
from nettopo.film.space.space import Space
from nettopo.film.tween import Apply, Tween, show
from nettopo.network.network import Network, class_scores
from nettopo.topology.boundary import crossings, straight_cut
from nettopo.topology.projection import best_basis, separating_directions


class Plane:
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
        middle = (spread.min(axis=0) + spread.max(axis=0)) / 2
        self.centre = middle @ self.axes + self.normal * (seen(foot)[0] @ self.normal)
        self.reach = np.abs(spread - middle).max(axis=0)
        self.reach = np.maximum(self.reach, 0.6 * self.reach.max())
        self.marks = props.glass(space, self.pose(0))

    def pose(self, shift: float) -> Map:
        return lambda u: self.centre + (self.reach * (u + np.array([shift, 0]))) @ self.axes

    def slide_in(self, seconds: float = 2.5) -> list[Tween]:
        """It comes in along itself, so at no moment does it cut through a region."""

        def prepare() -> Apply:
            def apply(t: float) -> None:
                pose = self.pose(2 * (1 - t))
                for mark in self.marks:
                    mark.pose = pose

            return apply

        return [Tween(prepare, seconds), show(self.marks, seconds=seconds / 2)]


class TurningLine:
    """A line through an inner shape, ringed where it meets the outer one, and a cut parallel to it."""

    def __init__(self, space: Space, inner: Shape, outer: Shape) -> None:
        def circuit(shape: Shape, across: float) -> Array:
            return space.map(shape.place(lattice(np.linspace(0, 1, 2000), np.array([across]))))

        self.pivot, self.rim, self.middle = circuit(inner, 0)[0], circuit(inner, 1), circuit(outer, 0.5)
        self.line = props.line(space, np.array([[-10], [10]]))
        self.hits = props.spot(space, self.pivot, carried=False)
        self.marks = [self.line, self.hits, props.pins(space, self.pivot, theme().ink, carried=False)]
        self.cut = props.answers(space, identity, cell=1)  # the tightest that keeps the inner shape on one side
        self.point_at(0)

    def point_at(self, degrees: float) -> None:
        x, y = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
        self.degrees, normal = degrees, np.array([-y, x])
        self.line.pose = lambda along: self.pivot + along * np.array([x, y])
        self.hits.pose = lambda _: crossings(self.middle, self.pivot, normal)
        self.cut.pose = lambda points: points @ normal[:, None] - (self.rim @ normal).max()

    def turn(self, degrees: float, seconds: float) -> Tween:
        def prepare() -> Apply:
            start = self.degrees
            return lambda t: self.point_at(start + t * degrees)

        return Tween(prepare, seconds)


class TrialCut:
    """A straight cut in the input that can be moved about, with its errors lit and its score at hand."""

    def __init__(self, space: Scenery, degrees: float, offset: float) -> None:
        self.space, self.fresh = space, space.dataset.fresh()
        self.tint = props.answers(space, identity, cell=1)
        self.place(np.array([degrees, offset]))

    def place(self, setting: Array) -> None:
        self.setting, self.network = setting, straight_cut(setting[0], setting[1], self.space.dataset.dimension)
        self.tint.pose = on_a_plane(self.network)
        self.accuracy = self.network.accuracy(*self.fresh)

    def show(self) -> list[Tween]:
        return [show(self.tint), self.space.recolour(errors_of(self.network), 0.6)]

    def move(self, degrees: float, offset: float, seconds: float) -> Tween:
        def prepare() -> Apply:
            start = self.setting

            def apply(t: float) -> None:
                self.place(start + t * (np.array([degrees, offset]) - start))
                for mark, paint in self.space.paints(errors_of(self.network)):
                    mark.paint = paint

            return apply

        return Tween(prepare, seconds)
