"""What do many layers do? Their small bends add up, and unwind two spirals."""

import numpy as np

from nettopo.arrays import Array, identity
from nettopo.film import (
    BRISK,
    LONG,
    SLOW,
    STEADY,
    Diagram,
    Episode,
    Inset,
    Scenery,
    Score,
    TrainingMeter,
    Walk,
    hide,
    layout,
    pause,
    props,
    show,
    together,
)
from nettopo.trace import Trace

ARM = 0.16  # an outline that keeps an arm in sight however thin it is drawn out
FOLLOWED = 0.12  # how far along its arm the marked point lies


class Spirals(Episode):
    def construct(self) -> None:
        self.loose = self.load("spirals_loose", "separated")
        self.space = Scenery(self.loose.regions, outline=ARM)
        self.space.frame_in(layout.CENTRE_STAGE.inset(0.2))
        self.walk = Walk(self.space, self.loose.network)
        self.layer_by_layer()
        self.nothing_is_torn()
        self.tighter_spirals()

    def on_arm(self, along: float) -> Array:
        return self.loose.regions.shapes[0].place(np.array([[along, 0.5]]))[0]

    def layer_by_layer(self) -> None:
        space, walk = self.space, self.walk
        self.chapter("unwinding")
        self.open_on(space, space.scenery)
        self.say("question", space.aim(fill=0.85, seconds=SLOW))
        self.inset = Inset(self.loose.regions, self.phrase("input"))
        self.markers = [props.Marker(each, self.on_arm(FOLLOWED)) for each in (space, self.inset.space)]
        self.say(
            "network", together(self.inset.peel_from(space), show(walk.diagram)), pause(), show(self.markers), hold=2
        )
        self.say("first", walk.step(0, "matrix"), walk.step(0, "shift", BRISK), hold=0.5)
        self.say("squeezed", walk.step(0, "bend", SLOW))
        self.say("second", walk.layer(1, 1.5 * SLOW))
        self.say("third", walk.layer(2, 1.5 * SLOW))
        self.say("fourth", walk.glide(3), hold=1.5)
        self.line = props.answers(space, self.loose.network.readout)
        self.score = Score(self.phrase("accuracy"), self.loose.accuracy, box=layout.LOW_RIGHT)
        self.say("line", together(show(self.line, self.score), walk.diagram.light(-1)), hold=3)

    def nothing_is_torn(self) -> None:
        space, network = self.space, self.loose.network
        self.chapter("whole")
        tour = [each.travel(lambda t: self.on_arm(FOLLOWED + t * (1 - FOLLOWED)), LONG) for each in self.markers]
        self.say("one_piece", together(tour, hide(self.score)), hold=0.3)
        boundary = space.boundary(network, reach=1.6)
        self.say(
            "rewind",
            together(show(boundary), hide(self.line, self.inset, self.markers)),
            self.walk.back(LONG),
            hold=0.3,
        )
        self.answers = props.answers(space, network)
        self.say("spiral_cut", together(show(self.answers), hide(boundary)), space.aim(fill=0.8, seconds=SLOW))
        self.poster()

    def tighter_spirals(self) -> None:
        tight, wide = self.load("spirals_tight", "counterexample"), self.load("spirals_wide", "separated")
        self.chapter("tight")
        coils = Scenery(tight.regions, outline=0.1).frame_in(layout.CENTRE_STAGE)
        self.say("tighter", together(hide(self.space, self.walk.diagram), coils.appear()), hold=2)
        first_try = self.train(coils, tight, "narrow")
        self.say("fails", coils.flag_errors(tight.network), hold=3, accuracy=tight.accuracy)
        diagram = Diagram(wide.network)
        self.say(
            "widen",
            together(hide(first_try), coils.recolour()),
            together(show(diagram), coils.aim(fill=0.99, seconds=SLOW)),
            width=wide.recipe.hidden[0],
        )
        self.clear_away(hide(diagram))
        meter, answers = self.train(coils, wide, "wide")
        self.note("projected", width=wide.recipe.hidden[0])
        walk = Walk(coils, wide.network)
        self.say(
            "room",
            hide(meter, answers, coils.grid),
            coils.morph(walk.layers[0].bend.at(1), SLOW, tilt=66, azimuth=-30),
            coils.aim(tilt=80, azimuth=40, seconds=STEADY),
        )
        self.note(None)
        self.say("answer", coils.morph(identity, SLOW, tilt=0, azimuth=0), show(answers, coils.grid), hold=2)
        self.close_on("next", coils.aim(fill=0.9, seconds=SLOW), hold=0.5)

    def train(self, space: Scenery, trace: Trace, key: str) -> list[object]:
        meter, answers = TrainingMeter(self.phrase("accuracy"), trace), props.answers(space, trace.network_at(0))
        self.say(key, show(meter, answers), meter.run(in_input=answers), hold=0.5)
        return [meter, answers]
