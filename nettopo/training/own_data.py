"""Training on a user's data with no tuning, in a way that stays worth watching."""

from dataclasses import replace

import numpy as np

from nettopo.data.datasets import Regions, Sample
from nettopo.data.table import Table
from nettopo.errors import NettopoError
from nettopo.network.scaling import after_scaling
from nettopo.storage.recipe import Recipe
from nettopo.trace import Trace
from nettopo.training.results import judge, trace_of
from nettopo.training.trainer import Run, train

DRAWABLE, WIDE = (3, 3), (16, 16)
GOOD_ENOUGH = 0.985  # on the training rows
WORTH_A_PROJECTION = 0.03  # the gain in accuracy for which the wide network is shown instead
ROWS_TO_COMPARE_ON = 20_000
BATCH, STEPS = 600, 700


def standardised(table: Table) -> Table:
    known = table.points[~table.held_out]
    with np.errstate(over="ignore", invalid="ignore"):
        centre, spread = known.mean(axis=0), known.std(axis=0)
    if not np.isfinite(spread).all():
        raise NettopoError(
            f"column {table.features[int(np.argmin(np.isfinite(spread)))]!r} has numbers too large to scale"
        )
    # Two standard deviations to a unit put most rows inside the unit square, like the lesson's data.
    scale = np.where(spread > 1e-12 * np.abs(centre), 2 * spread, 1.0)
    return replace(table, points=((table.points - centre) / scale).astype(np.float32), centre=centre, scale=scale)


def best_seed(run: Run) -> tuple[float, int]:
    """By accuracy on the training rows, so that the held-out rows stay a fair test."""

    def score(index: int) -> tuple[float, float]:
        rows = Sample(*(array[:: len(run.labels) // ROWS_TO_COMPARE_ON + 1] for array in run.sample(index)))
        return run.history[-1, index].accuracy(*rows), -run.losses[-1, index]

    index = max(range(len(run.seeds)), key=score)
    return score(index)[0], run.seeds[index]


def fit(dataset: Regions | Table, name: str, hidden: tuple[int, ...] | None, activation: str, seeds: int) -> Trace:
    """With no `hidden`, try a network narrow enough to draw as it is, and a wide one if that falls short."""
    data = standardised(dataset) if isinstance(dataset, Table) else dataset

    def attempt(widths: tuple[int, ...]) -> Run:
        calm = 1 if max(widths, default=0) <= max(DRAWABLE) else 0.03  # a wide layer has more terms to penalise
        steps = STEPS if isinstance(data, Table) else 3 * STEPS  # a proof needs a wider margin than a good score
        recipe = Recipe(name, widths, activation, steps, rate=0.04, points=BATCH // 2, on_edge=0.5, batch=BATCH)
        recipe = replace(recipe, isometry=0.003 * calm, saturation=0.01 * calm, decay=0.0003 * calm)
        return train(recipe, data, range(seeds), f"training {'-'.join(map(str, widths))}")

    run = attempt(DRAWABLE if hidden is None else hidden)
    if hidden is None and (narrow := best_seed(run)[0]) < GOOD_ENOUGH:
        wide = attempt(WIDE)
        gain_needed = WORTH_A_PROJECTION if isinstance(data, Table) else 0
        run = wide if best_seed(wide)[0] > narrow + gain_needed else run
    trace = trace_of(run, judge(run), best_seed(run)[1])
    return in_own_units(trace, dataset) if isinstance(dataset, Table) else trace


def in_own_units(trace: Trace, original: Table) -> Trace:
    """So that `trace.network` takes rows as they stand in the file."""
    scaled = trace.dataset
    assert isinstance(scaled, Table)
    centre, scale = scaled.centre, scaled.scale
    table = replace(original.thinned(), centre=centre, scale=scale)
    return replace(
        trace,
        dataset=table,
        history=after_scaling(trace.history, 1 / scale, -centre / scale),
        points=table.training_rows().points,
        activations=(trace.activations[0] * scale + centre, *trace.activations[1:]),
    )
