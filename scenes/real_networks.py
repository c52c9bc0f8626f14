"""Does any of this matter now? The limits of narrow layers seldom do; the picture of moving data does."""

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
    Tag,
    hide,
    in_turn,
    layout,
    pause,
    props,
    show,
    together,
)
from nettopo.film.cuts import ZERO_HEIGHT
from nettopo.film.topics.convolution import SlidingWindow
from nettopo.film.topics.gallery import GALLERY, Gallery, LayerChart
from nettopo.film.topics.nudge import Nudge
from nettopo.film.topics.number_line import graph_of
from nettopo.film.topics.ramps import score_as_height
from nettopo.topology.hand_built import BENDS

LAYER_NAMES = ("pixels", "first_layer", "second_layer", "third_layer", "fourth_layer")


class RealNetworks(Episode):
    def construct(self) -> None:
        self.trace = self.load("real_network")
        self.gallery = Gallery(self.trace)
        self.digits_gather()
        self.a_tiny_nudge()
        self.width_escapes()
        self.gelu_escapes()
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
        self.look_into_the_first_layer()
        self.note_layer(1)
        self.say("new_places", show(gallery, chart.frame, chart.bars[0]), gallery.move_to_layer(1), chart.reveal(1))
        self.note_layer(2)
        self.say("again", gallery.move_to_layer(2), chart.reveal(2))
        self.note_layer(3)
        self.say("gather", gallery.move_to_layer(3), chart.reveal(3))
        self.note_layer(4)
        self.say("clusters", gallery.move_to_layer(4), chart.reveal(4), hold=2)
        self.poster()
        errors, self.names = gallery.errors(), gallery.class_names(4)
        self.say(
            "score",
            hide(chart, gallery.tiles),
            show(errors, self.names),
            gallery.aim(fill=0.99, seconds=SLOW),
            accuracy=self.trace.accuracy,
        )
        self.clear_away(hide(errors))

    def look_into_the_first_layer(self) -> None:
        images, maps = self.trace.images, self.trace.extras["maps"]
        assert images is not None
        window = SlidingWindow(images[0, ..., 0], maps, window=6)
        self.note(None)
        self.say("convolution", hide(self.gallery, self.chart), show(window), window.slide(0, 0.45, 1.5 * SLOW), hold=0)
        self.say("maps", window.slide(0.45, 1, SLOW), hold=2.5, maps=len(maps), numbers=maps.size)
        self.clear_away(hide(window))

    def a_tiny_nudge(self) -> None:
        gallery = self.gallery
        self.chapter("nudge")
        nudge = Nudge(gallery, self.phrase("magnified"))
        verdicts = [nudge.verdict(index, self.phrase("sure", **nudge.answer(index))) for index in range(2)]
        self.say(
            "one_digit",
            show(nudge.pictures[0], nudge.marker, verdicts[0]),
            hold=2,
            digit=nudge.answer(0)["digit"],
        )
        self.say("push", show(nudge.pictures[1]), pause(), show(nudge.pictures[2]), hold=2, reach=nudge.reach)
        self.say("flips", nudge.jump(), show(verdicts[1]), hold=2, digit=nudge.answer(1)["digit"])
        self.say("stretch", together(nudge.close_in(), hide(self.names)))
        self.clear_away(hide(gallery, nudge, verdicts))

    def width_escapes(self) -> None:
        lifted = self.load("disk_ring_3", "separated")
        self.chapter("trap")
        self.note("hand_built")
        space = Scenery(lifted.regions, outline=0.05).frame_in(layout.CENTRE_STAGE)
        cut = LosingCut(space, 0, BENDS[0])
        names = [space.label(0, self.phrase("disk")), space.label(1, self.phrase("ring"), at=(0, 5 / 6))]
        self.say("harder", space.appear(names), hold=2)
        self.say("trapped", hide(names), space.morph(BENDS[0], SLOW))
        self.say("no_cut", cut.appear(), cut.turn_to(140, SLOW))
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
        self.clear_away(hide(space))

    def gelu_escapes(self) -> None:
        trace = self.load("intervals_gelu", "separated")
        line, height = Scenery(trace.regions), graph_of(lambda x: trace.network(x) / 9)
        self.say("line", line.appear(), hold=2)
        name = Tag(line, "GELU", [0.75], size=0.55, side=(-1, 0.6), offset=(-0.3, 0))
        self.say("dip", line.morph(height, SLOW), show(name), hold=2)
        self.say("fold", hide(name), line.morph(lambda x: height(x) * (0, 1), LONG), hold=1)
        self.say("freed", show(props.answers(line, lambda points: points[:, 1:])), hold=2)
        self.clear_away(hide(line))

    def what_lasts(self) -> None:
        gallery = self.gallery
        self.chapter("picture")
        self.note_layer(0)
        self.say(
            "not_the_limit",
            gallery.move_to_layer(0, INSTANT),
            gallery.aim(box=GALLERY._replace(right=-GALLERY.left), enclosed=False, seconds=INSTANT),
            show(gallery, gallery.tiles),
            hold=2,
        )
        self.note_layer(4)
        self.say("answer", in_turn(*(gallery.move_to_layer(index, BRISK) for index in range(1, 5))), hold=2)
        self.close_on("next")
