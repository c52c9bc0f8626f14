"""The record of one training run: all that a video may show."""

import os
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import floor
from pathlib import Path
from typing import IO, Any

import numpy as np

from nettopo.arrays import Array
from nettopo.data.datasets import Regions
from nettopo.data.images import as_pictures, guessed_shape
from nettopo.data.shapes import Annulus, Circle, Dumbbell, Hook, Interval, Spiral, Torus, Wave
from nettopo.data.table import Baseline, Table
from nettopo.errors import NettopoError
from nettopo.files import require_ours
from nettopo.network.activations import Activation
from nettopo.network.convolution import Convolution
from nettopo.network.flows import ExtraDimension, Residual, VectorField
from nettopo.network.layers import Dense
from nettopo.network.neighbours import Neighbours
from nettopo.network.network import Network
from nettopo.network.reorder import untwisted
from nettopo.network.scaling import after_scaling
from nettopo.storage import archive
from nettopo.storage.recipe import Recipe
from nettopo.storage.samples import INPUT, ROWS_IN_TRAINING, Samples

MISFIT = "has parts that do not fit together"
SHIPPED = Path(__file__).parent / "traces"


def percent(share: float) -> str:
    """Rounded down, so that a network that errs never shows 100%."""
    return "100%" if share == 1 else f"{min(floor(share * 1000 + 1e-9), 999) / 10:.1f}%"


@dataclass(frozen=True)
class Attempt:
    """How one seed ended."""

    seed: int
    accuracy: float  # on fresh points
    verdict: str  # of certify
    folds: bool | None = None  # whether its flow layers fold space, if it has any

    @property
    def succeeded(self) -> bool:
        """Proved right or, where no proof is to be had, without any known error."""
        return self.verdict != "counterexample" and self.accuracy == 1


@dataclass(frozen=True, eq=False)
class Trace:
    recipe: Recipe
    dataset: Regions | Table
    seed: int
    attempts: tuple[Attempt, ...]  # every seed that was tried, this one among them
    steps: Array  # (checkpoints,)
    history: Network  # with a leading axis of checkpoints
    metrics: dict[str, Array]  # "accuracy" on fresh points and training "loss", at each checkpoint
    points: Array  # the training set
    labels: Array
    activations: tuple[Array, ...]  # a fixed probe set, then its image after each trained layer
    extras: dict[str, Any] = field(default_factory=dict)  # what is particular to one experiment
    samples: Samples | None = None  # in place of a history, for a model that was recorded by hooks

    @cached_property
    def network(self) -> Network:
        """The network at the end of training."""
        if self.samples:
            raise NettopoError("this trace was recorded by hooks, so it has no network to run; use its representations")
        return self.history[-1].map(lambda array: array.astype(float))

    @cached_property
    def representations(self) -> Samples:
        """The trace's rows in each layer, whether they were caught by hooks or come from the exact network."""
        if self.samples:
            return self.samples
        rows = self.dataset
        if not isinstance(rows, Table):
            rows = Table(self.points, self.labels, np.zeros(len(self.labels), bool), rows.names)
        layers, few = self.network.hidden.activations(rows.points), rows.points[:ROWS_IN_TRAINING]
        return Samples(
            names=(INPUT, *map(str, range(1, len(layers)))),
            widths=self.network.widths[:-1],
            layers=tuple(layers),
            training=np.stack([self.history[index].hidden(few) for index in range(len(self.steps))]),
            labels=rows.labels,
            answers=self.network.predict(rows.points),
            held_out=rows.held_out,
        )

    @property
    def images(self) -> Array | None:
        """The first rows as pictures (n, height, width, channels), if they are that."""
        if not isinstance(self.dataset, Table):
            return None
        shape = self.extras.get("image_shape") or (not self.samples and guessed_shape(self.dataset.points))
        return as_pictures(self.dataset.points[:ROWS_IN_TRAINING], shape) if shape else None

    @property
    def accuracy(self) -> float:
        return float(self.metrics["accuracy"][-1])

    @property
    def attempt(self) -> Attempt:
        """That of the seed which the trace keeps."""
        return next(attempt for attempt in self.attempts if attempt.seed == self.seed)

    @property
    def tried(self) -> int:
        return len(self.attempts)

    @property
    def succeeded(self) -> int:
        return sum(attempt.succeeded for attempt in self.attempts)

    @property
    def regions(self) -> Regions:
        if not isinstance(self.dataset, Regions):
            raise NettopoError("this trace was trained on a table, which has no regions")
        return self.dataset

    @property
    def is_recorded(self) -> bool:
        """Whether it is of a user's own model, which nettopo did not train."""
        return not self.recipe.dataset

    @property
    def unbeaten_baseline(self) -> Baseline | None:
        """A table's baseline, if the network errs and does not beat it by two standard errors."""
        if not isinstance(self.dataset, Table):
            return None
        baseline = Baseline(*self.extras.get("baseline") or self.dataset.baseline())
        luck = 2 * (baseline.accuracy * (1 - baseline.accuracy) / baseline.rows) ** 0.5
        is_beaten = self.accuracy > baseline.accuracy + (luck if self.accuracy < 1 else 0)
        return None if is_beaten else baseline

    def renumbered(self) -> Trace:
        """The same function at every checkpoint, with neurons in the order that twists space least."""
        guide = self.network
        if isinstance(self.dataset, Table) and isinstance(guide.layers[0], Dense):
            guide = after_scaling(guide, self.dataset.scale, self.dataset.centre)
        history = untwisted(self.history, guide)
        activations = tuple(history[-1].activations(self.activations[0])) if self.activations else ()
        return replace(self, history=history, activations=activations)

    def checkpoint(self, progress: float) -> float:
        """The fractional checkpoint that lies `progress` (0 to 1) of the way through the record."""
        return float(np.clip(progress, 0, 1)) * (len(self.steps) - 1)

    def network_at(self, progress: float) -> Network:
        """The network during training, with weights interpolated between checkpoints."""
        index, share = divmod(self.checkpoint(progress), 1)
        before, after = self.history[int(index)], self.history[min(int(index) + 1, len(self.steps) - 1)]
        return before.map(lambda a, b: (1 - share) * a.astype(float) + share * b.astype(float), after)

    def save(self, path: str | Path) -> None:
        """It replaces no file but another trace."""
        require_ours(Path(path), archive.is_archive)
        archive.write(Path(path), self)

    def __deepcopy__(self, memo: object) -> Trace:
        return self  # Manim deep-copies whatever an animated mobject refers to


SHAPES = (Interval, Annulus, Wave, Spiral, Torus, Circle, Hook, Dumbbell)
LAYERS = (Dense, Convolution, VectorField, Residual, ExtraDimension, Neighbours)
KINDS: dict[str, type] = {
    kind.__name__: kind
    for kind in (Trace, Samples, Attempt, Recipe, Regions, Table, Network, Activation, *SHAPES, *LAYERS)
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


def flaw_of_samples(trace: Trace, samples: Samples) -> str | None:
    rows = {len(array) for array in (*samples.layers, samples.labels, samples.answers, samples.held_out)}
    if not (samples.layers and len(samples.labels) and len(trace.steps)):
        return "is an empty trace"
    if not all(np.isfinite(array).all() for array in (*samples.layers, samples.training, trace.metrics["accuracy"])):
        return "holds points that are not finite"
    layers = {len(samples.layers), len(samples.names), len(samples.widths)}
    checkpoints = {len(samples.training), len(trace.steps), len(trace.metrics["accuracy"])}
    has_names = 0 <= samples.labels.min() <= samples.labels.max() < len(trace.dataset.names)
    return None if len(rows) == len(layers) == len(checkpoints) == 1 and has_names else MISFIT


def flaw_of(trace: Trace) -> str | None:
    if trace.samples:
        return flaw_of_samples(trace, trace.samples)
    history, data = trace.history, trace.dataset
    has_data = len(data.labels) and (isinstance(data, Table) or len(trace.labels))
    if not (history.layers and len(trace.steps) and len(trace.metrics["accuracy"]) and has_data):
        return "is an empty trace"
    numbers = [*history.arrays, trace.points, trace.metrics["accuracy"], getattr(data, "points", 0)]
    if not all(np.isfinite(array).all() for array in numbers):
        return "holds weights or points that are not finite"
    checkpoints = {len(array) for array in (*history.arrays, trace.steps, trace.metrics["accuracy"])}
    classes = max(2, trace.network(np.zeros((1, data.dimension))).shape[1])
    return None if len(checkpoints) == 1 and classes == len(data.names) else MISFIT


def read(file: IO[bytes], name: str) -> Trace:
    trace = archive.read(file, name, KINDS)
    try:
        flaw = flaw_of(trace)
    except AttributeError, LookupError, TypeError, ValueError, NettopoError:
        flaw = "is not a nettopo trace"
    if flaw:
        raise NettopoError(f"{name} {flaw}; train or record it again")
    # Format 1 allows a recorded model's own order of neurons.
    return trace.renumbered() if trace.is_recorded and not trace.samples else trace


def load(name_or_path: str | Path) -> Trace:
    """Open an experiment's trace by name, or a saved trace by path. Loading runs no code from the file."""
    path = locate(name_or_path)
    with path.open("rb") as file:
        return read(file, str(path))
