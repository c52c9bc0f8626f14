from dataclasses import replace

import numpy as np
from helpers import activations, random_network, rngs
from hypothesis import given
from hypothesis import strategies as st

from nettopo import load
from nettopo.data.datasets import DATASETS, Regions
from nettopo.data.shapes import Annulus, Interval
from nettopo.network.activations import Activation
from nettopo.network.layers import Dense
from nettopo.network.network import Network
from nettopo.topology.certify import certify, certify_network, least_margin


@given(rngs, activations, st.sampled_from([1, 2, 4]))
def test_the_bound_is_below_the_margin_everywhere_in_its_box(rng, activation, logits):
    network = random_network(rng, [2, 4, 3, logits], activation)
    low = rng.normal(size=(1, 2))
    high, label = low + rng.random((1, 2)) * 10.0 ** rng.integers(-3, 1), int(rng.integers(max(2, logits)))
    assert least_margin(network, low, high, label)[0] <= network.margin(rng.uniform(low, high, (500, 2)), label).min()


@given(rngs, st.sampled_from(["disk_ring", "intervals", "tori"]), st.sampled_from(["tanh", "sigmoid", "softplus"]))
def test_a_narrow_network_always_has_a_real_counterexample(rng, name, activation):
    dataset = DATASETS[name]
    network = random_network(rng, [dataset.dimension] * 3 + [1], activation)
    found = certify_network(network, dataset)
    assert found.verdict == "counterexample"
    assert network.predict(found.point[None]) != found.label
    owners = [shape for shape, label in zip(dataset.shapes, dataset.labels, strict=True) if label == found.label]
    assert any(shape.contains(found.point[None]) for shape in owners)


@given(rngs)
def test_verdicts_near_a_good_network_agree_with_dense_edges(rng):
    trace = load("disk_ring_3")
    network = trace.network.map(lambda array: array * (1 + 0.08 * rng.normal(size=array.shape)))
    is_perfect = network.accuracy(*trace.dataset.sample(20_000, rng, on_edge=0.9)) == 1
    assert certify_network(network, trace.dataset).verdict == ("separated" if is_perfect else "counterexample")


def test_an_error_between_all_the_samples_is_found():
    spike = Dense(np.full((2, 1), 1e7), -1e7 * np.array([0.123456, 0.123457]), Activation("tanh"))
    network = Network((spike, Dense(np.array([[1.0, -1.0]]), np.array([-1.0]))))
    line = Regions((Interval(0, 1),), (0,))
    assert network.accuracy(*line.fresh()) == 1
    assert 0.123456 < certify_network(network, line).point[0] < 0.123457


def test_it_says_undecided_rather_than_guess():
    touching = Network((Dense(np.array([[1.0, 0.0]]), np.array([-1.0])),))
    assert certify_network(touching, Regions((Annulus(0, 1),), (0,))).verdict == "undecided"


def test_swapped_labels_are_not_certified():
    trace = load("disk_ring_3")
    assert certify(replace(trace, dataset=replace(trace.dataset, labels=(1, 0)))).verdict == "counterexample"
