"""Two neurons cannot free a disk from a ring; three lift it out."""

import numpy as np
from manim import Wait

from nettopo.edition import theme
from nettopo.film import Lesson, Scenery, hide, labels, props, show
from nettopo.film.beats import gentle, heading_over, training
from nettopo.film.cuts import Plane, TurningLine
from nettopo.film.layout import LEFT_PANEL, RIGHT_PANEL, STAGE
from nettopo.film.panels.diagram import Diagram
from nettopo.film.panels.readouts import TrainingMeter
from nettopo.film.tween import fade
from nettopo.topology.certify import misclassified_point
from nettopo.topology.motion import multiply, network_steps, replay, through_layers

UP = (0, 0, 1)
FLATTEN = np.diag([1.0, 0.0])


class DiskRing(Lesson):
    def construct(self) -> None:
        flat, lifted = self.load("disk_ring_2", "counterexample"), self.load("disk_ring_3", "separated")
        space, hidden = Scenery(flat.regions), Scenery(flat.regions, RIGHT_PANEL)
        letters, narrow = space.letters((0, 0), (0.59, 0.59)), Diagram(flat.network)

        self.chapter("two_neurons")
        self.say("classes", space.appear(letters))
        self.say("question", show(narrow), narrow.light(0))

        start, square = flat.network_at(0), labels.unit_box(hidden, 2, "h")
        titles = (heading_over(LEFT_PANEL, self.phrase("input")), heading_over(RIGHT_PANEL, self.phrase("hidden")))
        hidden.view = hidden.view.fitted(hidden.subject, RIGHT_PANEL, fill=0.78)
        to_start = hidden.follow(through_layers(start), 2.5, camera=False)
        self.say("two_views", space.aim(box=LEFT_PANEL, seconds=1), hidden.appear(titles, square), to_start, hold=0.3)
        meter = TrainingMeter(self, flat)
        tints = props.answers(space, start), props.answers(hidden, start.readout, cell=1)
        self.say("cut", (show(tints), narrow.light(-1)))
        self.disclose(flat)
        learn = hidden.follow(replay(flat), 8, camera=False, rate=gentle), training(flat, 8, meter, *tints)
        self.say("struggle", (show(meter), narrow.light()), learn, hold=0.3)
        wrong = [props.spot(panel, misclassified_point(flat)) for panel in (space, hidden)]
        self.say("stuck", show(wrong), accuracy=flat.accuracy)

        self.chapter("why")
        clear = hide(hidden, square, titles, tints, wrong, meter)
        self.say("no_luck", clear, space.aim(box=STAGE, seconds=1.2), tried=flat.tried)
        stretch = through_layers(flat.network)
        self.say("surrounded", (space.follow(stretch, 4), narrow.light(0)), hold=0.5)
        probe = TurningLine(space, *flat.regions.shapes)
        self.say("any_line", (hide(letters), show(probe.marks), narrow.light(-1)), probe.turn(225, 5), hold=0.2)
        self.say("same_side", (show(probe.cut), fade([probe.line], 0.3)), probe.turn(135, 4.5), hold=0.5)
        self.note("hand_built")
        dots, squash = (
            props.samples(space, *flat.regions.sample(70, np.random.default_rng(0)), 0.07),
            multiply(FLATTEN),
        )
        rewind = (
            space.follow(stretch.reversed(), 1.3),
            hide(probe.marks, probe.cut, seconds=0.3),
            narrow.light(0, "matrix"),
        )
        twins = [props.samples(space, np.array([[0, 0.83 * k]]), np.array([k]), 0.17 + 0.17 * k) for k in (1, 0)]
        to_dots = fade(space.regions, 0.25), show(dots, twins)
        self.say("flatten", rewind, to_dots, space.follow(squash, 2.5, camera=False), hold=0.2)
        self.say("glued", space.aim(np.array([[-0.5, 0], [0.5, 0]]), seconds=2), hold=0.3)
        self.say("any_depth", Wait(2), (space.follow(squash.reversed(), 2), hide(twins, seconds=2)))

        self.chapter("three_neurons")
        self.disclose(lifted)
        wide, steps = Diagram(lifted.network), network_steps(lifted.network)[0]
        plane, axes = Plane(space, lifted.network), labels.axes(space, "h", (1.35, 1.35, 0.8))
        tilt = space.aim(tilt=62, azimuth=25, fill=0.68), show(axes, seconds=2)
        self.say("third", hide(dots, narrow), show(wide, letters, space.sheet, space.regions), tilt, hold=0.5)
        level = space.aim(steps.shift, up=plane.normal, tilt=68)
        self.say("matrix", (space.follow(steps.matrix), wide.light(0, "matrix"), hide(axes[1:])), level, hold=0.1)
        push = props.arrows(space, np.zeros((1, 3)), lifted.network.dense(0).bias[None], theme().accent, carried=False)
        self.say(
            "shift", (show(push), hide(axes[0]), wide.light(0, "shift")), space.follow(steps.shift, 2, False), hold=0.2
        )
        space.orbit(8)
        self.say("hill", (space.follow(steps.bend, 4.5), wide.light(0, "bend"), hide(push)), hold=1.5)
        loop = space.boundary(lifted.network)
        self.say("plane", (space.aim(tilt=83, seconds=1.2), wide.light(-1)), plane.slide_in(2), show(loop), hold=0.6)
        self.say("proved", space.aim(tilt=70, seconds=3))
        self.poster()

        self.chapter("back")
        space.orbit(0)
        unbend = space.follow(steps.bend.reversed(), 2.5), wide.light(), hide(plane.marks)
        unshift, unturn = (space.follow(steps.shift.reversed(), 0.6), space.follow(steps.matrix.reversed(), 1.4, up=UP))
        self.say("rewind", unbend, unshift, unturn, space.aim(tilt=0, azimuth=0, seconds=1.6), hold=0.1)
        self.say("loop", (hide(space.sheet), show(props.answers(space, lifted.network))), hold=2)
        self.credit(space.aim(fill=0.76, seconds=4))
