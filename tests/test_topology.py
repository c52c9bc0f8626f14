from math import tau

import numpy as np
import pytest
from helpers import random_network, rngs
from hypothesis import given
from hypothesis import strategies as st

from nettopo import NettopoError, load
from nettopo.arrays import widen
from nettopo.data.datasets import DATASETS
from nettopo.topology.boundary import best_straight_cut, decision_boundary, straight_cut, thresholds
from nettopo.topology.hand_built import escape, fold, hop, pinch, tear, wiggled
from nettopo.topology.linking import gap, linking_number
from nettopo.topology.motion import compose, linear, through_layers
from nettopo.topology.projection import projected_steps, separating_directions, turning
from nettopo.topology.stretch import find_thread, greatest_stretch, smallest_nudge, stretches

TORI = DATASETS["tori"].shapes
CORES = [torus.core for torus in TORI]
MIRROR = linear(np.diag([1.0, 1, -1]))
AROUND = np.linspace(0, 1, 1000)[:, None]


def strand(k, phase):
    """One of the two curves of the torus link T(2, 2k)."""

    def curve(u):
        along, around = tau * u[:, 0], tau * (k * u[:, 0] + phase)
        reach = 1 + 0.3 * np.cos(around)
        return np.column_stack([reach * np.cos(along), reach * np.sin(along), -0.3 * np.sin(around)])

    return curve


def gauss_integral(first, second):
    a, b = first(AROUND), second(AROUND)
    between = (a[1:] + a[:-1])[:, None] / 2 - (b[1:] + b[:-1]) / 2
    turns = np.cross(np.diff(a, axis=0)[:, None], np.diff(b, axis=0))
    return ((between * turns).sum(axis=-1) / np.linalg.norm(between, axis=-1) ** 3).sum() / (2 * tau)


def test_the_hopf_link_its_mirror_image_and_an_unlink():
    assert linking_number(*CORES) == linking_number(*CORES[::-1]) == round(gauss_integral(*CORES)) == 1
    assert linking_number(*CORES, MIRROR) == -1
    assert linking_number(CORES[0], lambda u: CORES[1](u) + np.array([0.7, 0, 0])) == 0
    assert linking_number(CORES[0], lambda u: CORES[1](u) + np.array([9, 0, 0])) == 0


@pytest.mark.parametrize("k", [-5, -2, -1, 1, 2, 3, 7])
def test_torus_links(k):
    link = strand(k, 0), strand(k, 0.5)
    assert linking_number(*link) == k and linking_number(*link, MIRROR) == -k


@given(rngs, st.floats(0, 1))
def test_no_instant_of_a_width_3_network_changes_the_linking_number(rng, t):
    network = random_network(rng, [3, 3, 3, 1])
    network = network.map(lambda a: 1.5 * np.linalg.qr(a).Q + 0.2 * a if a.shape == (3, 3) else 0.4 * a)
    assert linking_number(*CORES, through_layers(network).at(t)) == 1


def test_a_snag_is_resolved_and_touching_curves_are_not():
    assert linking_number(*CORES, load("threads_link").network.hidden) == 1
    assert linking_number(CORES[0], lambda u: CORES[1](u) + np.array([0.6, 0, 0])) is None
    assert linking_number(*CORES, lambda x: widen(x, 4)) is None


def test_the_escape_unlinks_through_the_shadow_with_room_in_4d():
    moves, cores = escape(*TORI, 0.6), [core(AROUND) for core in CORES]
    moments = [[motion(core, t) for core in cores] for motion in moves for t in np.linspace(0, 1, 30)]
    assert min(gap(a, b) for a, b in moments) > 2 * TORI[0].thickness + 0.2
    assert min(gap(a[:, :3], b[:, :3]) for a, b in moments) < 0.03
    assert not moments[-1][1][:, 3].any() and linking_number(*CORES, lambda x: moves.lower(x, 1)[:, :3]) == 0


@given(rngs, st.integers(3, 12))
def test_a_turning_view_is_always_a_projection(rng, width):
    start, end = (np.linalg.qr(rng.normal(size=(width, 3))).Q.T for _ in range(2))
    bases = np.array([turning(start, end)(t) for t in np.linspace(0, 1, 40)])
    np.testing.assert_allclose(bases @ bases.mT, np.tile(np.eye(3), (40, 1, 1)), atol=1e-9)
    np.testing.assert_allclose(bases[[0, -1], :, :width], [start, end], atol=1e-9)
    assert np.abs(np.diff(bases, axis=0)).max() < 0.1


def test_the_view_of_four_neurons_is_continuous_and_keeps_the_cut():
    trace = load("tori_4")
    points = trace.activations[0]
    view = projected_steps(trace.network, points)
    frames = np.array([step(points, t) for steps in view.layers for step in steps for t in np.linspace(0, 1, 60)])
    np.testing.assert_allclose(frames[0], points, atol=1e-9)
    assert np.abs(np.diff(frames, axis=0)).max() < 0.15
    normal = separating_directions(trace.network)[0]
    np.testing.assert_allclose(frames[-1] @ view.basis @ normal, trace.network.hidden(points) @ normal, atol=1e-6)


@given(rngs)
def test_stretch_is_what_happens_to_a_tiny_circle(rng):
    network, point = random_network(rng, [2, 3, 3, 1]), rng.normal(size=(1, 2))
    circle = 1e-6 * np.column_stack([np.cos(tau * AROUND), np.sin(tau * AROUND)])
    lengths = np.linalg.norm(network.hidden(point + circle) - network.hidden(point), axis=1) / 1e-6
    most = stretches(network, point)[0, 0]
    np.testing.assert_allclose(stretches(network, point)[0], [lengths.max(), lengths.min()], atol=0.005 * most + 1e-8)


@given(rngs, st.integers(1, 3))
def test_the_smallest_nudge_of_a_linear_network_is_its_distance(rng, dimension):
    network, point = random_network(rng, [dimension, 1]), rng.normal(size=dimension)
    distance = abs(network(point[None])[0, 0]) / np.linalg.norm(network.readout.weight)
    nudge = smallest_nudge(network, point, limit=3 * distance)
    assert network.predict([point + nudge]) != network.predict([point])
    assert np.linalg.norm(nudge) == pytest.approx(distance, rel=0.01)
    with pytest.raises(NettopoError, match="no nudge"):
        smallest_nudge(network, point, limit=distance / 2)


def test_what_the_threads_video_says():
    cheat, calm, wide = (load(name) for name in ("threads_2", "threads_2_calm", "threads_3"))
    network, ring = cheat.network, cheat.dataset.shapes[1]
    assert 0.98 < cheat.accuracy < network.accuracy(cheat.points, cheat.labels) == 1
    most, less, least = (greatest_stretch(trace.network, trace.dataset) for trace in (cheat, calm, wide))
    assert most > 2 * less > 4 * least
    twins = find_thread(network, ring, 1).twins
    assert ring.contains(twins).all() and set(network.predict(twins)) == {0, 1}
    assert gap(*np.split(network.hidden(twins), 2)) > 20 * gap(*np.split(twins, 2))


def test_what_the_planar_videos_say():
    [loop] = decision_boundary(load("disk_ring_3").network, 1.2)
    assert (loop[0] == loop[-1]).all() and (np.abs(np.linalg.norm(loop, axis=1) - 0.5) < 1 / 6).all()
    assert thresholds(load("intervals_2").network)[:, 0] == pytest.approx([-0.5, 0.5], abs=0.1)
    fresh = DATASETS["curves"].fresh()
    rivals = [straight_cut(*cut).accuracy(*fresh) for cut in np.random.default_rng(0).normal(size=(200, 2)) * (99, 0.3)]
    assert max(rivals) < straight_cut(*best_straight_cut(*fresh)).accuracy(*fresh) < 0.9


@given(st.floats(0, 1))
def test_a_wiggle_keeps_the_link(amount):
    assert linking_number(CORES[0], compose(CORES[1], wiggled(TORI[1], amount))) == 1


def test_the_forbidden_moves_do_what_their_names_say():
    pair = np.array([[-1e-4, 0.8], [1e-4, 0.8]])
    eyes = np.array([[-0.3, 0.2], [0.3, 0.2]])
    for motion in (tear(), pinch(eyes[1]), fold(0)):
        np.testing.assert_allclose(motion(eyes, 0)[:, :2], eyes, atol=1e-5)
    assert np.ptp(tear()(pair, 1)[:, 0]) > 0.5
    assert np.ptp(pinch(eyes[1])(eyes, 1), axis=0).max() < 1e-12
    assert fold(0)(eyes, 1)[1, 0] < 0 < fold(0)(eyes, 1)[1, 2]


@given(st.floats(0, 1))
def test_a_hopping_disk_never_touches_its_ring(t):
    points, labels = DATASETS["disk_ring"].sample(200, np.random.default_rng(0))
    for motion in hop(DATASETS["disk_ring"].shapes[0], 0.6, 1.7):
        assert gap(motion(points[labels == 0], t), motion(points[labels == 1], t)) > 0.3
