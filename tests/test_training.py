from dataclasses import replace

import numpy as np
import pytest
import torch
from helpers import random_network
from test_network import as_torch

from nettopo import NettopoError, fit
from nettopo.data.datasets import DATASETS, Regions
from nettopo.data.shapes import Annulus
from nettopo.storage.recipe import Recipe, lesson_recipe
from nettopo.training.penalties import contraction
from nettopo.training.results import judge, trace_of
from nettopo.training.trainer import train

RING = DATASETS["disk_ring"]
THREE_RINGS = Regions((Annulus(0, 0.2), Annulus(0.45, 0.55), Annulus(0.9, 1)), (0, 1, 2), ("A", "B", "C"))


def test_the_lessons_result():
    narrow, wide = (judge(train(lesson_recipe(width), RING, range(3))) for width in (2, 3))
    assert all(0.8 < attempt.accuracy < 1 and attempt.verdict == "counterexample" for attempt in narrow)
    assert all(attempt.accuracy == 1 and attempt.verdict == "separated" for attempt in wide)


@pytest.mark.parametrize("dataset", [RING, THREE_RINGS], ids=["two classes", "three classes"])
def test_each_seed_of_a_batch_follows_a_plain_torch_loop(dataset):
    run = train(Recipe("", (3, 3), steps=40, schedule="constant", points=50), dataset, [5, 6])
    for index in range(2):
        model, x = as_torch(run.history[0, index].map(np.float64)), torch.tensor(run.points[index])
        optimiser, labels = torch.optim.Adam(model.parameters(), run.recipe.rate), torch.tensor(run.labels)
        for _ in range(40):
            logits = model(x) if dataset is THREE_RINGS else torch.nn.functional.pad(model(x), (1, 0))
            optimiser.zero_grad()
            torch.nn.functional.cross_entropy(logits, labels).backward()
            optimiser.step()
        np.testing.assert_allclose(run.history[-1, index](x.numpy()), model(x).detach(), atol=1e-3)


@pytest.mark.parametrize("activation", ["tanh", "sigmoid", "softplus", "relu", "leaky_relu", "gelu"])
def test_every_activation_learns_three_classes(activation):
    run = train(Recipe("", (12,), activation, steps=500, rate=0.1, on_edge=0.5), THREE_RINGS, [0, 1])
    attempts = judge(run)
    trace = trace_of(run, attempts, 1)
    assert trace.metrics["accuracy"][0] < 0.7 < 0.98 < trace.accuracy == pytest.approx(attempts[1].accuracy, abs=1e-4)


def test_the_contractive_penalty_is_the_jacobians_squared_norm():
    rng = np.random.default_rng(0)
    layer, x = random_network(rng, [2, 3, 1]).layers[0], rng.normal(size=(20, 2))
    expected = (layer.jacobian(x) ** 2).sum(axis=(1, 2)).mean()
    assert float(contraction(layer.map(torch.tensor), torch.tensor(x))) == pytest.approx(expected)


def test_divergence_is_an_error():
    with pytest.raises(NettopoError, match="diverged"):
        train(replace(lesson_recipe(3, activation="relu"), rate=1e30, points=20), RING, range(4))


def test_a_large_deep_network_learns_from_one_seed_unless_more_are_asked_for():
    points = np.random.default_rng(0).normal(size=(300, 2))
    labels = (points[:, 0] * points[:, 1] > 0).astype(int)
    trace = fit(points, labels, hidden=(48,) * 10, steps=150)
    assert len(trace.attempts) == 1 and trace.accuracy > 0.9
    assert len(fit(points, labels, hidden=(128, 128), steps=2, seeds=3).attempts) == 3
