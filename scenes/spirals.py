"""Four narrow layers unwind loose spirals; tight ones need width."""

from math import tau

import numpy as np

from nettopo.data.shapes import Spiral, polar
from nettopo.edition import theme
from nettopo.film import Lesson, Scenery, hide, props, show
from nettopo.film.beats import play_layers, training
from nettopo.film.panels.diagram import Diagram
from nettopo.film.panels.readouts import TrainingMeter
from nettopo.film.space.colouring import errors_of
from nettopo.film.tween import steady
from nettopo.topology.hand_built import UNTWISTED_CUT, untwist
from nettopo.topology.motion import network_steps, smoothly_through

CIRCLES = np.linspace(0.2, 1, 5)


class Spirals(Lesson):
    def construct(self) -> None:
        loose, wide = self.load("spirals_loose", "separated"), self.load("spirals_wide", "separated")
        tight = self.load("spirals_tight", "counterexample")
        space, narrow = Scenery(loose.regions, azimuth=90, outline=0.06), Diagram(loose.network)
        letters = space.letters((0.15, -1), (-0.15, 1))

        self.chapter("loose")
        self.disclose(loose)
        self.say("classes", space.appear(letters), show(narrow), hold=2)
        layers = network_steps(loose.network)
        self.say("first", hide(letters), *play_layers(space, narrow, layers[:1], (2.2, 1.2, 2.6)), hold=0.3)
        self.say("second", *play_layers(space, narrow, layers[1:2], (2, 1, 2.6), first=1), hold=0.3)
        self.say("rest", *play_layers(space, narrow, layers[2:3], (1.8, 0.9, 2.4), first=2), hold=0.3)
        self.say("last", *play_layers(space, narrow, layers[3:], (1.8, 0.9, 2.4), first=3), hold=0.3)
        cut = props.answers(space, loose.network.readout, cell=1)
        self.say("line", (show(cut), narrow.light(-1)), hold=2.5)
        edge, rewind = space.boundary(loose.network), smoothly_through(loose.network).reversed()
        self.say("rewind", (show(edge), hide(cut), narrow.light()), space.follow(rewind, 7, rate=steady), hold=0.2)
        self.say("spiral_cut", (show(props.answers(space, loose.network)), hide(edge)), hold=2)
        self.poster()

        self.chapter("tight")
        self.note("hand_built")
        coils = Scenery(tight.regions)
        circles = [props.line(coils, polar(np.array(r), tau * props.ALONG), theme().grid, 0.02) for r in CIRCLES]
        self.say("tighter", hide(space, narrow), coils.appear(circles), hold=1.5)
        twist, line = untwist(tight.regions.parts(Spiral)[0]), props.answers(coils, UNTWISTED_CUT, cell=1)
        self.say("allowed", (coils.follow(twist, 5, camera=False), hide(coils.grid, seconds=3)), show(line), hold=1.5)
        self.disclose(tight)
        meter, answers = TrainingMeter(self, tight), props.answers(coils, tight.network_at(0))
        ready = show(narrow, meter, answers)
        self.say(
            "train",
            hide(line, circles),
            coils.follow(twist.reversed(), 1.5, False),
            ready,
            training(tight, 7, meter, answers),
        )
        errors = coils.recolour(errors_of(tight.network))
        self.say("fails", errors, hold=3, accuracy=tight.accuracy)

        self.chapter("wide")
        self.disclose(wide)
        clear = hide(narrow, meter, answers), coils.recolour(seconds=0.6)
        meter, answers = TrainingMeter(self, wide), props.answers(coils, wide.network_at(0))
        enter = show(Diagram(wide.network), meter, answers)
        self.say("widen", clear, enter, training(wide, 8, meter, answers), hold=0.2, width=wide.recipe.hidden[0])
        self.say("moral", coils.aim(fill=0.95, seconds=4))
        self.credit()
