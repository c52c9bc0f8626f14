"""Is a network a way to untangle? A layer is a motion, so what it parts was never locked."""

import numpy as np

from nettopo.arrays import identity
from nettopo.data.datasets import DATASETS
from nettopo.film import (
    BRISK,
    INSTANT,
    LONG,
    SLOW,
    STEADY,
    Angle,
    Box,
    Episode,
    Formula,
    Inset,
    Plane,
    Scenery,
    Score,
    Walk,
    hide,
    layout,
    props,
    show,
    together,
)
from nettopo.film.topics.doodle import Doodle
from nettopo.film.topics.linking import Gap
from nettopo.film.topics.neuron_swap import NeuronSwap, neuron_arrows
from nettopo.topology.hand_built import tanh_layer
from nettopo.topology.motion import layer_steps, linear, multiply

LAYER = tanh_layer([[0.55, -0.9], [0.75, 0.6]], [0.4, 0.15])
MIRROR = np.array([[-1.0, 0.15], [0.1, 1.0]])
HOME = Angle(up=(0, 0, 1), tilt=70, azimuth=20)
PARTED_SIDE = 85  # the azimuth from which the shipped network's loops look most open
SWAP = Box(3.3, 0.6, 6.9, 3.4)


class Isotopy(Episode):
    def construct(self) -> None:
        self.trace = self.load("tangle_3", "separated")
        self.space = Scenery(self.trace.regions, tilt=70, azimuth=-20)
        self.space.frame_in(layout.CENTRE_STAGE.inset(0.15))
        self.walk = Walk(self.space, self.trace.network)
        self.plane = Plane(self.space, self.trace.network)
        self.side = Angle(up=self.plane.normal, tilt=68, azimuth=PARTED_SIDE)
        self.did_it_cheat()
        self.a_layer_is_a_motion()
        self.the_untangling()

    def did_it_cheat(self) -> None:
        space, walk = self.space, self.walk
        self.chapter("tangle")
        self.open_on(space, space.scenery)
        self.say("question", space.aim(azimuth=20, seconds=SLOW))
        self.inset = Inset(self.trace.regions, self.phrase("input"), tilt=70, azimuth=20)
        self.note("coached")
        self.say(
            "parted",
            together(self.inset.peel_from(space), hide(space, seconds=BRISK), show(walk.diagram)),
            space.morph(walk.motion.at(1), INSTANT, **self.side),
            show(space, self.plane),
            hold=2,
        )
        self.say("cheat", space.aim(azimuth=PARTED_SIDE + 20, seconds=SLOW))

    def a_layer_is_a_motion(self) -> None:
        sheet, steps, formula = Doodle(letter=True), layer_steps(LAYER), Formula("tanh", layout.FORMULA)
        self.chapter("motion")
        self.note("hand_built")
        grid = props.graph_paper(sheet)
        sheet.frame_in(layout.STAGE, 1.4 * props.SQUARE)
        self.say(
            "idea",
            together(hide(self.space, self.inset, self.walk.diagram), show(sheet, sheet.drawing, grid, formula)),
            hold=2,
        )
        self.say("turn", together(formula.light("matrix"), sheet.follow(steps.matrix, SLOW, camera=False)))
        self.say(
            "slide_and_squeeze",
            together(formula.light("shift"), sheet.follow(steps.shift, BRISK, camera=False)),
            together(formula.light("bend"), sheet.follow(steps.bend, SLOW)),
        )
        neurons = NeuronSwap(SWAP)
        axes, swapped = (neuron_arrows(sheet, order) for order in ((0, 1), (1, 0)))
        self.say(
            "mirror",
            hide(sheet, formula),
            sheet.morph(linear(MIRROR), INSTANT),
            show(sheet, neurons, axes),
            hold=2,
        )
        self.say(
            "swap",
            together(
                neurons.swap(),
                sheet.morph(linear(MIRROR[::-1]), STEADY, camera=False),
                hide(axes),
                show(swapped, seconds=STEADY),
            ),
            hold=2,
        )
        self.say(
            "turned",
            sheet.follow(multiply(MIRROR[::-1]).reversed(), STEADY, camera=False),
        )
        self.clear_away(hide(sheet, neurons))

    def the_untangling(self) -> None:
        space, walk = self.space, self.walk
        self.chapter("untangling")
        self.note(None)
        gap = Gap(space, *np.split(space.subject, 2))
        clearance = Score(self.phrase("gap"), gap.width, ".2f", box=layout.TOP_LEFT)
        self.say(
            "replay",
            together(space.morph(identity, INSTANT, **HOME), hide(self.plane, seconds=INSTANT)),
            show(space, walk.diagram, gap, clearance),
            walk.glide(0),
        )
        self.say("shrinks", walk.glide(1, LONG), hold=0.3)
        self.say("slips", walk.glide(2, SLOW, **self.side), self.plane.slide_in(BRISK))
        self.poster()
        cage = props.cage(space)
        self.say("name", together(hide(self.plane, gap, clearance), show(cage)), walk.back(LONG, **HOME), hold=0.2)
        self.say("answer", walk.forwards(LONG, **self.side), hold=0.2)
        chain = Scenery(DATASETS["tori"], tilt=60, azimuth=-20).orbit(4)
        self.close_on("next", together(hide(space, walk.diagram), chain.appear()))
