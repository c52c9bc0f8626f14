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
FORMULA = Box(3.2, 2.8, 6.9, 3.8)
HEADROOM = 0.45  # added to the disk, against the ring, to show which lies over which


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
        one, nearby = anchor_arrows(plane, ONE_ANCHOR.anchors, ONE_ANCHOR), field_arrows(plane, ONE_ANCHOR)
        self.say("anchor", together(show(one), dim(self.strip, to=0.45)), pause(), show(nearby, seconds=BRISK), hold=2)
        two, field = anchor_arrows(plane, TWO_ANCHORS.anchors, TWO_ANCHORS), field_arrows(plane, TWO_ANCHORS)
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
            field_arrows(space, trace.network.layers[0], reach=4, step=0.25),
        )
        layer = trace.network.layers[0]
        assert isinstance(layer, VectorField)
        anchors = props.pins(space, layer.anchors, theme().ink, carried=False, radius=0.13)
        self.say(
            "train",
            together(hide(self.plane, self.runners), space.appear()),
            show(anchors),
            show(arrows, seconds=BRISK),
            hold=2,
            anchors=trace.recipe.hidden[0],
        )
        cut = props.answers(space, trace.network.readout)
        self.say(
            "unwind",
            hide(space.grid, anchors),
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
            together(show(arrows), space.aim(leap, seconds=BRISK)),
        )
        self.say("jumps", together(space.follow(leap.part(0, 0.45), SLOW), hide(arrows, seconds=SLOW)), hold=1.5)
        cut, score = props.answers(space, big.network.readout), Score(self.phrase("accuracy"), big.accuracy)
        self.say(
            "lands",
            together(space.follow(leap.part(0.45, 1), STEADY), hide(space.grid, seconds=STEADY)),
            show(cut, score),
            hold=2,
        )
        self.note("height_added")
        over_the_ring = Motion(
            lambda t: lambda x: np.column_stack([leap(x, t), HEADROOM * np.exp(-4 * np.sum(x**2, 1))])
        )
        self.say(
            "answer",
            together(hide(cut, score), space.morph(over_the_ring.at(0), STEADY, tilt=60, azimuth=40)),
            space.follow(over_the_ring.part(0, 0.45), SLOW),
        )
        self.close_on("next", space.follow(over_the_ring.part(0.45, 1), SLOW), hold=1)
