"""The record of one training run: all that a video may show."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from nettopo import archive
from nettopo.arrays import Array
from nettopo.data.datasets import Regions
from nettopo.data.shapes import Annulus, Interval, Torus, Wave
from nettopo.errors import NettopoError
from nettopo.network.activations import Activation
from nettopo.network.layers import Dense
from nettopo.network.network import Network
from nettopo.recipe import Recipe

SHIPPED = Path(__file__).parent / "traces"


@dataclass(frozen=True)
class Attempt:
    """How one seed ended."""

    seed: int
    accuracy: float  # on fresh points
    verdict: str  # of certify


@dataclass(frozen=True, eq=False)
class Trace:
    recipe: Recipe
    dataset: Regions
    seed: int
    attempts: tuple[Attempt, ...]  # every seed that was tried, this one among them
    steps: Array  # (checkpoints,)
    history: Network  # with a leading axis of checkpoints
    metrics: dict[str, Array]  # "accuracy" on fresh points and training "loss", at each checkpoint
    points: Array  # the training set
    labels: Array
    activations: tuple[Array, ...]  # a fixed probe set, then its image after each trained layer

    @cached_property
    def network(self) -> Network:
        """The network at the end of training."""
        return self.history[-1].map(lambda array: array.astype(float))

    @property
    def accuracy(self) -> float:
        return float(self.metrics["accuracy"][-1])

    @property
    def tried(self) -> int:
        return len(self.attempts)

    @property
    def succeeded(self) -> int:
        """How many seeds were proved right on the whole of every region."""
        return sum(attempt.verdict == "separated" for attempt in self.attempts)

    def checkpoint(self, progress: float) -> float:
        """The fractional checkpoint that lies `progress` (0 to 1) of the way through the record."""
        return float(np.clip(progress, 0, 1)) * (len(self.steps) - 1)

    def network_at(self, progress: float) -> Network:
        """The network during training, with weights interpolated between checkpoints."""
        index, share = divmod(self.checkpoint(progress), 1)
        before, after = self.history[int(index)], self.history[min(int(index) + 1, len(self.steps) - 1)]
        return before.map(lambda a, b: (1 - share) * a.astype(float) + share * b.astype(float), after)

    def save(self, path: str | Path) -> None:
        archive.write(Path(path), self)

    def __deepcopy__(self, memo: object) -> "Trace":
        return self  # Manim deep-copies whatever an animated mobject refers to


KINDS: dict[str, type] = {
    kind.__name__: kind
    for kind in (Trace, Attempt, Recipe, Regions, Interval, Annulus, Wave, Torus, Network, Dense, Activation)
}


def locate(name_or_path: str | Path) -> Path:
    """A path as it is; an experiment's name in $NETTOPO_TRACES, or else among the shipped traces."""
    own = os.environ.get("NETTOPO_TRACES")
    if own and not Path(own).is_dir():
        raise NettopoError(f"NETTOPO_TRACES names {own}, which is not a folder")
    folders = [Path(own), SHIPPED] if own else [SHIPPED]
    is_name = isinstance(name_or_path, str) and name_or_path.isidentifier()
    named = [folder / f"{name_or_path}.npz" for folder in folders] if is_name else []
    for path in (*named, Path(name_or_path)):
        if path.is_file():
            return path
    raise NettopoError(f"no experiment or trace file {str(name_or_path)!r}; `nettopo list` shows the names")


def load(name_or_path: str | Path) -> Trace:
    """Open an experiment's trace by name, or a saved trace by path. Loading runs no code from the file."""
    path = locate(name_or_path)
    trace = archive.read(path, KINDS)
    if not isinstance(trace, Trace):
        raise NettopoError(f"{path} is not a nettopo trace")
    return trace
