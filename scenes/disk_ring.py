"""Can two neurons free a disk from a ring? No; but three make a hill, with the disk on top."""

import numpy as np

from nettopo.arrays import Array, identity
from nettopo.film import (
    ABOVE,
    BRISK,
    LONG,
    QUICK,
    RIGHT,
    SLOW,
    STEADY,
    Box,
    Diagram,
    Episode,
    Inset,
    Plane,
    Scenery,
    Score,
    Tag,
    TrainingMeter,
    TurningLine,
    Walk,
    gentle,
    hide,
    layout,
    props,
    show,
    theme,
    together,
)
from nettopo.film.labels import CUBE, neuron_axes
from nettopo.film.topics.ramps import EDGE, Ramps, best_side, growing, landscape, level_cut, wall, with_base
from nettopo.film.tween import Tween
from nettopo.network.network import Network
from nettopo.topology.certify import misclassified_point
from nettopo.topology.hand_built import BENDS
from nettopo.topology.motion import layer_steps, multiply, replay, smoothly_through

RING_INSIDE, RING_MIDDLE = 0.74, 5 / 6
FLATTEN = np.diag([1.0, 0.0])
TILT = 60
CUBE_SIDE = -25  # an azimuth from which the three axes stand apart
BESIDE_RAMPS = layout.STAGE._replace(left=-2.2)


def round_the_ring(t: float) -> Array:
    return RING_INSIDE * np.array([np.cos(2 * np.pi * t), np.sin(2 * np.pi * t)])


class DiskRing(Episode):
    def construct(self) -> None:
        self.flat = self.load("disk_ring_2", "counterexample")
        self.lifted = self.load("disk_ring_3", "separated")
        self.space = Scenery(self.flat.regions, outline=0.045)
        self.inset = Inset(self.flat.regions, self.phrase("input"))
        self.two_neurons_get_stuck()
        self.why_they_must()
        self.a_third_axis()
        self.three_ramps()
        self.one_flat_cut()

    def two_neurons_get_stuck(self) -> None:
        space, trace = self.space, self.flat
        self.chapter("two_neurons")
        self.names = [space.label(0, self.phrase("disk")), space.label(1, self.phrase("ring"), at=(0, RING_MIDDLE))]
        self.open_on(space, space.scenery, self.names)
        self.say("question", hold=2)

        start = trace.network_at(0)
        self.diagram = Diagram(trace.network)
        self.say(
            "moves_plane",
            together(self.inset.peel_from(space), show(self.diagram), hide(self.names)),
            together(self.diagram.light(0), space.follow(smoothly_through(start), STEADY)),
        )
        line, boundary = props.answers(space, start.readout), props.answers(self.inset.space, start)
        self.say("straight_cut", together(self.diagram.light(-1), show(line, boundary)), hold=2)
        meter = TrainingMeter(self.phrase("accuracy"), trace)
        self.say(
            "train",
            together(self.diagram.light(), show(meter)),
            together(space.follow(replay(trace), LONG, rate=gentle), meter.run(in_input=boundary, in_hidden=line)),
            hold=0.2,
        )
        wrong = Tag(
            space, self.phrase("errors"), misclassified_point(trace), theme().error, offset=(-1.6, 0.5), leader=True
        )
        self.say(
            "stuck",
            together(space.flag_errors(trace.network), self.inset.space.flag_errors(trace.network), show(wrong)),
            hold=2.5,
            accuracy=trace.accuracy,
        )
        self.line = line
        self.clear_away(hide(line, boundary, meter, wrong), space.recolour(), self.inset.space.recolour())

    def why_they_must(self) -> None:
        space, network, ring = self.space, self.flat.network, self.flat.regions.shapes[1]
        self.chapter("why")
        walkers = [props.Marker(each, (RING_INSIDE, 0)) for each in (space, self.inset.space)]
        steps = layer_steps(network.dense(0))
        self.say(
            "stretch_only",
            space.morph(identity, BRISK),
            space.follow(steps.matrix, STEADY),
            space.follow(steps.shift, QUICK),
            space.follow(steps.bend, STEADY),
            hold=0.3,
        )
        self.say(
            "surrounded",
            show(walkers),
            together([walker.travel(round_the_ring, SLOW) for walker in walkers]),
            hold=0.3,
        )
        probe = TurningLine(space, np.zeros(2), ring, network.hidden.forward)
        self.say(
            "any_line",
            together(hide(walkers), show(probe), space.aim(network.hidden(0.67 * EDGE), seconds=BRISK)),
            probe.turn_to(95, SLOW),
            hold=0.3,
        )
        across, up = network.readout.weight[0]
        on_cut = np.array([[-0.9, (0.9 * across - network.readout.bias[0]) / up]])
        name = Tag(
            space,
            self.phrase("the_cut"),
            on_cut,
            carried=False,
            side=RIGHT,
        )
        self.say(
            "same_side",
            show(self.line, name),
            probe.turn_to(np.degrees(np.arctan2(across, -up)), BRISK),
            space.flag_errors(network),
            hold=3,
        )
        self.clear_away(hide(probe, self.line, name), space.recolour(), space.morph(identity, BRISK))

        self.note("hand_built")
        pair = [props.Marker(space, (0, RING_MIDDLE), label=1), props.Marker(space, (0, 0), label=0)]
        squeeze = props.arrows(space, [[0, 1], [0, -1]], [[0, 0.3], [0, -0.3]], theme().muted)
        self.say(
            "flatten",
            show(pair),
            together(space.follow(multiply(FLATTEN).part(0, 0.9), SLOW, camera=False), show(squeeze, seconds=SLOW)),
        )
        deep = Network((*BENDS, network.readout))
        self.deep_diagram = Diagram(deep)
        self.say(
            "any_depth",
            together(hide(pair, squeeze, self.diagram), show(self.deep_diagram), space.morph(identity, BRISK)),
            space.follow(smoothly_through(deep), SLOW),
        )

    def a_third_axis(self) -> None:
        space, network = self.space, self.lifted.network
        self.chapter("three_neurons")
        self.note(None)
        self.walk = walk = Walk(space, network)
        self.say(
            "guess",
            together(hide(self.deep_diagram, self.inset), show(walk.diagram), space.morph(identity, BRISK)),
            together(hide(space.grid, space.ruling), show(space.sheet), space.aim(tilt=TILT, box=layout.CENTRE_STAGE)),
            hold=2,
        )
        plane = Plane(space, network)
        axes = neuron_axes(space, [self.phrase("neuron", number=number) for number in (1, 2, 3)])
        self.say(
            "three_outputs",
            together(walk.diagram.light(0), space.aim(CUBE, tilt=68, azimuth=CUBE_SIDE, fill=0.98), show(axes)),
            space.follow(walk.motion, SLOW, camera=False),
        )
        top = network.hidden(np.zeros((1, 2)))[0]
        upwards = [
            props.arrows(space, top, top + 0.32 * plane.normal, width=0.09),
            Tag(space, self.phrase("score"), top + 0.25 * plane.normal, carried=False, side=RIGHT),
        ]
        self.say(
            "bulge",
            together(walk.diagram.light(-1), show(upwards)),
            together(hide(axes, seconds=SLOW), space.aim(up=plane.normal, tilt=76, fill=0.9, seconds=SLOW)),
        )
        self.say("threshold", plane.slide_in(), hold=2)
        self.clear_away(hide(plane, upwards), walk.diagram.light())

    def three_ramps(self) -> None:
        space, trace, network = self.space, self.lifted, self.lifted.network
        self.azimuth, order = best_side(network)
        self.wall = wall(space)
        self.chapter("ramps")
        self.say(
            "how",
            space.morph(identity, STEADY, up=(0, 0, 1), tilt=TILT, azimuth=self.azimuth),
            show(self.wall),
            hold=2,
        )
        ramps = Ramps(trace, order, TILT, self.azimuth)
        self.say("ramp", self.raise_sheet(order[:1], layout.STAGE), hold=2)
        far_side = EDGE[landscape(network, order[:2])(EDGE)[:, 2].argmax()]
        high = Tag(space, self.phrase("still_high"), 0.9 * far_side, offset=(-2.2, -0.1), leader=True)
        self.say(
            "ridge",
            together(
                hide(self.walk.diagram), show(ramps.parts[:2], seconds=BRISK), self.raise_sheet(order[:2], BESIDE_RAMPS)
            ),
            show(high),
            hold=2,
        )
        self.say("hill", show(ramps.parts[2]), together(self.raise_sheet(order, BESIDE_RAMPS), hide(high)), hold=2)
        space.fill = 0.82
        hill = growing(trace, order)
        self.say(
            "forget",
            together(space.follow(hill.reversed(), STEADY, rate=gentle), ramps.follow_training(1, 0, STEADY)),
        )
        self.say("learn", together(space.follow(hill, LONG, rate=gentle), ramps.follow_training(0, 1)), hold=0.5)
        self.clear_away(hide(ramps, self.wall))

    def raise_sheet(self, neurons: list[int], box: Box) -> Tween:
        space, heights = self.space, landscape(self.lifted.network, neurons)
        return together(
            space.morph(heights, STEADY, camera=False),
            space.aim(with_base(heights(space.subject)), box=box, fill=0.9, seconds=STEADY),
        )

    def one_flat_cut(self) -> None:
        space, network = self.space, self.lifted.network
        self.chapter("cut")
        space.fill = 0.84
        plane, loop = level_cut(space, network), space.boundary(network, width=0.085)
        names = [
            space.label(0, self.phrase("disk"), side=ABOVE),
            space.label(1, self.phrase("ring"), side=(-1, -1)),
            Tag(space, self.phrase("the_cut"), plane.rim, carried=False, side=(1, -0.8)),
        ]
        self.say(
            "plane",
            together(space.aim(box=layout.STAGE, tilt=74, fill=0.84, seconds=BRISK)),
            plane.slide_in(),
            show(loop, names),
            hold=1.5,
        )
        score = Score(self.phrase("accuracy"), self.lifted.accuracy)
        self.say(
            "proved",
            together(show(score), space.aim(tilt=70, azimuth=self.azimuth + 40, fill=0.72, seconds=SLOW)),
        )
        self.poster()
        self.say(
            "loop",
            hide(plane, names, score),
            space.morph(identity, SLOW, tilt=0, azimuth=0),
            together(hide(space.sheet), show(space.scenery, self.names)),
        )
        self.say(
            "answer",
            together(show(space.sheet), hide(space.grid, space.ruling, self.names)),
            space.morph(landscape(network, range(3)), SLOW, tilt=70, azimuth=30),
            plane.slide_in(BRISK),
        )
        space.orbit(5)
        self.close_on("next")
