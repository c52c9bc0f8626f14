"""What does a layer do? It moves the plane three times: a matrix, a shift and a squeeze."""

import numpy as np

from nettopo.arrays import lattice
from nettopo.film import (
    ABOVE,
    BRISK,
    LEFT,
    LONG,
    RIGHT,
    SLOW,
    STEADY,
    Box,
    Episode,
    Formula,
    Graph,
    Inset,
    Scenery,
    Score,
    SideBySide,
    Tag,
    TrialCut,
    Walk,
    hide,
    labels,
    layout,
    maths,
    matrix,
    props,
    show,
    theme,
    together,
)
from nettopo.topology.boundary import best_straight_cut, straight_cut

FOLLOWED = 0.7  # how far along its curve the marked point lies
AXES = ([[-1.6, 0], [3.2, 0]], [[0, -1.6], [0, 3.2]])
OUTLINE = 0.08
UNDER_FORMULA = Box(3.6, -0.6, 6.7, 2.2)


class ThreeSteps(Episode):
    def construct(self) -> None:
        self.trace = self.load("curves_2", "separated")
        self.space = Scenery(self.trace.regions, outline=OUTLINE)
        self.space.frame_in(layout.CENTRE_STAGE.inset(0.1))
        self.walk = Walk(self.space, self.trace.network)
        self.fresh = self.trace.regions.fresh()
        self.layer = self.trace.network.dense(0)
        self.no_line_works()
        self.turn_and_slide()
        self.squeeze()
        self.curved_there_straight_here()

    def on_curve(self, along: float) -> np.ndarray:
        return self.trace.regions.shapes[0].place(np.array([[along, 0.5]]))[0]

    def no_line_works(self) -> None:
        space, fresh = self.space, self.fresh
        self.chapter("one_line")
        names = [
            space.label(0, self.phrase("class_a"), at=(0, 0.3), side=ABOVE),
            space.label(1, self.phrase("class_b"), at=(0.36, -0.6), side=RIGHT),
        ]
        self.open_on(space, space.scenery, names)
        self.say("question", hold=2)

        trial = TrialCut(space, degrees=-90, offset=0)
        score = Score(self.phrase("accuracy"), lambda: trial.accuracy)
        self.say(
            "try",
            together(hide(names), trial.appear(), show(score)),
            trial.move_to(-90, 0.35, BRISK),
            trial.move_to(-125, -0.1),
            hold=0.3,
        )
        best = best_straight_cut(*fresh)
        self.say("best", trial.move_to(*best), hold=2, accuracy=straight_cut(*best).accuracy(*fresh))
        self.inset = Inset(self.trace.regions, self.phrase("input"))
        self.say("idea", self.inset.peel_from(space), hold=2)
        self.clear_away(hide(trial, score), space.recolour())

    def turn_and_slide(self) -> None:
        space, walk, layer = self.space, self.walk, self.layer
        self.chapter("moves")
        self.formula = Formula(layer.activation.name, layout.FORMULA)
        self.markers = [props.Marker(each, self.on_curve(FOLLOWED)) for each in (space, self.inset.space)]
        name = Tag(space, maths("x"), self.on_curve(FOLLOWED), size=0.6, offset=(-0.45, 0.45))
        self.say("layer", show(walk.diagram), walk.diagram.light(0), show(self.markers, name), hold=2)
        self.say("formula", hide(walk.diagram), show(self.formula), hold=2)

        self.square = labels.unit_box(space, 2)
        weights = matrix("W", layer.weight, UNDER_FORMULA)
        basis = props.arrows(space, np.zeros((2, 2)), np.eye(2), width=0.07, carried=True)
        self.say(
            "matrix",
            together(self.formula.light("matrix"), show(weights, basis), hide(name)),
            space.follow(walk.layers[0].matrix, SLOW),
        )
        offsets = matrix("b", layer.bias[:, None], UNDER_FORMULA)
        tails = np.array([self.on_curve(along) for along in (FOLLOWED, 0.1, 0.4)]) @ layer.weight.T
        push = [
            props.arrows(space, tails, tails + layer.bias, width=0.07),
            Tag(space, maths("b"), tails[0] + layer.bias / 2, size=0.55, offset=(-0.45, 0.2), carried=False),
        ]
        self.say(
            "shift",
            together(self.formula.light("shift"), hide(weights, basis), space.aim(walk.layers[0].shift, seconds=BRISK)),
            show(offsets, push),
            space.follow(walk.layers[0].shift, STEADY, camera=False),
        )
        before_tanh = walk.layers[0].shift.at(1)
        trial = TrialCut(space, *best_straight_cut(before_tanh(self.fresh.points), self.fresh.labels), seen=before_tanh)
        score = Score(self.phrase("accuracy"), trial.accuracy, box=layout.LOW_RIGHT)
        self.say("still_tangled", together(hide(push, offsets), space.aim(seconds=BRISK)), trial.appear(), show(score))
        self.clear_away(hide(trial, score), space.recolour())

    def squeeze(self) -> None:
        space, layer, bend = self.space, self.layer, self.walk.layers[0].bend
        self.chapter("squeeze")
        graph = Graph(layer.activation, maths("tanh"), UNDER_FORMULA)
        cross = [props.line(space, axis, theme().muted, width=0.035) for axis in AXES]
        everything = np.concatenate([bend(space.subject, 0), 1.3 * props.SQUARE])
        self.say(
            "tanh",
            together(self.formula.light("bend"), show(graph)),
            together(show(self.square, cross), space.aim(everything)),
        )
        before = bend(self.on_curve(FOLLOWED)[None], 0)[0]
        after = layer.activation(before)
        readings, pull = graph.readings(before, theme().classes[0]), props.arrows(space, before, after)
        values = [
            Tag(space, self.phrase("point", x=x, y=y), (x, y), carried=False, offset=offset, leader=True)
            for (x, y), offset in ((before, (1.5, -1.3)), (after, (-0.6, -2.2)))
        ]
        self.say(
            "pull",
            show(readings, values[0]),
            show(pull, values[1]),
            hold=3,
            large=before[0],
            squeezed=after[0],
            small=before[1],
            kept=after[1],
        )
        tails = lattice(np.linspace(-2.1, 2.7, 5), np.linspace(-1.5, 2.1, 4))
        pulls = props.arrows(space, tails, layer.activation(tails), theme().muted, width=0.04)
        self.say("pulls", hide(readings, values), show(pulls, seconds=BRISK), hold=2)
        self.say(
            "bend",
            together(
                space.follow(bend, LONG, camera=False),
                hide(pull, pulls, seconds=SLOW),
                space.aim(1.15 * props.SQUARE, seconds=LONG),
            ),
            hold=0.2,
        )
        self.say("corner", together(space.aim(props.SQUARE, fill=0.88), hide(cross)), hold=3)
        self.line = props.answers(space, self.trace.network.readout)
        score = Score(self.phrase("accuracy"), self.trace.accuracy)
        self.say("separates", hide(graph, self.formula), show(self.line, score), hold=2)
        self.poster()
        self.axes = [
            props.arrows(space, [[-1, -1], [-1, -1]], [[1, -1], [-1, 1]], width=0.05),
            Tag(space, self.phrase("neuron", number=1), (0.55, -1), carried=False, side=ABOVE),
            Tag(space, self.phrase("neuron", number=2), (-1, -0.2), carried=False, side=LEFT),
        ]
        self.say("hidden_space", together(hide(score), show(self.axes)), hold=3)

    def curved_there_straight_here(self) -> None:
        space, network = self.space, self.trace.network
        self.chapter("back")
        boundary = space.boundary(network, reach=2.5)
        self.say(
            "rewind",
            together(show(boundary), hide(self.line, self.square, self.axes, self.inset)),
            self.walk.back(SLOW),
        )
        pair = SideBySide(space, (self.phrase("input"), self.phrase("hidden")), OUTLINE)
        twin = props.Marker(pair.hidden, self.on_curve(FOLLOWED))
        self.say("curved", together(show(props.answers(space, network)), hide(boundary)), hold=2)
        riding = pair.hidden.boundary(network, reach=2.5)
        self.say(
            "same_boundary",
            together(show(riding), pair.split(self.walk.motion)),
            together(show(props.answers(pair.hidden, network.readout), twin), hide(riding)),
            hold=3,
        )
        tour = [
            each.travel(lambda t: self.on_curve(FOLLOWED * abs(1 - 2 * t)), LONG) for each in (self.markers[0], twin)
        ]
        self.say("answer", together(tour), hold=0.3)
        self.close_on("next")
