"""Traces of models that users train themselves."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.special import expit
from torch import nn

from nettopo.data.table import MAX_CLASSES, Table
from nettopo.errors import NettopoError
from nettopo.network.network import Network, stack
from nettopo.storage.recipe import Recipe
from nettopo.trace import Attempt, Trace, percent
from nettopo.training.given_data import as_labels, as_points, labelling
from nettopo.training.results import probe_of, table_facts
from nettopo.training.torch_import import check_model, leaves, network_of

CHECKPOINT_GROWTH = 1.06  # about 100 checkpoints for 3,000 steps, and 200 for a million
HISTORY_BYTES = 50_000_000  # a large model gets fewer checkpoints
ROWS_TO_VERIFY = 64
SUSPICIOUS_GAIN = 0.2  # of accuracy, from matching labels to outputs in another order


def check_is_logit(network: Network, table: Table) -> None:
    """One output that fits the labels' own values better than its sigmoid does was hardly trained as a logit."""
    outputs, labels = network(table.points)[:, 0], table.labels
    try:
        low, high = map(float, table.names)
    except ValueError:
        low, high = 0.0, 1.0
    for start, end in ((0.0, 1.0), (low, high)):
        miss = np.mean(((outputs - start) / ((end - start) or 1) - labels) ** 2)
        if start + end and miss < min(np.mean((expit(outputs) - labels) ** 2), 0.9 * labels.var()):
            raise NettopoError(
                f"the model's output runs from {start:g} to {end:g}, unlike a logit; "
                f"pass threshold={(start + end) / 2:g} to cut it there, or threshold=0 if it is a logit"
            )


def check_order(network: Network, table: Table) -> None:
    confusion = np.zeros((len(table.names),) * 2)
    np.add.at(confusion, (table.labels, network.predict(table.points)), 1 / len(table.labels))
    best = confusion[linear_sum_assignment(confusion, maximize=True)].sum()
    if best > confusion.trace() + SUSPICIOUS_GAIN:
        raise NettopoError(
            f"with y's labels in this order the model scores {percent(confusion.trace())}, and in another "
            f"{percent(best)}; pass names= with those labels in the order of the model's outputs"
        )


def cut_at(network: Network, threshold: float) -> Network:
    if network.widths[-1] > 1:
        raise NettopoError("threshold is for a model with one output; leave it out")
    return Network((*network.hidden.layers, replace(network.readout, bias=network.readout.bias - threshold)))


class Recorder:
    """Call `step()` after each optimiser step, and `trace()` at the end. It never changes the model."""

    def __init__(
        self,
        model: nn.Module,
        X: Any,
        y: Any,
        names: Sequence[str] | None = None,
        features: Sequence[str] | None = None,
    ) -> None:
        check_model(model)
        points, labels = as_points(X), as_labels(y)
        if points.ndim > 2 and isinstance(next(leaves(model), None), nn.Flatten):
            points = points.reshape(len(points), -1)
        if points.ndim != 2 or not len(points) or len(labels) != len(points):
            raise NettopoError(f"expected X of shape (n, d) and n labels, got {points.shape} and {labels.shape}")
        features = tuple(map(str, getattr(X, "columns", ()) if features is None or not len(features) else features))
        if len(features) not in (0, points.shape[1]):
            raise NettopoError(f"X has {points.shape[1]} columns, so features must hold {points.shape[1]} names")
        self.model = model
        self.rows_to_verify = points[:: len(points) // ROWS_TO_VERIFY + 1]
        self.history = [network_of(model, self.rows_to_verify)]
        self.steps = [0]
        self.taken = 0
        self.growth = CHECKPOINT_GROWTH
        classes = max(2, self.history[0].widths[-1])
        if classes > MAX_CLASSES:
            raise NettopoError(f"the model has {classes} classes; the limit is {MAX_CLASSES}")
        labels, class_names, self.order_is_guessed = labelling(labels, classes, names)
        self.table = Table(points, labels, np.zeros(len(labels), bool), class_names, features)

    def step(self) -> None:
        self.taken += 1
        if self.taken < self.growth * self.steps[-1]:
            return
        self.history.append(network_of(self.model, self.rows_to_verify))
        self.steps.append(self.taken)
        size = len(self.steps) * sum(array.nbytes for array in self.history[0].arrays)
        if len(self.steps) > 4 and size > HISTORY_BYTES:
            self.history = self.history[::2]
            self.steps = self.steps[::2]
            self.growth = min(self.growth**2, 2)

    def trace(self, threshold: float | None = None) -> Trace:
        """A model with one output answers class 1 above `threshold`, which for a logit is 0."""
        earlier = len(self.steps) - (self.steps[-1] == self.taken)
        networks = [*self.history[:earlier], network_of(self.model, self.rows_to_verify)]
        steps = np.array([*self.steps[:earlier], self.taken])
        for step, network in zip(steps, networks, strict=True):
            if not all(np.isfinite(array).all() for array in network.arrays):
                raise NettopoError(f"the weights are not finite at step {step}; train with a lower learning rate")
        if threshold is not None:
            networks = [cut_at(network, threshold) for network in networks]
        elif networks[-1].widths[-1] == 1:
            check_is_logit(networks[-1], self.table)
        final = networks[-1]
        if self.order_is_guessed:
            check_order(final, self.table)
        kept = self.table.thinned()
        accuracy = final.accuracy(*self.table.fresh())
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
            extras=table_facts(self.table),
        ).renumbered()


def record(
    model: nn.Module,
    X: Any,
    y: Any,
    names: Sequence[str] | None = None,
    features: Sequence[str] | None = None,
    threshold: float | None = None,
) -> Trace:
    """A trace of a trained `torch.nn.Sequential` on the points X with the labels y."""
    return Recorder(model, X, y, names, features).trace(threshold)
