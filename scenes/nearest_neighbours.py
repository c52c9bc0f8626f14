"""Must the last cut be flat? A vote among neighbours can take its place, and can be trained through."""

import numpy as np

from nettopo.arrays import Array, lattice
from nettopo.data.datasets import DATASETS
from nettopo.film import (
    BRISK,
    LONG,
    SLOW,
    Box,
    Episode,
    Score,
    Space,
    TrainingMeter,
    change,
    dim,
    gentle,
    heading_over,
    hide,
    layout,
    pause,
    props,
    show,
    theme,
    together,
)
from nettopo.film.panels.wiring import Wiring
from nettopo.film.topics.neighbours import Ballot, Tally, contested, overruled, pulls_and_pushes
from nettopo.network.neighbours import Neighbours
from nettopo.network.network import Network
from nettopo.topology.boundary import best_straight_cut, straight_cut
from nettopo.topology.motion import replay

TALLY = Box(2.3, 1.0, 6.8, 3.7)
WIRING = Box(-6.8, -2.2, -3.0, 3.7)
BETWEEN_PANELS = layout.STAGE._replace(left=-2.9, right=3.9)
METER = layout.TOP_RIGHT._replace(bottom=0.4)
USEFUL = 2  # features, which come first
SAMPLES, SAMPLE_SEED = 36, 3


def signal(rows: Array) -> Array:
    return rows[:, :USEFUL]


class NearestNeighbours(Episode):
    def construct(self) -> None:
        self.ask_the_neighbours()
        self.trace = self.load("neighbours_noise")
        self.noise_misleads()
        self.train_through_the_vote()
        self.near_means_alike()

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
        closer = together(
            space.aim(0.5 * between + 0.66 * props.SQUARE, box=layout.STAGE_LEFT), change(dots, "radius", 0.19)
        )
        self.say("ask", hide(line, by_line, wrong), closer, show(ballot, tally), hold=2, k=voters.k)
        self.say("weights", ballot.move_to(between), hold=2.5)
        self.say("knn", ballot.move_to(outside), ballot.move_to(between, BRISK), hold=2, k=voters.k)
        self.by_vote = Score(self.phrase("by_vote"), Network((voters,)).accuracy(*regions.fresh()))
        self.say(
            "any_shape",
            together(hide(ballot, tally), space.aim(box=layout.STAGE), change(dots, "radius", 0.13)),
            show(props.answers(space, voters, cell=0.09), self.by_vote),
            hold=3,
        )

    def noise_misleads(self) -> None:
        points, labels = self.trace.points, self.trace.labels
        self.cloud = cloud = Space(points, layout.LEFT_HALF, map=signal)
        noise = Space(points, layout.RIGHT_HALF, map=lambda rows: rows[:, USEFUL : USEFUL + 2])
        self.dots, noisy_dots = (props.samples(space, points, labels, radius=0.1) for space in (cloud, noise))
        headings = [
            heading_over(layout.LEFT_HALF, self.phrase("features", first=1, second=2)),
            heading_over(layout.RIGHT_HALF, self.phrase("features", first=3, second=4)),
        ]
        self.chapter("training")
        self.say(
            "signal", hide(self.space, self.by_vote), show(cloud, self.dots, headings[0]), features=points.shape[1]
        )
        self.say("noise", show(noise, noisy_dots, headings[1], seconds=BRISK), hold=2)
        voters, (fresh, truths) = Neighbours(points, np.eye(3)[labels]), self.trace.dataset.fresh()
        worst = Network((voters,)).margin(fresh, truths).argmin()
        misled = Ballot(cloud, voters, fresh[worst], signal)
        in_noise = Ballot(noise, voters, fresh[worst], noise.map)
        for ballot in (misled, in_noise):
            ballot.show_as(truths[worst])
        self.say(
            "all_features",
            together(dim(self.dots, noisy_dots, to=0.25), show(in_noise.marker, misled.marker)),
            pause(BRISK),
            show(in_noise, seconds=BRISK),
        )
        self.say("misled", show(misled, seconds=BRISK), hold=3, accuracy=self.trace.extras["raw_accuracy"])
        self.clear_away(
            hide(misled, noise, headings), show(self.dots), cloud.aim(box=BETWEEN_PANELS, enclosed=False, seconds=BRISK)
        )

    def train_through_the_vote(self) -> None:
        trace, space, dots = self.trace, self.cloud, self.dots
        start, points, labels = trace.network_at(0), trace.points, trace.labels
        groups = [(self.phrase("useful"), USEFUL), (self.phrase("noisy"), start.inputs - USEFUL)]
        wiring = Wiring(trace, groups, WIRING)
        self.say("layer", show(wiring), space.morph(start.hidden), hold=2)

        seen = start.hidden(points)
        chosen = contested(seen, labels, k=5)
        others = np.arange(len(points)) != chosen
        ballot = Ballot(space, Neighbours(seen[others], np.eye(3)[labels[others]]), seen[chosen])
        ballot.show_as(labels[chosen])
        tally = Tally(ballot, self.phrase("votes"), TALLY)
        close_up = (
            seen[chosen] + 1.45 * np.abs(ballot.voters.memory[ballot.indices] - seen[chosen]).max() * props.SQUARE
        )
        self.say(
            "outvoted",
            together(show(ballot.marker), hide(wiring)),
            together(space.aim(close_up, box=layout.STAGE_LEFT), change(dots, "radius", 0.2)),
            show(ballot, tally),
            hold=2,
        )
        forces = pulls_and_pushes(space, ballot, labels[chosen])
        self.say("forces", together(show(forces, seconds=BRISK), dim(ballot.spokes, to=0.5)), hold=3)
        meter = TrainingMeter(self.phrase("on_new"), trace, METER)
        self.say(
            "gather",
            together(
                hide(forces, ballot, tally),
                space.aim(box=BETWEEN_PANELS, seconds=BRISK),
                change(dots, "radius", 0.1, BRISK),
                show(meter, wiring),
            ),
            together(space.follow(replay(trace), LONG, rate=gentle), meter.run(), wiring.run()),
        )
        self.say("ignores", space.aim(fill=0.88, seconds=SLOW))
        self.clear_away(hide(meter, wiring))

    def near_means_alike(self) -> None:
        space, dots = self.cloud, self.dots
        memory = self.trace.network.layers[-1]
        assert isinstance(memory, Neighbours)
        centres = memory.ballots.T @ memory.memory / memory.ballots.sum(axis=0)[:, None]
        outskirts = 0.3 * centres + 0.7 * centres.mean(axis=0)
        newcomer = Ballot(space, memory, outskirts[0])
        tally = Tally(newcomer, self.phrase("votes"), TALLY)
        self.say(
            "easy",
            together(space.aim(box=layout.STAGE_LEFT, fill=1.0), dim(dots, to=0.6)),
            show(newcomer, tally),
            hold=3,
        )
        self.poster()
        self.say("embedding", newcomer.move_to(outskirts[1], SLOW))
        self.clear_away(hide(tally), show(dots))
        self.close_on("next", newcomer.move_to(outskirts[2], SLOW), beside=space, hold=1)
