from itertools import permutations
from math import tau

import numpy as np
import pytest
from helpers import rgb, rngs
from hypothesis import given
from scipy.spatial import KDTree

from nettopo import load
from nettopo.data.datasets import DATASETS
from nettopo.data.shapes import Annulus
from nettopo.film import Scenery, Space, props
from nettopo.film.layout import FRAME
from nettopo.film.space.camera import View, transformed
from nettopo.film.space.meshes import Curves, Surface
from nettopo.film.tween import flatten
from nettopo.media import yuv
from nettopo.raster.canvas import Canvas
from nettopo.raster.strokes import STRAIGHT, joined
from nettopo.theme import theme
from nettopo.topology.mesh import patch, polylines

RED, BLUE = np.array([255.0, 0, 0]), np.array([0, 0, 255.0])
UNIT = 45


def blank(height=64, width=64):
    canvas = Canvas(height, width)
    canvas.open(canvas.clip, with_depth=True)
    return canvas.rgba, canvas


def picture(space, *marks):
    space.enclosure = 0
    for mark in flatten(marks):
        mark.presence = 1
    rgba, canvas = blank(360, 640)
    space.draw(canvas, (0, 0, 640, 360), UNIT, canvas.pixels.copy(), shades_captions=False)
    return rgba[..., :3].astype(int)


def pixel_of(space, points):
    x, y, _ = space.on_screen(points).T
    return np.column_stack([180 - y * UNIT, 320 + x * UNIT])


def test_the_nearer_surface_wins_in_any_order():
    def square(left_depth, right_depth):
        return np.array([[0, 0, left_depth], [64, 0, right_depth], [64, 64, right_depth], [0, 64, left_depth]], float)

    for order in permutations([(square(9, -9), RED), (square(-9, 9), BLUE), (square(-20, -20), RED + BLUE)]):
        rgba, canvas = blank()
        for points, colour in order:
            canvas.triangles(points, np.array([[0, 1, 2], [0, 2, 3]]), np.tile(colour, (2, 4, 1)))
        assert (rgba[:, :32, :3] == RED).all() and (rgba[:, 32:, :3] == BLUE).all()


def test_a_solid_that_fades_in_has_no_holes():
    def covered(opacity):
        space = Scenery(DATASETS["tori"], FRAME, tilt=58, azimuth=-20)
        for mark in flatten(space.regions):
            mark.opacity = opacity
        return picture(space, space.regions).max(axis=-1)

    assert covered(0.5)[covered(1) > 100].min() > 0


@given(rngs)
def test_a_refined_translucent_mesh_covers_each_pixel_once(rng):
    mesh = patch(lambda u: np.column_stack([90 * u - 13, 0 * u[:, 0]]), 3, 3)
    for _ in range(4):
        mesh = mesh.split(rng.random(len(mesh.edges)) < 0.4)
    rgba, canvas = blank()
    points = np.ascontiguousarray(mesh.points)
    canvas.triangles(points, mesh.cells, np.tile(RED, (2, len(points), 1)), 0.5, solid=False)
    assert (rgba[..., 0] == 128).all()


@given(rngs)
def test_a_strokes_ink_is_its_area_however_it_is_cut_up(rng):
    angle, width = rng.random() * tau, 1.5 + 3 * rng.random()
    points = 32 + np.linspace(-20, 20, rng.integers(2, 60))[:, None] * [np.cos(angle), np.sin(angle), 0]
    rgba, canvas = blank()
    canvas.segments(points, polylines([points]).cells, RED, width, opacity=0.5)
    assert rgba[..., 0].sum() / 127.5 == pytest.approx(40 * width + np.pi * width**2 / 4, rel=0.06)
    assert len(np.unique(rgba[..., 0])) > 2  # antialiased


def test_nothing_is_drawn_outside_the_clip():
    rgba, canvas = blank()
    canvas.open((16, 16, 48, 48), with_depth=True)
    far = np.array([[-1e7, -1e7, 0], [1e7, -10, 0], [-10, 1e7, 0], [16, 16, 1], [60, 55, 1]])
    canvas.triangles(far, np.array([[0, 1, 2]]), np.tile(RED, (2, 5, 1)))
    canvas.segments(far, np.array([[0, 4], [1, 2]]), BLUE, 5)
    canvas.dots(far, BLUE, 6)
    assert rgba[16:48, 16:48, 3].all() and np.count_nonzero(rgba[..., 3]) == 32 * 32


@pytest.mark.parametrize("azimuth", [20, 35, 150, 200, 330])
def test_each_linked_torus_is_in_front_at_one_crossing(azimuth):
    tori = DATASETS["tori"]
    space = Scenery(tori, FRAME, tilt=50, azimuth=azimuth)
    frame, u = picture(space, space.regions), np.linspace(0, 1, 3000)[:, None]
    first, second = (pixel_of(space, torus.core(u)) for torus in tori.shapes)
    crossing = first[KDTree(second).query(first)[0] < 0.5].astype(int)
    colours = frame[crossing[:, 0], crossing[:, 1]]
    assert set(colours[:, 0] > colours[:, 2]) == {True, False}


def test_a_curve_stretched_a_hundredfold_stays_within_a_pixel():
    def step(x):
        return np.column_stack([x[:, 0], x[:, 1] + np.tanh(100 * (x[:, 0] - 0.013))])

    line = np.column_stack([np.linspace(-1, 1, 33), np.zeros(33)])
    space = Space(line, FRAME)
    space.view, space.map = View(scale=3.5), step
    drawn = np.argwhere(picture(space, space.put(Curves(polylines([line]), 1.2 / UNIT)))[..., 0] > 110) + 0.5
    true = pixel_of(space, np.linspace(line[0], line[-1], 100_000))
    assert KDTree(drawn).query(true)[0].max() < 1.1 and KDTree(true).query(drawn)[0].max() < 1.1


@pytest.mark.parametrize("tolerance", [0.01, 0.003])
def test_refining_a_thread_comes_to_an_end(tolerance):
    trace = load("threads_2")

    def too_coarse(mesh):
        images, (a, b) = trace.network.hidden(mesh.probes), mesh.edges.T
        return np.linalg.norm(images[len(mesh.parameters) :] - (images[a] + images[b]) / 2, axis=1) > tolerance

    assert not too_coarse(patch(trace.regions.shapes[1].place, 64, 3).refined(too_coarse)).any()


def test_a_thread_thinner_than_a_pixel_stays_unbroken():
    ribbon = patch(lambda u: np.column_stack([2 * u[:, 0] - 1, 0.3 * u[:, 0] + 1e-5 * u[:, 1], 0 * u[:, 0]]), 8, 1)
    space = Space(ribbon.points, FRAME)
    space.view = View(scale=4)
    assert (picture(space, space.put(Surface(ribbon)))[:, 145:495, 0].sum(axis=0) > 100).all()


@given(rngs)
def test_a_camera_that_comes_back_to_the_input_is_level(rng):
    view = View()
    for up in rng.normal(size=(3, 3)):
        view = view.turned(up=up, tilt=60)
    np.testing.assert_allclose(view.turned(up=(0, 0, 1), tilt=0, azimuth=0).rotation, np.eye(3), atol=1e-9)


def test_regions_and_tints_land_where_the_network_puts_them():
    trace = load("disk_ring_2")
    space = Scenery(trace.dataset, FRAME)
    tinted = picture(space, props.answers(space, trace.network))
    points = trace.points[np.abs(trace.network(trace.points)[:, 0]) > 0.3]
    colours = tinted[tuple(pixel_of(space, points).astype(int).T)]
    assert ((colours[:, 2] > colours[:, 0]) == trace.network.predict(points)).all()

    space = Scenery(trace.dataset, FRAME)
    space.map = trace.network_at(0.1).hidden.forward
    frame = picture(space, space.regions)
    for point, colour in zip(([0, 0], [0.83, 0]), theme().classes, strict=False):
        assert (frame[tuple(pixel_of(space, np.array([point], float))[0].astype(int))] == rgb(colour)).all()


@given(rngs)
def test_yuv_is_bt601(rng):
    colour = rng.integers(0, 256, 3)
    rgba, frame = np.tile(np.array([*colour, 255], np.uint8), (2, 2, 1)), np.zeros((3, 2), np.uint8)
    yuv.convert(rgba.view(np.uint32)[..., 0], *yuv.planes(frame), (0, 0, 2, 2))
    (r, _, b), luma = colour / 255, colour / 255 @ [0.299, 0.587, 0.114]
    expected = [16 + 219 * luma, 128 + 224 * (b - luma) / 1.772, 128 + 224 * (r - luma) / 1.402]
    np.testing.assert_allclose([frame[0, 0], *frame[2]], expected, atol=0.51)


@pytest.mark.parametrize("presence", [0.5, 1])
def test_a_disk_and_a_ring_have_no_seam_at_angle_0(presence):
    space = Scenery(DATASETS["disk_ring"], FRAME, tilt=40)
    picture(space, space.regions)
    for mark in flatten(space.regions):
        mark.presence = presence
    frame = picture(space)
    for radius in (0.2, 0.83):
        across = pixel_of(space, np.linspace([radius, -0.04], [radius, 0.04], 20)).astype(int)
        assert np.ptp(frame[tuple(across.T)], axis=0).max() <= 1


@pytest.mark.parametrize("tilt", [30, 60, 75])
def test_the_sheet_never_shows_through_the_regions_on_it(tilt):
    space = Scenery(DATASETS["disk_ring"], FRAME, tilt=tilt)
    space.map = lambda x: np.column_stack([x, 0.15 * np.cos(3 * x[:, 0])])
    frame = picture(space, space.sheet[0], space.regions[1])
    inside = pixel_of(space, Annulus(0.76, 0.9).sample(2000, np.random.default_rng(0))).astype(int)
    assert frame[tuple(inside.T)][:, 2].min() > 1.5 * rgb(theme().sheet)[2]


def test_nearer_things_are_larger_unless_the_field_of_view_is_0():
    points = np.array([[1.0, 0, 2], [1, 0, -2]])
    (near, far), flat = (transformed(view.matrix, points)[:, 0] for view in (View(), View(field_of_view=0)))
    assert near > 1.1 and far < 0.9 and flat.tolist() == [1, 1]


def test_a_solid_casts_a_shadow_on_a_floor_that_only_a_tilt_brings():
    space = Scenery(DATASETS["tori"], tilt=60)
    bare = picture(space)
    lit = picture(space, space.regions)
    assert (bare[..., 2] - lit[..., 2] > 15).mean() > 0.02 and bare.max() > 25
    assert not picture(Scenery(DATASETS["tori"])).any()


@given(rngs)
def test_joining_short_segments_moves_no_point_and_loses_no_colour(rng):
    turns = np.cumsum(rng.normal(0, 0.01, 200))
    points = np.cumsum(3 * np.column_stack([np.cos(turns), np.sin(turns), 0 * turns]), axis=0)
    colours = np.where(np.arange(200)[:, None] < 120, RED, BLUE)
    runs = joined(points, polylines([points[:50], points[50:]]).cells, colours, np.ones(200))
    assert len(runs) < 70 and [119, 120] in runs.tolist()
    assert [point for a, b in runs for point in range(a, b)] == [*range(49), *range(50, 199)]
    for a, b in runs:
        along = (points[b] - points[a]) / np.linalg.norm(points[b] - points[a])
        assert np.linalg.norm(np.cross(points[a:b] - points[a], along), axis=1).max() < 1.5 * STRAIGHT
