"""Can one neuron pick out the middle of a line? No; but two bend the line round a corner."""

from nettopo.arrays import Map
from nettopo.film import (
    ABOVE,
    BRISK,
    LEFT,
    SLOW,
    Episode,
    Scenery,
    Score,
    Tag,
    TrialCut,
    heading_over,
    hide,
    layout,
    maths,
    on_a_plane,
    pause,
    props,
    show,
    theme,
    together,
)
from nettopo.film.topics.number_line import (
    FRAMED,
    HEIGHT,
    NeuronCurve,
    columns,
    graph_of,
    on_floor,
    output_axis,
    stroll,
)
from nettopo.topology.boundary import thresholds
from nettopo.topology.hand_built import tanh_layer

END = 5 / 6  # the middle of an outer piece


def tanh_neuron(weight: float, bias: float) -> Map:
    return tanh_layer([[weight]], [bias])


class Intervals(Episode):
    def construct(self) -> None:
        self.single = self.load("intervals_1", "counterexample")
        self.folding = self.load("intervals_gelu", "separated")
        self.pair = self.load("intervals_2", "separated")
        self.space = Scenery(self.pair.regions)
        self.a_threshold_fails()
        self.one_neuron_keeps_the_order()
        self.two_neurons()
        self.round_the_corner()

    def a_threshold_fails(self) -> None:
        space = self.space
        self.chapter("threshold")
        self.names = [
            space.label(0, self.phrase("middle"), at=[0], side=ABOVE),
            space.label(1, self.phrase("end"), at=[-END], side=ABOVE),
            space.label(2, self.phrase("end"), at=[END], side=ABOVE),
        ]
        self.bands = columns(space)
        self.open_on(space, space.scenery, self.names)
        self.say("question", hold=2)
        trial = TrialCut(space, degrees=0, offset=-0.5)
        score = Score(self.phrase("accuracy"), lambda: trial.accuracy)
        self.say("sweep", together(trial.appear(), show(score)), trial.move_to(0, 0.1), hold=0.5)
        self.say("one_end", trial.move_to(0, 0.5), hold=2.5, accuracy=self.single.accuracy)
        self.clear_away(hide(trial, score, self.names), space.recolour())

    def one_neuron_keeps_the_order(self) -> None:
        space, neuron = self.space, tanh_neuron(1.6, 0)
        self.chapter("one_neuron")
        self.note("hand_built")
        curve = NeuronCurve(space, neuron, theme().muted)
        formula = Tag(space, maths("tanh(w x + b)"), (0.05, 0.25), size=0.5, carried=False, side=LEFT)
        levels = output_axis(space, "−1", "1")
        self.say(
            "neuron_curve",
            together(space.morph(on_floor, BRISK, camera=False), space.aim(FRAMED, fill=0.98, seconds=BRISK)),
            show(curve, formula, levels, self.bands, seconds=BRISK),
        )
        self.say("lift", space.morph(graph_of(neuron), camera=False), hide(curve), hold=2)

        level = TrialCut(space, degrees=90, offset=-0.3, seen=graph_of(neuron))
        score = Score(self.phrase("accuracy"), lambda: level.accuracy, box=layout.LOW_RIGHT._replace(top=0.1))
        self.say(
            "level", together(hide(formula, self.bands), level.appear(), show(score)), level.move_to(90, 0.28, SLOW)
        )
        self.say(
            "order",
            together(hide(level, score), space.recolour(), show(self.bands)),
            space.morph(graph_of(tanh_neuron(3, 1.2)), BRISK, camera=False),
            space.morph(graph_of(tanh_neuron(1, -0.3)), BRISK, camera=False),
            space.morph(graph_of(tanh_neuron(-1.5, 0)), BRISK, camera=False),
        )
        second = tanh_neuron(-2, 0.3)
        self.say("depth", space.morph(graph_of(lambda x: second(neuron(x))), SLOW, camera=False))

        self.note(None)
        network = self.folding.network
        dip = graph_of(lambda x: network(x) / 5 - 0.3)
        cut = props.answers(space, lambda points: points[:, 1:] + 0.3 * HEIGHT)
        name = Tag(space, "GELU", [0.72], size=0.55, side=LEFT)
        self.say("gelu", hide(levels, self.bands), space.morph(dip, camera=False), show(cut, name), hold=2)
        self.clear_away(hide(cut, name))

    def two_neurons(self) -> None:
        space, layer = self.space, self.pair.network.dense(0)
        self.chapter("two_neurons")
        colours = theme().classes[2], theme().classes[4]
        self.curves = [NeuronCurve(space, lambda x, k=k: layer(x)[:, [k]], colours[k]) for k in range(2)]  # type: ignore[misc]
        switches = -layer.bias / layer.weight[:, 0]
        self.curve_names = [
            Tag(space, self.phrase("neuron", number=k + 1), (x, 0), colours[k], carried=False, side=(x, -x))
            for k, x in enumerate(switches)
        ]
        self.levels = output_axis(space, self.phrase("off"), self.phrase("on"))
        self.say(
            "two_curves",
            space.morph(on_floor, BRISK, camera=False),
            show(self.curves, self.curve_names, self.levels, self.bands, seconds=BRISK),
        )
        self.walker = props.Marker(space, [-1])
        riders = [curve.rider for curve in self.curves]
        self.say("both_off", show(self.walker, riders), stroll(-1, -END, [self.walker], self.curves, BRISK), hold=1.5)
        self.say("one_on", stroll(-END, 0, [self.walker], self.curves), hold=2)
        self.say("both_on", stroll(0, END, [self.walker], self.curves), hold=1.5)

    def round_the_corner(self) -> None:
        space, network = self.space, self.pair.network
        self.chapter("corner")
        hidden = Scenery(self.pair.regions, layout.RIGHT_HALF)
        hidden.frame_in(layout.RIGHT_HALF, [[-1.3, -1.2], [1.2, 1.35]])
        colours = theme().classes[2], theme().classes[4]
        axes = [
            props.arrows(hidden, [-1.15, -1.15], [1.15, -1.15], colours[0], width=0.04),
            props.arrows(hidden, [-1.15, -1.15], [-1.15, 1.15], colours[1], width=0.04),
            Tag(hidden, self.phrase("neuron", number=1), (0.6, -1.15), colours[0], carried=False, side=ABOVE),
            Tag(hidden, self.phrase("neuron", number=2), (-1.15, 1.15), colours[1], carried=False, side=(1, 0.6)),
        ]
        headings = [
            heading_over(layout.LEFT_HALF, self.phrase("outputs")),
            heading_over(layout.RIGHT_HALF, self.phrase("hidden")),
        ]
        twin = props.Marker(hidden, [END])
        self.say(
            "coordinates",
            together(
                hide(self.curve_names), space.aim(FRAMED, box=layout.LEFT_HALF, enclosed=True, fill=0.95, seconds=BRISK)
            ),
            hidden.appear(axes, headings, twin),
            hidden.morph(network.hidden.forward, camera=False),
        )
        self.say(
            "bent",
            stroll(END, -END, [self.walker, twin], self.curves, SLOW),
            stroll(-END, 0, [self.walker, twin], self.curves, BRISK),
        )
        line = props.answers(hidden, network.readout)
        self.say("cut", show(line, seconds=BRISK), hold=3)
        self.poster()
        crossings = [props.spot(each, thresholds(network)) for each in (hidden, space)]
        self.say(
            "twice",
            show(crossings[0]),
            pause(),
            hide(self.bands),
            show(crossings[1], props.answers(space, on_a_plane(network))),
            hold=2,
        )
        self.say(
            "answer", stroll(0, END, [self.walker, twin], self.curves), stroll(END, 0, [self.walker, twin], self.curves)
        )
        self.close_on("next")
