"""Does any of this matter now? The limits of narrow layers seldom do; the picture of moving data does."""

from nettopo.arrays import identity
from nettopo.film import (
    BRISK,
    INSTANT,
    LONG,
    SLOW,
    Diagram,
    Episode,
    LosingCut,
    Plane,
    Scenery,
    gentle,
    hide,
    in_turn,
    layout,
    maths,
    pause,
    props,
    show,
    together,
)
from nettopo.film.cuts import ZERO_HEIGHT
from nettopo.film.topics.dip import Dip
from nettopo.film.topics.gallery import GALLERY, Gallery, LayerChart
from nettopo.film.topics.nudge import Nudge
from nettopo.film.topics.ramps import score_as_height
from nettopo.topology.motion import smoothly_through

LAYER_NAMES = ("pixels", "first_layer", "second_layer", "third_layer", "fourth_layer")


class RealNetworks(Episode):
    def construct(self) -> None:
        self.trace = self.load("real_network")
        self.gallery = Gallery(self.trace)
        self.digits_gather()
        self.a_tiny_nudge()
        self.ways_out_of_the_trap()
        self.what_lasts()

    def note_layer(self, index: int) -> None:
        self.note("projected", width=self.gallery.samples.widths[index])

    def digits_gather(self) -> None:
        gallery, scores = self.gallery, self.gallery.views.scores
        self.chapter("digits")
        gallery.map = gallery.wall
        self.note("digits_credit")
        self.open_on(gallery, gallery.tiles)
        self.say("question", gallery.aim(fill=0.99, seconds=SLOW))
        self.note_layer(0)
        self.say(
            "points",
            gallery.move_to_layer(0),
            show(gallery.few, gallery.others),
            pixels=gallery.samples.widths[0],
        )
        self.chart = chart = LayerChart(self.phrase("best_cut"), list(map(self.phrase, LAYER_NAMES)), scores)
        self.say("mixed", chart.reveal(0), gallery.aim(fill=0.9, seconds=SLOW), accuracy=scores[0])
        self.note_layer(1)
        self.say("convolution", gallery.move_to_layer(1, 1.5 * SLOW), chart.reveal(1))
        self.note_layer(2)
        self.say("new_places", gallery.move_to_layer(2, 1.5 * SLOW), chart.reveal(2))
        self.note_layer(3)
        self.say("gather", gallery.move_to_layer(3), chart.reveal(3))
        self.note_layer(4)
        self.names = gallery.class_names(4)
        self.say("clusters", gallery.move_to_layer(4), together(chart.reveal(4), show(self.names)), hold=2)
        self.poster()
        errors = gallery.errors()
        self.say("score", show(errors), gallery.aim(fill=0.99, seconds=SLOW), accuracy=self.trace.accuracy)
        self.clear_away(hide(errors, chart))

    def a_tiny_nudge(self) -> None:
        gallery = self.gallery
        self.chapter("nudge")
        nudge = Nudge(gallery, self.phrase("magnified"))
        verdicts = [nudge.verdict(index, self.phrase("sure", **nudge.answer(index))) for index in range(2)]
        self.say(
            "one_digit",
            together(hide(gallery.tiles), show(nudge.pictures[0], nudge.marker, verdicts[0])),
            hold=2,
            digit=nudge.answer(0)["digit"],
        )
        self.say("push", show(nudge.pictures[1]), pause(), show(nudge.pictures[2]), hold=2, reach=nudge.reach)
        self.say("flips", nudge.jump(), show(verdicts[1]), hold=2, digit=nudge.answer(1)["digit"])
        self.say("stretch", gallery.aim(fill=0.86, seconds=SLOW))
        self.clear_away(hide(gallery, self.names, nudge, verdicts))

    def ways_out_of_the_trap(self) -> None:
        narrow, folding = self.load("narrow_tanh_2", "counterexample"), self.load("narrow_gelu_2", "separated")
        lifted = self.load("disk_ring_3", "separated")
        self.chapter("trap")
        self.note("hand_built")
        space = Scenery(narrow.regions, outline=0.05).frame_in(layout.CENTRE_STAGE)
        space.marks.sort(key=lambda mark: mark in space.regions[0])  # the disk passes over the ring
        cut = LosingCut(space, 0, identity)
        self.say("trapped", space.appear(), cut.appear(), cut.turn_to(140, SLOW))
        self.note(None)
        hill, diagram = score_as_height(lifted.network, space.subject), Diagram(lifted.network)
        plane = Plane(space, ZERO_HEIGHT, hidden=hill(space.subject))
        self.say(
            "wide",
            together(hide(cut, space.grid, space.ruling), space.recolour(), show(space.sheet, diagram)),
            space.morph(hill, SLOW, tilt=70),
            plane.slide_in(BRISK),
        )
        self.say("room", hide(diagram), space.aim(azimuth=50, seconds=SLOW), width=min(self.gallery.samples.widths))
        dip = Dip(folding.network.dense(0).activation, maths("GELU"))
        self.say("dip", together(hide(space), show(dip, dip.axis, dip.line)), dip.bend(), show(dip.level), hold=2)
        self.say(
            "fold",
            together(space.morph(identity, INSTANT, tilt=0, azimuth=0), hide(plane, space.sheet, seconds=INSTANT)),
            together(hide(dip, dip.level), show(space, space.ruling)),
            space.follow(smoothly_through(folding.network), LONG, rate=gentle),
            hold=0.2,
        )
        self.say("freed", show(props.answers(space, folding.network.readout)), hold=3)
        self.clear_away(hide(space))

    def what_lasts(self) -> None:
        gallery = self.gallery
        self.chapter("picture")
        self.say(
            "not_the_limit",
            gallery.move_to_layer(0, INSTANT),
            gallery.aim(box=GALLERY._replace(right=-GALLERY.left), seconds=INSTANT),
            show(gallery, gallery.tiles),
            hold=2,
        )
        self.say("answer", in_turn(*(gallery.move_to_layer(index, BRISK) for index in range(1, 5))), show(self.names))
        self.close_on("next")
