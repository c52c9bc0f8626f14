"""Training a named experiment, and keeping a seed that has its outcome."""

from pathlib import Path

import numpy as np

from nettopo.data.datasets import DATASETS
from nettopo.errors import NettopoError, look_up
from nettopo.experiments import EXPERIMENTS
from nettopo.network.layers import Dense
from nettopo.trace import Attempt, Trace
from nettopo.training.digits import compare_heads, part_sheets
from nettopo.training.growing import train_growing
from nettopo.training.noise import gather_blobs
from nettopo.training.real_network import record_real_network
from nettopo.training.results import judge, trace_of
from nettopo.training.trainer import train

ON_DIGITS = {"digits": compare_heads, "digit_sheets": part_sheets, "real_digits": record_real_network}


def run_experiment(name: str, seeds: int | None = None, mnist: Path | None = None) -> Trace:
    experiment = look_up("experiment", name, EXPERIMENTS)
    recipe, tried = experiment.recipe, range(experiment.seeds if seeds is None else seeds)
    if recipe.dataset in ON_DIGITS:
        return ON_DIGITS[recipe.dataset](recipe, tried, mnist)
    if recipe.dataset == "noisy_blobs":
        return gather_blobs(recipe, tried)
    if experiment.grown_from:
        run = train_growing(recipe, experiment.grown_from, DATASETS[recipe.dataset], tried, name)
    else:
        run = train(recipe, DATASETS[recipe.dataset], tried, name)
    attempts = judge(run)
    fitting = [attempt for attempt in attempts if experiment.is_met_by(attempt.verdict, attempt.folds)]
    if not fitting:
        raise NettopoError(f"{name}: none of {len(tried)} seeds ended as {experiment.outcome!r}; try more --seeds")

    def merit(attempt: Attempt) -> tuple[bool, float, float]:
        """A failure is shown at its best, so that nobody can blame an unlucky seed. Of equals, the easiest to watch."""
        index = run.seeds.index(attempt.seed)
        network = run.networks(index, [-1])[0]
        flattening = [np.linalg.cond(layer.weight) for layer in network.hidden.layers if isinstance(layer, Dense)]
        # Votes are right long before the classes have gathered.
        awkwardness = run.losses[-10:, index].mean() if recipe.neighbours else max(flattening, default=0)
        return network.accuracy(*run.sample(index)) == 1, attempt.accuracy, -awkwardness

    return trace_of(run, attempts, max(fitting, key=merit).seed)
