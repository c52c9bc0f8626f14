"""One neuron cannot free the middle of a line; two bend it into an arc."""

import numpy as np

from nettopo.arrays import Array, Map, identity, widen
from nettopo.film import Lesson, Scenery, hide, labels, props, show
from nettopo.film.beats import gentle, on_a_plane, training
from nettopo.film.cuts import TrialCut
from nettopo.film.panels.diagram import Diagram
from nettopo.film.panels.readouts import TrainingMeter, reading
from nettopo.film.topics.number_line import Trails
from nettopo.network.network import Network
from nettopo.topology.boundary import straight_cut, thresholds
from nettopo.topology.hand_built import STEP_CUT, step_neurons
from nettopo.topology.motion import blend, replay, through_layers

MARKED = np.array([[-5 / 6], [0], [5 / 6]])


class Intervals(Lesson):
    def construct(self) -> None:
        single, pair = self.load("intervals_1", "counterexample"), self.load("intervals_2", "separated")
        space, narrow, wide = Scenery(pair.regions), Diagram(single.network), Diagram(pair.network)
        letters, ticks = space.letters([0], [-5 / 6], [5 / 6], offset=(0, 0.5)), labels.ticks(space, -1, 0, 1)

        self.chapter("threshold")
        self.say("classes", space.appear(letters, ticks))
        trial = TrialCut(space, degrees=0, offset=-1.1)
        score = reading(self, self.phrase("accuracy"), lambda: trial.accuracy, "percent")
        self.say("sweep", (trial.show(), show(score)), trial.move(0, 1.1, 5), hold=0.1)
        self.say("one_end", trial.move(0, 0.5, 1.5), hold=3, accuracy=straight_cut(0, 0.5, 1).accuracy(*trial.fresh))

        self.chapter("one_neuron")
        self.disclose(single)

        def row(depth: int) -> Map:
            return lambda x: widen(Network(single.network.layers[:depth]).forward(x), 2) - np.array([0, 0.55 * depth])

        rows = np.concatenate([row(depth)(space.subject) for depth in range(3)])
        trails = [Trails(space, np.linspace(-1, 1, 13)[:, None], MARKED, row(k), row(k + 1)) for k in range(2)]
        clear = hide(trial.tint, score, ticks, letters), space.recolour(seconds=0.6)
        self.say("layers", clear, (space.aim(rows, fill=0.8), show(narrow)), hold=0.5)
        self.say("stretch", *((trail.follow(3), narrow.light(k)) for k, trail in enumerate(trails)), hold=0.3)
        below = space.letters([0], [-1], [5 / 6], offset=(0, -0.5))
        self.say("order", (narrow.light(), show(below)), hold=2)

        self.chapter("two_steps")
        self.note("hand_built")
        home = space.follow(blend(row(2), identity), 1.2), hide([trail.marks for trail in trails], narrow, below)
        gates = labels.ticks(space, -0.5, 0.5, pinned=True)
        self.say("two_questions", home, show(wide.without_formula(), gates, letters), hold=2)

        def raised(x: Array) -> Array:
            return np.column_stack([x, step_neurons(x)[:, 1]])

        corners, room = labels.corners(space), space.aim(np.array([[-1.1, -0.25], [1.5, 1.25]]), seconds=1)
        self.say(
            "height",
            hide(space.grid, gates, letters),
            (room, show(corners)),
            space.follow(blend(identity, raised), 2, False),
        )
        gather = space.follow(blend(raised, step_neurons), 2, camera=False)
        self.say("across", gather, (space.aim(fill=0.62, seconds=1.2), show(letters)), hold=0.3)
        tint = props.answers(space, STEP_CUT, cell=1)
        self.say("corners", show(tint), hold=2)

        self.chapter("trained")
        self.disclose(pair)
        start, meter, square = pair.network_at(0), TrainingMeter(self, pair), labels.unit_box(space, 2, "h")
        reset = space.follow(blend(step_neurons, start.hidden.forward), 1.5, False), space.aim(props.SQUARE, fill=0.8)
        learned = props.answers(space, start.readout, cell=1)
        self.say("learn", hide(tint, corners, letters), reset, show(space.grid, square, meter, learned, wide), hold=0.3)
        arc = space.follow(replay(pair), 8, camera=False, rate=gentle), training(pair, 8, meter, in_hidden=learned)
        self.say("arc", arc, hold=0.3)
        self.poster()
        low, high = sorted(-pair.network.dense(0).bias / pair.network.dense(0).weight[:, 0])
        switches = [labels.pinned(space, self.phrase("at_x", x=x), np.array([x])) for x in (low, high)]
        self.say("same", (wide.light(0), show(switches)), low=low, high=high)

        self.chapter("back")
        cuts = thresholds(pair.network)
        self.say("meets_twice", hide(switches), (show(props.spot(space, cuts)), wide.light(-1)), hold=2)
        unbend = space.follow(through_layers(pair.network).reversed(), 4.5)
        self.say("two_cuts", (hide(learned, square, meter), wide.light()), unbend, hold=0.2)
        self.credit(show(props.answers(space, on_a_plane(pair.network)), letters, ticks))
