from dataclasses import asdict

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from nettopo import load
from nettopo.data.datasets import DATASETS
from nettopo.experiments import COMPARISONS, EXPERIMENTS
from nettopo.topology.linking import linking_number

AROUND = np.linspace(0, 1, 1000)[:, None]


def settings_of(name):
    trace = load(name)
    return {**asdict(trace.recipe), "seeds": trace.tried, "grown_from": EXPERIMENTS[name].grown_from}


@pytest.mark.parametrize(("first", "second", "differs_in"), COMPARISONS)
def test_a_compared_pair_differs_only_in_what_is_named(first, second, differs_in):
    one = settings_of(first)
    other = settings_of(second)
    assert [field for field in one if one[field] != other[field]] == [differs_in]


@pytest.mark.parametrize(("first", "second", "differs_in"), COMPARISONS)
def test_a_change_of_hidden_layers_is_of_width_or_of_depth_alone(first, second, differs_in):
    one = load(first).recipe.hidden
    other = load(second).recipe.hidden
    assert len(one) == len(other) or set(one) == set(other)


@pytest.mark.parametrize("name", [name for name in EXPERIMENTS if EXPERIMENTS[name].outcome == "counterexample"])
def test_a_failure_is_not_picked_from_among_successes(name):
    assert load(name).succeeded == 0


def test_the_dumbbell_looks_locked_and_is_not_linked():
    circle, dumbbell = DATASETS["dumbbell"].shapes
    points = dumbbell.place(AROUND)
    for lobe in (points[points[:, 2] > 0], points[points[:, 2] < 0]):
        assert lobe[:, 0].max() > 1.5 * circle.radius
    assert cdist(circle.place(AROUND), points).min() > 0.15
    assert linking_number(circle.place, dumbbell.place) == 0
