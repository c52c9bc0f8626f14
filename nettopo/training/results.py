"""Judging the seeds of a run, and keeping one of them as a Trace."""

import numpy as np

from nettopo.data.datasets import Regions
from nettopo.data.table import ROWS_IN_A_TRACE, probe_of
from nettopo.network.flows import Flow
from nettopo.topology.certify import certify_network
from nettopo.topology.folding import folds
from nettopo.trace import Attempt, Trace
from nettopo.training.trainer import Run, one_thread


@one_thread()
def judge(run: Run) -> tuple[Attempt, ...]:
    fresh, attempts = run.dataset.fresh(), []
    for index, seed in enumerate(run.seeds):
        network = run.networks(index, [-1])[0].map(np.float64)
        verdict, folded = "undecided", None
        if isinstance(run.dataset, Regions):
            verdict = certify_network(network, run.dataset).verdict
            folded = folds(network) if any(isinstance(layer, Flow) for layer in network.layers) else None
        attempts.append(Attempt(seed, network.accuracy(*fresh), verdict, folded))
    return tuple(attempts)


@one_thread()
def trace_of(run: Run, attempts: tuple[Attempt, ...], seed: int, rows: int = ROWS_IN_A_TRACE) -> Trace:
    """Of a table, the trace keeps about `rows` rows, and measures all but its last accuracy on those."""
    index = run.seeds.index(seed)
    history = run.networks(index, list(range(len(run.steps))))
    dataset = run.dataset if isinstance(run.dataset, Regions) else run.dataset.thinned(rows)
    points, labels = run.sample(index) if isinstance(dataset, Regions) else dataset.training_rows()
    fresh = dataset.fresh()
    accuracy = [history[checkpoint].accuracy(*fresh) for checkpoint in range(len(run.steps) - 1)]
    return Trace(
        recipe=run.recipe,
        dataset=dataset,
        seed=seed,
        attempts=attempts,
        steps=run.steps,
        history=history,
        metrics={"accuracy": np.array([*accuracy, attempts[index].accuracy]), "loss": run.losses[:, index]},
        points=points,
        labels=labels,
        activations=tuple(history[-1].activations(probe_of(fresh.points))),
        extras={} if isinstance(run.dataset, Regions) else run.dataset.facts,
    ).renumbered()
