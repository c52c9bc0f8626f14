"""Labelled data: classes that are whole regions."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nettopo.arrays import Array
from nettopo.data.shapes import Annulus, Circle, Dumbbell, Hook, Interval, Shape, Spiral, Torus, Wave
from nettopo.errors import NettopoError

FRESH_POINTS = 10_000  # for each class


class Sample(NamedTuple):
    points: Array  # (n, d)
    labels: Array  # (n,) class indices


@dataclass(frozen=True)
class Regions:
    """Shapes, and the class of each. Shapes of one class share its points equally."""

    shapes: tuple[Shape, ...]
    labels: tuple[int, ...] = (0, 1)
    names: tuple[str, ...] = ("A", "B")

    @property
    def dimension(self) -> int:
        return self.shapes[0].dimension

    def parts[S: Shape](self, kind: type[S]) -> list[S]:
        """The shapes, for code that needs them to be of one kind."""
        parts = [shape for shape in self.shapes if isinstance(shape, kind)]
        if len(parts) < len(self.shapes):
            raise NettopoError(f"expected regions of the kind {kind.__name__}")
        return parts

    def sample(self, per_class: int, rng: np.random.Generator, on_edge: float = 0.0) -> Sample:
        counts = [per_class // self.labels.count(label) for label in self.labels]
        points = [shape.sample(n, rng, on_edge) for shape, n in zip(self.shapes, counts, strict=True)]
        return Sample(np.concatenate(points), np.repeat(self.labels, counts))

    def fresh(self) -> Sample:
        """Dense points from a random stream that no training seed uses."""
        return self.sample(FRESH_POINTS, np.random.default_rng(np.random.SeedSequence(0, spawn_key=(1,))))


DATASETS = {
    "curves": Regions((Wave(0.3, 0.04), Wave(-0.3, 0.04))),
    "intervals": Regions((Interval(-1 / 3, 1 / 3), Interval(-1, -2 / 3), Interval(2 / 3, 1)), (0, 1, 1)),
    "disk_ring": Regions((Annulus(0, 1 / 3), Annulus(2 / 3, 1))),
    "spirals": Regions((Spiral(0.75, 0), Spiral(0.75, 0.5))),
    # One layer of two tanh neurons can part "spirals", so showing what depth adds takes a little more turn.
    "loose_spirals": Regions((Spiral(0.85, 0), Spiral(0.85, 0.5))),
    "tight_spirals": Regions((Spiral(2, 0), Spiral(2, 0.5))),
    "tangle": Regions((Circle(0.7), Hook(0.12, 0.7, 0.755))),
    "dumbbell": Regions((Circle(0.3), Dumbbell(0.1, 1.1, 1.0))),
    "tori": Regions((Torus(-0.3, 0.6, 0.12, standing=False), Torus(0.3, 0.6, 0.12, standing=True))),
    "rings": Regions((Torus(-0.3, 0.6, 0.04, standing=False), Torus(0.3, 0.6, 0.04, standing=True))),
}
