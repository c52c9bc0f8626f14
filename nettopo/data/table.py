"""Labelled rows: data that is only points, with no regions behind them."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from nettopo.arrays import Array
from nettopo.data.datasets import Sample

MAX_CLASSES = 10
HELD_OUT_SHARE = 0.2
FEWEST_TO_HOLD_OUT = 20  # rows
FOLDS = 5
ROWS_IN_A_TRACE = 2000
PROBE_POINTS = 128


class Baseline(NamedTuple):
    """Always answering the class that has most training rows."""

    answer: str
    accuracy: float
    rows: int  # that it is measured on


@dataclass(frozen=True, eq=False)
class Table:
    points: Array  # (n, d)
    labels: Array  # (n,)
    held_out: Array  # (n,) True for the rows that training never sees
    names: tuple[str, ...]  # of the classes
    features: tuple[str, ...] = ()
    # Training and pictures use (points − centre) / scale.
    centre: Array | float = 0.0
    scale: Array | float = 1.0

    @property
    def dimension(self) -> int:
        return self.points.shape[1]

    def training_rows(self) -> Sample:
        return Sample(self.points[~self.held_out], self.labels[~self.held_out])

    def fresh(self) -> Sample:
        """The held-out rows, or all rows if none are held out."""
        chosen = self.held_out if self.held_out.any() else slice(None)
        return Sample(self.points[chosen], self.labels[chosen])

    def baseline(self) -> Baseline:
        label = np.bincount(self.labels[~self.held_out], minlength=1).argmax()
        scored = self.labels[self.held_out] if self.held_out.any() else self.labels
        return Baseline(self.names[label], float(np.mean(scored == label)), len(scored))

    @property
    def facts(self) -> dict[str, Any]:
        """What a trace must know of the whole table, though it keeps only some rows."""
        return {"rows": len(self.labels), "baseline": self.baseline()}

    def some_rows(self, most: int) -> Array:
        """About `most` indices in random order. A rare class keeps enough of its rows to be seen."""
        order = np.random.default_rng(0).permutation(len(self.labels))
        kept = np.arange(len(order)) < most
        for label in range(len(self.names)):
            kept[np.flatnonzero(self.labels[order] == label)[: most // 100 + 1]] = True
        return order[kept]

    def thinned(self, most: int = ROWS_IN_A_TRACE) -> Table:
        rows = self.some_rows(most)
        return replace(self, points=self.points[rows], labels=self.labels[rows], held_out=self.held_out[rows])


def probe_of(points: Array) -> Array:
    return points[:: max(1, len(points) // PROBE_POINTS)]


def folds_of(labels: Array) -> Array:
    """Deals the rows of each class into five folds, at random but always the same way."""
    rng = np.random.default_rng(1)
    shuffled = rng.permutation(len(labels))
    folds = np.empty(len(labels), int)
    folds[shuffled[np.argsort(labels[shuffled], kind="stable")]] = np.arange(len(labels)) % FOLDS
    return folds


def hold_out(labels: Array) -> Array:
    """A fifth of each class, chosen at random but always the same way. A tiny table has no row to spare."""
    rng = np.random.default_rng(0)
    held_out = np.zeros(len(labels), bool)
    if len(labels) >= FEWEST_TO_HOLD_OUT:
        for label in np.unique(labels):
            rows = rng.permutation(np.flatnonzero(labels == label))
            held_out[rows[: round(HELD_OUT_SHARE * len(rows))]] = True
    return held_out
