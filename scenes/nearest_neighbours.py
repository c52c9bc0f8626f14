"""Must the last cut be flat? A vote among neighbours can take its place, and can be trained through."""

import numpy as np

from nettopo.arrays import Array, lattice
from nettopo.data.datasets import DATASETS
from nettopo.film import (
    BRISK,
    LONG,
    SLOW,
    STEADY,
    Box,
    Diagram,
    Episode,
    Score,
    Space,
    TrainingMeter,
    change,
    dim,
    gentle,
    hide,
    layout,
    props,
    show,
    theme,
    together,
)
from nettopo.film.topics.neighbours import Ballot, Tally, contested, overruled, pulls_and_pushes
from nettopo.network.neighbours import Neighbours
from nettopo.network.network import Network
from nettopo.topology.boundary import best_straight_cut, straight_cut
from nettopo.topology.motion import replay

TALLY = Box(2.5, 1.2, 7.0, 3.85)
SAMPLES, SAMPLE_SEED = 36, 3


def signal(rows: Array) -> Array:
    return rows[:, :2]


class NearestNeighbours(Episode):
    def construct(self) -> None:
        self.ask_the_neighbours()
        self.train_through_the_vote()

    def ask_the_neighbours(self) -> None:
        regions = DATASETS["disk_ring"]
        points, labels = regions.sample(SAMPLES, np.random.default_rng(SAMPLE_SEED))
        voters = Neighbours(points, np.eye(2)[labels])
        self.space = space = Space(points)
        dots = props.samples(space, points, labels, radius=0.13)
        self.chapter("vote")
        self.open_on(space, dots, props.graph_paper(space))
        self.say("trapped", space.aim(fill=0.85, seconds=SLOW))
        best = straight_cut(*best_straight_cut(points, labels))
        line, by_line = props.answers(space, best), Score(self.phrase("by_line"), best.accuracy(*regions.fresh()))
        wrong = props.spot(space, points[best.predict(points) != labels], colour=theme().error, radius=0.25)
        self.say("line", show(line, by_line, wrong), hold=2.5)

        between = overruled(voters, lattice(*[np.linspace(-0.8, 0.8, 81)] * 2))
        inside, outside = 0.6 * between, 1.3 * between
        ballot = Ballot(space, voters, inside)
        tally = Tally(ballot, self.phrase("votes"), TALLY)
        closer = together(space.zoom(between, 2.2, STEADY), change(dots, "radius", 0.19))
        self.say("ask", hide(line, by_line, wrong), closer, show(ballot, tally), hold=2, k=voters.k)
        self.say("weights", ballot.move_to(between), hold=2.5)
        self.say("knn", ballot.move_to(outside), ballot.move_to(between, BRISK), hold=2, k=voters.k)
        self.by_vote = Score(self.phrase("by_vote"), Network((voters,)).accuracy(*regions.fresh()))
        self.say(
            "any_shape",
            together(hide(ballot, tally), space.aim(), change(dots, "radius", 0.13)),
            show(props.answers(space, voters, cell=0.09), self.by_vote),
            hold=3,
        )

    def train_through_the_vote(self) -> None:
        trace = self.load("neighbours_noise")
        start, points, labels = trace.network_at(0), trace.points, trace.labels
        space = Space(points, map=signal)
        dots = props.samples(space, points, labels, radius=0.11)
        self.chapter("training")
        raw = Score(self.phrase("on_raw"), trace.extras["raw_accuracy"])
        self.note("features", first=1, second=2)
        self.say("signal", together(hide(self.space, self.by_vote), show(space, dots)), hold=3, features=start.inputs)
        self.note("features", first=3, second=4)
        self.say("noise", space.morph(lambda rows: rows[:, 2:4]), hold=2)
        raw_voters = Neighbours(points, np.eye(3)[labels])
        fresh, truths = trace.dataset.fresh()
        misled = Ballot(space, raw_voters, fresh[Network((raw_voters,)).margin(fresh, truths).argmin()], signal)
        self.note("features", first=1, second=2)
        self.say("misled", space.morph(signal, BRISK), together(dim(dots, to=0.45), show(misled)), show(raw), hold=3)
        self.clear_away(hide(misled), show(dots))
        self.note(None)
        diagram = Diagram(start.hidden)
        self.say("layer", hide(raw), together(show(diagram), diagram.light(0), space.morph(start.hidden)), hold=2)

        seen = start.hidden(points)
        chosen = contested(seen, labels, k=5)
        others = np.arange(len(points)) != chosen
        ballot = Ballot(space, Neighbours(seen[others], np.eye(3)[labels[others]]), seen[chosen])
        ballot.marker.parts[-1].paint = theme().classes[labels[chosen]]
        tally = Tally(ballot, self.phrase("votes"), TALLY)
        close_up = (
            seen[chosen] + 1.45 * np.abs(ballot.voters.memory[ballot.indices] - seen[chosen]).max() * props.SQUARE
        )
        self.say(
            "outvoted",
            together(space.aim(close_up), hide(diagram), change(dots, "radius", 0.2)),
            show(ballot, tally),
            hold=2,
        )
        forces = pulls_and_pushes(space, ballot, labels[chosen])
        self.say("forces", together(show(forces, seconds=BRISK), dim(ballot.spokes)), hold=3)
        meter = TrainingMeter(self.phrase("on_new"), trace, layout.TOP_RIGHT)
        self.say(
            "gather",
            together(
                hide(forces, ballot, tally), space.aim(seconds=BRISK), change(dots, "radius", 0.11, BRISK), show(meter)
            ),
            together(space.follow(replay(trace), LONG, rate=gentle), meter.run()),
        )
        memory = trace.network.layers[-1]
        assert isinstance(memory, Neighbours)
        centres = memory.ballots.T @ memory.memory / memory.ballots.sum(axis=0)[:, None]
        outskirts = 0.42 * centres + 0.58 * centres.mean(axis=0)
        newcomer = Ballot(space, memory, outskirts[0])
        self.say(
            "easy",
            together(hide(meter), space.aim(box=layout.STAGE_LEFT, seconds=BRISK), dim(dots, to=0.6)),
            show(newcomer, Tally(newcomer, self.phrase("votes"), TALLY)),
            hold=3,
        )
        self.poster()
        self.say("embedding", newcomer.move_to(outskirts[1], SLOW))
        self.close_on("next", newcomer.move_to(outskirts[2], SLOW), hold=1)
