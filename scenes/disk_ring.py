"""Can two neurons free a disk from a ring? No; but three make a hill, with the disk on top."""

import numpy as np

from nettopo.arrays import identity
from nettopo.film import (
    BRISK,
    LONG,
    QUICK,
    SLOW,
    STEADY,
    Angle,
    Diagram,
    Episode,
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
    pause,
    props,
    show,
    theme,
    together,
)
from nettopo.film.labels import CUBE, NAMED_SQUARE, neuron_axes
from nettopo.film.topics.ramps import (
    HEIGHT_TIP,
    Downhill,
    Ramps,
    Waterline,
    growing,
    height_axis,
    landscape,
    turning,
    uprighting,
)
from nettopo.film.topics.squeeze import LEVELS, Squeeze
from nettopo.network.network import Network
from nettopo.topology.certify import misclassified_point
from nettopo.topology.hand_built import BENDS, tanh_layer
from nettopo.topology.motion import blend, layer_steps, multiply, replay, smoothly_through

RING_MIDDLE = 5 / 6
LAYER = tanh_layer([[1.35, 0.6], [-0.3, 1.15]], [0.3, 0.15])
FLATTEN = np.diag([1.0, 0.0])
CUBE_SIDE = -25  # an azimuth from which the three axes stand apart
PROFILE = Angle(tilt=66, azimuth=4)  # across the first ramp
RAMP_SIDE = Angle(up=(0, 0, 1), tilt=50, azimuth=-18)  # facing the third
SMALL_RAMP_TILT = 54
BESIDE_FORMULA = layout.STAGE._replace(left=-5.0, right=2.7)
BESIDE_DIAGRAM = layout.STAGE._replace(left=-5.6, right=3.4)
WIDE = layout.STAGE._replace(left=-4.9, right=4.9, top=3.2)
BESIDE_RAMPS = layout.STAGE._replace(left=-1.9)


class DiskRing(Episode):
    def construct(self) -> None:
        self.flat = self.load("disk_ring_2", "counterexample")
        self.lifted = self.load("disk_ring_3", "separated")
        self.space = Scenery(self.flat.regions, outline=0.045)
        self.two_neurons_get_stuck()
        self.the_ring_stays_closed()
        self.so_every_cut_fails()
        self.a_third_axis()
        self.three_ramps()
        self.a_loop_round_the_disk()

    def two_neurons_get_stuck(self) -> None:
        space, trace = self.space, self.flat
        self.chapter("two_neurons")
        self.names = [space.label(0, self.phrase("disk")), space.label(1, self.phrase("ring"), at=(0, RING_MIDDLE))]
        self.open_on(space, space.scenery, self.names)
        self.say("question", hold=2)

        start, inset = trace.network_at(0), Inset(trace.regions, self.phrase("input"))
        diagram, axes = Diagram(trace.network, colours=theme().neurons), neuron_axes(space, self.neuron_names(2))
        self.say(
            "moves_plane",
            together(inset.peel_from(space), show(diagram), diagram.light(0), hide(self.names)),
            together(
                space.follow(smoothly_through(start), STEADY, camera=False),
                space.aim(NAMED_SQUARE, fill=1.0),
                show(axes, seconds=STEADY),
            ),
        )
        line = props.answers(space, start.readout)
        self.say("straight_cut", together(diagram.light(-1), show(line)), hold=2)
        meter = TrainingMeter(self.phrase("accuracy"), trace, layout.TOP_RIGHT)
        self.say(
            "train",
            hide(diagram),
            together(
                show(meter), space.follow(replay(trace), LONG, camera=False, rate=gentle), meter.run(in_hidden=line)
            ),
            hold=0.2,
        )
        wrong = Tag(
            space, self.phrase("errors"), misclassified_point(trace), theme().error, offset=(-2, 0.2), leader=True
        )
        self.say(
            "stuck",
            together(space.flag_errors(trace.network), inset.space.flag_errors(trace.network), hide(axes), show(wrong)),
            space.aim(fill=0.98),
            accuracy=trace.accuracy,
        )
        self.clear_away(hide(line, meter, wrong, inset), space.recolour(), space.morph(identity, BRISK))

    def the_ring_stays_closed(self) -> None:
        space, steps, formula = self.space, layer_steps(LAYER), self.layer_formula()
        self.chapter("why")
        self.note("hand_built")
        self.say(
            "stretch_only",
            together(show(formula), space.aim(steps.shift, box=BESIDE_FORMULA, seconds=BRISK)),
            together(formula.light("matrix"), space.follow(steps.matrix, STEADY, camera=False)),
            together(formula.light("shift"), space.follow(steps.shift, BRISK, camera=False)),
        )
        squeeze, graph = Squeeze(space, LAYER), Graph(LAYER.activation, maths("tanh"), layout.UNDER_FORMULA)
        ladders = [graph.ladder(LEVELS, colour) for colour in theme().neurons]
        self.say(
            "keeps_order",
            together(
                formula.light("bend"),
                show(graph, ladders[0], squeeze.lines[0], squeeze.walls[0]),
                hide(space.grid, space.ruling),
            ),
            pause(STEADY),
            space.follow(squeeze.motions[0], SLOW, camera=False),
            hold=0.3,
        )
        self.say(
            "surrounded",
            together(hide(ladders[0], squeeze.walls[0]), show(ladders[1], squeeze.lines[1], squeeze.walls[1])),
            space.follow(squeeze.motions[1], SLOW, camera=False),
        )
        self.clear_away(
            hide(formula, graph, ladders[1], squeeze), show(space.scenery), space.aim(box=layout.STAGE, seconds=BRISK)
        )

    def so_every_cut_fails(self) -> None:
        space, cut = self.space, LosingCut(self.space, 0, LAYER)
        self.say("any_cut", show(cut))
        self.say("walk_away", show(cut.arrow), cut.appear(), hold=3)
        self.say("every_cut", cut.turn_to(250, SLOW), hold=0.3)
        self.clear_away(hide(cut, cut.arrow), space.recolour(), space.morph(identity, BRISK))
        deep = Network((*BENDS, self.flat.network.readout))
        diagram, cut = Diagram(deep), LosingCut(space, 20, deep.hidden.forward)
        self.say(
            "any_depth",
            together(show(diagram), space.aim(box=layout.CENTRE_STAGE.inset(0.15), seconds=QUICK)),
            space.follow(smoothly_through(deep), SLOW),
            together(cut.appear(), show(cut.arrow)),
        )
        self.clear_away(hide(diagram, cut, cut.arrow), space.recolour(), space.morph(identity, BRISK))
        self.pair = [props.Marker(space, (0, RING_MIDDLE), label=1), props.Marker(space, (0, 0), label=0)]
        self.say("flatten", show(self.pair), space.follow(multiply(FLATTEN).part(0, 0.96), SLOW, camera=False))

    def a_third_axis(self) -> None:
        space, network = self.space, self.lifted.network
        self.chapter("three_neurons")
        self.note(None)
        walk = Walk(space, network, colours=theme().neurons)
        self.say(
            "guess",
            together(hide(self.pair), show(walk.diagram), walk.diagram.light(0), space.morph(identity, BRISK)),
            together(hide(space.grid, space.ruling), show(space.sheet), space.aim(tilt=52, box=BESIDE_DIAGRAM)),
            hold=1.5,
        )
        plane, axes = Plane(space, network), neuron_axes(space, self.neuron_names(3))
        self.say(
            "three_outputs",
            together(space.aim(CUBE, tilt=68, azimuth=CUBE_SIDE, fill=0.98, seconds=BRISK), show(axes)),
            space.follow(walk.motion, SLOW, camera=False),
        )
        self.say(
            "bulge",
            together(
                hide(axes, walk.diagram, seconds=STEADY),
                space.aim(up=plane.normal, tilt=72, box=WIDE, fill=0.98, seconds=SLOW),
            ),
        )
        score = Score(self.phrase("accuracy"), self.lifted.accuracy)
        self.say("threshold", plane.slide_in(), show(score), hold=2)
        self.clear_away(hide(plane, score))

    def three_ramps(self) -> None:
        space, trace, network = self.space, self.lifted, self.lifted.network
        self.chapter("ramps")
        one, two, hill = (landscape(network, shares) for shares in np.tri(3))
        framed = np.vstack([hill(space.subject), HEIGHT_TIP])
        height = height_axis(space, self.phrase("output_sum"))
        self.say(
            "how",
            space.turn_with_camera(uprighting(network, space.subject)),
            together(space.morph(hill, SLOW, camera=False), space.aim(framed, seconds=SLOW, **RAMP_SIDE)),
            show(height),
        )
        ramps = Ramps(trace, self.neuron_names(3), SMALL_RAMP_TILT, RAMP_SIDE["azimuth"])
        slopes = [Downhill(space, trace, neuron) for neuron in range(3)]
        self.cut = cut = Waterline(space)
        space.fill = 0.9
        self.say(
            "ramp",
            together(
                space.morph(one, STEADY, camera=False),
                space.aim(one(1.08 * space.subject), box=BESIDE_RAMPS, seconds=STEADY, **PROFILE),
                hide(height),
            ),
            show(ramps.parts[0], slopes[0]),
            hold=2,
        )
        self.say("too_high", space.aim(seconds=BRISK, **RAMP_SIDE), cut.appear(one), hold=2)
        self.say("ridge", show(ramps.parts[1], slopes[1]), cut.follow(blend(one, two), STEADY, tilt=24), hold=2)
        self.note("hand_built")
        swing = turning(network, 1, opposite=0, shares=(1, 1, 0))
        self.say(
            "opposite",
            dim(ramps.parts[:2]),
            together(cut.follow(swing, STEADY, tilt=40), slopes[1].swing(0, 0, 1, STEADY)),
            hold=2,
        )
        self.note(None)
        self.say(
            "hill",
            together(cut.follow(swing.reversed(), BRISK, tilt=30), slopes[1].swing(0, 1, 0, BRISK)),
            show(ramps, slopes[2]),
            cut.follow(blend(two, hill), STEADY, tilt=44),
        )
        self.poster()
        training = growing(trace)
        self.say(
            "forget",
            together(
                [each.train(0, STEADY) for each in slopes],
                cut.follow(training.reversed(), STEADY, gentle),
                ramps.follow_training(1, 0, STEADY),
            ),
        )
        self.say(
            "learn",
            together(
                cut.follow(training, LONG, gentle), ramps.follow_training(0, 1), [each.train(1) for each in slopes]
            ),
            hold=0.3,
        )
        self.clear_away(hide(ramps), space.aim(box=layout.STAGE, fill=0.85, seconds=BRISK))

    def a_loop_round_the_disk(self) -> None:
        space = self.space
        self.chapter("cut")
        loop = space.boundary(self.lifted.network, width=0.085)
        self.say("answer", together(show(loop), hide(self.cut), space.aim(tilt=8, fill=0.89, seconds=SLOW)))
        self.close_on("next", space.aim(tilt=62, azimuth=-40, fill=0.88, seconds=STEADY), beside=space, hold=1)
