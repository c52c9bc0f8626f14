"""What does a layer do? It moves the plane three times: a matrix, a shift and a squeeze."""

import numpy as np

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
    Graph,
    Inset,
    Scenery,
    Score,
    SideBySide,
    Tag,
    TrialCut,
    Walk,
    Words,
    dim,
    format_value,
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
from nettopo.film.panels.lines import card
from nettopo.film.topics.squeeze import LEVELS, Squeeze
from nettopo.topology.boundary import best_straight_cut, setting_of, straight_cut

FOLLOWED = 0.7  # how far along its curve the marked point lies
OUTLINE = 0.08
RULE = Box(1.9, -2.4, 6.8, -1.5)
LARGE_DIAGRAM = Box(2.4, -0.9, 6.7, 3.3)
BESIDE_DIAGRAM = Box(-5.4, layout.STAGE.bottom, 2.0, layout.STAGE.top)
BESIDE_FORMULA = Box(-4.0, layout.STAGE.bottom, 2.7, layout.STAGE.top)


class ThreeSteps(Episode):
    def construct(self) -> None:
        self.trace = self.load("curves_2", "separated")
        self.space = Scenery(self.trace.regions, outline=OUTLINE)
        self.space.frame_in(layout.CENTRE_STAGE.inset(0.2))
        self.walk = Walk(self.space, self.trace.network, LARGE_DIAGRAM, colours=theme().neurons)
        self.fresh = self.trace.regions.fresh()
        self.layer, self.point = self.trace.network.dense(0), self.on_curve(FOLLOWED)
        [self.moved_point] = self.layer(self.point[None])
        self.no_line_works()
        self.two_numbers_in_two_out()
        self.stretch_and_slide()
        self.squeeze()
        self.hidden_space()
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
        score = Score(self.phrase("accuracy"), lambda: trial.accuracy, box=layout.LOW_RIGHT)
        self.say(
            "try",
            together(hide(names), trial.appear(), show(score)),
            trial.move_to(-90, 0.35, BRISK),
            trial.move_to(-125, -0.1),
            hold=0.3,
        )
        best = best_straight_cut(*fresh)
        self.say("best", trial.move_to(*best), accuracy=straight_cut(*best).accuracy(*fresh))
        rule = [card(RULE), Words(maths("w_1 x_1 + w_2 x_2 + b = 0"), RULE, 0.5)]
        self.say("only_lines", show(rule), space.aim(fill=0.88, seconds=SLOW))
        self.clear_away(hide(trial, score, rule), space.recolour())

    def two_numbers_in_two_out(self) -> None:
        space, diagram = self.space, self.walk.diagram
        self.chapter("moves")
        self.marker = props.Marker(space, self.point)
        place = Tag(
            space, self.phrase("point", x=self.point[0], y=self.point[1]), self.point, offset=(-2, 1.6), leader=True
        )
        inputs = diagram.values(0, self.point, theme().ink)
        outputs = diagram.values(1, self.moved_point, theme().background)
        self.values = [inputs, outputs]
        axes = labels.input_axes(space, (1.12, 0.9))
        self.say(
            "layer",
            space.aim(box=layout.STAGE_LEFT.inset(0.2), seconds=BRISK),
            show(diagram, axes),
            show(self.marker, place, inputs),
        )
        x, y = self.moved_point
        target = props.spot(space, self.moved_point)
        way = props.arrows(space, self.point, self.point + 0.88 * (self.moved_point - self.point))
        new_place = Tag(space, self.phrase("point", x=x, y=y), self.moved_point, offset=(0.5, -2.6), leader=True)
        self.say("new_place", diagram.light(0), show(outputs), show(way, target, new_place, seconds=BRISK), hold=3)
        self.clear_away(
            hide(diagram, axes, self.values, place, way, target, new_place),
            space.aim(box=BESIDE_FORMULA, seconds=BRISK),
        )

    def stretch_and_slide(self) -> None:
        space, layer, steps = self.space, self.layer, self.walk.layers[0]
        self.formula, self.inset = self.layer_formula(), Inset(self.trace.regions, self.phrase("input"))
        self.say("formula", show(self.formula), show(self.inset, props.Marker(self.inset.space, self.point)))
        weights = matrix("W", layer.weight, layout.UNDER_FORMULA)
        self.say("matrix", together(self.formula.light("matrix"), show(weights)), space.follow(steps.matrix, SLOW))
        offsets = matrix("b", layer.bias[:, None], layout.UNDER_FORMULA)
        tails = np.array([self.on_curve(along) for along in (FOLLOWED, 0.05, 0.3, 0.95)]) @ layer.weight.T
        push = props.arrows(space, tails, tails + layer.bias, width=0.06)
        self.say(
            "shift",
            together(self.formula.light("shift"), hide(weights), space.aim(steps.shift, seconds=BRISK)),
            show(offsets, push),
            space.follow(steps.shift, STEADY, camera=False),
        )
        self.cut = TrialCut(space, *setting_of(self.trace.network.readout), seen=layer.affine)
        self.score = Score(self.phrase("accuracy"), lambda: self.cut.accuracy, box=layout.TOP_LEFT)
        self.say("still_straight", together(hide(push, offsets, self.inset), space.aim(seconds=SLOW)))
        self.say("still_tangled", self.cut.appear(), space.aim(fill=0.88, seconds=STEADY))

    def squeeze(self) -> None:
        space, cut, squeeze = self.space, self.cut, Squeeze(self.space, self.layer)
        self.chapter("squeeze")
        graph = Graph(self.layer.activation, maths("tanh"), layout.UNDER_FORMULA)
        ladders = [graph.ladder(LEVELS, colour) for colour in theme().neurons]
        self.say(
            "tanh",
            together(self.formula.light("bend"), show(graph), dim(space.grid, to=0.45)),
            show(ladders[0], squeeze.lines[0], squeeze.walls[0], seconds=BRISK),
            hold=3,
        )
        self.say("first_axis", cut.judge(squeeze.motions[0], SLOW, camera=False), hold=2)
        self.say(
            "second_axis",
            together(
                hide(ladders[0], squeeze.lines[0], squeeze.walls[0]),
                show(ladders[1], squeeze.lines[1], squeeze.walls[1]),
            ),
            together(cut.judge(squeeze.motions[1], SLOW, camera=False), space.aim(1.3 * props.SQUARE, seconds=SLOW)),
            hold=1.5,
        )
        self.say(
            "separates",
            together(
                hide(graph, ladders[1], self.formula, squeeze), show(space.grid), space.aim(props.SQUARE, fill=0.96)
            ),
            show(self.score),
            hold=3,
        )
        self.poster()

    def hidden_space(self) -> None:
        space, (first, second) = self.space, self.moved_point
        plumbed = props.PlumbedMarker(space, self.point, self.layer)
        axes = labels.neuron_axes(space, self.neuron_names(2), is_compact=True)
        readings = [
            Tag(space, format_value(first, ".2f"), (first, -0.85), theme().neurons[0], carried=False, side=LEFT),
            Tag(space, format_value(second, ".2f"), (-1.08, second), theme().neurons[1], carried=False, side=LEFT),
        ]
        self.say(
            "hidden_space",
            together(hide(self.score), space.aim(labels.NAMED_SQUARE, box=BESIDE_DIAGRAM, fill=1.0, seconds=BRISK)),
            together(show(axes, self.walk.diagram, self.values), dim(self.cut, to=0.5)),
            show(plumbed.bars, readings),
            hold=3,
        )
        self.clear_away(hide(axes, self.cut, self.walk.diagram, self.values, plumbed.bars, readings), space.recolour())

    def curved_there_straight_here(self) -> None:
        space, network = self.space, self.trace.network
        self.chapter("back")
        boundary = space.boundary(network, reach=2.5)
        self.say(
            "rewind",
            together(show(boundary), space.aim(box=layout.CENTRE_STAGE, seconds=BRISK)),
            self.walk.back(SLOW),
            together(show(props.answers(space, network)), hide(boundary)),
        )
        pair = SideBySide(space, (self.phrase("input"), self.phrase("hidden")), OUTLINE)
        twin = props.Marker(pair.hidden, self.point)
        riding = pair.hidden.boundary(network, reach=2.5)
        self.say(
            "same_boundary",
            together(show(riding), pair.split(self.walk.motion)),
            together(show(props.answers(pair.hidden, network.readout), twin), hide(riding)),
            hold=2,
        )
        tour = [each.travel(lambda t: self.on_curve(FOLLOWED * abs(1 - 2 * t)), LONG) for each in (self.marker, twin)]
        self.say("answer", together(tour), hold=0.3)
        self.clear_away(hide(space, pair.headings))
        self.close_on("next", beside=pair.hidden)
