"""What can a layer never do? Tear, glue or fold."""

import numpy as np

from nettopo.arrays import Map, identity
from nettopo.film import (
    BRISK,
    INSTANT,
    SLOW,
    STEADY,
    Box,
    Episode,
    Graph,
    Tag,
    Walk,
    Words,
    hide,
    in_turn,
    labels,
    layout,
    maths,
    props,
    show,
    theme,
    together,
)
from nettopo.film.space.marks import STROKES
from nettopo.film.topics.doodle import EYES, STAR, Doodle
from nettopo.film.topics.squeeze import LEVELS, Squeeze
from nettopo.network.layers import Dense
from nettopo.network.network import Network
from nettopo.topology.hand_built import fold, pinch, tanh_layer, tear
from nettopo.topology.motion import layer_steps, multiply

LAYER = tanh_layer([[0.75, 0.3], [-0.14, 0.55]], [0.2, 0.1])
SINGULAR = np.diag([0.0, 1.0])  # it sends both eyes to one point
CHAIN = (  # mild enough for the star to keep its shape
    tanh_layer([[0.7, 0.25], [-0.08, 0.42]], [-0.3, 0.05]),
    tanh_layer([[1.2, -0.7], [0.12, 1.1]], [0.3, 0.3]),
    tanh_layer([[1.3, -0.5], [-0.1, 1.35]], [-0.1, -0.5]),
)
CREASE = -0.063  # half of the curl to the left, so that one eye lands on the other
LIKE_THE_EYES = np.array([[-0.9, -0.9], [0.9, 0.5]])  # shifts that give other such pairs
ON_THE_OUTLINE = np.array([0.79, 0.22])
ON_THE_TEAR = np.array([0, 0.82])
SHEET = layout.STAGE._replace(left=-6.5, right=3.0)  # clear of the formula
BESIDE_GRAPH = SHEET._replace(right=2.4)
PLAIN = tanh_layer(np.eye(2), [0, 0])


class Homeomorphism(Episode):
    def construct(self) -> None:
        self.sheet = Doodle()
        self.sheet.fill = 0.99
        self.sheet.frame_in(SHEET)
        self.grid = props.graph_paper(self.sheet, step=0.4)
        self.steps = layer_steps(LAYER)
        self.formula = self.layer_formula()
        self.a_layer_can_be_undone()
        self.no_tearing()
        self.no_gluing()
        self.no_folding()
        self.what_survives()

    def a_layer_can_be_undone(self) -> None:
        sheet, formula = self.sheet, self.formula
        self.chapter("rubber")
        self.open_on(sheet, sheet.drawing, self.grid)
        axes = labels.input_axes(sheet, (1.2, 1.08))
        self.say("sheet", show(axes, seconds=BRISK), hold=2)
        self.note("hand_built")
        self.say(
            "layer",
            together(show(formula), hide(axes)),
            together(formula.light("matrix"), sheet.follow(self.steps.matrix, STEADY)),
            together(formula.light("shift"), sheet.follow(self.steps.shift, BRISK, camera=False)),
            together(formula.light("bend"), sheet.follow(self.steps.bend, STEADY)),
        )
        self.say(
            "undo",
            sheet.follow(self.steps.bend.reversed(), BRISK),
            together(formula.light("shift"), sheet.follow(self.steps.shift.reversed(), BRISK, camera=False)),
            together(formula.light("matrix"), sheet.follow(self.steps.matrix.reversed(), BRISK)),
            hide(formula),
        )

    def no_tearing(self) -> None:
        sheet = self.sheet
        self.chapter("tearing")
        pair = sheet.neighbours(ON_THE_TEAR)
        self.say("tear", together(show(pair), hide(self.grid)), sheet.follow(tear(), STEADY), hold=2)
        self.say(
            "no_tear",
            sheet.follow(tear().reversed(), BRISK),
            together(show(self.formula, self.grid), self.formula.light(), sheet.morph(LAYER, STEADY)),
            hold=2,
        )
        self.clear_away(hide(pair), sheet.morph(identity, BRISK))

    def no_gluing(self) -> None:
        sheet, formula = self.sheet, self.formula
        self.chapter("gluing")
        self.eyes = [props.Marker(sheet, eye) for eye in EYES]
        self.say(
            "glue",
            hide(formula),
            show(self.eyes),
            sheet.follow(pinch(EYES[1]), STEADY),
            hold=2,
        )
        graph, squeeze = Graph(PLAIN.activation, maths("tanh"), layout.UNDER_FORMULA), Squeeze(sheet, PLAIN)
        ladder = graph.ladder(LEVELS, theme().neurons[0])
        for lines in squeeze.lines:
            lines.layer = STROKES
        self.say(
            "tanh_rises",
            together(
                sheet.morph(identity, BRISK, camera=False),
                sheet.aim(sheet.subject, box=BESIDE_GRAPH, fill=1.0, seconds=BRISK),
                hide(self.grid),
            ),
            together(show(formula, graph, ladder, squeeze.lines[0]), formula.light("bend")),
            hold=2,
        )
        self.say(
            "never_meet",
            sheet.follow(squeeze.motions[0], SLOW, camera=False),
        )
        self.say("both_ways", show(squeeze.lines[1]), sheet.follow(squeeze.motions[1], STEADY))
        negatives = [props.Marker(sheet, (across, EYES[0, 1])) for across in (EYES[0, 0], -0.79)]
        axis = props.dashes(sheet, [[0, -1.1], [0, 1.1]], colour=theme().ink)
        relu = Graph(lambda x: np.maximum(x, 0), maths("ReLU"), layout.UNDER_FORMULA)
        merging = relu.ladder(LEVELS[:7], theme().neurons[0])
        self.say(
            "relu",
            together(hide(formula, graph, ladder, squeeze, self.eyes), sheet.morph(identity, BRISK)),
            show(relu, merging, negatives, axis),
            sheet.morph(lambda x: np.maximum(x, (0, -np.inf)), SLOW, camera=False),
            hold=2,
        )
        pairs = [props.Marker(sheet, eye + shift, radius=0.1) for shift in LIKE_THE_EYES for eye in EYES]
        self.say(
            "singular",
            together(
                hide(relu, merging, negatives, axis),
                show(formula, self.eyes, pairs, self.grid),
                formula.light("matrix"),
                sheet.morph(identity, BRISK),
            ),
            sheet.follow(multiply(SINGULAR).part(0, 0.975), STEADY, camera=False),
        )
        self.say(
            "invertible",
            together(hide(pairs), sheet.morph(self.steps.matrix.at(1), STEADY)),
            sheet.follow(self.steps.matrix.reversed(), STEADY),
        )

    def no_folding(self) -> None:
        sheet, page = self.sheet, fold(CREASE)
        self.chapter("folding")
        self.say(
            "fold",
            together(hide(self.formula, self.grid), sheet.morph(identity, BRISK)),
            sheet.aim(box=layout.CENTRE_STAGE._replace(bottom=-2.2), tilt=62, azimuth=-12, seconds=BRISK),
            sheet.follow(page.part(0, 0.72), STEADY),
            hold=1.5,
        )
        self.say(
            "no_fold",
            sheet.follow(page.part(0.72, 1), STEADY, tilt=30),
            hold=2,
        )

    def what_survives(self) -> None:
        sheet = self.sheet
        self.chapter("topology")
        gallery = [
            self.forbidden("tearing_tag", tear().at(1), left=-6.9),
            self.forbidden("gluing_tag", pinch(EYES[1]).at(1), left=-2.3),
            self.forbidden("folding_tag", fold(CREASE).at(0.7), left=2.3, tilt=60),
        ]
        self.say("forbidden", hide(sheet, self.eyes), in_turn(*map(show, gallery)), hold=3)
        walk = Walk(sheet, Network((*CHAIN, Dense(np.zeros((1, 2)), np.zeros(1)))))
        deep = walk.motion
        self.say(
            "name",
            sheet.morph(identity, INSTANT, tilt=0, azimuth=0),
            sheet.aim(box=SHEET, seconds=INSTANT),
            together(hide(gallery), show(sheet, self.grid, walk.diagram)),
            walk.glide(0, STEADY),
        )
        self.say("chain", walk.glide(1, STEADY), walk.glide(2, STEADY))
        places = [
            Tag(sheet, self.phrase("inside"), EYES[0], size=0.5, offset=(-1.4, -2.4), leader=True),
            Tag(sheet, self.phrase("outside"), STAR, size=0.5, offset=(1.6, 1.3), leader=True),
        ]
        self.say(
            "survives", together(hide(walk.diagram), show(places)), sheet.aim(box=layout.STAGE, seconds=SLOW), hold=1
        )
        self.poster()
        runaway = props.Marker(sheet, EYES[1])
        blocked = props.spot(sheet, ON_THE_OUTLINE, colour=theme().error, radius=0.42)
        self.say(
            "no_escape", together(hide(places), show(runaway)), runaway.move_to(ON_THE_OUTLINE), show(blocked), hold=2
        )
        self.say("defined", hide(runaway, blocked), sheet.follow(deep.reversed(), 1.5 * SLOW), hold=0.3)
        self.close_on("next", sheet.follow(deep.part(0, 1 / 3), STEADY), beside=sheet, hold=1.5)

    def forbidden(self, key: str, picture: Map, left: float, tilt: float = 0) -> list[object]:
        box = Box(left, -2.2, left + 4.6, 2.2)
        small = Doodle(box, tilt=tilt)
        small.map = picture
        name = Words(self.phrase(key), Box(left, 2.2, left + 4.6, 3.1), 0.56, theme().error, bold=True)
        return [small.frame_in(box), small.drawing, name]
