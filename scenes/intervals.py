"""Can one neuron pick out the middle of a line? No; but two bend the line round a corner."""

from nettopo.arrays import identity
from nettopo.film import (
    ABOVE,
    BRISK,
    SLOW,
    STEADY,
    Box,
    Diagram,
    Episode,
    Scenery,
    Score,
    Tag,
    TrialCut,
    Words,
    hide,
    labels,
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
    FRAMED_GRAPHS,
    HEIGHT,
    OUTPUTS_AT,
    NeuronCurve,
    Outputs,
    columns,
    graph_of,
    in_order_of_switching,
    on_floor,
    output_axis,
    stroll,
)
from nettopo.network.layers import Dense
from nettopo.network.network import Network
from nettopo.topology.boundary import setting_of, thresholds
from nettopo.topology.hand_built import tanh_layer
from nettopo.topology.motion import compose

END = 5 / 6  # the middle of an outer piece
SHORT_OF_THE_CUT = -0.55  # where the cut starts to slide from
GRAPH_STAGE = layout.STAGE._replace(bottom=-1.35)  # above the diagram
GRAPHS, PLANE = Box(-7.0, -2.5, -0.2, 3.7), Box(-0.3, -2.6, 7.0, 3.9)
SQUARE_AND_NAMES = [[-2.0, -1.4], [1.2, 1.2]]
OVER_THE_CURVE = Box(-5.0, 1.5, -1.2, 2.4)
UNDER_THE_CURVE = Box(-2.6, -2.8, 3.0, -1.5)


def tanh_neuron(weight: float, bias: float) -> Dense:
    return tanh_layer([[weight]], [bias])


class Intervals(Episode):
    def construct(self) -> None:
        self.single = self.load("intervals_1", "counterexample")
        self.pair = self.load("intervals_2", "separated")
        self.network = in_order_of_switching(self.pair.network)
        self.space = Scenery(self.pair.regions)
        self.a_threshold_fails()
        self.one_neuron_keeps_the_order()
        self.two_neurons()
        self.round_the_corner()

    def a_threshold_fails(self) -> None:
        space = self.space
        self.chapter("threshold")
        names = [
            space.label(0, self.phrase("middle"), at=[0], side=ABOVE),
            space.label(1, self.phrase("end"), at=[-END], side=ABOVE),
            space.label(2, self.phrase("end"), at=[END], side=ABOVE),
        ]
        self.open_on(space, space.scenery, names)
        one_input = props.Marker(space, [-END])
        self.say("question", show(one_input), one_input.move_to([END], SLOW), hide(one_input))
        trial = TrialCut(space, degrees=0, offset=-0.5)
        score = Score(self.phrase("accuracy"), lambda: trial.accuracy)
        self.say("sweep", together(hide(names), trial.appear(), show(score)), trial.move_to(0, 0.1), hold=0.5)
        self.say("one_end", trial.move_to(0, 0.5), hold=2, accuracy=self.single.accuracy)
        self.clear_away(hide(trial, score), space.recolour())

    def one_neuron_keeps_the_order(self) -> None:
        space, neuron = self.space, tanh_neuron(1.6, 0)
        self.chapter("one_neuron")
        curve, self.bands, outputs = NeuronCurve(space, neuron, theme().muted), columns(space), Outputs(space)
        formula = Words(maths("tanh(w x + b)"), OVER_THE_CURVE, 0.52)
        second = tanh_neuron(1.3, -0.55)
        single, chain = (
            Diagram(Network((*layers, self.single.network.readout)), UNDER_THE_CURVE)
            for layers in ([neuron], [neuron, second])
        )
        self.levels = output_axis(space, "−1", "1")
        self.note("hand_built")
        self.say(
            "neuron_curve",
            together(
                space.morph(on_floor, BRISK, camera=False), space.aim(FRAMED, box=GRAPH_STAGE, fill=0.98, seconds=BRISK)
            ),
            together(show(curve, formula, self.levels, self.bands, single), single.light(0)),
        )
        self.say("lift", space.morph(graph_of(neuron), camera=False), hide(curve, self.bands))
        name = Tag(space, self.phrase("passed_on"), (OUTPUTS_AT - 0.12, HEIGHT + 0.04), carried=False, side=ABOVE)
        self.say("heights", together(outputs.cast(), show(name)), hold=2)
        level = TrialCut(space, degrees=90, offset=-0.3, seen=graph_of(neuron))
        self.say("level", together(level.appear(), single.light(-1)), level.move_to(90, 0.33, SLOW))
        self.say(
            "order",
            together(hide(level), space.recolour(), single.light(0)),
            space.morph(graph_of(tanh_neuron(2.2, -0.6)), BRISK, camera=False),
            pause(),
            space.morph(graph_of(tanh_neuron(0.8, 0.1)), STEADY, camera=False),
        )
        self.say(
            "reversed",
            together(hide(formula), space.morph(graph_of(tanh_neuron(-1.3, 0.1)), STEADY, camera=False)),
            hold=2,
        )
        self.say(
            "depth",
            together(hide(single), space.morph(graph_of(neuron), BRISK, camera=False)),
            together(show(chain), chain.light(1), space.morph(graph_of(compose(neuron, second)), STEADY, camera=False)),
            hold=2,
        )
        self.clear_away(
            hide(chain, name),
            outputs.leave(),
            space.morph(on_floor, BRISK, camera=False),
            space.aim(FRAMED_GRAPHS, box=layout.STAGE, fill=1.0, seconds=BRISK),
        )
        self.note(None)

    def two_neurons(self) -> None:
        space, layer, colours = self.space, self.network.dense(0), theme().neurons
        self.chapter("two_neurons")
        self.curves = curves = [NeuronCurve(space, lambda x, k=k: layer(x)[:, [k]], colours[k]) for k in range(2)]  # type: ignore[misc]
        switches = -layer.bias / layer.weight[:, 0]
        names = [
            Tag(space, name, (x, 0), colour, carried=False, side=(x, -x))
            for name, x, colour in zip(self.neuron_names(2), switches, colours, strict=False)
        ]
        diagram = Diagram(self.network, Box(-6.3, 1.2, -3.6, 3.2), colours)
        self.say(
            "two_curves", together(show(curves, names, self.bands, diagram, seconds=BRISK), diagram.light(0)), hold=2
        )
        self.walker = walker = props.Marker(space, [-1])
        riders = [curve.rider for curve in curves]
        self.say("both_off", show(walker, riders), stroll(-1, -END, [walker], curves, BRISK))
        self.say("one_on", stroll(-END, 0, [walker], curves), hold=2)
        self.say("both_on", stroll(0, END, [walker], curves), hold=1.5)
        self.clear_away(hide(names, diagram))

    def round_the_corner(self) -> None:
        space, network = self.space, self.network
        self.chapter("corner")
        hidden = Scenery(self.pair.regions, PLANE).frame_in(PLANE, SQUARE_AND_NAMES)
        hidden.map = network.hidden.forward
        axes = labels.neuron_axes(hidden, self.neuron_names(2), is_compact=True)
        twin = props.PlumbedMarker(hidden, [END], network.hidden.forward)
        walkers = [self.walker, twin]
        self.say(
            "coordinates",
            space.aim(FRAMED_GRAPHS, box=GRAPHS, enclosed=True, fill=0.97, seconds=BRISK),
            show(hidden, axes, twin, twin.bars),
            stroll(END, -END, walkers, self.curves, STEADY),
        )
        self.say("first_rises", show(hidden.scenery), stroll(-END, 0, walkers, self.curves, SLOW))
        self.say("bent", stroll(0, END, walkers, self.curves, SLOW))
        diagram = Diagram(network, layout.LEFT_DIAGRAM, theme().neurons)
        degrees, offset = setting_of(network.readout)
        line = TrialCut(hidden, degrees, offset + SHORT_OF_THE_CUT, seen=network.hidden.forward)
        score = Score(self.phrase("accuracy"), lambda: line.accuracy, box=layout.LOW_RIGHT)
        self.say(
            "difference",
            together(
                hide(space, self.levels, twin, twin.bars),
                hidden.aim(labels.NAMED_SQUARE, box=layout.STAGE, fill=1.0, enclosed=False, seconds=BRISK),
            ),
            together(show(diagram), diagram.light(-1)),
            hold=2,
        )
        self.say("cut", together(line.appear(), show(score)), line.move_to(degrees, offset, SLOW), hold=2)
        self.poster()
        crossings = props.spot(hidden, thresholds(network))
        self.say("twice", show(crossings), hold=2)
        two_thresholds = props.answers(hidden, on_a_plane(network))
        self.say(
            "unbend", hide(line, score, diagram, axes), hidden.morph(identity, STEADY), show(two_thresholds), hold=2
        )
        self.say(
            "answer",
            hide(two_thresholds, crossings),
            together(
                hidden.morph(network.hidden.forward, STEADY, camera=False),
                hidden.aim(labels.NAMED_SQUARE, fill=1.0, seconds=STEADY),
            ),
            show(line, axes),
        )
        walker = props.Marker(hidden, [-1])
        self.clear_away(hide(axes))
        self.close_on("next", show(walker), walker.move_to([1], SLOW), beside=hidden, hold=0.5)
