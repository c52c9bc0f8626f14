"""The lesson's exercises: one dataset over widths, depths, activations and seeds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from nettopo.data.datasets import DATASETS
from nettopo.storage.recipe import lesson_recipe
from nettopo.trace import percent
from nettopo.training.results import judge
from nettopo.training.trainer import train

SEEDS_AT_ONCE = 32
HEADER = "activation  width  depth   worst  median    best  certified"


@dataclass(frozen=True)
class Row:
    activation: str
    width: int
    depth: int
    seeds: int
    accuracies: list[float]  # on fresh points, one a seed
    median: float
    certified: int

    def __str__(self) -> str:
        scores = "".join(f"{percent(value):>8}" for value in (min(self.accuracies), self.median, max(self.accuracies)))
        return f"{self.activation:10}{self.width:7}{self.depth:7}{scores}{f'{self.certified}/{self.seeds}':>11}"


def sweep(
    dataset: str, widths: Sequence[int], depths: Sequence[int], activations: Sequence[str], seeds: int, steps: int
) -> Iterator[Row]:
    settings = list(product(activations, widths, depths))
    for number, (activation, width, depth) in enumerate(settings, start=1):
        recipe = replace(lesson_recipe(width, depth, activation), dataset=dataset, steps=steps)
        title = f"{number}/{len(settings)}: {activation}, width {width}, depth {depth}"
        batches = [range(seeds)[first : first + SEEDS_AT_ONCE] for first in range(0, seeds, SEEDS_AT_ONCE)]
        runs = (train(recipe, DATASETS[dataset], batch, title, checkpoints=2) for batch in batches)
        attempts = [attempt for run in runs for attempt in judge(run)]
        accuracies = [attempt.accuracy for attempt in attempts]
        certified = sum(attempt.verdict == "separated" for attempt in attempts)
        yield Row(activation, width, depth, seeds, accuracies, float(np.median(accuracies)), certified)
