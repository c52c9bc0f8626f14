"""Judging the seeds of a run, and keeping one of them as a Trace."""

import numpy as np

from nettopo.data.datasets import DATASETS
from nettopo.errors import NettopoError, look_up
from nettopo.experiments import EXPERIMENTS
from nettopo.network.reorder import untwisted
from nettopo.topology.certify import certify_network
from nettopo.trace import Attempt, Trace
from nettopo.training.trainer import Run, train

PROBE_POINTS = 128


def judge(run: Run) -> tuple[Attempt, ...]:
    fresh = run.dataset.fresh()
    networks = [run.history[-1, index].map(np.float64) for index in range(len(run.seeds))]
    return tuple(
        Attempt(seed, network.accuracy(*fresh), certify_network(network, run.dataset).verdict)
        for seed, network in zip(run.seeds, networks, strict=True)
    )


def trace_of(run: Run, attempts: tuple[Attempt, ...], seed: int) -> Trace:
    index = run.seeds.index(seed)
    history = untwisted(run.history[:, index], guide=run.history[-1, index]).map(np.float32)
    fresh = run.dataset.fresh()
    accuracy = np.array([history[checkpoint].accuracy(*fresh) for checkpoint in range(len(run.steps))])
    probe = fresh.points[:: max(1, len(fresh.points) // PROBE_POINTS)]
    return Trace(
        recipe=run.recipe,
        dataset=run.dataset,
        seed=seed,
        attempts=attempts,
        steps=run.steps,
        history=history,
        metrics={"accuracy": accuracy, "loss": run.losses[:, index]},
        points=run.points[index],
        labels=run.labels,
        activations=tuple(history[-1].activations(probe)),
    )


def run_experiment(name: str, seeds: int | None = None) -> Trace:
    """Train an experiment and keep a seed that has its outcome."""
    experiment = look_up("experiment", name, EXPERIMENTS)
    count = experiment.seeds if seeds is None else seeds
    run = train(experiment.recipe, DATASETS[experiment.recipe.dataset], range(count), name)
    attempts = judge(run)
    fitting = [attempt for attempt in attempts if attempt.verdict == experiment.outcome]
    if not fitting:
        raise NettopoError(f"{name}: none of {count} seeds ended as {experiment.outcome!r}; try more --seeds")

    def merit(attempt: Attempt) -> tuple[bool, float]:
        """A failure is shown at its best, so that nobody can blame an unlucky seed."""
        index = run.seeds.index(attempt.seed)
        return run.history[-1, index].accuracy(run.points[index], run.labels) == 1, attempt.accuracy

    return trace_of(run, attempts, max(fitting, key=merit).seed)
