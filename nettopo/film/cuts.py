"""Straight cuts through a Space: a network's final plane, and lines that try their luck."""

import numpy as np
from scipy.linalg import null_space

from nettopo.arrays import Array, Map, identity, lattice, widen
from nettopo.data.shapes import Shape
from nettopo.edition import theme
from nettopo.film import props
from nettopo.film.space import Space
from nettopo.film.tween import Apply, Tween, show
from nettopo.network.network import Network
from nettopo.topology.boundary import crossings


def towards_first_class(network: Network) -> Array:
    """The unit normal of the final cut, pointing to class 0's side."""
    weight = network.readout.weight
    normal = -weight[0] if len(weight) == 1 else weight[0] - weight[1]
    return normal / np.linalg.norm(normal)


class Plane:
    """A network's final cut in three dimensions, sized to the data that it splits."""

    def __init__(self, space: Space, network: Network, seen: Map = identity, normal: Array | None = None) -> None:
        """For a wider network, `seen` projects its last layer and takes the cut's normal to `normal`."""
        hidden = network.hidden(space.subject)
        true_normal, logit = towards_first_class(network), network.readout(hidden[:1])[0, 0]
        foot = hidden[:1] + true_normal * logit / np.linalg.norm(network.readout.weight)
        self.normal = true_normal if normal is None else normal
        self.axes = null_space(self.normal[None]).T
        spread = widen(seen(hidden), 3) @ self.axes.T
        middle = (spread.min(axis=0) + spread.max(axis=0)) / 2
        self.centre = middle @ self.axes + self.normal * (seen(foot)[0] @ self.normal)
        self.reach = 1.02 * np.abs(spread - middle).max()
        self.marks = props.glass(space, self.pose(0))

    def pose(self, shift: float) -> Map:
        return lambda u: self.centre + self.reach * (u + np.array([shift, 0])) @ self.axes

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
