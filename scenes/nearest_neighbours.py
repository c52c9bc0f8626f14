"""Ending a network with a vote among neighbours, in place of a flat cut."""

import numpy as np

from nettopo.arrays import identity
from nettopo.edition import theme
from nettopo.film import Lesson, Space, hide, props, show
from nettopo.film.beats import gentle, training
from nettopo.film.panels.diagram import Diagram
from nettopo.film.panels.plots import error_bars
from nettopo.film.panels.readouts import TrainingMeter, reading
from nettopo.film.topics.images import Viewer
from nettopo.film.topics.neighbours import Ballot
from nettopo.film.tween import fade
from nettopo.network.neighbours import Neighbours
from nettopo.network.network import Network
from nettopo.topology.motion import blend, replay


class NearestNeighbours(Lesson):
    def construct(self) -> None:
        flat, voted, digits = (
            self.load("disk_ring_2", "counterexample"),
            self.load("neighbours_spirals"),
            self.load("digits"),
        )
        hidden = flat.network.hidden
        points, labels = flat.points[::3], flat.labels[::3]  # few enough to see who votes
        voters = Neighbours(hidden(points), np.eye(2)[labels])
        space = Space(points, map=hidden)
        dots, cut = props.samples(space, points, labels, 0.065), props.answers(space, flat.network.readout, 1)

        self.chapter("vote")
        self.disclose(flat)
        self.say("representation", show(space, dots), hold=2)
        line_score = reading(self, self.phrase("by_line"), lambda: flat.accuracy, "percent")
        self.say("line", show(cut, line_score), hold=2.5)
        inside, between, outside = hidden(np.array([[0.27, 0.24], [0.42, 0.35], [0.62, 0.5]]))
        ballot = Ballot(space, voters, inside)
        self.say("ask", hide(cut), space.zoom(np.array([0.42, 0.35]), 3.6, seconds=2), show(ballot.marks), k=voters.k)
        self.say("weights", ballot.move(between, 3), ballot.move(outside, 3), hold=0.5)
        accuracy = Network((*hidden.layers, voters)).accuracy(*flat.regions.fresh())
        vote_score = reading(self, self.phrase("by_vote"), lambda: accuracy, "percent", row=1, colour=theme().accent)
        tint = props.answers(space, voters, cell=0.04)
        self.say(
            "any_shape",
            (hide(ballot.marks), show(tint, vote_score)),
            space.aim(hidden(points[labels == 0]), fill=0.55, seconds=2.5),
            hold=2.5,
            accuracy=accuracy,
        )
        self.poster()

        self.chapter("layer")
        self.disclose(voted)
        start = voted.network_at(0).hidden
        batch = np.random.default_rng(0).choice(len(voted.points), voted.recipe.batch, replace=False)
        clear, space = hide(space, line_score, vote_score), Space(voted.points)
        dots = props.samples(space, voted.points, voted.labels, 0.06)
        chosen = props.samples(space, voted.points[batch], voted.labels[batch], 0.085)
        self.say("smooth", clear, show(space, dots, Diagram(voted.network.hidden, with_formula=False)), hold=1)
        self.say("start", space.follow(blend(identity, start), 2.5), hold=1)
        first, *others = start(voted.points[batch])
        ballot = Ballot(
            space, Neighbours(np.array(others), np.eye(2)[voted.labels[batch[1:]]], voted.recipe.neighbours or 1), first
        )
        close_up = space.zoom(voted.points[batch[0]], 2, seconds=1.5)
        self.say("batch", (fade([dots], 0.25), show(chosen)), show(ballot.marks), close_up, hold=2, k=ballot.voters.k)
        meter = TrainingMeter(self, voted, "own_votes", np.exp(-voted.metrics["loss"]))
        learn = space.follow(replay(voted), 9, rate=gentle), training(voted, 9, meter)
        self.say("together", (hide(ballot.marks, chosen), show(dots, meter), space.aim(seconds=1)), learn, hold=1)

        self.chapter("digits")
        sizes = {name: digits.extras[name] for name in ("source", "training_digits", "test_digits")}
        errors = digits.extras["errors"]
        self.note("digits_used", **sizes)
        bars = error_bars(self, [(self.phrase(f"{name}_bar"), values) for name, values in errors.items()])
        means = {name: values.mean() for name, values in errors.items()}
        clear = hide(*(mobject for mobject in self.mobjects if mobject not in self.slots.values()))
        digit, images = Viewer(), self.load("digit_sheets").extras["images"]
        digit.watch(lambda at: images[round(at[0])], [0])
        self.say("softmax", clear, show(bars[0], digit), hold=3, error=means["softmax"], seeds=digits.tried)
        self.say("features", show(bars[1]), hold=3, error=means["knn_on_features"])
        self.say("trained", show(bars[2]), hold=3, error=means["knn_layer"])
        self.say("sharper", show(bars[3]), hold=3, error=means["knn_layer_sharp"])
        self.say("moral", fade([bars[0]], 0.45, seconds=2))
        self.note(None)
        self.credit(hide(bars, digit), show(space))
