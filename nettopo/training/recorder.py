"""Traces of models that users train themselves."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import numpy as np
import torch
from torch import nn

from nettopo.arrays import Array
from nettopo.data.table import MAX_CLASSES, Table
from nettopo.errors import NettopoError
from nettopo.network.network import Network, stack
from nettopo.storage.recipe import Recipe
from nettopo.trace import Attempt, Trace
from nettopo.training.results import probe_of
from nettopo.training.torch_import import leaves, network_of

CHECKPOINT_GROWTH = 1.06  # about 100 checkpoints for 3,000 steps, and 200 for a million
HISTORY_BYTES = 50_000_000  # a large model gets fewer checkpoints
ROWS_TO_VERIFY = 64


def as_array(values: Any) -> Array:
    if isinstance(values, torch.Tensor):
        return values.detach().to("cpu", torch.float64).numpy()
    return np.asarray(values)


def class_indices(y: Array, classes: int) -> tuple[Array, list[str]]:
    """Indices as they are. Other labels, such as text or ±1, count in their sorted order."""
    values, indices = np.unique(y, return_inverse=True)
    if y.dtype.kind in "biuf" and np.isin(values, np.arange(classes)).all():
        return y.astype(int), list(map(str, range(classes)))
    if len(values) != classes:
        raise NettopoError(f"the model tells {classes} classes apart, but y has {len(values)} different labels")
    return indices, [f"{value:g}" if y.dtype.kind == "f" else str(value) for value in values]


class Recorder:
    """Call `step()` after each optimiser step, and `trace()` at the end. It never changes the model."""

    def __init__(
        self, model: nn.Module, X: Any, y: Any, names: Sequence[str] | None = None, features: Sequence[str] = ()
    ) -> None:
        self.model, self.growth = model, CHECKPOINT_GROWTH
        points, labels = as_array(X), as_array(y)
        if points.ndim > 2 and isinstance(next(leaves(model), None), nn.Flatten):
            points = points.reshape(len(points), -1)
        if points.ndim != 2 or not len(points) or labels.size != len(points):
            raise NettopoError(f"expected X of shape (n, d) and n labels, got {points.shape} and {labels.shape}")
        if points.dtype.kind not in "biuf" or not np.isfinite(points).all():
            raise NettopoError("X must hold only finite numbers")
        self.history, self.steps, self.taken = [network_of(model, points.shape[1])], [0], 0
        classes = max(2, self.history[0].widths[-1])
        if classes > MAX_CLASSES:
            raise NettopoError(f"the model has {classes} classes; the limit is {MAX_CLASSES}")
        labels, found = class_indices(labels.ravel(), classes)
        names = tuple(map(str, found if names is None else names))
        features = tuple(map(str, features if len(features) else getattr(X, "columns", ())))
        if len(names) != classes or len(features) not in (0, points.shape[1]):
            raise NettopoError(f"expected {classes} class names and {points.shape[1]} feature names")
        self.table = Table(points.astype(float), labels, np.zeros(len(labels), bool), names, features)
        self.verify(self.history[0])

    def verify(self, network: Network) -> None:
        """A hook or a patched module changes what a model computes, and no look at its layers shows it."""
        rows = self.table.points[:ROWS_TO_VERIFY]
        with torch.no_grad():
            expected = deepcopy(self.model).to("cpu", torch.float64).eval()(torch.tensor(rows)).numpy()
        if np.isfinite(expected).all() and not np.allclose(network(rows), expected.reshape(len(rows), -1), 1e-6, 1e-6):
            raise NettopoError("the model's output is not what its layers compute; does it have a forward hook?")

    def step(self) -> None:
        self.taken += 1
        if self.taken >= self.growth * self.steps[-1]:
            self.history.append(network_of(self.model, self.table.dimension))
            self.steps.append(self.taken)
            if len(self.steps) > 4 and len(self.steps) * sum(a.nbytes for a in self.history[0].arrays) > HISTORY_BYTES:
                self.history, self.steps, self.growth = self.history[::2], self.steps[::2], min(self.growth**2, 2)

    def trace(self) -> Trace:
        final = network_of(self.model, self.table.dimension)
        earlier = len(self.steps) - (self.steps[-1] == self.taken)
        networks, steps = [*self.history[:earlier], final], np.array([*self.steps[:earlier], self.taken])
        for step, network in zip(steps, networks, strict=True):
            if not all(np.isfinite(array).all() for array in network.arrays):
                raise NettopoError(f"training diverged: the weights are not finite at step {step}")
        kept, accuracy = self.table.thinned(), final.accuracy(*self.table.fresh())
        return Trace(
            recipe=Recipe("", final.widths[1:-1], final.dense(0).activation.name, self.taken),
            dataset=kept,
            seed=0,
            attempts=(Attempt(0, accuracy, "undecided"),),
            steps=steps,
            history=stack(networks),
            metrics={"accuracy": np.array([*(each.accuracy(*kept.fresh()) for each in networks[:-1]), accuracy])},
            points=kept.points,
            labels=kept.labels,
            activations=tuple(final.activations(probe_of(kept.points))),
            extras={"rows": len(self.table.labels)},
        )


def record(model: nn.Module, X: Any, y: Any, names: Sequence[str] | None = None, features: Sequence[str] = ()) -> Trace:
    """A trace of a trained `torch.nn.Sequential` on the points X with the labels y."""
    return Recorder(model, X, y, names, features).trace()
