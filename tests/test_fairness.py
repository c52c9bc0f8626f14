from dataclasses import asdict

import numpy as np
import pytest
from scipy import ndimage
from scipy.spatial.distance import cdist

from nettopo import load
from nettopo.data.datasets import DATASETS
from nettopo.data.digits import MOST_SHIFT, sheet_of, varied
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


@pytest.mark.parametrize(("first", "second"), [pair[:2] for pair in COMPARISONS if pair.differs_in == "hidden"])
def test_a_change_of_hidden_layers_is_of_width_or_of_depth_alone(first, second):
    one = load(first).recipe.hidden
    other = load(second).recipe.hidden
    assert len(one) == len(other) or len({*one, *other}) == 1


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


def test_the_settings_shift_and_turn_a_digit():
    three = load("digit_sheets").extras["images"][0]
    np.testing.assert_allclose(varied(three), three, atol=1e-6)
    np.testing.assert_allclose(varied(three, turn=0.25), np.rot90(three), atol=1e-3)
    moved = np.subtract(ndimage.center_of_mass(varied(three, across=1, down=0)), ndimage.center_of_mass(three))
    np.testing.assert_allclose(moved, [-MOST_SHIFT, MOST_SHIFT], atol=0.05)


def test_every_copy_is_whole_and_has_the_same_ink():
    corners = [(across, down, turn) for across in (0, 1) for down in (0, 1) for turn in np.linspace(0, 1, 25)]
    images = load("digit_sheets").extras["images"]
    copies = np.concatenate([sheet_of(image, np.array(corners)) for image in images]).reshape(-1, 28, 28)
    np.testing.assert_allclose(copies.sum(axis=(1, 2)), images[0].sum(), rtol=1e-5)
    assert copies[:, [0, -1]].max() < 0.1
    assert copies[:, :, [0, -1]].max() < 0.1


def test_a_hidden_layer_parts_new_copies_that_a_flat_cut_cannot():
    flat = load("digit_sheets_flat")
    deep = load("digit_sheets")
    np.testing.assert_array_equal(flat.extras["images"], deep.extras["images"])
    settings = np.random.default_rng(1).random((300, 3))
    rows = np.concatenate([sheet_of(image, settings) for image in deep.extras["images"]])
    labels = np.repeat([0, 1], len(settings))
    assert flat.network.accuracy(rows, labels) < 0.7
    assert deep.network.accuracy(rows, labels) > 0.98


def test_only_the_trained_vote_sees_through_the_noise():
    trace = load("neighbours_noise")
    assert trace.network.layers[-1].k == trace.recipe.neighbours
    assert trace.extras["raw_accuracy"] < 0.7
    assert trace.metrics["accuracy"][0] < 0.7
    assert trace.network.accuracy(*trace.dataset.fresh()) == pytest.approx(trace.accuracy)
    assert trace.accuracy > 0.9


def test_the_sharper_vote_is_the_one_that_validation_chose():
    extras = load("digits").extras
    validation = extras["validation"]
    assert extras["sharp_power"] == validation["powers"][validation["errors"].argmin()]
