"""The two experiments on handwritten digits. Their traces keep only what the videos show."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from nettopo.arrays import Array
from nettopo.data.digits import SIDE, load_digits, sheet_of
from nettopo.data.table import Table, hold_out
from nettopo.network.neighbours import Neighbours
from nettopo.network.network import Network, stack
from nettopo.storage.recipe import Recipe
from nettopo.trace import Attempt, Trace
from nettopo.training.results import judge, trace_of
from nettopo.training.trainer import train

EPOCHS_ON_FULL_MNIST = 10
FEATURES_KEPT = 600
VOTERS = 10  # if the whole batch votes with weights 1 / distance, classes merge and stay merged
SHARP_POWER = 8
ROWS_AT_ONCE = 2000  # convolutions unfold their input several times over


def features_of(network: Network, points: Array) -> Array:
    return np.concatenate([network.forward(points[k : k + ROWS_AT_ONCE]) for k in range(0, len(points), ROWS_AT_ONCE)])


def compare_heads(recipe: Recipe, seeds: range, folder: Path | None) -> Trace:
    """Test errors of softmax, of kNN on the same features, and of training through the kNN layer."""
    digits, source = load_digits(folder)
    known, fresh = digits.training_rows(), digits.fresh()
    steps = max(recipe.steps, EPOCHS_ON_FULL_MNIST * len(known.labels) // (recipe.batch or len(known.labels)))
    recipe = replace(recipe, steps=steps)
    variants = {
        "softmax": recipe,
        "knn_layer": replace(recipe, neighbours=VOTERS),
        "knn_layer_sharp": replace(recipe, neighbours=recipe.batch, vote_power=SHARP_POWER),
    }
    errors: dict[str, list[float]] = {"softmax": [], "knn_on_features": [], "knn_layer": [], "knn_layer_sharp": []}
    for name, variant in variants.items():
        run = train(variant, digits, seeds, f"digits, {name}", checkpoints=2)
        for index in range(len(seeds)):
            trained = run.history[-1, index]
            body = trained if variant.neighbours else trained.hidden
            memory, seen = features_of(body, known.points), features_of(body, fresh.points)
            voters = Network((Neighbours(memory, np.eye(10)[known.labels], power=variant.vote_power),))
            errors[name if variant.neighbours else "knn_on_features"].append(1 - voters.accuracy(seen, fresh.labels))
            if not variant.neighbours:
                errors[name].append(1 - Network((trained.readout,)).accuracy(seen, fresh.labels))
                if index == 0:
                    readout, loss = Network((trained.readout,)), run.losses[-1:, 0]
                    shown = Table(seen, fresh.labels, np.ones(len(seen), bool), digits.names).thinned(FEATURES_KEPT)
    return Trace(
        recipe=recipe,
        dataset=shown,
        seed=seeds[0],
        attempts=tuple(
            Attempt(seed, 1 - error, "undecided") for seed, error in zip(seeds, errors["softmax"], strict=True)
        ),
        steps=np.array([steps]),
        history=stack([readout]),
        metrics={"accuracy": 1 - np.array(errors["softmax"][:1]), "loss": loss},
        points=shown.points[:0],
        labels=shown.labels[:0],
        activations=tuple(readout.activations(shown.points[:8])),
        extras={
            "source": source,
            "training_digits": len(known.labels),
            "test_digits": len(fresh.labels),
            "errors": {name: np.array(values) for name, values in errors.items()},
        },
    )


def part_sheets(recipe: Recipe, seeds: range, folder: Path | None) -> Trace:
    """Train a network to tell every shifted and turned copy of one 3 from those of one 8."""
    digits, source = load_digits(folder)
    images = np.array([digits.points[digits.labels == digit][0].reshape(SIDE, SIDE) for digit in (3, 8)])
    settings, labels = np.random.default_rng(0).random((recipe.points, 2)), np.repeat([0, 1], recipe.points)
    copies = Table(
        np.concatenate([sheet_of(image, settings) for image in images]), labels, hold_out(labels), ("3", "8")
    )
    run = train(recipe, copies, seeds, "digit_sheets")
    trace = trace_of(run, attempts := judge(run), max(attempts, key=lambda attempt: attempt.accuracy).seed, rows=4)
    return replace(
        trace,
        steps=trace.steps[-1:],
        history=trace.history[-1:],
        metrics={name: values[-1:] for name, values in trace.metrics.items()},
        extras={"source": source, "images": images},
    )
