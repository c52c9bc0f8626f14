"""99%: did depth beat the theorem? No: the network hides its errors in a thread."""

from math import dist

import numpy as np

from nettopo.arrays import identity
from nettopo.film import (
    BRISK,
    LONG,
    SLOW,
    STEADY,
    Box,
    Columns,
    Diagram,
    Episode,
    Inset,
    LosingCut,
    Plane,
    Scenery,
    Score,
    Tag,
    Walk,
    change,
    dim,
    hide,
    in_turn,
    layout,
    props,
    show,
    theme,
    together,
)
from nettopo.film.cuts import ZERO_HEIGHT
from nettopo.film.topics.ramps import score_as_height
from nettopo.film.topics.thread import beaded_thread
from nettopo.network.network import Network
from nettopo.topology.hand_built import BENDS
from nettopo.topology.motion import smoothly_through
from nettopo.topology.stretch import find_thread

DEPTHS = range(1, 7)
THREAD_WIDTH = 0.07  # as drawn; the true thread is thinner than a pixel
CHART = Box(-1.7, -2.6, 6.9, 3.6)
BESIDE_CHART = layout.STAGE._replace(right=-1.8)


def level_side(network: Network) -> float:
    """The azimuth at which the cut is level, with the disk above it."""
    across, up = network.readout.weight[0]
    return np.degrees(np.arctan2(across, -up))


class Threads(Episode):
    def construct(self) -> None:
        self.cheat = self.load("threads_2", "counterexample")
        self.network = self.cheat.network
        self.thread = find_thread(self.network, self.cheat.regions.shapes[1], label=1)
        self.space = Scenery(self.cheat.regions, outline=THREAD_WIDTH)
        self.walk = Walk(self.space, self.network)
        self.level = level_side(self.network)
        self.too_good_to_be_true()
        self.find_the_ring()
        self.the_price()
        self.two_cures()

    def too_good_to_be_true(self) -> None:
        space, trace = self.space, self.cheat
        self.chapter("too_good")
        names = [space.label(0, self.phrase("disk")), space.label(1, self.phrase("ring"), at=(0, 5 / 6))]
        self.open_on(space, space.scenery, names)
        self.say("theorem", hold=2)
        self.note("hand_built")
        bending = smoothly_through(Network((*BENDS, self.network.readout)))
        self.say("surrounds", hide(names), space.follow(bending, SLOW))
        cut = LosingCut(space, 0, bending.at(1))
        self.say("any_cut", together(cut.appear(), show(cut.arrow)), cut.turn_to(160, LONG), hold=0.5)
        self.clear_away(hide(cut, cut.arrow), space.recolour(), space.morph(identity, BRISK))
        self.note(None)
        best = [self.load(f"narrow_tanh_{depth}").accuracy for depth in DEPTHS]
        chart = Columns(list(map(str, DEPTHS)), best, self.phrase("depth_axis"), CHART, lowest=0.8)
        self.say(
            "depth",
            together(space.aim(box=BESIDE_CHART, seconds=BRISK), hide(space.grid), show(chart.frame)),
            in_turn(*map(show, chart.columns)),
            hold=2,
            best=max(best),
        )
        self.dots = props.samples(space, trace.points, trace.labels, radius=0.085)
        self.say(
            "sample",
            together(hide(chart), space.aim(box=layout.STAGE, seconds=BRISK)),
            together(hide(space.regions, space.ruling), show(self.dots, self.walk.diagram)),
            hold=2,
            count=len(trace.labels),
        )
        self.inset = Inset(trace.regions, self.phrase("input"))
        self.line = props.answers(space, self.network.readout)
        score = Score(self.phrase("on_sample"), self.network.accuracy(trace.points, trace.labels))
        self.say(
            "parted",
            show(self.inset),
            show(space.grid),
            in_turn(*(self.walk.glide(layer, STEADY, azimuth=self.level) for layer in range(3))),
            hide(self.walk.diagram, space.grid),
            show(self.line, score),
        )
        self.say("guess", hide(score), space.aim(fill=0.84, seconds=SLOW))

    def find_the_ring(self) -> None:
        space, thread = self.space, self.thread
        self.chapter("thread")
        self.say("whole", together(show(space.regions, seconds=STEADY), hide(self.dots, seconds=STEADY)), hold=1.5)
        name = Tag(
            space, self.phrase("the_ring"), thread.crossing, theme().classes[1], 0.5, offset=(-1.9, -0.9), leader=True
        )
        self.say("zoom", show(name), space.zoom(thread.crossing, 3, seconds=SLOW), hold=1.5)
        cord = beaded_thread(space, self.network, thread)
        self.wrong = Tag(
            space, self.phrase("the_thread"), thread.deepest, theme().error, 0.5, offset=(2.6, 0.2), leader=True
        )
        self.say(
            "around",
            together(space.flag_errors(self.network), self.inset.space.flag_errors(self.network), hide(name)),
            together(space.aim(fill=0.88), dim(space.regions[0], to=0.5), show(cord, self.wrong, seconds=BRISK)),
            hold=2,
        )
        self.poster()
        self.say(
            "channel",
            hide(self.line, self.inset),
            together(self.walk.back(SLOW, azimuth=0), show(space.regions[0]), change(cord[-1], "radius", 0.03, SLOW)),
            hide(cord),
            share=1 - self.cheat.accuracy,
        )
        self.answers = props.answers(space, self.network, cell=0.05)
        self.say(
            "between",
            together(dim(space.regions, to=0.5), show(self.dots, self.answers)),
            together(space.zoom(0.8 * thread.deepest, 2.4, seconds=STEADY), change(self.dots, "radius", 0.13)),
            hold=2,
        )
        self.say(
            "tempting",
            together(space.aim(seconds=SLOW), change(self.dots, "radius", 0.085, SLOW), hide(self.wrong)),
            hold=2,
        )

    def the_price(self) -> None:
        space, twins = self.space, self.thread.twins
        self.chapter("price")
        markers = [props.Marker(space, point, label=1) for point in twins]
        distance = Score(self.phrase("distance"), lambda: dist(*space.map(twins)) / dist(*twins), "×.0f")
        self.say(
            "neighbours",
            together(hide(self.dots, self.answers), show(space.regions, markers)),
            space.zoom(twins.mean(axis=0), 9, seconds=STEADY),
        )
        self.say(
            "fly",
            together(show(distance), space.aim(seconds=BRISK)),
            self.walk.forwards(SLOW, azimuth=self.level),
            show(self.line),
        )
        self.say(
            "adversarial",
            hide(self.line, distance),
            self.walk.back(STEADY, azimuth=0),
            space.zoom(twins.mean(axis=0), 9, seconds=STEADY),
            hold=2,
        )
        self.clear_away(hide(markers), space.aim(seconds=BRISK))

    def two_cures(self) -> None:
        space = self.space
        calm, wide = self.load("threads_2_calm", "counterexample"), self.load("threads_3", "separated")
        self.chapter("cures")
        score = Score(self.phrase("accuracy"), calm.accuracy)
        self.say(
            "penalty", space.recolour(), Walk(space, calm.network).forwards(SLOW, azimuth=level_side(calm.network))
        )
        line = props.answers(space, calm.network.readout)
        self.say(
            "still_there",
            together(show(line, score), space.flag_errors(calm.network)),
            space.aim(fill=0.86, seconds=SLOW),
        )
        self.note("height_is_score")
        ridge, hill = (score_as_height(trace.network, space.subject) for trace in (self.cheat, wide))
        planes = [Plane(space, ZERO_HEIGHT, hidden=heights(space.subject)) for heights in (ridge, hill)]
        diagrams = [Diagram(trace.network, layout.LEFT_DIAGRAM) for trace in (self.cheat, wide)]
        self.say(
            "ridge",
            together(hide(line, score), space.morph(identity, BRISK, azimuth=0), space.flag_errors(self.network)),
            together(show(space.sheet, diagrams[0]), space.aim(box=layout.CENTRE_STAGE, seconds=BRISK)),
            space.morph(ridge, SLOW, tilt=66),
            planes[0].slide_in(BRISK),
            hold=2,
        )
        self.say(
            "wider",
            together(hide(diagrams[0], planes[0]), show(diagrams[1])),
            together(space.morph(hill, SLOW, tilt=70), space.recolour(seconds=SLOW)),
            show(planes[1], Score(self.phrase("accuracy"), wide.accuracy)),
            hold=2,
        )
        self.say("answer", space.aim(tilt=45, azimuth=50, seconds=SLOW))
        space.orbit(6)
        self.close_on("next")
