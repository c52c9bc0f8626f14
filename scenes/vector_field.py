"""Could a layer just push? Yes; and whether it folds depends on the size of its steps."""

from dataclasses import replace

import numpy as np

from nettopo.arrays import identity, lattice
from nettopo.film import (
    BRISK,
    LONG,
    SLOW,
    STEADY,
    Box,
    Episode,
    Scenery,
    Score,
    Space,
    Tag,
    Words,
    dim,
    gentle,
    heading_over,
    hide,
    layout,
    maths,
    pause,
    props,
    show,
    theme,
    together,
)
from nettopo.film.panels.lines import card
from nettopo.film.topics.vector_field import STRIP, anchor_arrows, field_arrows, parted, striped_strip
from nettopo.network.flows import VectorField
from nettopo.topology.certify import misclassified_point
from nettopo.topology.hand_built import tanh_layer
from nettopo.topology.motion import along_flows, still

ONE_ANCHOR = VectorField(np.array([[-0.6, 0.0]]), np.array([[0.0, 0.62]]), np.log([0.3]))
TWO_ANCHORS = VectorField(
    np.array([[-0.6, 0.0], [0.6, 0.1]]), np.array([[0.0, 0.62], [0.0, -0.62]]), np.log([0.3, 0.3])
)
LONG_PUSH = VectorField(np.array([[-0.9, 0.0]]), np.array([[4.2, 0.0]]), np.log([0.5]))
ORDINARY = tanh_layer([[1.0, 0.9], [0.25, 0.9]], [0, 0])
SMALL_STEPS = 12
FORMULA = Box(3.1, 2.8, 6.7, 3.7)
SEE_THROUGH = 0.6  # so that an overlap shows


class VectorFieldLayer(Episode):
    def construct(self) -> None:
        self.plane = Space(lattice(np.linspace(STRIP[0, 0], STRIP[1, 0], 61), STRIP[:, 1]))
        self.strip, self.grid = striped_strip(self.plane), props.graph_paper(self.plane, step=0.3)
        self.arrows_make_a_layer()
        self.a_long_step_folds()
        self.small_steps_unwind()
        self.back_to_the_disk()

    def arrows_make_a_layer(self) -> None:
        plane = self.plane
        self.chapter("arrows")
        self.open_on(plane, self.strip, self.grid)
        self.say("question", hold=2)
        self.note("hand_built")
        self.say("ordinary", plane.morph(ORDINARY, STEADY, camera=False), hold=2)
        self.clear_away(plane.morph(identity, BRISK, camera=False))
        one, nearby = anchor_arrows(plane, ONE_ANCHOR.anchors, ONE_ANCHOR), field_arrows(plane, ONE_ANCHOR, step=0.3)
        self.say("anchor", together(show(one), dim(self.strip, to=0.3)), pause(), show(nearby, seconds=BRISK), hold=2)
        two, field = anchor_arrows(plane, TWO_ANCHORS.anchors, TWO_ANCHORS), field_arrows(plane, TWO_ANCHORS, step=0.3)
        self.say("field", together(hide(one), show(two)), together(hide(nearby), show(field, seconds=BRISK)), hold=2)
        self.formula = [card(FORMULA), Words(maths("x -> x + F(x)"), FORMULA, 0.6)]
        self.say(
            "push",
            show(self.formula, self.strip),
            together(plane.follow(along_flows([TWO_ANCHORS]), SLOW, camera=False), dim(field, seconds=SLOW)),
        )
        self.clear_away(hide(two, field), plane.morph(identity, BRISK, camera=False))

    def a_long_step_folds(self) -> None:
        plane, jump = self.plane, along_flows([LONG_PUSH])
        self.chapter("fold")
        arrow = anchor_arrows(plane, LONG_PUSH.anchors, LONG_PUSH)
        runners = [
            [props.Marker(plane, point), Tag(plane, self.phrase(key), point, size=0.5, offset=(0, rise), leader=True)]
            for key, point, rise in (("behind", (-0.9, 0), 2.2), ("ahead", (0.45, 0), -2.0))
        ]
        self.runners = runners
        self.say("two_points", together(hide(self.formula), show(runners)), show(arrow), hold=2)
        self.say(
            "too_long",
            together(hide(self.grid), dim(self.strip, to=SEE_THROUGH), plane.follow(jump, SLOW, camera=False)),
            hold=2,
        )
        self.note("fold_shown")
        layers = parted(still(jump.at(1)), slope=np.array([-0.36, 0]))
        self.say(
            "folded",
            together(hide(runners, arrow), show(self.strip)),
            plane.follow(layers, SLOW, tilt=72, azimuth=20),
            hold=2,
        )
        self.poster()
        self.note("hand_built")
        gently = replace(LONG_PUSH, substeps=SMALL_STEPS)
        arrows = field_arrows(plane, gently)
        self.say(
            "small_steps",
            plane.morph(identity, BRISK, tilt=0, azimuth=0),
            show(self.grid, arrows, runners),
            plane.follow(along_flows([gently]), SLOW, camera=False, rate=gentle),
            steps=SMALL_STEPS,
        )

    def small_steps_unwind(self) -> None:
        trace = self.load("field_spirals", "undecided")
        self.chapter("learned")
        self.note(None)
        self.spirals = space = Scenery(trace.regions, outline=0.16)
        flow, arrows = (
            along_flows(trace.network.hidden.layers),
            field_arrows(space, trace.network.layers[0], reach=4, step=0.3),
        )
        self.say(
            "train",
            together(hide(self.plane, self.runners), space.appear()),
            show(arrows, seconds=BRISK),
            hold=2,
        )
        cut = props.answers(space, trace.network.readout)
        self.say(
            "unwind",
            hide(space.grid),
            space.follow(flow, LONG, rate=gentle),
            together(show(cut), dim(arrows)),
            steps=trace.recipe.substeps,
        )
        self.say("residual", show(self.formula), space.aim(box=layout.STAGE._replace(right=3.0), seconds=SLOW))

    def back_to_the_disk(self) -> None:
        small, big = self.load("field_ring_small", "counterexample"), self.load("field_ring", "undecided")
        self.chapter("disk")
        space = Scenery(small.regions, outline=0.05)
        space.fill = 0.92
        space.frame_in(layout.STAGE)
        space.marks.sort(key=lambda mark: mark in space.regions[0])  # the disk passes over the ring
        self.say("guess", together(hide(self.spirals, self.formula), space.appear()), hold=2)
        line, field = (
            props.answers(space, small.network.readout),
            field_arrows(space, small.network.layers[0], step=0.3),
        )
        wrong = Tag(
            space, self.phrase("errors"), misclassified_point(small), theme().error, offset=(2, 0.8), leader=True
        )
        self.say(
            "trapped",
            together(hide(space.grid), show(field)),
            space.follow(along_flows(small.network.hidden.layers), SLOW, rate=gentle),
            together(hide(field), show(line, wrong), space.flag_errors(small.network)),
            hold=2,
        )
        leap = along_flows(big.network.hidden.layers)
        around = lattice(np.array([3, 7]) / 8, np.array([0.5]))
        starts = np.concatenate([np.zeros((1, 2)), small.regions.shapes[1].place(around)])
        arrows = props.arrows(space, starts, leap(starts, 1), width=0.07)
        self.say(
            "long_arrows",
            together(hide(line, wrong), space.recolour(), space.morph(identity, BRISK)),
            show(space.grid),
            together(
                show(arrows), space.aim(np.concatenate([space.subject, leap(starts, 1)]), fill=0.9, seconds=BRISK)
            ),
        )
        self.say(
            "jumps",
            together(hide(space.grid, space.ruling), dim(space.regions[1], arrows, to=SEE_THROUGH)),
            space.follow(leap.part(0, 0.42), SLOW),
            hold=2,
        )
        cut, score = props.answers(space, big.network.readout), Score(self.phrase("accuracy"), big.accuracy)
        self.say("lands", hide(arrows), space.follow(leap.part(0.42, 1), SLOW), show(cut, score, space.regions), hold=2)

        caught = Scenery(small.regions, layout.LEFT_HALF, outline=0.05)
        caught.map = along_flows(small.network.hidden.layers).at(1)
        names = [
            heading_over(layout.LEFT_HALF, self.phrase("many_small")),
            heading_over(layout.RIGHT_HALF, self.phrase("one_long")),
        ]
        self.say(
            "answer",
            together(
                hide(score),
                space.aim(box=layout.RIGHT_HALF, enclosed=True, fill=0.9, seconds=BRISK),
                caught.flag_errors(small.network),
            ),
            show(
                caught.frame_in(layout.LEFT_HALF), caught.regions, props.answers(caught, small.network.readout), names
            ),
            hold=3,
        )
        self.clear_away(hide(caught, names))
        self.close_on("next", beside=space)
