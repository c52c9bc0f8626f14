"""Props for two closed curves in space: a film across one, and the other's piercings."""

from typing import NamedTuple, Unpack

import numpy as np
from scipy.spatial import KDTree

from nettopo.arrays import Array, Map, identity, widen
from nettopo.data.shapes import Annulus, Torus, polar
from nettopo.film import props
from nettopo.film.labels import Tag
from nettopo.film.space.camera import Angle
from nettopo.film.space.colouring import errors_of, repaint
from nettopo.film.space.marks import Mark
from nettopo.film.space.meshes import Curves, Surface
from nettopo.film.space.space import Space
from nettopo.film.topics.hidden_axis import glowing, shadow
from nettopo.film.tween import QUICK, SLOW, Prop, Tween, over, together
from nettopo.film.words.script import format_value
from nettopo.network.network import Network
from nettopo.theme import theme
from nettopo.topology.boundary import crossings
from nettopo.topology.hand_built import wiggled
from nettopo.topology.linking import gap, linking_number
from nettopo.topology.mesh import patch, polylines
from nettopo.topology.motion import Motion, compose

UP = np.array([0.0, 0, 1])
CORD_WIDTH = 0.3
BISECTIONS = 10
FINELY = np.linspace(0, 1, 1000)[:, None]


class Passing(NamedTuple):
    time: float
    points: Array  # of the two loops, that seem to meet
    levels: Array  # their fourth coordinates, the lower first


def nearest_pair(through: Map, first: Array, second: Array) -> Array:
    """The point of each curve whose image is nearest to the other's."""
    distances, nearest = KDTree(through(second)).query(through(first))
    return np.array([first[distances.argmin()], second[nearest[distances.argmin()]]])


def soap_film(space: Space, lying: Torus, carried: bool = True) -> list[Mark]:
    """A film across a torus, with circles on it that show how it bends."""

    def placed(x: Array) -> Array:
        return widen(x, 3) + np.array([lying.centre, 0, 0])

    film = Surface(patch(compose(Annulus(0, lying.radius).place, placed), 64, 10), solid=False, carried=carried)
    film.paint, film.opacity = theme().classes[0], 0.36
    circles = [polar(np.array(share * lying.radius), 2 * np.pi * props.ALONG[::2]) for share in (0.25, 0.5, 0.75)]
    return [
        space.put(film),
        space.put(Curves(polylines(circles, placed), 0.02, paint=theme().ink, opacity=0.5, carried=carried)),
    ]


class Piercing(Prop):
    """Where a curve goes through the film: a ring on the film, an arrow for the direction, and its sign."""

    def __init__(self, space: Space, point: Array, sign: int, offset: tuple[float, float]) -> None:
        ring = props.line(space, point + widen(polar(np.array(0.085), 2 * np.pi * props.ALONG[::4]), 3), carried=True)
        self.arrow = props.arrows(space, point + 0.02 * sign * UP, point + 0.24 * sign * UP, carried=True)
        self.parts = [
            ring,
            self.arrow,
            Tag(space, format_value(sign, "+d"), point, size=0.85, offset=offset, leader=True),
        ]


class Cords(Prop):
    """Two tori as their centre lines, which stay readable however a network squeezes them."""

    def __init__(self, space: Space, lying: Torus, standing: Torus) -> None:
        self.space, self.lying, self.standing = space, lying, standing
        self.parts = [
            space.put(Curves(polylines([props.ALONG[::2, None]], torus.core), CORD_WIDTH, is_tube=True, paint=colour))
            for torus, colour in zip((lying, standing), theme().classes, strict=False)
        ]
        self.points = np.concatenate([torus.core(props.ALONG[:, None]) for torus in (lying, standing)])

    def recolour(self, network: Network | None = None) -> Tween:
        """With a network's errors, or plain."""
        paints = [errors_of(network)(label) if network else theme().classes[label] for label in range(2)]
        return repaint(list(zip(self.parts, paints, strict=True)), QUICK)

    def follow_with_glow(self, motion: Motion, levels: Array, seconds: float, **angle: Unpack[Angle]) -> Tween:
        """Through a motion in four dimensions, whose last one shows as a glow, from none to full at the `levels`."""

        def apply(t: float) -> None:
            lifted = motion.at(t)
            paint = glowing(lambda x: lifted(x) - levels[0], np.ptp(levels))
            for label, cord in enumerate(self.parts):
                cord.paint = paint(label)

        return together(self.space.follow(shadow(motion), seconds, **angle), over(seconds, apply))

    def passing(self, motion: Motion) -> Passing:
        """Of a motion in four dimensions: a moment at which the loops' shadows change their linking."""
        loops, seen = np.split(self.points, 2), shadow(motion)
        linked, free = 0.0, 1.0
        for _ in range(BISECTIONS):
            middle = (linked + free) / 2
            if linking_number(self.lying.core, self.standing.core, seen.at(middle)) == 0:
                free = middle
            else:
                linked = middle
        points = nearest_pair(seen.at(free), *loops)
        return Passing(free, points, np.sort(motion(points, free)[:, -1]))

    def worst_point(self, network: Network) -> Array:
        return self.points[network.margin(self.points, np.repeat([0, 1], len(props.ALONG))).argmin()]

    def collisions(self, flatten: Map) -> Array:
        """The points of the standing one that land on the other, under a map that keeps the lying one's plane."""
        curve = self.standing.core(FINELY)
        across, along, _ = flatten(curve).T
        is_inside = np.hypot(across - self.lying.centre, along) < self.lying.radius
        return curve[np.flatnonzero(np.diff(is_inside))]

    def wiggle(self, start: float, end: float, seconds: float = SLOW) -> Tween:
        """Bend the standing one to and fro through the film."""

        def apply(t: float) -> None:
            self.parts[1].pose = wiggled(self.standing, start + t * (end - start))

        return over(seconds, apply)

    def piercings(self, wiggle: float, offsets: list[tuple[float, float]]) -> list[Piercing]:
        curve = wiggled(self.standing, wiggle)(self.standing.core(FINELY))
        points = crossings(curve, np.zeros(3), UP)
        signs = np.where(curve[np.flatnonzero(np.diff(curve[:, 2] > 0)), 2] > 0, -1, 1)
        inside = np.flatnonzero(np.hypot(points[:, 0] - self.lying.centre, points[:, 1]) < self.lying.radius)
        in_order = inside[np.argsort(-points[inside, 1])]
        return [Piercing(self.space, points[k], int(signs[k]), at) for k, at in zip(in_order, offsets, strict=True)]


def linking_of(first: Map, second: Map, through: Map = identity) -> str:
    number = linking_number(first, second, through)
    return "?" if number is None else format_value(number, "+d" if number else "d")


class Gap(Prop):
    """Rings on the nearest points of two curves, wherever the map has taken them."""

    def __init__(self, space: Space, first: Array, second: Array) -> None:
        self.curves = first, second
        self.parts = [props.spot(space, [[0], [1]], radius=0.26)]
        self.parts[0].pose = lambda _: nearest_pair(space.map, first, second)

    def widths(self, motion: Motion, count: int) -> Array:
        """At even times through a motion."""
        return np.array([gap(*map(motion.at(t), self.curves)) for t in np.linspace(0, 1, count)])
