"""What do many layers do? Their small bends add up, and unwind two spirals."""

import numpy as np

from nettopo.arrays import Array
from nettopo.film import (
    BRISK,
    LONG,
    QUICK,
    SLOW,
    STEADY,
    Episode,
    Inset,
    Scenery,
    Score,
    TrainingMeter,
    TrialCut,
    Walk,
    heading_over,
    hide,
    in_turn,
    labels,
    layout,
    props,
    show,
    theme,
    together,
)
from nettopo.film.space.marks import Mark
from nettopo.film.tween import Tween
from nettopo.network.network import Network
from nettopo.topology.boundary import best_straight_cut, setting_of

ARM = 0.13  # an outline that keeps an arm in sight however thin it is drawn out
SCORE = layout.LOW_RIGHT._replace(top=0.8)
FOLLOWED = 0.12  # how far along its arm the marked point lies


def squeezes(space: Scenery, network: Network) -> Mark:
    """For each neuron of the first layer, two arrows that point inwards along its weights."""
    weights = network.dense(0).weight
    ways = np.vstack([weights, -weights]) / np.linalg.norm(np.vstack([weights, weights]), axis=1, keepdims=True)
    return props.arrows(space, ways, 0.62 * ways)


class Spirals(Episode):
    def construct(self) -> None:
        self.loose = self.load("spirals_loose", "separated")
        self.space = Scenery(self.loose.regions, outline=ARM)
        self.space.frame_in(layout.CENTRE_STAGE._replace(right=3.7))
        self.walk = Walk(self.space, self.loose.network, colours=theme().neurons)
        self.axes = labels.neuron_axes(self.space, self.neuron_names(2))
        self.layer_by_layer()
        self.nothing_is_torn()
        self.tighter_spirals()

    def on_arm(self, along: float) -> Array:
        return self.loose.regions.shapes[0].place(np.array([[along, 0.5]]))[0]

    def layer_by_layer(self) -> None:
        space, walk = self.space, self.walk
        self.chapter("unwinding")
        self.open_on(space, space.scenery)
        self.say("question", hold=2)
        self.try_a_line("no_line", layers=0)
        self.inset = Inset(self.loose.regions, self.phrase("input"))
        self.markers = [props.Marker(each, self.on_arm(FOLLOWED)) for each in (space, self.inset.space)]
        self.say("network", show(self.inset, walk.diagram), show(self.markers), hold=2)
        self.say("first", self.stretch(0), hold=0.5)
        self.say(
            "squeezed",
            together(
                walk.step(0, "bend", SLOW, camera=False),
                space.aim(labels.NAMED_SQUARE, fill=1.0, seconds=SLOW),
                show(self.axes, seconds=SLOW),
            ),
            hold=2,
        )
        self.say("second", self.stretch(1), self.squeeze(1, STEADY), hold=1)
        self.try_a_line("not_yet", layers=2)
        self.say("third", self.stretch(2, SLOW), self.squeeze(2))
        self.try_a_line("barely", layers=3)
        upright, _ = setting_of(self.loose.network.readout)
        self.say("fourth", self.stretch(3), self.squeeze(3, STEADY))
        self.line = props.answers(space, self.loose.network.readout)
        self.score = Score(self.phrase("accuracy"), self.loose.accuracy, box=SCORE)
        self.say(
            "line",
            together(show(self.line, self.score), walk.diagram.light(-1), hide(self.axes)),
            space.aim(azimuth=upright, fill=0.88),
        )

    def stretch(self, layer: int, seconds: float = STEADY) -> Tween:
        matrix = together(hide(self.axes), self.walk.step(layer, "matrix", seconds))
        return in_turn(matrix, self.walk.step(layer, "shift", QUICK))

    def squeeze(self, layer: int, seconds: float = SLOW) -> Tween:
        bend = self.walk.step(layer, "bend", seconds, camera=False)
        return together(
            bend, self.space.aim(props.SQUARE, fill=0.98, seconds=seconds), show(self.axes[0], seconds=seconds)
        )

    def nothing_is_torn(self) -> None:
        space, network = self.space, self.loose.network
        self.chapter("whole")
        tour = [each.travel(lambda t: self.on_arm(FOLLOWED + t * (1 - FOLLOWED)), LONG) for each in self.markers]
        self.say("one_piece", together(tour, hide(self.score)), hold=0.3)
        boundary = space.boundary(network, reach=1.6)
        self.say(
            "rewind",
            together(show(boundary), hide(self.line, self.inset, self.markers, self.axes)),
            self.walk.back(LONG, azimuth=0),
            hold=0.3,
        )
        self.answers = props.answers(space, network)
        self.say("spiral_cut", together(show(self.answers), hide(boundary)), space.aim(fill=0.99, seconds=SLOW))
        self.poster()

    def tighter_spirals(self) -> None:
        tight, wide = self.load("spirals_tight", "counterexample"), self.load("spirals_wide", "separated")
        self.chapter("tight")
        left, right = (Scenery(tight.regions, half, outline=0.07) for half in (layout.LEFT_HALF, layout.RIGHT_HALF))
        left.frame_in(layout.STAGE_LEFT).enclosure = 0
        self.say("tighter", together(hide(self.space, self.walk.diagram), left.appear()), hold=2)
        meter, answers = TrainingMeter(self.phrase("accuracy"), tight), props.answers(left, tight.network_at(0))
        self.say("narrow", show(meter, answers), meter.run(in_input=answers), hold=0.3)
        self.say("fails", left.flag_errors(tight.network), hold=3, accuracy=tight.accuracy, tried=tight.tried)
        learner, learned = TrainingMeter(self.phrase("accuracy"), wide), props.answers(right, wide.network_at(0))
        headings = [
            heading_over(layout.LEFT_HALF, self.phrase("wide", width=tight.recipe.hidden[0])),
            heading_over(layout.RIGHT_HALF, self.phrase("wide", width=wide.recipe.hidden[0])),
        ]
        directions = [squeezes(left, tight.network), squeezes(right, wide.network)]
        self.say(
            "widen",
            together(hide(meter), left.aim(box=layout.LEFT_HALF, enclosed=True, seconds=BRISK)),
            right.appear(headings),
            show(directions, seconds=BRISK),
            width=wide.recipe.hidden[0],
        )
        self.say(
            "winds_in", together(hide(directions), show(learned)), learner.run(in_input=learned), accuracy=wide.accuracy
        )
        self.say(
            "answer",
            together(hide(left, headings), right.aim(box=layout.STAGE, enclosed=False, seconds=STEADY)),
            right.aim(fill=0.84, seconds=SLOW),
        )
        self.close_on("next", beside=right)

    def try_a_line(self, key: str, layers: int) -> None:
        """The best straight cut after some of the layers."""
        seen, (points, truths) = Network(self.loose.network.layers[:layers]).forward, self.loose.regions.fresh()
        cut = TrialCut(self.space, *best_straight_cut(seen(points[::10]), truths[::10]), seen)
        score = Score(self.phrase("accuracy"), cut.accuracy, box=SCORE)
        self.say(key, together(cut.appear(), show(score)), hold=2.5)
        self.clear_away(hide(cut, score), self.space.recolour())
