"""99%: did depth beat the theorem? No: the network hides its errors in a thread."""

from math import dist

import numpy as np

from nettopo.arrays import identity
from nettopo.film import (
    BRISK,
    LONG,
    QUICK,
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
    Words,
    change,
    dim,
    heading_over,
    hide,
    in_turn,
    layout,
    props,
    show,
    theme,
    together,
)
from nettopo.film.topics.thread import beaded_thread
from nettopo.network.network import Network
from nettopo.topology.hand_built import BENDS
from nettopo.topology.motion import linear, smoothly_through
from nettopo.topology.projection import turned_along
from nettopo.topology.stretch import find_thread, greatest_stretch
from nettopo.trace import Trace

DEPTHS = range(1, 7)
CROSSWISE = 5  # how much the wide network's narrow cone is magnified
THREAD_WIDTH = 0.1  # as drawn; the true thread is thinner than a pixel
BESIDE_DIAGRAM = layout.STAGE._replace(left=-4.2, right=3.5)
CHART = Box(-2.2, -2.6, 6.7, 3.4)
LEFT_PANEL, RIGHT_PANEL = (half._replace(bottom=-1.7, top=3.1) for half in (layout.LEFT_HALF, layout.RIGHT_HALF))
BESIDE_CHART = layout.STAGE._replace(left=-6.8, right=-2.4)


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
        self.a_penalty()
        self.a_third_neuron()

    def too_good_to_be_true(self) -> None:
        space, trace = self.space, self.cheat
        self.chapter("too_good")
        names = [space.label(0, self.phrase("disk")), space.label(1, self.phrase("ring"), at=(0, 5 / 6))]
        self.open_on(space, space.scenery, names)
        self.say("theorem", hold=2)
        self.note("hand_built")
        bent = Network((*BENDS, self.network.readout))
        bending, diagram = smoothly_through(bent), Diagram(bent)
        self.say(
            "surrounds",
            together(hide(names), show(diagram), space.aim(box=BESIDE_DIAGRAM, seconds=QUICK)),
            space.follow(bending, SLOW),
        )
        cut = LosingCut(space, 0, bending.at(1))
        self.say("any_cut", together(cut.appear(), diagram.light(-1)), cut.turn_to(160, SLOW), hold=0.5)
        self.clear_away(hide(cut, diagram), space.recolour(), space.morph(identity, BRISK))
        self.note(None)
        runs = [self.load(f"narrow_tanh_{depth}") for depth in DEPTHS]
        best = [run.accuracy for run in runs]
        chart = Columns(list(map(str, DEPTHS)), best, self.phrase("depth_axis", tried=runs[0].tried), CHART, lowest=0.8)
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
            together(hide(space.regions, space.ruling), show(self.dots, space.grid, self.walk.diagram)),
            hold=2,
            count=len(trace.labels),
        )
        self.inset = Inset(trace.regions, self.phrase("input"))
        self.line = props.answers(space, self.network.readout)
        score = Score(self.phrase("on_sample"), self.network.accuracy(trace.points, trace.labels))
        self.say(
            "parted",
            show(self.inset),
            in_turn(*(self.walk.glide(layer, STEADY, azimuth=self.level) for layer in range(3))),
            hide(self.walk.diagram),
            show(self.line, score),
        )
        self.say("guess", hide(score, space.grid), space.aim(fill=0.84, seconds=SLOW))

    def find_the_ring(self) -> None:
        space, thread = self.space, self.thread
        self.chapter("thread")
        self.say("whole", together(show(space.regions, seconds=STEADY), hide(self.dots, seconds=STEADY)), hold=1.5)
        name = Tag(
            space, self.phrase("the_ring"), thread.crossing, theme().classes[1], 0.5, offset=(2.4, -0.55), leader=True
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
        )
        self.answers = props.answers(space, self.network, cell=0.05)
        self.say(
            "between",
            together(dim(space.regions, to=0.5), show(self.dots, self.answers)),
            together(space.zoom(0.55 * thread.deepest, 1.9, seconds=STEADY), change(self.dots, "radius", 0.13)),
            hold=2,
        )
        self.on_new = Score(self.phrase("on_new"), self.cheat.accuracy)
        self.say(
            "tempting",
            together(
                space.aim(seconds=SLOW), change(self.dots, "radius", 0.085, SLOW), hide(self.wrong), show(self.on_new)
            ),
            hold=2,
        )

    def the_price(self) -> None:
        space, twins = self.space, self.thread.twins
        self.chapter("price")
        markers = [props.Marker(space, point, label=1) for point in twins]
        verdicts, verdicts_after = self.verdicts((1.7, 1.0), (-2.0, -1.0)), self.verdicts((0.3, -1.2), (-1.3, 1.1))
        distance = Score(self.phrase("distance"), lambda: dist(*space.map(twins)) / dist(*twins), "×.0f")
        self.say(
            "neighbours",
            together(hide(self.dots, self.answers, self.on_new), show(space.regions, markers)),
            together(space.zoom(twins.mean(axis=0), 5, seconds=STEADY), show(verdicts)),
        )
        others = [props.Marker(space, -point, label=1) for point in twins]
        ordinary = Tag(space, self.phrase("ordinary"), -twins[0], size=0.5, offset=(-2.0, -1.2), leader=True)
        self.say("elsewhere", together(hide(verdicts), space.aim(seconds=STEADY)), show(others, ordinary))
        self.say(
            "fly",
            show(distance),
            self.walk.forwards(SLOW, azimuth=self.level),
            show(self.line, verdicts_after),
            times=dist(*self.network.hidden(-twins)) / dist(*twins),
        )
        self.say("adversarial", space.aim(fill=0.86, seconds=SLOW), hold=1)
        self.clear_away(hide(markers, others, ordinary, verdicts_after, distance))

    def verdicts(self, *offsets: tuple[float, float]) -> list[Tag]:
        places = zip(("right", "wrong"), self.thread.twins, offsets, strict=True)
        return [
            Tag(self.space, self.phrase(key), at, size=0.5, offset=offset, leader=True) for key, at, offset in places
        ]

    def a_penalty(self) -> None:
        space, calm = self.space, self.load("threads_2_calm", "counterexample")
        self.chapter("cures")
        other = Scenery(calm.regions, RIGHT_PANEL, outline=THREAD_WIDTH)
        walk, line = Walk(other, calm.network), props.answers(other, calm.network.readout)
        headings = [
            heading_over(LEFT_PANEL, self.phrase("no_penalty")),
            heading_over(RIGHT_PANEL, self.phrase("with_penalty")),
        ]
        self.say(
            "penalty",
            space.aim(box=LEFT_PANEL, enclosed=True, seconds=BRISK),
            show(other, other.regions, headings),
            walk.forwards(SLOW, azimuth=level_side(calm.network)),
            together(show(line), other.flag_errors(calm.network)),
        )
        stretches = [self.stretch_under(*pair) for pair in ((LEFT_PANEL, self.cheat), (RIGHT_PANEL, calm))]
        self.say(
            "still_there",
            hide(line, self.line),
            together(self.walk.back(STEADY, azimuth=0), walk.back(STEADY, azimuth=0)),
            show(self.answers, props.answers(other, calm.network), stretches),
            hold=3,
        )
        self.clear_away(hide(other, headings, stretches, self.answers), space.recolour())

    def stretch_under(self, panel: Box, trace: Trace) -> Words:
        phrase = self.phrase(
            "greatest_stretch", times=greatest_stretch(trace.network, trace.regions), accuracy=trace.accuracy
        )
        return Words(phrase, panel._replace(bottom=layout.STAGE.bottom, top=panel.bottom), 0.42)

    def a_third_neuron(self) -> None:
        space, wide = self.space, self.load("threads_3", "separated")
        walk = Walk(space, wide.network, layout.LEFT_DIAGRAM)
        normal = Plane(space, wide.network).normal
        view = CROSSWISE * np.eye(3) + (1 - CROSSWISE) * np.outer(normal, normal)
        plane = Plane(space, wide.network, linear(view))
        self.say(
            "wider",
            space.aim(box=layout.CENTRE_STAGE, enclosed=False, seconds=BRISK),
            together(show(space.sheet, walk.diagram), space.aim(tilt=62, seconds=BRISK)),
        )
        self.note("stretched")
        self.say("rises", space.follow(turned_along(walk.motion, view), LONG, up=normal, tilt=74), hold=0)
        score = Score(self.phrase("accuracy"), wide.accuracy)
        self.say("no_thread", plane.slide_in(BRISK), show(score), hold=3)
        self.note(None)
        narrow = Scenery(self.cheat.regions, layout.LEFT_HALF)
        names = [
            heading_over(half, self.phrase("wide", width=width))
            for half, width in ((layout.LEFT_HALF, 2), (layout.RIGHT_HALF, 3))
        ]
        self.say(
            "answer",
            together(hide(plane, score, walk.diagram), space.morph(identity, BRISK, up=(0, 0, 1), tilt=0, azimuth=0)),
            together(
                hide(space.sheet),
                space.aim(box=layout.RIGHT_HALF, enclosed=True, seconds=BRISK),
                narrow.flag_errors(self.network),
            ),
            show(
                props.answers(space, wide.network),
                narrow,
                narrow.regions,
                props.answers(narrow, self.network, cell=0.04),
                names,
            ),
            hold=3,
        )
        self.clear_away(hide(narrow, names))
        self.close_on("next", beside=space)
