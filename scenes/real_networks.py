"""Does any of this matter now? The limits of narrow layers seldom do; the picture of moving data does."""

from typing import Any

from nettopo.arrays import identity
from nettopo.film import (
    BELOW,
    BRISK,
    INSTANT,
    SLOW,
    STEADY,
    Diagram,
    Episode,
    Scenery,
    Tag,
    change,
    dim,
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
from nettopo.film.topics.convolution import SlidingWindow
from nettopo.film.topics.duel import Duel
from nettopo.film.topics.gallery import GALLERY, Gallery, LayerChart
from nettopo.film.topics.nudge import Nudge
from nettopo.film.topics.number_line import FRAMED, HEIGHT, OUTPUTS_AT, Outputs, graph_of, in_order_of_switching
from nettopo.film.tween import Tween
from nettopo.topology.hand_built import tanh_layer

LAYER_NAMES = ("pixels", "first_layer", "second_layer", "third_layer", "fourth_layer")
DUEL = layout.STAGE._replace(top=3.0, bottom=-2.4)
GELU_SCALE, GELU_SHIFT = 3.0, -0.45  # from its output to the heights of tanh's graph


class RealNetworks(Episode):
    def construct(self) -> None:
        self.trace = self.load("real_network")
        self.gallery, self.nudge = Gallery(self.trace), Nudge(self.trace)
        self.duel = Duel(self.trace, *self.nudge.classes).frame_in(DUEL)
        self.examples = self.gallery.examples(each=3)
        self.two_digits_part()
        self.ten_digits_gather()
        self.a_tiny_nudge()
        self.two_ways_out()
        self.what_lasts()

    def note_layer(self, index: int) -> None:
        self.note("projected", width=self.gallery.samples.widths[index])

    def two_digits_part(self) -> None:
        gallery, duel = self.gallery, self.duel
        self.chapter("digits")
        gallery.map = gallery.wall
        self.note("digits_credit")
        self.open_on(gallery, gallery.tiles)
        self.say("question", gallery.aim(fill=0.99, seconds=SLOW))
        self.note_layer(0)
        self.headings = headings = [heading_over(DUEL, self.phrase(name)) for name in LAYER_NAMES]
        first, second = (self.nudge.answer(index)["digit"] for index in range(2))
        self.say(
            "points",
            hide(gallery),
            show(duel, duel.tiles, headings[0]),
            show(duel.dots, seconds=STEADY),
            pixels=gallery.samples.widths[0],
            first=first,
            second=second,
        )
        errors = duel.errors(0)
        self.note("edge_on")
        self.say("one_cut", show(duel.cut, seconds=BRISK), hold=2)
        self.say("some_wrong", hide(duel.tiles), show(errors), hold=2, wrong=len(duel.wrong(0)), count=len(duel.rows))
        self.look_into_the_first_layer(hide(duel, errors, headings[0]))
        self.note("edge_on")
        self.say("new_places", show(duel, duel.tiles, headings[0]), self.duel_in_layer(1, SLOW))
        errors = duel.errors(1)
        self.say("gap_opens", hide(duel.tiles), show(errors), hold=2, wrong=len(duel.wrong(1)))
        self.clear_away(hide(duel, errors, headings[1]))

    def duel_in_layer(self, index: int, seconds: float = BRISK) -> Tween:
        heading = in_turn(hide(self.headings[index - 1], seconds=0.3), show(self.headings[index]))
        return together(self.duel.move_to_layer(index, seconds), heading)

    def look_into_the_first_layer(self, *leaving: Any) -> None:
        maps = self.trace.extras["maps"]
        self.window = window = SlidingWindow(self.nudge.before, self.trace.extras["kernels"], maps)
        parts = [window.named(index, self.phrase(key)) for index, key in enumerate(("image", "weights", "map"))]
        self.note(None)
        self.say("convolution", leaving, show(parts, window.frames), window.slide(0, 0.35, SLOW), hold=0)
        self.say("matches", window.slide(0.35, 1, SLOW))
        self.say("maps", hide(window.frames), window.show_all(), hold=3, maps=len(maps))
        self.clear_away(hide(window))

    def ten_digits_gather(self) -> None:
        gallery, scores = self.gallery, self.gallery.views.scores
        self.chapter("ten")
        chart = LayerChart(self.phrase("best_cut"), list(map(self.phrase, LAYER_NAMES)), scores)
        self.note_layer(0)
        self.say(
            "mixed",
            together(
                gallery.move_to_layer(0, INSTANT),
                gallery.aim(gallery.layer(0)(gallery.subject), box=GALLERY, seconds=INSTANT),
            ),
            together(
                hide(gallery.tiles, seconds=INSTANT),
                show(gallery, gallery.few, gallery.others, self.examples),
                chart.reveal(0),
            ),
            hold=3,
            accuracy=scores[0],
        )
        self.note("projected_by_layer")
        self.say("gather", *(in_turn(gallery.move_to_layer(k, STEADY), chart.reveal(k)) for k in (1, 2)), hold=0.2)
        self.say("again", *(in_turn(gallery.move_to_layer(k, STEADY), chart.reveal(k)) for k in (3, 4)), hold=0.5)
        self.poster()
        names = gallery.class_names(4)
        self.say("clusters", together(hide(self.examples), show(names)), hold=3, accuracy=scores[4])
        self.clear_away(hide(gallery, chart, names))

    def a_tiny_nudge(self) -> None:
        duel, nudge = self.duel, self.nudge
        self.chapter("nudge")
        self.note(None)
        before, after = (self.phrase("sure", **nudge.answer(index)) for index in range(2))
        self.say("one_digit", show(nudge.named(0, before)), hold=2, digit=nudge.answer(0)["digit"])
        self.say("push", show(nudge.named(1, self.phrase("magnified"))), hold=2, reach=nudge.reach)
        self.say("flips", show(nudge.named(2, after, theme().error)), hold=3, digit=nudge.answer(1)["digit"])
        self.note("edge_on")
        names = duel.twin_names(self.phrase("original"), self.phrase("nudged"))
        self.say(
            "twins",
            together(hide(nudge), dim(duel.dots, to=0.5), duel.move_to_layer(0, INSTANT)),
            show(duel, self.headings[0], duel.twins, names),
            hold=2,
        )
        self.say("stretch", *map(self.duel_in_layer, range(1, 5)), hold=2.5)
        self.clear_away(hide(duel, self.headings[4], names))

    def two_ways_out(self) -> None:
        pair, folding = self.load("intervals_2", "separated"), self.load("intervals_gelu", "separated")
        self.chapter("trap")
        self.note(None)
        line = Scenery(pair.regions).frame_in(layout.STAGE._replace(bottom=-2.3), FRAMED)
        outputs = Outputs(line)
        self.say("line", show(line, line.grid, outputs.originals), hold=2)
        self.note("hand_built")
        names = [Tag(line, name, at, size=0.55, side=(-1, 1)) for name, at in (("tanh", [0.45]), ("GELU", [0.7]))]
        output = Tag(line, self.phrase("output"), (OUTPUTS_AT - 0.04, -HEIGHT - 0.08), carried=False, side=BELOW)
        self.say(
            "trapped",
            line.morph(graph_of(tanh_layer([[1.6]], [0])), camera=False),
            together(outputs.cast(), show(names[0], output)),
            hold=2,
        )
        self.note(None)
        gelu, readout = folding.network.dense(0), folding.network.readout
        threshold = HEIGHT * (GELU_SCALE * -readout.bias[0] / readout.weight[0, 0] + GELU_SHIFT)
        self.say(
            "dip",
            hide(names[0]),
            line.morph(graph_of(lambda x: GELU_SCALE * gelu(x) + GELU_SHIFT), SLOW, camera=False),
            show(names[1]),
        )
        cut = props.answers(line, lambda points: points[:, 1:] - threshold)
        self.say("fold", show(cut), hold=3)
        network = in_order_of_switching(pair.network)
        axes, diagram = labels.neuron_axes(line, self.neuron_names(2)), Diagram(network, colours=theme().neurons)
        self.say(
            "two_neurons",
            together(hide(cut, names[1], output), outputs.leave(), line.morph(identity, BRISK, camera=False)),
            together(
                line.morph(network.hidden.forward, STEADY, camera=False),
                line.aim(labels.NAMED_SQUARE, box=layout.STAGE, fill=1.0, seconds=STEADY),
                show(axes, diagram, seconds=STEADY),
                diagram.light(0),
            ),
            show(props.answers(line, network.readout)),
        )
        pixels, width = self.gallery.samples.widths[:2]
        self.say("room", hide(line, axes, diagram), show(self.window), pixels=pixels, width=width)
        self.clear_away(hide(self.window))

    def what_lasts(self) -> None:
        gallery = self.gallery
        self.chapter("picture")
        self.note("projected_by_layer")
        self.say(
            "not_the_limit",
            gallery.move_to_layer(0, INSTANT),
            gallery.aim(box=GALLERY._replace(right=-GALLERY.left), seconds=INSTANT),
            show(gallery, self.examples),
            hold=2,
        )
        self.say("answer", in_turn(*(gallery.move_to_layer(index, BRISK) for index in range(1, 5))), hold=2)
        self.close_on("next", change(self.examples, "radius", 0.26, BRISK), beside=gallery)
