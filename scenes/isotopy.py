"""Is a network a way to untangle? A layer is a motion, so what it parts was never locked."""

from typing import Unpack

import numpy as np

from nettopo.arrays import identity
from nettopo.data.datasets import DATASETS
from nettopo.film import (
    BRISK,
    INSTANT,
    LONG,
    QUICK,
    SLOW,
    STEADY,
    Angle,
    Box,
    Episode,
    Inset,
    Plane,
    Scenery,
    Walk,
    Words,
    change,
    hide,
    layout,
    props,
    show,
    theme,
    together,
)
from nettopo.film.panels.readouts import Meter
from nettopo.film.panels.slider import Slider
from nettopo.film.topics.doodle import Doodle
from nettopo.film.topics.linking import Gap
from nettopo.film.topics.neuron_swap import NeuronSwap, neuron_arrows
from nettopo.film.tween import Tween
from nettopo.topology.hand_built import tanh_layer
from nettopo.topology.motion import blend, layer_steps, linear, multiply

LAYER = tanh_layer([[0.8, -0.5], [0.2, 0.45]], [0.3, 0.15])
MIRROR = np.array([[-1.0, 0.15], [0.1, 1.0]])
HOME = Angle(up=(0, 1, 0), tilt=52, azimuth=70)  # with the long loop lying down
PARTED_SIDE = 85  # the azimuth from which the shipped network's loops look most open
SWAP = Box(3.2, -0.6, 6.7, 2.4)
SLIDER = Box(3.0, 0.6, 6.7, 1.8)
BESIDE_PANELS = Box(-5.6, -2.5, 3.0, 3.76)
GAPS = Box(-6.8, 0.0, -3.8, 3.7)
MOMENTS = 181  # at which the gap is measured


def lying_down(space: Scenery) -> Scenery:
    space.view = space.view.turned(**HOME)
    return space


class Isotopy(Episode):
    def construct(self) -> None:
        self.trace = self.load("tangle_3", "separated")
        self.space = lying_down(Scenery(self.trace.regions)).frame_in(
            layout.CENTRE_STAGE._replace(left=-3.6, right=3.6)
        )
        self.walk = Walk(self.space, self.trace.network)
        self.plane = Plane(self.space, self.trace.network)
        self.side = Angle(up=self.plane.normal, tilt=68, azimuth=PARTED_SIDE)
        self.did_it_cheat()
        self.a_layer_is_a_motion()
        self.a_mirror_is_no_obstacle()
        self.the_untangling()

    def did_it_cheat(self) -> None:
        space, walk = self.space, self.walk
        self.chapter("tangle")
        self.open_on(space, space.scenery)
        self.say("question", space.aim(azimuth=60, seconds=SLOW))
        self.inset = Inset(self.trace.regions, self.phrase("input"))
        lying_down(self.inset.space).frame_in(self.inset.home)
        self.note("coached")
        self.say(
            "parted",
            together(self.inset.peel_from(space), hide(space, seconds=BRISK), show(walk.diagram)),
            space.morph(walk.motion.at(1), INSTANT, **self.side),
            show(space, self.plane),
            hold=2,
        )
        self.say("cheat", space.aim(azimuth=PARTED_SIDE - 15, seconds=SLOW))

    def a_layer_is_a_motion(self) -> None:
        self.sheet = sheet = Doodle(letter=True).frame_in(BESIDE_PANELS)
        steps, formula = layer_steps(LAYER), self.layer_formula()
        self.slider = slider = Slider(self.phrase("input"), self.phrase("output"), SLIDER)
        self.chapter("motion")
        self.note("hand_built")
        self.say(
            "idea",
            together(
                hide(self.space, self.inset, self.walk.diagram),
                show(sheet, sheet.drawing, props.graph_paper(sheet), formula, slider),
            ),
            hold=2,
        )
        self.say(
            "turn",
            together(formula.light("matrix"), sheet.follow(steps.matrix, SLOW), slider.slide(0.4, SLOW)),
        )
        self.say(
            "slide_and_squeeze",
            together(formula.light("shift"), sheet.follow(steps.shift, BRISK, camera=False), slider.slide(0.6, BRISK)),
            together(formula.light("bend"), sheet.follow(steps.bend, SLOW), slider.slide(1, SLOW)),
        )
        self.clear_away(
            hide(formula),
            sheet.morph(identity, BRISK, camera=False),
            sheet.aim(1.12 * sheet.subject, seconds=BRISK),
            slider.slide(0, BRISK),
        )

    def a_mirror_is_no_obstacle(self) -> None:
        sheet, slider, flip = self.sheet, self.slider, blend(identity, linear(MIRROR))
        twins = [props.Marker(sheet, (side, -0.05 * side)) for side in (-1, 1)]
        self.say(
            "mirror",
            hide(sheet),
            together(sheet.follow(flip, INSTANT, camera=False), slider.slide(1, INSTANT)),
            show(sheet),
            hold=2,
        )
        flat_at = 1 / (1 - np.linalg.eigvals(MIRROR).real.min())
        self.say(
            "collapses",
            show(twins),
            together(sheet.follow(flip.part(1, flat_at + 0.01), SLOW, camera=False), slider.slide(flat_at, SLOW)),
        )
        neurons = NeuronSwap(SWAP)
        axes, swapped = (neuron_arrows(sheet, order) for order in ((0, 1), (1, 0)))
        self.say(
            "names",
            together(hide(slider, twins), sheet.morph(linear(MIRROR), BRISK, camera=False)),
            show(neurons, axes),
            hold=2,
        )
        self.say(
            "swap",
            together(
                neurons.swap(),
                sheet.follow(multiply(np.eye(2)[::-1]).after(linear(MIRROR)), STEADY, camera=False),
                sheet.aim(1.6 * props.SQUARE, seconds=STEADY),
                hide(axes),
                show(swapped, seconds=STEADY),
            ),
            hold=2,
        )
        turn = multiply(MIRROR[::-1])
        self.say(
            "turned",
            hide(swapped),
            sheet.follow(turn.reversed(), SLOW),
            hold=1.5,
        )
        self.clear_away(hide(sheet, neurons))

    def the_untangling(self) -> None:
        space, walk = self.space, self.walk
        self.chapter("untangling")
        self.note(None)
        gap = Gap(space, *np.split(space.subject, 2))
        widths = gap.widths(walk.motion, MOMENTS)
        meter = Meter(self.phrase("gap"), widths, (0, widths.max()), GAPS, ".2f")
        meter.rule(0, theme().error)
        meter.add(Words(self.phrase("collision"), meter.plot.at(0.5, 0) - (0, 0.3, 0), colour=theme().error))

        def layer(index: int, seconds: float, **angle: Unpack[Angle]) -> Tween:
            return together(
                walk.glide(index, seconds, **angle), change(meter, "place", (index + 1) * (MOMENTS - 1) / 3, seconds)
            )

        self.say(
            "replay",
            together(space.morph(identity, INSTANT, **HOME), hide(self.plane, seconds=INSTANT)),
            show(space, walk.diagram, gap, meter),
            hold=2,
        )
        self.say("tilts", layer(0, SLOW))
        self.say("shrinks", layer(1, LONG, azimuth=130, tilt=60), hold=0.3)
        self.say("slips", layer(2, SLOW, **self.side), self.plane.slide_in(BRISK), hold=2)
        self.poster()
        grid = props.grid(space, reach=1.0, step=0.125)
        grid.pose, grid.width = (lambda x: np.insert(x, 1, 0, axis=1)), 0.03
        self.say(
            "rewind",
            together(hide(self.plane, gap, meter, walk.diagram), space.aim(box=layout.STAGE, seconds=QUICK)),
            walk.back(SLOW, **HOME),
            hold=0.2,
        )
        self.say("name", show(grid), space.follow(walk.motion.part(0, 1 / 3), SLOW))
        self.say("answer", hide(grid), space.follow(walk.motion.part(1 / 3, 1), LONG, **self.side), hold=0.2)
        chain = Scenery(DATASETS["tori"], tilt=60, azimuth=5).orbit(3)
        self.clear_away(hide(space), chain.appear())
        self.close_on("next", beside=chain)
