"""Props for layers that push points along a field."""

from math import ceil

import numpy as np
from manim import VGroup

from nettopo.arrays import Map, lattice
from nettopo.data.shapes import Annulus
from nettopo.edition import theme
from nettopo.errors import NettopoError
from nettopo.film import props
from nettopo.film.beats import gentle
from nettopo.film.layout import DIAGRAM, INSET
from nettopo.film.lesson import Lesson
from nettopo.film.panels.readouts import reading
from nettopo.film.space.colouring import ramp, repaint
from nettopo.film.space.meshes import Surface
from nettopo.film.space.scenery import Scenery
from nettopo.film.space.space import Space
from nettopo.film.tween import Tween, over
from nettopo.film.words.script import maths
from nettopo.film.words.text import Words
from nettopo.network.flows import Flow, VectorField
from nettopo.network.layers import Layer
from nettopo.network.network import Network
from nettopo.topology.folding import least_determinants
from nettopo.topology.mesh import patch
from nettopo.topology.motion import Motion
from nettopo.trace import Trace

BELL_LEVELS = np.linspace(0.15, 0.9, 6)


class FieldProps:
    """Anchors, their vectors, their bells as stacked level sets, and one substep of the field as arrows."""

    def __init__(self, space: Space, layer: Layer, reach: float = 1.6, step: float = 0.2) -> None:
        if not isinstance(layer, VectorField):
            raise NettopoError(f"expected a vector-field layer, not {type(layer).__name__}")
        colours, anchors = theme(), layer.anchors
        self.bells = [
            space.put(Surface(patch(Annulus(0, width * np.sqrt(-2 * np.log(level))).place, 64, 1), False))
            for width in np.exp(layer.log_widths)
            for level in BELL_LEVELS
        ]
        for bell, anchor in zip(self.bells, np.repeat(anchors, len(BELL_LEVELS), axis=0), strict=True):
            bell.paint, bell.opacity, bell.carried, bell.pose = colours.accent, 0.09, False, anchor.__add__
        tails = lattice(*[np.arange(-reach, reach + step / 2, step)] * 2)
        self.arrows = props.arrows(space, tails, layer.substep(tails), colours.ink, 0.022, carried=False)
        self.arrows.opacity = 0.8
        self.vectors = props.arrows(space, anchors, anchors + layer.vectors, colours.accent, 0.07, carried=False)
        self.anchors = props.pins(space, anchors, colours.accent, carried=False)


def push_formula() -> list[Words]:
    field = maths("display(F = (sum v_i f_i) / (1 + sum f_i))")._replace(text="F")
    return [Words(maths("x + F(x)"), DIAGRAM, 0.52), Words(field, INSET, 0.48)]


def light_folds(space: Scenery, network: Network) -> Tween:
    """Paint in the accent colour whatever the network turns face down."""

    def lit(colour: str) -> Map:
        colours = ramp(colour, theme().accent)
        return lambda points: colours(least_determinants(network, points) < 0)

    regions = space.paints(lambda label: lit(theme().classes[label]))
    return repaint([*regions, *((sheet, lit(theme().sheet)) for sheet in space.sheet)], 1)


def pleat(network: Network) -> Motion:
    """Part the layers of a folded plane: each point rises by where it began, along the jump of the origin."""
    jump = network.hidden(np.zeros((1, 2)))[0]
    slope = -0.9 * jump / np.linalg.norm(jump)
    return Motion(lambda t: lambda x: np.column_stack([network.hidden(x), t * x @ slope]))


class StepCounter(VGroup):
    """Which of a network's small pushes the picture has reached."""

    def __init__(self, scene: Lesson, trace: Trace) -> None:
        self.total = sum(layer.substeps for layer in trace.network.layers if isinstance(layer, Flow))
        self.step = 0
        counter = reading(scene, scene.phrase("step"), lambda: f"{self.step}/{self.total}", "", row=2)
        super().__init__(counter, fold_reading(scene, trace))

    def count(self, seconds: float) -> Tween:
        def apply(t: float) -> None:
            self.step = ceil(t * self.total)

        return over(seconds, apply, gentle)


def fold_reading(scene: Lesson, trace: Trace) -> VGroup:
    count = f"{sum(bool(attempt.folds) for attempt in trace.attempts)}/{trace.tried}"
    return reading(scene, scene.phrase("folding"), lambda: count, "", row=3)
