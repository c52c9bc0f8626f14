"""What the scenes compute in order to show a network: views, cuts and camera moves."""

import numpy as np
import pytest
from helpers import random_network, rngs
from hypothesis import given

from nettopo import load
from nettopo.data.datasets import DATASETS
from nettopo.film import Scenery, Space, labels, layout, props
from nettopo.film.space.graph_paper import MAJOR, MINOR
from nettopo.film.space.marks import Shot
from nettopo.film.topics.number_line import in_order_of_switching
from nettopo.film.topics.ramps import uprighting
from nettopo.film.topics.squeeze import LEVELS, Squeeze
from nettopo.topology.boundary import setting_of, straight_cut
from nettopo.topology.class_views import across_the_cut
from nettopo.topology.motion import smoothly_through
from nettopo.topology.projection import completed, turned_along, widened


@given(rngs)
def test_a_readouts_setting_gives_its_own_cut(rng):
    network, points = random_network(rng, [2, 1]), rng.normal(size=(50, 2))
    assert np.array_equal(straight_cut(*setting_of(network.readout)).predict(points), network.predict(points))


@given(rngs)
def test_numbering_neurons_along_the_line_changes_no_answer(rng):
    network, points = random_network(rng, [1, 3, 1]), rng.normal(size=(20, 1))
    ordered = in_order_of_switching(network)
    assert np.allclose(ordered(points), network(points))
    assert np.all(np.diff(-ordered.dense(0).bias / ordered.dense(0).weight[:, 0]) >= 0)


@given(rngs)
def test_a_squeeze_ends_on_the_layer_and_its_lines_hold_one_neuron_still(rng):
    layer, points = random_network(rng, [2, 2, 1]).dense(0), rng.normal(size=(20, 2))
    squeeze = Squeeze(Space(points), layer)
    first, second = squeeze.motions
    assert np.allclose(first(points, 0), layer.affine(points))
    assert np.allclose(first(points, 1), second(points, 0))
    assert np.allclose(second(points, 1), layer(points))
    for neuron, lines in enumerate(squeeze.lines):
        assert np.allclose(layer.affine(lines.mesh.points)[:, neuron].reshape(len(LEVELS), -1).T, LEVELS)


@given(rngs)
def test_a_view_is_completed_without_a_mirror_and_a_motion_turns_to_it(rng):
    view, network = completed(rng.normal(size=(3, 4))), random_network(rng, [4, 4, 1])
    points = rng.normal(size=(9, 4))
    motion = turned_along(smoothly_through(network), view)
    assert np.linalg.det(view) > 0
    assert np.allclose(motion(points, 0), points)
    assert np.allclose(motion(points, 1), network.hidden(points) @ view.T)


def test_a_widened_view_is_linear_and_rounder():
    trace = load("tori_3")
    points, motion = trace.points, smoothly_through(trace.network)
    true, seen = motion(points, 1), widened(motion, points)(points, 1)
    assert np.allclose(true @ np.linalg.lstsq(true, seen)[0], seen)
    assert np.linalg.cond(np.cov(seen.T)) < np.linalg.cond(np.cov(true.T)) / 4


@given(rngs)
def test_distances_from_a_cut_cannot_flatter(rng):
    sides, noise = np.arange(200) % 2, rng.normal(size=(200, 150))
    assert np.mean((across_the_cut(noise, sides) > 0) == sides) < 0.7
    assert np.mean((across_the_cut(noise + sides[:, None], sides) > 0) == sides) > 0.98


def test_new_axes_leave_the_picture_as_it_is():
    network = load("disk_ring_3").network
    space = Scenery(DATASETS["disk_ring"], tilt=60, azimuth=20)
    space.map = network.hidden.forward
    before = space.on_screen(space.subject)
    space.turn_with_camera(uprighting(network, space.subject)).begin()
    assert np.allclose(space.on_screen(space.subject), before)
    assert np.corrcoef(space.map(space.subject)[:, 2], network(space.subject)[:, 0])[0, 1] == pytest.approx(-1)


def test_a_turn_that_starts_zoomed_in_does_not_jump():
    space = Scenery(DATASETS["tori"], tilt=60)
    space.frame_in(layout.STAGE, 0.5 * space.subject)
    scale = space.view.scale
    space.aim(tilt=30).begin()
    assert space.view.scale == pytest.approx(scale)


@pytest.mark.parametrize("squeeze", [1, 0.3, 0.07, 0.01])
def test_graph_paper_fades_only_the_lines_that_are_crowded(squeeze):
    space = Space(props.SQUARE)
    [paper] = props.graph_paper(space, reach=2, step=0.5)
    strengths = paper.strengths(Shot(None, 1, np.eye(4), space.view, lambda x: x * (squeeze, 1)))
    ends = paper.mesh.parameters[paper.mesh.cells]
    is_upright = ends[:, 0, 0] == ends[:, 1, 0]
    level, gap = np.where(is_upright, *ends[:, 0].T), 0.25 * np.where(is_upright, squeeze, 1)
    wanted = np.where(level % 0.5 == 0, np.interp(gap, *MAJOR), np.interp(gap, *MINOR))
    assert np.allclose(strengths[paper.mesh.cells[:, 0]], wanted)


def test_the_unit_box_numbers_a_square_and_only_frames_a_cube():
    square, cube = labels.unit_box(Space(props.SQUARE), 2), labels.unit_box(Space(labels.CUBE), 3)
    assert [tag.words.text for tag in square[1:]] == ["−1", "1", "1"]
    assert np.abs(cube[0].mesh.points).max(axis=0).tolist() == pytest.approx([1, 1, 1]) and len(cube) == 1
