"""Everything that decides a training run, apart from its seed."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Recipe:
    dataset: str
    hidden: tuple[int, ...]
    activation: str = "tanh"
    steps: int = 5000
    rate: float = 0.02  # Adam's learning rate
    schedule: Literal["cosine", "constant"] = "cosine"
    start: Literal["orthogonal", "torch"] = "orthogonal"
    points: int = 256  # for each class
    on_edge: float = 0.0  # the share of the points that lie on the regions' boundaries
    # Weights of the penalties in training/penalties.py.
    isometry: float = 0.0
    saturation: float = 0.0
    contraction: float = 0.0
    decay: float = 0.0
    batch: int | None = None  # rows of a table for each step; None takes all
    # "dense" and "residual" layers have `hidden` neurons each, and "field" layers that many anchors.
    # "convolution" is two convolutions with the first two as channels, then dense layers.
    kind: Literal["dense", "field", "residual", "convolution"] = "dense"
    substeps: int = 1
    lipschitz: float | None = None  # the most that one residual substep may stretch its push
    extra_dimension: bool = False
    neighbours: int | None = None  # train through a vote of this many, in place of a final cut
    vote_power: float = 1


def lesson_recipe(width: int, depth: int = 3, activation: str = "tanh") -> Recipe:
    """The settings of the course lesson's own listing."""
    return Recipe(
        "disk_ring", (width,) * depth, activation, 3000, 0.01, schedule="constant", start="torch", points=2000
    )
