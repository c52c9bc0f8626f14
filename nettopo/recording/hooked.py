"""The record of any other torch model: where some rows stand in a few of its layers."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import tqdm

from nettopo.arrays import Array
from nettopo.data.datasets import Regions
from nettopo.data.images import is_image
from nettopo.data.table import Table
from nettopo.errors import NettopoError
from nettopo.network.network import Network, class_scores
from nettopo.recording.checks import check_is_logit, check_threshold
from nettopo.recording.pooling import channels_first, compact, pooled, thumbnails_of
from nettopo.recording.running import Runner
from nettopo.recording.taps import Tap, named_taps, telling_taps
from nettopo.storage.recipe import Recipe
from nettopo.storage.samples import INPUT, ROWS_IN_TRAINING, Samples
from nettopo.trace import Attempt, Trace

ROWS_CAUGHT = 1000
NUMBERS_CAUGHT = 9_000  # for each row, over all layers; named layers that are wider get fewer rows


class HookedRecord:
    growth = 1.8  # each checkpoint runs the model, so they are few
    least_gap = 4

    def __init__(self, runner: Runner, table: Table, outputs_used: Array, layers: Sequence[str] | None) -> None:
        """`outputs_used` holds the model's output for each of the table's classes."""
        self.runner, self.table, self.outputs_used = runner, table, outputs_used
        self.chosen = table.some_rows(ROWS_CAUGHT)
        self.few = table.points[self.chosen[:ROWS_IN_TRAINING]]
        if self.few.ndim == 4:
            runner.speed_up(self.few[:3])
        self.has_channels = any(isinstance(module, nn.Conv1d) for module in runner.model.modules())
        self.taps = telling_taps(runner, self.few) if layers is None else named_taps(runner.model, layers)
        self.batch_axes: dict[Tap, int] = {}
        self.widths: dict[Tap, int] = {}
        self.measure_taps(are_named=layers is not None)

    def measure_taps(self, are_named: bool) -> None:
        """Put them in the order of the forward pass. The axis that grows with the batch is that of the rows."""
        shapes: list[dict[Tap, torch.Size]] = [{}, {}]
        for count, found in enumerate(shapes, start=2):

            def note(tap: Tap, tensor: Tensor, found: dict[Tap, torch.Size] = found) -> None:
                found[tap] = tensor.to_padded_tensor(0).shape if tensor.is_nested else tensor.shape

            with self.runner.evaluating([tap.attach(partial(note, tap)) for tap in self.taps]):
                self.runner.outputs(self.few[[0] * count])
        for tap, shape in shapes[0].items():
            growing = [axis for axis, sizes in enumerate(zip(shape, shapes[1][tap], strict=False)) if sizes == (2, 3)]
            if growing:
                self.batch_axes[tap], self.widths[tap] = growing[0], shape.numel() // 2
        unusable = [tap.name for tap in self.taps if tap not in self.widths]
        if unusable and (are_named or not self.widths):
            raise NettopoError(f"the module {unusable[0]!r} does not run, or gives no value for each row; name others")
        self.taps = list(self.widths)

    def catch(self, rows: Array, taps: list[Tap], progress: Callable[[int], object]) -> list[Array]:
        """The rows in each of the taps, and then the model's outputs. A module's last run is what counts."""
        latest: dict[Tap, Tensor] = {}
        caught: dict[Tap, list[Tensor]] = {tap: [] for tap in taps}

        def receive(tap: Tap, tensor: Tensor) -> None:
            whole = tensor.to_padded_tensor(0) if tensor.is_nested else tensor
            latest[tap] = pooled(whole.movedim(self.batch_axes[tap], 0), self.has_channels)

        def after_batch(count: int) -> None:
            for tap in taps:
                caught[tap].append(latest[tap])
            progress(count)

        with self.runner.evaluating([tap.attach(partial(receive, tap)) for tap in taps]):
            outputs = self.runner.in_batches(rows, after_batch)
        return [*(torch.cat(parts).numpy() for parts in caught.values()), np.concatenate(outputs)]

    def checkpoint(self) -> list[Array]:
        return self.catch(self.few, self.taps[-1:], lambda _: None)

    def answers(self, outputs: Array, cut: float) -> Array:
        winners = class_scores(outputs - cut).argmax(axis=1)
        return np.where(np.isin(winners, self.outputs_used), np.searchsorted(self.outputs_used, winners), -1)

    def cut_for(self, threshold: float | None, outputs: Array) -> float:
        check_threshold(threshold, outputs.shape[1])
        if threshold is not None or outputs.shape[1] > 1:
            return threshold or 0.0
        if 0 <= outputs.min() <= outputs.max() <= 1:
            return 0.5
        check_is_logit(outputs[:, 0], self.table)
        return 0.0

    def whole_pass(self) -> tuple[list[Array], Array]:
        """The chosen rows in each layer, and the outputs for all rows."""
        rows = self.table.points
        others = np.setdiff1d(np.arange(len(rows)), self.chosen)
        with tqdm(desc="recording", total=len(rows), unit=" rows", leave=False, delay=2) as bar:
            *layers, first = self.catch(rows[self.chosen], self.taps, bar.update)
            parts = np.array_split(others, len(others) // ROWS_CAUGHT + 1) if len(others) else []
            rest = [self.catch(rows[part], [], bar.update)[0] for part in parts]
        outputs = np.concatenate([first, *rest])[np.argsort(np.concatenate([self.chosen, others]))]
        if not all(np.isfinite(array).all() for array in (*layers, outputs)):
            raise NettopoError("the model's outputs or layers are not finite; train with a lower learning rate")
        return layers, outputs

    def kept_rows(self) -> tuple[Array, Array | None, dict[str, Any]]:
        """The few rows that the trace keeps, the chosen rows as a first layer, and what to note of them."""
        rows = self.table.points[self.chosen]
        if self.runner.is_ids(rows):
            return self.few.reshape(len(self.few), -1), None, {}
        if is_image(rows.shape[1:]) and (rows.ndim == 4 or rows.shape[1] == rows.shape[2]):
            small = thumbnails_of(self.few)
            first = pooled(channels_first(rows), channels_first=True).numpy()
            return small.reshape(len(small), -1), first, {"image_shape": small.shape[1:]}
        first = pooled(torch.tensor(rows).flatten(1), channels_first=True).numpy()
        return first[: len(self.few)], first, {}

    def trace(
        self, steps: Array, checkpoints: list[list[Array]], threshold: float | None, regions: Regions | None
    ) -> tuple[Trace, Array]:
        """With the model's answer for each row."""
        table, (layers, outputs) = self.table, self.whole_pass()
        cut = self.cut_for(threshold, outputs)
        answers, labels = self.answers(outputs, cut), table.labels[self.chosen]
        accuracy = float(np.mean(answers == table.labels))
        points, first, extras = self.kept_rows()
        kept = replace(table, points=points, labels=labels[: len(points)], held_out=np.zeros(len(points), bool))
        inputs = [] if first is None else [(INPUT, table.points[0].size, first)]
        hidden = [(tap.name, self.widths[tap], layer) for tap, layer in zip(self.taps, layers, strict=True)]
        names, widths, features = zip(*inputs, *hidden, strict=True)
        count = int(ROWS_CAUGHT * NUMBERS_CAUGHT / sum(layer.shape[1] for layer in features))
        samples = Samples(
            names=names,
            widths=widths,
            layers=tuple(compact(layer[:count]) for layer in features),
            training=compact(np.stack([last for last, _ in checkpoints])),
            labels=labels[:count],
            answers=answers[self.chosen][:count],
            held_out=np.zeros(len(labels), bool)[:count],
        )
        if regions and len(wrong := np.flatnonzero(answers != table.labels)):
            extras["error"] = {"point": table.points[wrong[0]], "label": table.labels[wrong[0]]}
        so_far = [np.mean(self.answers(earlier, cut) == kept.labels) for _, earlier in checkpoints[:-1]]
        trace = Trace(
            recipe=Recipe("", tuple(self.widths.values()), "", int(steps[-1])),
            dataset=regions or kept,
            seed=0,
            attempts=(Attempt(0, accuracy, "counterexample" if "error" in extras else "undecided"),),
            steps=steps,
            history=Network(()),
            metrics={"accuracy": np.array([*so_far, accuracy])},
            points=kept.points,
            labels=kept.labels,
            activations=(),
            extras=table.facts | extras,
            samples=samples,
        )
        return trace, answers
