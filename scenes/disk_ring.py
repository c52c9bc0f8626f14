"""Can two neurons free a disk from a ring? No; but three make a hill, with the disk on top."""

import numpy as np

from nettopo.arrays import Array, identity
from nettopo.film import (
    ABOVE,
    BRISK,
    LONG,
    SLOW,
    STEADY,
    Box,
    Diagram,
    Episode,
    Formula,
    Graph,
    Inset,
    LosingCut,
    Plane,
    Scenery,
    Score,
    Tag,
    TrainingMeter,
    Walk,
    dim,
    gentle,
    hide,
    layout,
    maths,
    props,
    show,
    theme,
    together,
)
from nettopo.film.labels import CUBE, neuron_axes
from nettopo.film.topics.ramps import EDGE, Downhill, Ramps, best_side, growing, landscape, level_cut, wall, with_base
from nettopo.film.tween import Tween
from nettopo.network.network import Network
from nettopo.topology.certify import misclassified_point
from nettopo.topology.hand_built import BENDS
from nettopo.topology.motion import layer_steps, multiply, replay, smoothly_through

RING_INSIDE, RING_MIDDLE = 0.74, 5 / 6
FLATTEN = np.diag([1.0, 0.0])
TILT = 60
UNDER_FORMULA = Box(4.0, -0.3, 6.9, 2.2)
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
        line = props.answers(space, start.readout)
        self.say("straight_cut", together(self.diagram.light(-1), show(line)), hold=2)
        meter = TrainingMeter(self.phrase("accuracy"), trace)
        self.say(
            "train",
            together(self.diagram.light(), show(meter)),
            together(space.follow(replay(trace), LONG, rate=gentle), meter.run(in_hidden=line)),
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
        self.clear_away(hide(line, meter, wrong), space.recolour(), self.inset.space.recolour())

    def why_they_must(self) -> None:
        space, inset, layer = self.space, self.inset, BENDS[0]
        self.chapter("why")
        self.say("unlucky", hide(self.diagram), space.morph(identity, BRISK))
        self.note("hand_built")
        steps, formula = layer_steps(layer), Formula("tanh", layout.FORMULA)
        self.say(
            "stretch_only",
            together(show(formula), formula.light("matrix"), space.follow(steps.matrix, STEADY)),
            together(formula.light("shift"), space.follow(steps.shift, BRISK, camera=False)),
        )
        graph = Graph(layer.activation, maths("tanh"), UNDER_FORMULA)
        self.say("keeps_order", together(formula.light("bend"), show(graph)), space.follow(steps.bend, SLOW))
        walkers = [props.Marker(each, (RING_INSIDE, 0)) for each in (space, inset.space)]
        self.say(
            "surrounded",
            together(show(walkers), hide(formula, graph)),
            together([walker.travel(round_the_ring, SLOW) for walker in walkers]),
            hold=0.3,
        )
        cut = LosingCut(space, 0, layer)
        self.say("any_cut", together(hide(walkers, inset), show(cut)), hold=2)
        self.say("walk_away", show(cut.arrow, seconds=BRISK), cut.appear(), hold=3)
        self.say("every_cut", cut.turn_to(250, LONG), hold=0.3)
        self.clear_away(hide(cut, cut.arrow), space.recolour(), space.morph(identity, BRISK))
        pair = [props.Marker(space, (0, RING_MIDDLE), label=1), props.Marker(space, (0, 0), label=0)]
        self.say("flatten", show(pair), space.follow(multiply(FLATTEN).part(0, 0.93), SLOW, camera=False))
        deep = Network((*BENDS, self.flat.network.readout))
        self.deep_diagram = Diagram(deep)
        self.say(
            "any_depth",
            together(hide(pair), show(self.deep_diagram), space.morph(identity, BRISK)),
            space.follow(smoothly_through(deep), SLOW),
        )

    def a_third_axis(self) -> None:
        space, network = self.space, self.lifted.network
        self.chapter("three_neurons")
        self.note(None)
        self.walk = walk = Walk(space, network)
        gap = Tag(space, self.phrase("gap"), (-0.5, 0), offset=(-3.4, 2.2), leader=True)
        self.say(
            "guess",
            together(hide(self.deep_diagram), show(walk.diagram), space.morph(identity, BRISK)),
            together(hide(space.grid, space.ruling), show(space.sheet), space.aim(tilt=TILT, box=layout.CENTRE_STAGE)),
            show(gap),
            hold=2,
        )
        plane = Plane(space, network)
        axes = neuron_axes(space, [self.phrase("neuron", number=number) for number in (1, 2, 3)])
        self.say(
            "three_outputs",
            together(
                walk.diagram.light(0), space.aim(CUBE, tilt=68, azimuth=CUBE_SIDE, fill=0.98), show(axes), hide(gap)
            ),
            space.follow(walk.motion, SLOW, camera=False),
        )
        self.say(
            "threshold",
            together(
                walk.diagram.light(-1),
                hide(axes[1:]),
                dim(axes[0]),
                space.aim(up=plane.normal, tilt=76, fill=0.86, seconds=SLOW),
            ),
            plane.slide_in(),
            hold=2,
        )
        self.clear_away(hide(plane, axes), walk.diagram.light())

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
        ramps = Ramps(trace, order, TILT, self.azimuth, [self.phrase("neuron", number=k) for k in (1, 2, 3)])
        slopes = [Downhill(space, trace, neuron) for neuron in order]
        self.say("ramp", self.raise_sheet(order[:1], layout.STAGE), show(slopes[0]), hold=2)
        far_side = EDGE[landscape(network, order[:2])(EDGE)[:, 2].argmax()]
        high = Tag(space, self.phrase("still_high"), 0.9 * far_side, offset=(-2.2, -0.1), leader=True)
        self.say(
            "ridge",
            together(
                hide(self.walk.diagram), show(ramps.parts[:2], seconds=BRISK), self.raise_sheet(order[:2], BESIDE_RAMPS)
            ),
            show(high, slopes[1]),
            hold=2,
        )
        self.say(
            "hill", show(ramps.parts[2], slopes[2]), together(self.raise_sheet(order, BESIDE_RAMPS), hide(high)), hold=2
        )
        space.fill = 0.82
        hill = growing(trace, order)
        self.say(
            "forget",
            together(
                [each.train(0, STEADY) for each in slopes],
                space.follow(hill.reversed(), STEADY, rate=gentle),
                ramps.follow_training(1, 0, STEADY),
            ),
        )
        self.say(
            "learn",
            together(
                space.follow(hill, LONG, rate=gentle), ramps.follow_training(0, 1), [each.train(1) for each in slopes]
            ),
            hold=0.5,
        )
        self.clear_away(hide(ramps, self.wall, slopes))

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
