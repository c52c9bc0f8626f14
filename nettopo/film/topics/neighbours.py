"""A point that asks its nearest neighbours."""

import numpy as np

from nettopo.arrays import Array
from nettopo.edition import theme
from nettopo.film import props
from nettopo.film.space.marks import Mark
from nettopo.film.space.space import Space
from nettopo.film.tween import Apply, Tween
from nettopo.network.neighbours import Neighbours

MEAN_SPOKE = 0.045


class Ballot:
    """A spoke to each voter, as wide as its share of the vote. The point takes the winner's colour."""

    def __init__(self, space: Space, voters: Neighbours, point: Array) -> None:
        self.voters = voters
        self.spokes = [props.line(space, np.array([[0], [1]])) for _ in range(voters.k)]
        self.pin, self.ring = props.pins(space, point, theme().ink, False), props.spot(space, point, False)
        self.marks: list[Mark] = [*self.spokes, self.pin, self.ring]
        self.place(point)

    def place(self, point: Array) -> None:
        self.point, colours = point, theme().classes
        (distances,), (indices,) = self.voters.nearest(point[None])
        weights = 1 / (distances + 1e-3)
        for spoke, index, share in zip(self.spokes, indices, weights / weights.sum(), strict=True):
            spoke.pose = lambda along, end=self.voters.memory[index]: point + along * (end - point)  # type: ignore[misc]
            spoke.width, spoke.paint = (
                MEAN_SPOKE * min(share * len(indices), 3),
                colours[self.voters.ballots[index].argmax()],
            )
        self.pin.pose = self.ring.pose = lambda _: point[None]
        self.pin.paint = colours[self.voters(point[None]).argmax()]

    def move(self, point: Array, seconds: float) -> Tween:
        def prepare() -> Apply:
            start = self.point
            return lambda t: self.place(start + t * (point - start))

        return Tween(prepare, seconds)
