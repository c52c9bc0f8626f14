"""Can one neuron pick out the middle of a line? No; but two bend the line round a corner."""

import numpy as np

from nettopo.arrays import identity
from nettopo.film import (
    ABOVE,
    BELOW,
    BRISK,
    INSTANT,
    LEFT,
    SLOW,
    STEADY,
    Box,
    Diagram,
    Episode,
    Scenery,
    Score,
    Tag,
    TrialCut,
    dim,
    hide,
    layout,
    maths,
    on_a_plane,
    props,
    show,
    theme,
    together,
)
from nettopo.film.topics.number_line import (
    FRAMED,
    HEIGHT,
    NeuronCurve,
    PlumbedMarker,
    columns,
    graph_of,
    on_floor,
    output_axis,
    stroll,
)
from nettopo.network.layers import Dense
from nettopo.network.network import Network
from nettopo.topology.boundary import thresholds
from nettopo.topology.hand_built import tanh_layer
from nettopo.topology.motion import compose

PLANE = [[-1.5, -1.4], [1.2, 1.35]]  # the part of the hidden space that is framed
TIP_UP = 45  # the azimuth at which the corner points up
END = 5 / 6  # the middle of an outer piece


def tanh_neuron(weight: float, bias: float) -> Dense:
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
        curve = NeuronCurve(space, neuron, theme().muted)
        formula = Tag(space, maths("tanh(w x + b)"), (0.05, 0.25), size=0.5, carried=False, side=LEFT)
        levels = output_axis(space, "−1", "1")
        self.say(
            "neuron_curve",
            together(space.morph(on_floor, BRISK, camera=False), space.aim(FRAMED, fill=0.98, seconds=BRISK)),
            show(curve, formula, levels, self.bands, seconds=BRISK),
        )
        self.note("hand_built")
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
        second = tanh_neuron(2.5, 0.6)
        chain = Diagram(Network((neuron, second, self.single.network.readout)), Box(2.9, -1.2, 6.9, 0.4))
        self.say("back_to_one", space.morph(graph_of(neuron), BRISK, camera=False), show(chain), chain.light(0))
        self.say("depth", chain.light(1), space.morph(graph_of(compose(neuron, second)), SLOW, camera=False))

        self.note(None)
        network = self.folding.network
        dip = graph_of(lambda x: network(x) / 8 - 0.5)
        cut = props.answers(space, lambda points: points[:, 1:] + 0.5 * HEIGHT)
        name = Tag(space, "GELU", [0.75], size=0.55, offset=(-0.4, 0), side=LEFT)
        self.say("gelu", hide(levels, chain), space.morph(dip, camera=False), show(cut, name), hold=2)
        self.clear_away(hide(cut, name))

    def two_neurons(self) -> None:
        space, layer = self.space, self.pair.network.dense(0)
        self.chapter("two_neurons")
        colours = theme().neurons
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
        early, late = np.argsort(switches)
        difference = NeuronCurve(space, lambda x: layer(x)[:, [early]] - layer(x)[:, [late]] - 1, theme().ink)
        name = Tag(space, self.phrase("difference"), difference.at(0), carried=False, side=ABOVE)
        self.say(
            "bump",
            together(dim(self.curves, riders), hide(self.curve_names, self.levels)),
            show(difference, name, seconds=BRISK),
            hold=3,
        )
        self.clear_away(hide(difference, name), show(self.curves, riders, self.levels))

    def round_the_corner(self) -> None:
        space, network = self.space, self.pair.network
        self.chapter("corner")
        hidden = Scenery(self.pair.regions, layout.RIGHT_HALF)
        hidden.frame_in(layout.RIGHT_HALF, PLANE)
        colours = theme().neurons
        axes = [
            props.arrows(hidden, [-1.15, -1.15], [1.15, -1.15], colours[0], width=0.04),
            props.arrows(hidden, [-1.15, -1.15], [-1.15, 1.15], colours[1], width=0.04),
            Tag(hidden, self.phrase("neuron", number=1), (0, -1.15), colours[0], carried=False, side=ABOVE),
            Tag(hidden, self.phrase("neuron", number=2), (-1.15, 1.15), colours[1], carried=False, side=(1, 0.6)),
        ]
        ticks = [
            Tag(hidden, self.phrase(state), at, theme().muted, carried=False, side=side)
            for state, level in (("off", -1), ("on", 1))
            for at, side in (((level, -1.15), BELOW), ((-1.15, level), LEFT))
        ]
        twin = PlumbedMarker(hidden, [END], network.hidden.forward, foot=-1.15, colours=colours)
        self.say(
            "coordinates",
            together(space.aim(FRAMED, box=layout.LEFT_HALF, enclosed=True, fill=0.95, seconds=BRISK)),
            hidden.morph(network.hidden.forward, INSTANT, camera=False),
            show(hidden, axes, ticks, twin, twin.bars),
            hold=2,
        )
        self.say(
            "bent",
            together(stroll(END, -END, [self.walker, twin], self.curves, SLOW), show(hidden.scenery, seconds=BRISK)),
            stroll(-END, 0, [self.walker, twin], self.curves, BRISK),
        )
        diagram = Diagram(network, layout.LEFT_DIAGRAM)
        line, score = props.answers(hidden, network.readout), Score(self.phrase("accuracy"), self.pair.accuracy)
        self.say(
            "cut",
            together(
                hide(space, self.levels, twin, twin.bars, ticks, axes),
                hidden.aim(box=layout.STAGE, fill=0.8, enclosed=False, azimuth=TIP_UP, seconds=STEADY),
            ),
            show(line, score, diagram, seconds=BRISK),
            hold=3,
        )
        self.poster()
        crossings = props.spot(hidden, thresholds(network))
        self.say("twice", show(crossings), hold=3)
        two_thresholds = props.answers(hidden, on_a_plane(network))
        self.say(
            "unbend",
            hide(line, score, diagram),
            hidden.morph(identity, STEADY, azimuth=0),
            together(show(two_thresholds), hide(crossings)),
            hold=2,
        )
        self.say(
            "answer", hide(two_thresholds), hidden.morph(network.hidden.forward, STEADY, azimuth=TIP_UP), show(line)
        )
        walker = props.Marker(hidden, [-1])
        self.close_on("next", show(walker), walker.move_to([1], SLOW), hold=0.5)
