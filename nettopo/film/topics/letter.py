"""A letter on a grid, beside a plot of the determinant along whatever path moves it."""

from typing import Any

import numpy as np
from manim import VGroup

from nettopo.arrays import Map, identity
from nettopo.edition import theme
from nettopo.film import props
from nettopo.film.layout import INSET, SMALL_SIZE, Box
from nettopo.film.lesson import Lesson
from nettopo.film.panels.lines import set_lines, strokes
from nettopo.film.panels.readouts import reading
from nettopo.film.space.marks import Mark
from nettopo.film.space.meshes import Curves
from nettopo.film.space.space import Space
from nettopo.film.tween import Apply, Tween, show
from nettopo.film.words.text import Words
from nettopo.topology.mesh import polylines
from nettopo.topology.motion import Motion

STEM = np.linspace([-0.35, -0.7], [-0.35, 0.7], 4)
ARMS = [np.linspace([-0.35, 0.7], [0.5, 0.7], 4), np.linspace([-0.35, 0.05], [0.3, 0.05], 4)]
PLOT = Box(INSET.left + 0.35, INSET.bottom + 0.05, INSET.right - 0.1, INSET.top - 0.55)
LOWEST, HIGHEST = -1.4, 1.4


def determinant(map: Map) -> float:
    """Of the Jacobian at the origin: the area of a small cell there, against what it was."""
    nudge = 1e-5
    here, *nudged = map(np.vstack([np.zeros(2), nudge * np.eye(2)]))
    return float(np.linalg.det((nudged - here) / nudge))


class LetterSheet:
    """An F shows a turn from a mirror image at a glance."""

    def __init__(self, scene: Lesson) -> None:
        self.space = space = Space(1.45 * props.SQUARE)
        pieces = zip(([STEM], ARMS), theme().classes, strict=False)
        self.marks: list[Mark] = [
            props.grid(space),
            *(space.put(Curves(polylines(p), 0.24, paint=c)) for p, c in pieces),
        ]
        self.marks.append(props.shade(space, lambda u: 0.2 * u - 0.1))
        zero = -LOWEST / (HIGHEST - LOWEST)
        self.curve = strokes([np.array([PLOT.at(0, zero)] * 2)], theme().accent, 4)
        chart = VGroup(
            reading(scene, scene.phrase("determinant"), lambda: determinant(space.map), ".2f", colour=theme().accent),
            strokes(
                [np.array([PLOT.at(0, zero), PLOT.at(1, zero)]), np.array([PLOT.at(0, 0), PLOT.at(0, 1)])], theme().grid
            ),
            Words("0", PLOT.at(-0.06, zero), SMALL_SIZE, theme().muted),
            self.curve,
        )
        self.parts = [space, chart]

    def appear(self, *extras: Any) -> Tween:
        return show(self.parts, self.marks, extras)

    def trace(self, motion: Motion, seconds: float) -> Tween:
        times = np.linspace(0, 1, 121)
        heights = (np.array([determinant(motion.at(t)) for t in times]) - LOWEST) / (HIGHEST - LOWEST)
        move = self.space.follow(motion, seconds, camera=False)

        def prepare() -> Apply:
            carry = move.prepare()

            def apply(t: float) -> None:
                carry(t)
                set_lines(self.curve, [np.array([PLOT.at(s, np.interp(s, times, heights)) for s in t * times[::2]])])

            return apply

        return Tween(prepare, seconds)

    def rewind(self) -> Tween:
        """Start again through a fade: a motion back would be one more path to explain."""

        def apply(t: float) -> None:
            for part in (self.space, self.curve):
                vars(part)["presence"] = abs(1 - 2 * t)
            if t >= 0.5:
                self.space.map = identity
                set_lines(self.curve, [np.array([PLOT.at(0, 0.5)] * 2)])

        return Tween(lambda: apply, 0.9)
