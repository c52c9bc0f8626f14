"""Props for two closed curves in space."""

from functools import lru_cache

import numpy as np
from manim import VGroup

from nettopo.arrays import Map, widen
from nettopo.data.shapes import Annulus, Torus
from nettopo.edition import theme
from nettopo.film import props
from nettopo.film.lesson import Lesson
from nettopo.film.panels.readouts import ColourScale, reading
from nettopo.film.space.colouring import ramp
from nettopo.film.space.marks import Mark
from nettopo.film.space.meshes import Surface
from nettopo.film.space.scenery import Scenery
from nettopo.film.tween import Tween, over
from nettopo.topology.linking import gap, linking_number
from nettopo.topology.mesh import patch
from nettopo.topology.motion import Motion, compose


def linking_reading(scene: Lesson, space: Scenery, first: Map, second: Map) -> VGroup:
    """The linking number of two curves under the Space's map, worked out anew whenever that changes."""

    @lru_cache(maxsize=1)
    def count(through: Map) -> str:
        number = linking_number(first, second, through)
        return "?" if number is None else str(number).replace("-", "−")

    return reading(scene, scene.phrase("linking"), lambda: count(space.map), "", colour=theme().accent)


def soap_film(space: Scenery, lying: Torus, standing: Torus) -> list[Mark]:
    """A film across one torus, a ring where the other pierces it, and an arrow for its direction."""
    disk = compose(Annulus(0, lying.radius).place, lambda x: widen(x, 3) + np.array([lying.centre, 0, 0]))
    film = Surface(patch(disk, 64, 10), solid=False, paint=theme().ink, opacity=0.33)
    pierce, beyond = standing.core(np.array([[0.5], [0.505]]))
    direction = props.arrows(space, pierce[None], (pierce + 22 * (beyond - pierce))[None], theme().accent)
    return [space.put(film), props.spot(space, pierce), direction]


class FourthAxis:
    """Shows a motion of two tori in four dimensions as their shadow, brighter where they are raised."""

    def __init__(self, scene: Lesson, space: Scenery, tori: list[Torus], height: float) -> None:
        self.space, self.height, self.tori = space, height, tori
        self.cores = [torus.core(np.linspace(0, 1, 400)[:, None]) for torus in tori]
        self.measure(lambda x: widen(x, 4))
        gauge = ColourScale(scene.phrase("fourth"), self.brightness(1), {0: "0"}, row=2.2)
        self.panel = VGroup(
            reading(scene, scene.phrase("gap_3"), lambda: self.gaps[0], ".2f"),
            reading(scene, scene.phrase("gap_4"), lambda: self.gaps[1], ".2f", 1, theme().accent),
            gauge.with_needle(lambda: self.raised),
        )

    def brightness(self, label: int) -> Map:
        return ramp(theme().classes[label], theme().raised)

    def measure(self, lifted: Map) -> None:
        """Each solid torus stays within its thickness of its core, so these gaps are lower bounds."""
        first, second = map(lifted, self.cores)
        thickness = sum(torus.thickness for torus in self.tori)
        self.gaps = [max(0, gap(first[:, :width], second[:, :width]) - thickness) for width in (3, 4)]
        self.raised = second[:, 3].max() / self.height

    def follow(self, motion: Motion, seconds: float) -> list[Tween]:
        def apply(t: float) -> None:
            lifted = motion.at(t)
            self.measure(lifted)

            def paint(label: int) -> Map:
                return compose(lambda x: lifted(x)[:, 3] / self.height, self.brightness(label))

            for mark, colours in self.space.paints(paint):
                mark.paint = colours

        return [self.space.follow(shadow(motion), seconds, camera=False), over(seconds, apply)]


class TrueGap(VGroup):
    """The distance between two tori in all of a layer's dimensions, while a projection of them is shown."""

    def __init__(self, scene: Lesson, space: Scenery) -> None:
        self.halves = np.split(space.subject, 2)
        self.gap = gap(*self.halves)
        super().__init__(reading(scene, scene.phrase("gap_4"), lambda: self.gap, ".2f", colour=theme().accent))

    def follow(self, motion: Motion, seconds: float) -> Tween:
        def apply(t: float) -> None:
            self.gap = gap(*map(motion.at(t), self.halves))

        return over(seconds, apply)


def shadow(motion: Motion) -> Motion:
    return motion.seen_through(lambda x: x[:, :3])
