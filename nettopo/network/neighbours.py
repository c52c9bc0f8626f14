"""The k-nearest-neighbours layer: a vote with weights 1 / distance."""

from dataclasses import dataclass

from nettopo.arrays import Array, Tensor, namespace
from nettopo.network.layers import Layer

EPSILON = 1e-6  # keeps a weight finite at distance 0, and a logarithm at no votes


def vote_shares(squared_distances: Tensor, power: float = 1) -> Tensor:
    weights = (squared_distances + EPSILON) ** (-power / 2)
    return weights / weights.sum(-1)[..., None]


def vote(squared_distances: Tensor, ballots: Tensor, power: float = 1) -> Tensor:
    """Log shares (..., n, classes), from neighbours (..., n, k) and their one-hot labels (..., n, k, classes)."""
    shares = vote_shares(squared_distances, power)[..., None, :] @ ballots
    return namespace(shares).log(shares[..., 0, :] + EPSILON)


@dataclass(frozen=True, eq=False)
class Neighbours(Layer):
    """Classifies a point by the remembered points nearest to it."""

    memory: Array  # (remembered, d)
    ballots: Array  # (remembered, classes), one-hot
    k: int = 5
    power: float = 1  # weights are 1 / distance ** power

    array_names = ("memory", "ballots")

    def nearest(self, x: Array) -> tuple[Array, Array]:
        """Distances to the k nearest remembered points, and their indices."""
        from scipy.spatial import KDTree

        return KDTree(self.memory).query(x, list(range(1, min(self.k, len(self.memory)) + 1)))

    def __call__(self, x: Array) -> Array:
        distances, indices = self.nearest(x)
        return vote(distances**2, self.ballots[indices], self.power)
