"""`record` and `Recorder`. torch is imported only for a model that is torch's."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from nettopo.arrays import Array
from nettopo.data.given import Given, given_data, labelling, spelled
from nettopo.data.table import MAX_CLASSES, Table
from nettopo.errors import NettopoError
from nettopo.recording.checks import check_order
from nettopo.recording.exact import ExactRecord
from nettopo.recording.scikit import check_columns, class_indices, classifier_in, read_scikit
from nettopo.trace import Trace

HISTORY_BYTES = 50_000_000  # a large model gets fewer checkpoints
ROWS_TO_VERIFY = 64

Names = Sequence[str] | Mapping[int, str] | None


def is_torchs(thing: object, module: str, kind: str) -> bool:
    return module in sys.modules and isinstance(thing, getattr(sys.modules[module], kind))


def classes_in_use(y: Array, outputs: int, names: Any) -> tuple[Array, Array, Any]:
    """For more outputs than a picture has colours: y over the outputs that it uses, those, and their names."""
    used, labels = np.unique(y, return_inverse=True)
    if y.dtype.kind not in "iu" or not np.isin(used, np.arange(outputs)).all() or not 1 < len(used) <= MAX_CLASSES:
        raise NettopoError(
            f"the model has {outputs} classes, and the limit is {MAX_CLASSES}; "
            f"pass the rows of 2 to {MAX_CLASSES} of them, with y as the indices of their outputs"
        )
    if names is not None and len(names) == outputs:
        names = [names[index] for index in used.tolist()]
    return labels, used, spelled(used) if names is None else names


class Recorder:
    """Call `step()` after each optimiser step, and `trace()` at the end. It never changes the model."""

    def __init__(
        self,
        model: Any,
        X: Any,
        y: Any = None,
        names: Names = None,
        features: Sequence[str] | None = None,
        *,
        layers: Sequence[str] | None = None,
    ) -> None:
        model = getattr(model, "best_estimator_", model)  # of a search
        is_torch = is_torchs(model, "torch.nn", "Module")
        if not is_torch and classifier_in(model) is None:
            raise NettopoError(
                "expected a torch.nn.Module, or scikit-learn's MLPClassifier alone or after a scaler in a Pipeline, "
                f"not {type(model).__name__}"
            )
        if any(is_torchs(X, "torch.utils.data", kind) for kind in ("DataLoader", "Dataset")):
            from nettopo.recording.running import loaded

            X, y = loaded(X)
        given = given_data(X, y, features)
        self.regions = given.regions
        self.some_rows = given.rows[:: len(given.rows) // ROWS_TO_VERIFY + 1]
        names = given.regions.names if given.regions and names is None else names
        self.record = (self.of_torch if is_torch else self.of_scikit)(model, given, names, layers)
        self.growth = self.record.growth
        self.taken = 0
        self.steps = [0]
        self.checkpoints = [self.record.checkpoint()]

    def table_of(self, given: Given, outputs: int, names: Any) -> Table:
        if outputs > MAX_CLASSES:
            raise NettopoError(f"the model has {outputs} classes; the limit is {MAX_CLASSES}")
        labels, class_names, self.order_is_guessed = labelling(given.y, max(2, outputs), names)
        if self.regions:
            self.regions = replace(self.regions, names=class_names)
        return Table(given.rows, labels, np.zeros(len(labels), bool), class_names, given.features)

    def of_scikit(self, model: Any, given: Given, names: Names, layers: Sequence[str] | None) -> Any:
        if layers is not None:
            raise NettopoError("layers is for torch models; leave it out")
        check_columns(model, given.columns)
        read = partial(read_scikit, model, self.some_rows)
        outputs = read().network.widths[-1]
        names = spelled(classifier_in(model).classes_) if names is None else names
        return ExactRecord(read, self.table_of(given._replace(y=class_indices(model, given.y)), outputs, names))

    def of_torch(self, model: Any, given: Given, names: Names, layers: Sequence[str] | None) -> Any:
        from nettopo.recording.chain import read_chain
        from nettopo.recording.hooked import HookedRecord
        from nettopo.recording.running import Runner, plain_module

        runner = Runner(plain_module(model))
        read = partial(read_chain, runner, self.some_rows)
        reading = read() if layers is None else None
        if reading and reading.network.widths[-1] <= MAX_CLASSES:
            return ExactRecord(read, self.table_of(given, reading.network.widths[-1], names))
        with runner.evaluating():
            outputs = runner.outputs(given.rows[[0, -1]]).shape[1]
        y, used = given.y, np.arange(max(2, outputs))
        if outputs > MAX_CLASSES:
            y, used, names = classes_in_use(y, outputs, names)
        return HookedRecord(runner, self.table_of(given._replace(y=y), len(used), names), used, layers)

    def step(self) -> None:
        self.taken += 1
        if self.taken < max(self.growth * self.steps[-1], self.steps[-1] + self.record.least_gap):
            return
        self.checkpoints.append(self.record.checkpoint())
        self.steps.append(self.taken)
        size = len(self.steps) * sum(array.nbytes for array in self.checkpoints[0])
        if len(self.steps) > 4 and size > HISTORY_BYTES:
            self.checkpoints = self.checkpoints[::2]
            self.steps = self.steps[::2]
            self.growth = min(self.growth**2, 2)

    def trace(self, threshold: float | None = None) -> Trace:
        """A model with one output answers class 1 above `threshold`: by default 0 for a logit, 0.5 after a sigmoid."""
        earlier = len(self.steps) - (self.steps[-1] == self.taken)
        checkpoints = [*self.checkpoints[:earlier], self.record.checkpoint()]
        steps = np.array([*self.steps[:earlier], self.taken])
        for step, arrays in zip(steps, checkpoints, strict=True):
            if not all(np.isfinite(array).all() for array in arrays):
                raise NettopoError(f"the weights are not finite at step {step}; train with a lower learning rate")
        trace, answers = self.record.trace(steps, checkpoints, threshold, self.regions)
        if self.order_is_guessed:
            check_order(answers, self.record.table)
        return trace


def record(
    model: Any,
    X: Any,
    y: Any = None,
    names: Names = None,
    features: Sequence[str] | None = None,
    threshold: float | None = None,
    *,
    layers: Sequence[str] | None = None,
) -> Trace:
    """A trace of a trained classifier on rows X with labels y, on a DataLoader, or on a built-in shape by its name."""
    return Recorder(model, X, y, names, features, layers=layers).trace(threshold)
