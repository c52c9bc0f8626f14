"""The record of a model that is a chain of dense layers: its weights at each checkpoint."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.special import logit

from nettopo.arrays import Array
from nettopo.data.datasets import Regions
from nettopo.data.images import is_image
from nettopo.data.table import Table, probe_of
from nettopo.errors import NettopoError
from nettopo.network.network import Network, stack
from nettopo.recording.checks import check_is_logit, check_threshold
from nettopo.storage.recipe import Recipe
from nettopo.topology.certify import certify_network
from nettopo.trace import Attempt, Trace


class Reading(NamedTuple):
    network: Network
    gives_chances: bool  # whether a single output of the model is the sigmoid of the network's


class ExactRecord:
    growth = 1.06  # about 100 checkpoints for 3,000 steps, and 200 for a million
    least_gap = 1

    def __init__(self, read: Callable[[], Reading | None], table: Table) -> None:
        self.read = read
        self.extras = {"image_shape": table.points.shape[1:]} if is_image(table.points.shape[1:]) else {}
        self.table = replace(table, points=table.points.reshape(len(table.points), -1))

    def checkpoint(self) -> list[Array]:
        if not (reading := self.read()):
            raise NettopoError(
                "the model's output is no longer what its layers compute; remove the hook that changes it"
            )
        self.reading = reading
        return reading.network.arrays

    def network_of(self, arrays: list[Array], cut: float) -> Network:
        stored = iter(arrays)
        network = self.reading.network.map(lambda _: next(stored))
        return Network((*network.hidden.layers, replace(network.readout, bias=network.readout.bias - cut)))

    def cut_for(self, threshold: float | None) -> float:
        """As a logit."""
        network = self.reading.network
        check_threshold(threshold, network.widths[-1])
        if not self.reading.gives_chances:
            if threshold is None and network.widths[-1] == 1:
                check_is_logit(network(self.table.points)[:, 0], self.table)
            return threshold or 0.0
        if threshold is not None and not 0 < threshold < 1:
            raise NettopoError(f"the model's output lies between 0 and 1, so threshold must too, not {threshold:g}")
        return float(logit(threshold or 0.5))

    def trace(
        self, steps: Array, checkpoints: list[list[Array]], threshold: float | None, regions: Regions | None
    ) -> tuple[Trace, Array]:
        """With the model's answer for each row."""
        cut = self.cut_for(threshold)
        *earlier, final = networks = [self.network_of(arrays, cut) for arrays in checkpoints]
        kept = self.table.thinned()
        kept = replace(kept, points=kept.points.astype(float))
        answers = final.predict(self.table.points)
        accuracy = float(np.mean(answers == self.table.labels))
        trace = Trace(
            recipe=Recipe("", final.widths[1:-1], final.dense(0).activation.name, int(steps[-1])),
            dataset=regions or kept,
            seed=0,
            attempts=(Attempt(0, accuracy, certify_network(final, regions).verdict if regions else "undecided"),),
            steps=steps,
            history=stack(networks),
            metrics={"accuracy": np.array([*(each.accuracy(*kept.fresh()) for each in earlier), accuracy])},
            points=kept.points,
            labels=kept.labels,
            activations=tuple(final.activations(probe_of(kept.points))),
            extras=self.table.facts | self.extras,
        )
        return trace.renumbered(), answers
