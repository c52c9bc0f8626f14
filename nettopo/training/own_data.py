"""Training on a user's data with no tuning, in a way that stays worth watching."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from nettopo.arrays import Array
from nettopo.data.datasets import Regions
from nettopo.data.outliers import outlying
from nettopo.data.table import FOLDS, Table, folds_of
from nettopo.errors import NettopoError
from nettopo.network.scaling import after_scaling
from nettopo.storage.recipe import Recipe
from nettopo.storage.wishes import Wishes
from nettopo.trace import Trace
from nettopo.training.results import judge, trace_of
from nettopo.training.trainer import Run, one_thread, train

NARROWEST, ONE_MORE, MIDDLING, WIDEST = (3, 3), (4, 4), (8, 8), (16, 16)
DEEP = 4  # hidden layers
BATCH = 256
STEPS = 1000
ENOUGH_TO_VALIDATE = 1000  # rows; a smaller table validates on several folds in turn
ROWS_TO_COMPARE_ON = 20_000
STANDARD_ERRORS = 1.65  # by which a wider network must lead; luck does that one time in twenty
LEAST_GAIN = 0.005  # of accuracy, however many rows show it


class Trial(NamedTuple):
    run: Run
    is_wrong: Array  # for each validation row, by a network that was trained without it


def standardised(table: Table) -> Table:
    """Outliers set no scale, and are drawn in to the edge of the other rows, so that none swamps a step."""
    far = outlying(table)
    points = np.empty(table.points.shape, np.float32)
    centre, scale = np.empty(table.dimension), np.empty(table.dimension)
    for index, values in enumerate(table.points.T):
        usual = values[~table.held_out & ~far[:, index]]
        with np.errstate(over="ignore", invalid="ignore"):
            centre[index], spread = usual.mean(), usual.std()
        if not np.isfinite(spread):
            name = table.features[index] if table.features else index
            raise NettopoError(f"column {name!r} has numbers too large to scale; divide them")
        # Two standard deviations to a unit put most rows inside the unit square, like the lesson's data.
        scale[index] = 2 * spread if spread > 1e-12 * abs(centre[index]) else 1
        drawn_in = np.where(far[:, index], values.clip(usual.min(), usual.max()), values)
        points[:, index] = (drawn_in - centre[index]) / scale[index]
    return replace(table, points=points, centre=centre, scale=scale)


def class_weights(labels: Array) -> Array:
    """Halfway, in ratio, between counting rows and counting classes, so that a rare class is worth learning."""
    weights = np.bincount(labels)[labels] ** -0.5
    return (weights / weights.mean()).astype(np.float32)


def recipe_for(name: str, widths: tuple[int, ...], activation: str, steps: int) -> Recipe:
    width = max(widths, default=0)
    calm = 1 if width <= max(ONE_MORE) else 0.01  # a wide layer has more terms to penalise
    # Long steps shake a narrow network out of its snags, but would kill ReLU's neurons.
    rate = 0.15 if width <= max(MIDDLING) and activation in ("tanh", "sigmoid") else 0.04
    if width > max(WIDEST) and len(widths) > DEEP:  # Adam moves every weight by about the rate, and the effects add up
        rate *= sum(WIDEST) / max(sum(widths), sum(WIDEST))
    recipe = Recipe(name, widths, activation, steps, rate, points=300, on_edge=0.5, batch=BATCH)
    return replace(recipe, isometry=0.01 * calm, saturation=0.03 * calm, decay=0.0002 * calm)


def wished_recipe(wishes: Wishes, widths: tuple[int, ...], usual_steps: int = STEPS) -> Recipe:
    recipe = recipe_for(wishes.name, widths, wishes.activation, wishes.steps or usual_steps)
    return replace(recipe, rate=wishes.rate or recipe.rate)


def title_of(recipe: Recipe) -> str:
    return f"training {'-'.join(map(str, recipe.hidden))}"


def best_index(run: Run, indices: range, weights: Array) -> int:
    """By the rows that these networks were trained on, so that other rows stay a fair test."""
    some = slice(None, None, len(run.labels) // ROWS_TO_COMPARE_ON + 1)

    def merit(index: int) -> tuple[float, float]:
        points, labels = run.sample(index)
        is_right = run.history[-1, index].predict(points[some]) == labels[some]
        return weights[some] @ is_right, -run.losses[-1, index]

    return max(indices, key=merit)


def validation_folds(labels: Array) -> list[Array]:
    """The rows of each fold. A table too small to split has none."""
    if np.bincount(labels).max() < FOLDS:
        return []
    folds = folds_of(labels)
    count = min(FOLDS, -(-FOLDS * ENOUGH_TO_VALIDATE // len(labels)))
    return [np.flatnonzero(folds == fold)[:ROWS_TO_COMPARE_ON] for fold in range(count)]


def validate(recipe: Recipe, table: Table, seeds: int, folds: list[Array]) -> Trial:
    """One batch trains the seeds on all training rows, and a few more without each fold."""
    labels = table.labels[~table.held_out]
    tries = 2 if recipe.hidden == WIDEST else max(5, 20 // max(len(folds), 2))  # narrow networks often get stuck
    weights = np.tile(class_weights(labels), (seeds + tries * len(folds), 1))
    teams = [range(first, first + tries) for first in range(seeds, len(weights), tries)]
    for team, rows in zip(teams, folds, strict=True):
        weights[team.start : team.stop, rows] = 0
    all_seeds = [*range(seeds), *list(range(tries)) * len(folds)]
    run = train(recipe, table, all_seeds, title_of(recipe), row_weights=weights)
    checks = list(zip(teams, folds, strict=True)) or [(range(seeds), np.arange(len(labels))[:ROWS_TO_COMPARE_ON])]
    is_wrong = [
        run.history[-1, best_index(run, team, weights[team[0]])].predict(run.points[0, rows]) != labels[rows]
        for team, rows in checks
    ]
    return Trial(run.first(seeds), np.concatenate(is_wrong))


def is_clearly_better(wide: Trial, narrow: Trial) -> bool:
    """McNemar's test: only the rows on which the two differ count."""
    differences = narrow.is_wrong.astype(int) - wide.is_wrong
    gain = differences.sum()
    return bool(gain >= STANDARD_ERRORS * np.count_nonzero(differences) ** 0.5 and gain > LEAST_GAIN * len(differences))


def narrowest_that_does_as_well(table: Table, wishes: Wishes) -> Run:
    folds = validation_folds(table.labels[~table.held_out])
    trials: dict[tuple[int, ...], Trial] = {}

    def trial(widths: tuple[int, ...]) -> Trial:
        if widths not in trials:
            trials[widths] = validate(wished_recipe(wishes, widths), table, wishes.seed_count, folds)
        return trials[widths]

    for widths in (NARROWEST, ONE_MORE, MIDDLING):
        narrow = trial(widths)
        perfect = narrow._replace(is_wrong=np.zeros_like(narrow.is_wrong))
        if not is_clearly_better(perfect, narrow) or not is_clearly_better(trial(WIDEST), narrow):
            return narrow.run
    return trial(WIDEST).run


def fit_table(table: Table, wishes: Wishes) -> Trace:
    scaled = standardised(table)
    if wishes.hidden is None:
        run = narrowest_that_does_as_well(scaled, wishes)
    else:
        run = validate(wished_recipe(wishes, wishes.hidden), scaled, wishes.seed_count, folds=[]).run
    best = best_index(run, range(wishes.seed_count), class_weights(run.labels))
    # From here on the networks take rows as they stand in the file, outliers too.
    run = replace(
        run,
        dataset=replace(table, centre=scaled.centre, scale=scaled.scale),
        history=after_scaling(run.history, 1 / scaled.scale, -scaled.centre / scaled.scale),
    )
    return trace_of(run, judge(run), run.seeds[best])


def fit_regions(regions: Regions, wishes: Wishes) -> Trace:
    """The narrowest network that is proved right."""
    for widths in (NARROWEST, ONE_MORE, MIDDLING, WIDEST) if wishes.hidden is None else (wishes.hidden,):
        recipe = wished_recipe(wishes, widths, 2 * STEPS)  # a proof needs a wider margin than a good score
        run = train(recipe, regions, range(wishes.seed_count), title_of(recipe))
        attempts = judge(run)
        if proved := [attempt for attempt in attempts if attempt.verdict == "separated"]:
            return trace_of(run, attempts, proved[0].seed)
    return trace_of(run, attempts, run.seeds[best_index(run, range(wishes.seed_count), np.ones(len(run.labels)))])


@one_thread()
def fit_dataset(dataset: Regions | Table, wishes: Wishes) -> Trace:
    if isinstance(dataset, Table):
        return fit_table(dataset, wishes)
    return fit_regions(dataset, wishes)
