"""The experiments on handwritten digits. Their traces keep only what the videos show."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from nettopo.arrays import Array
from nettopo.data.datasets import Sample
from nettopo.data.digits import NAMES, SIDE, load_digits, sheet_of, shrunk, with_equal_ink
from nettopo.data.table import Table, hold_out
from nettopo.network.neighbours import Neighbours
from nettopo.network.network import Network, stack
from nettopo.storage.recipe import Recipe
from nettopo.trace import Attempt, Trace
from nettopo.training.results import judge, trace_of
from nettopo.training.trainer import one_thread, train

EPOCHS_ON_FULL_MNIST = 10
FEATURES_KEPT = 600
SHARPER_POWERS = (2, 4, 8)  # of the distance in a vote's weight; the essay's is 1
SEEDS_TO_VALIDATE = 2
ROWS_AT_ONCE = 2000  # convolutions unfold their input several times over


def features_of(network: Network, points: Array) -> Array:
    return np.concatenate([network.forward(points[k : k + ROWS_AT_ONCE]) for k in range(0, len(points), ROWS_AT_ONCE)])


def voting_error(body: Network, known: Sample, fresh: Sample, power: float) -> float:
    """The share of fresh digits that their nearest known ones get wrong, in the features of `body`."""
    ballots = np.eye(len(NAMES))[known.labels]
    voters = Network((Neighbours(features_of(body, known.points), ballots, power=power),))
    return 1 - voters.accuracy(features_of(body, fresh.points), fresh.labels)


def errors_through_vote(recipe: Recipe, power: float, digits: Table, seeds: range) -> Array:
    """For each seed, the error on the held-out digits after training in which the whole batch votes."""
    voting = replace(recipe, neighbours=recipe.batch, vote_power=power)
    run = train(voting, digits, seeds, f"digits, 1 / distance^{power:g}", checkpoints=2)
    bodies = [run.history[-1, index] for index in range(len(seeds))]
    return np.array([voting_error(body, digits.training_rows(), digits.fresh(), power) for body in bodies])


def validation_errors(recipe: Recipe, known: Sample, seeds: range) -> Array:
    """The mean error of each sharper power, on a part of the training digits."""
    split = Table(known.points, known.labels, hold_out(known.labels), NAMES)
    some_seeds = seeds[:SEEDS_TO_VALIDATE]
    return np.array([errors_through_vote(recipe, power, split, some_seeds).mean() for power in SHARPER_POWERS])


@one_thread()
def compare_heads(recipe: Recipe, seeds: range, folder: Path | None) -> Trace:
    """Test errors of softmax, of kNN on the same features, and of training through the kNN layer."""
    digits, source = load_digits(folder)
    known = digits.training_rows()
    fresh = digits.fresh()
    steps = max(recipe.steps, EPOCHS_ON_FULL_MNIST * len(known.labels) // (recipe.batch or len(known.labels)))
    recipe = replace(recipe, steps=steps)

    validation = validation_errors(recipe, known, seeds)
    sharp_power = SHARPER_POWERS[validation.argmin()]
    run = train(recipe, digits, seeds, "digits, softmax", checkpoints=2)
    networks = [run.history[-1, index] for index in range(len(seeds))]
    answers = [features_of(network, fresh.points).argmax(axis=1) for network in networks]
    errors = {
        "softmax": np.mean(np.array(answers) != fresh.labels, axis=1),
        "knn_on_features": np.array([voting_error(network.hidden, known, fresh, 1) for network in networks]),
        "knn_layer": errors_through_vote(recipe, 1, digits, seeds),  # the essay's own rule
        "knn_layer_sharp": errors_through_vote(recipe, sharp_power, digits, seeds),
    }

    readout = Network((networks[0].readout,))
    seen = features_of(networks[0].hidden, fresh.points)
    shown = Table(seen, fresh.labels, np.ones(len(seen), bool), digits.names).thinned(FEATURES_KEPT)
    accuracies = 1 - errors["softmax"]
    return Trace(
        recipe=recipe,
        dataset=shown,
        seed=seeds[0],
        attempts=tuple(Attempt(seed, float(accuracies[index]), "undecided") for index, seed in enumerate(seeds)),
        steps=np.array([steps]),
        history=stack([readout]),
        metrics={"accuracy": accuracies[:1], "loss": run.losses[-1:, 0]},
        points=shown.points[:0],
        labels=shown.labels[:0],
        activations=tuple(readout.activations(shown.points[:8])),
        extras={
            "source": source,
            "training_digits": len(known.labels),
            "test_digits": len(fresh.labels),
            "errors": errors,
            "sharp_power": sharp_power,
            "validation": {"powers": np.array(SHARPER_POWERS), "errors": validation},
        },
    )


def copies_of(images: Array, count: int) -> Table:
    """Each of the two images, under `count` random shifts and turns of its own."""
    rng = np.random.default_rng(0)
    sheets = [sheet_of(image, rng.random((count, 3))) for image in images]
    labels = np.repeat([0, 1], count)
    return Table(np.concatenate(sheets).astype(np.float32), labels, hold_out(labels), ("3", "8"))


@one_thread()
def part_sheets(recipe: Recipe, seeds: range, folder: Path | None) -> Trace:
    """Train a network to tell every shifted and turned copy of one 3 from those of one 8."""
    digits, source = load_digits(folder)
    originals = [digits.points[digits.labels == digit][0].reshape(SIDE, SIDE) for digit in (3, 8)]
    images = with_equal_ink(np.array([shrunk(image) for image in originals]))
    run = train(recipe, copies_of(images, recipe.points), seeds, "digit_sheets", checkpoints=2)

    # The training rows choose the seed, so the held-out ones stay a fair test.
    fits = [run.history[-1, index].accuracy(*run.sample(index)) for index in range(len(seeds))]
    trace = trace_of(run, judge(run), seeds[int(np.argmax(fits))], rows=4)
    return replace(
        trace,
        steps=trace.steps[-1:],
        history=trace.history[-1:],
        metrics={name: values[-1:] for name, values in trace.metrics.items()},
        extras={**trace.extras, "source": source, "images": images},
    )
