from itertools import pairwise

import numpy as np
import pytest
from helpers import ROOT, activations, random_network, rngs
from hypothesis import given
from hypothesis import strategies as st

from nettopo import load
from nettopo.arrays import widen
from nettopo.network.reorder import untwisted
from nettopo.storage import archive
from nettopo.topology.matrix_path import matrix_path
from nettopo.topology.motion import network_steps, replay, smoothly_through, through_layers
from nettopo.trace import KINDS

TIMES = np.linspace(0, 1, 41)


def assert_sound_path(weight):
    path = matrix_path(weight)
    matrices = np.array([path(t) for t in TIMES])
    rows, columns = matrices.shape[1:]
    np.testing.assert_allclose(matrices[0], np.eye(rows, columns), atol=1e-9)
    np.testing.assert_allclose(matrices[-1], widen(weight.T, rows).T, atol=1e-9)
    assert np.abs(np.diff(matrices, axis=0)).max() < 0.2 * max(1, np.linalg.norm(weight, 2))
    return np.linalg.svd(matrices, compute_uv=False)[:, -1]


@given(rngs, st.integers(1, 4), st.integers(0, 2))
def test_a_path_is_never_flatter_than_its_ends(rng, inputs, extra):
    weight = rng.normal(size=(inputs + extra, inputs))
    least = assert_sound_path(weight)
    assert least.min() >= min(1, least[-1]) - 1e-9 and least[-1] > 0


@pytest.mark.parametrize("weight", [-np.eye(2), -np.eye(3), -np.eye(4), [[0, 1], [1, 0]], [[-2]], np.diag([1, -1, -1])])
def test_half_turns_and_mirrors_do_not_collapse(weight):
    assert assert_sound_path(np.array(weight, float)).min() > 0.99


@pytest.mark.parametrize("weight", [[[1, 2], [2, 4]], [[0, 0], [0, 0]], [[1, 0, 1], [0, -1, 1]], [[-1, 0], [0, 0]]])
def test_a_singular_matrix_collapses_only_at_the_end(weight):
    least = assert_sound_path(np.array(weight, float))
    assert least[:-1].min() > 0.02 and least[-1] < 1e-9


@given(rngs, st.sampled_from([(2, 2, 2), (2, 3, 3), (3, 3, 4), (1, 1, 2), (3, 2, 2)]), activations)
def test_steps_join_up_and_end_on_the_activations(rng, widths, activation):
    network, x = random_network(rng, [*widths, 1], activation), rng.normal(size=(7, widths[0]))
    layers = network_steps(network)
    motions = [motion for steps in layers for motion in steps]
    np.testing.assert_allclose(widen(motions[0](x, 0), 5), widen(x, 5), atol=1e-9)
    for first, second in pairwise(motions):
        np.testing.assert_allclose(widen(first(x, 1), 5), widen(second(x, 0), 5), atol=1e-9)
    for steps, expected in zip(layers, network.activations(x)[1:], strict=False):
        np.testing.assert_allclose(steps.bend(x, 1), expected, atol=1e-9)


@given(
    rngs,
    st.sampled_from(["tanh", "sigmoid", "softplus"]),
    st.floats(0, 1),
    st.sampled_from([through_layers, smoothly_through]),
)
def test_a_planar_network_moves_without_folding_or_leaving_the_plane(rng, activation, t, way):
    motion, x = way(untwisted(random_network(rng, [2, 2, 2, 1], activation, 0.7))), rng.normal(size=(20, 2)) / 2
    jacobian = np.stack([motion(x + d, t) - motion(x - d, t) for d in 1e-4 * np.eye(2)], axis=-1)
    assert jacobian.shape == (20, 2, 2) and (np.linalg.det(jacobian) > 0).all()


@pytest.mark.parametrize("name", ["disk_ring_2", "disk_ring_3", "intervals_2", "tori_3", "tori_4"])
def test_motions_end_on_the_recorded_activations(name):
    trace = load(name)
    probe, hidden = trace.activations[0], trace.activations[-2]
    np.testing.assert_allclose(through_layers(trace.network)(probe, 1), hidden, atol=1e-6)
    np.testing.assert_allclose(smoothly_through(trace.network)(probe, 1), hidden, atol=1e-6)
    np.testing.assert_allclose(replay(trace)(probe, 1), hidden, atol=1e-6)
    np.testing.assert_allclose(replay(trace)(probe, 0), trace.history[0].hidden(probe), atol=1e-6)
    assert np.abs(replay(trace)(probe, 0) - hidden).max() > 0.3


def test_a_released_recording_ends_on_its_activations_at_every_checkpoint():
    path = ROOT / "tests" / "data" / "format_1_recorded.npz"
    with path.open("rb") as file:
        stored = archive.read(file, "", KINDS)
    trace = load(path)
    assert not np.array_equal(trace.network.readout.weight, stored.network.readout.weight)
    np.testing.assert_allclose(through_layers(trace.network)(trace.activations[0], 1), trace.activations[-2])
    for progress in np.linspace(0, 1, len(trace.steps)):
        network = trace.network_at(progress)
        for way in (through_layers, smoothly_through):
            assert way(network)(trace.points, 0.51).shape[1] == 3
            np.testing.assert_allclose(network.readout(way(network)(trace.points, 1)), network(trace.points))
        np.testing.assert_allclose(network(trace.points), stored.network_at(progress)(trace.points))


@given(rngs, st.sampled_from([(2, 2, 2), (2, 6, 3), (3, 3, 4), (1, 1, 2), (3, 2, 8)]), activations)
def test_renumbering_twice_changes_nothing(rng, widths, activation):
    once = untwisted(random_network(rng, [*widths, 1], activation))
    assert all(map(np.array_equal, once.arrays, untwisted(once).arrays, strict=True))
