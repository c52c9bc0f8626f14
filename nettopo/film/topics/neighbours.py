"""A point that asks its nearest neighbours, and the tally of their votes."""

import numpy as np
from manim import Mobject, VGroup, VMobject

from nettopo.arrays import Array, Map, identity
from nettopo.film import props
from nettopo.film.layout import OVER_GEOMETRY, Box
from nettopo.film.panels.lines import card, set_lines
from nettopo.film.space.marks import Mark
from nettopo.film.space.panel import corners_of
from nettopo.film.space.space import Space
from nettopo.film.tween import STEADY, Prop, Tween, tween
from nettopo.film.words.script import Phrase
from nettopo.film.words.text import Readout, Words
from nettopo.network.neighbours import Neighbours, vote_shares
from nettopo.theme import theme

MEAN_SPOKE = 0.09
SUM_WIDTH = 1.45  # frame units


class Ballot(Prop):
    """A spoke to each voter, as wide as its share of the vote. The point takes the winner's colour."""

    def __init__(self, space: Space, voters: Neighbours, point: Array, seen: Map = identity) -> None:
        self.voters, self.seen = voters, seen
        self.spokes = [props.line(space, [[0], [1]]) for _ in range(voters.k)]
        self.rings = props.spot(space, np.zeros((voters.k, 1)), carried=False, radius=0.25)
        self.marker = props.Marker(space, np.zeros(2), label=0, carried=False, radius=0.2)
        self.parts = [self.spokes, self.rings, self.marker]
        self.place(point)

    def place(self, point: Array) -> None:
        (distances,), (self.indices,) = self.voters.nearest(point[None])
        self.shares = vote_shares(distances**2, self.voters.power)
        self.votes = self.voters.ballots[self.indices].argmax(axis=1)
        [here], ends = self.seen(point[None]), self.seen(self.voters.memory[self.indices])
        for spoke, end, share, vote in zip(self.spokes, ends, self.shares, self.votes, strict=True):
            spoke.pose = lambda along, end=end: here + along * (end - here)  # type: ignore[misc]
            spoke.width = MEAN_SPOKE * min(share * self.voters.k, 3)
            spoke.paint = theme().classes[vote]
        self.rings.pose = lambda _: ends
        self.marker.point = here
        self.marker.parts[-1].paint = theme().classes[self.voters(point[None]).argmax()]

    def show_as(self, label: int) -> None:
        """A point whose own class is known has that class's colour and shape."""
        core = self.marker.parts[-1]
        core.paint, core.kinds = theme().classes[label], label

    def move_to(self, point: Array, seconds: float = STEADY) -> Tween:
        return tween(lambda: self.marker.point, self.place, point, seconds)


class Tally(VGroup):
    """A bar for each class, made of its voters' shares, with their sum."""

    def __init__(self, ballot: Ballot, label: Phrase, box: Box) -> None:
        classes, plot = ballot.voters.ballots.shape[1], box.inset(0.25)._replace(top=box.top - 0.7)
        blocks = [VMobject(stroke_width=0, z_index=OVER_GEOMETRY) for _ in ballot.spokes]
        rows = plot.top - (np.arange(classes) + 0.5) * plot.height / classes
        left, full, half = plot.left + SUM_WIDTH, plot.width - SUM_WIDTH, 0.36 * plot.height / classes

        def total(vote: int) -> Readout:
            where = np.array([left - 0.15, rows[vote], 0])
            return Readout(lambda: f"{ballot.shares[ballot.votes == vote].sum():.0%}", where, 0.5, align=1)

        def count(_: Mobject) -> None:
            ends = np.full(classes, left)
            for block, vote, share in zip(blocks, ballot.votes, ballot.shares, strict=True):
                shape = Box(ends[vote], rows[vote] - half, ends[vote] + share * full - 0.04, rows[vote] + half)
                set_lines(block, [corners_of(shape)[[0, 1, 2, 3, 0]]])
                block.set_fill(theme().classes[vote], 1)
                ends[vote] += share * full

        heading = Words(label, box._replace(bottom=plot.top))
        super().__init__(card(box, opacity=1), heading, *blocks, *map(total, range(classes)))
        self.add_updater(count, call_updater=True)


def pulls_and_pushes(space: Space, ballot: Ballot, label: int) -> Mark:
    """The way that each voter must move for the point's own class to gain: nearer if it agrees, else away."""
    voters, point = ballot.voters.memory[ballot.indices], ballot.marker.point
    offsets = voters - point
    directions = offsets / np.linalg.norm(offsets, axis=1, keepdims=True)
    length = 0.55 * np.linalg.norm(offsets, axis=1, keepdims=True)
    tips = voters + directions * length * np.where(ballot.votes == label, -1, 1)[:, None]
    return props.arrows(space, voters, tips, width=0.08)


def contested(points: Array, labels: Array, k: int) -> int:
    """A point whose voters are split, and all stand about equally far from it."""
    distances, indices = Neighbours(points, np.eye(labels.max() + 1)[labels], k + 1).nearest(points)
    agreeing = (labels[indices[:, 1:]] == labels[:, None]).sum(axis=1)
    spread = np.linalg.norm((points[indices[:, 1:]] - points[:, None]).mean(axis=1), axis=1) / distances[:, -1]
    return int(np.argmax((agreeing == k // 2) * (1 + distances[:, 1] / distances[:, -1] - spread)))


def overruled(voters: Neighbours, candidates: Array) -> Array:
    """The candidate at which a minority of the voters outweighs the rest most clearly."""
    _, indices = voters.nearest(candidates)
    minority = voters.ballots[indices].sum(axis=1).argmin(axis=1)
    return candidates[voters(candidates)[np.arange(len(candidates)), minority].argmax()]
