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
from nettopo.topology.motion import Motion, along_flows, still

ONE_ANCHOR = VectorField(np.array([[-0.6, 0.0]]), np.array([[0.0, 0.62]]), np.log([0.3]))
TWO_ANCHORS = VectorField(
    np.array([[-0.6, 0.0], [0.6, 0.1]]), np.array([[0.0, 0.62], [0.0, -0.62]]), np.log([0.3, 0.3])
)
LONG_PUSH = VectorField(np.array([[-0.9, 0.0]]), np.array([[4.2, 0.0]]), np.log([0.5]))
SMALL_STEPS = 12
FORMULA = Box(3.4, 2.9, 6.9, 3.8)
HEADROOM = 0.55  # added to the disk, against the ring, to show which lies over which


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
        self.say("idea", hold=2)
        self.note("hand_built")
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
        self.say("too_long", together(hide(self.grid), plane.follow(jump, SLOW, camera=False)), hold=2)
        self.note("fold_shown")
        layers = parted(still(jump.at(1)), slope=np.array([-0.36, 0]))
        self.say("folded", hide(runners, arrow), plane.follow(layers, SLOW, tilt=72, azimuth=20), hold=2)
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
        self.say("residual", show(self.formula), space.aim(fill=0.84, seconds=SLOW))

    def back_to_the_disk(self) -> None:
        small, big = self.load("field_ring_small", "counterexample"), self.load("field_ring", "undecided")
        self.chapter("disk")
        space = Scenery(small.regions, outline=0.05)
        space.fill = 0.99
        space.frame_in(layout.STAGE)
        space.marks.sort(key=lambda mark: mark in space.regions[0])  # the disk passes over the ring
        self.say("guess", together(hide(self.spirals, self.formula), space.appear()), hold=2)
        line = props.answers(space, small.network.readout)
        wrong = Tag(
            space, self.phrase("errors"), misclassified_point(small), theme().error, offset=(2, 0.8), leader=True
        )
        self.say(
            "trapped",
            hide(space.grid),
            space.follow(along_flows(small.network.hidden.layers), SLOW, rate=gentle),
            together(show(line, wrong), space.flag_errors(small.network)),
            hold=2,
        )
        leap = along_flows(big.network.hidden.layers)
        around = lattice(np.arange(4) / 4, np.array([0.5]))
        starts = np.concatenate([np.zeros((1, 2)), small.regions.shapes[1].place(around)])
        arrows = props.arrows(space, starts, leap(starts, 1), width=0.07)
        self.say(
            "long_arrows",
            together(hide(line, wrong), space.recolour(), space.morph(identity, BRISK)),
            show(space.grid),
            together(show(arrows), space.aim(np.concatenate([space.subject, leap(starts, 1)]), seconds=BRISK)),
        )
        self.note("height_added")
        over_the_ring = Motion(
            lambda t: (
                lambda x: np.column_stack([leap(x, t), HEADROOM * np.sin(np.pi * t) * np.exp(-4 * np.sum(x**2, 1))])
            )
        )
        self.say(
            "jumps",
            hide(arrows, space.grid),
            space.follow(over_the_ring.part(0, 0.45), SLOW, tilt=58, azimuth=40),
            hold=2,
        )
        self.note(None)
        cut, score = props.answers(space, big.network.readout), Score(self.phrase("accuracy"), big.accuracy)
        self.say(
            "lands", space.follow(over_the_ring.part(0.45, 1), STEADY, tilt=0, azimuth=0), show(cut, score), hold=2
        )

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
