"""Manim's own mobjects and animations in a Lesson, against a stock Scene; and what tweens do mid-way."""

import numpy as np
import pytest
from helpers import rgb, share_of
from manim import (
    BLUE,
    LEFT,
    PI,
    RED,
    RIGHT,
    UP,
    Axes,
    Circle,
    FadeIn,
    FadeOut,
    ImageMobject,
    Rectangle,
    Rotate,
    Scene,
    Square,
    StreamLines,
    linear,
    tempconfig,
)
from PIL import Image

from nettopo import load
from nettopo.data.datasets import DATASETS
from nettopo.film import Lesson, Scenery, Space, hide, in_turn, over, props, show, theme, together
from nettopo.film.backend.adapter import Writer
from nettopo.film.tween import ease
from nettopo.topology.motion import through_layers

RATE = 10
SMALL = {"pixel_width": 320, "pixel_height": 180, "frame_rate": RATE, "dry_run": True, "progress_bar": "none"}


def filmed(base, construct, monkeypatch, **settings):
    frames = []
    monkeypatch.setattr(
        Writer, "write_changes", lambda _, pixels, __, n: frames.extend([pixels[..., :3].astype(int)] * n)
    )
    with tempconfig(
        {**SMALL, "verbosity": "ERROR", "disable_caching": True, "background_color": theme().background, **settings}
    ):
        scene = type("Filmed", (base,), {"construct": construct})()
        if base is Scene:
            scene.renderer.add_frame = lambda frame, num_frames=1: frames.extend(
                [frame[..., :3].astype(int)] * num_frames
            )
        scene.render()
    return frames


def log_plot(scene):
    axes = Axes()
    with np.errstate(all="ignore"):
        scene.add(axes, axes.plot(np.log, x_range=[0, 3]))
    scene.wait(0.2)


def stream_lines(scene):
    square = Square().shift(3 * LEFT)
    scene.add(StreamLines(lambda point: np.cross(point, [0, 0, 1]), x_range=[-2, 2, 1], y_range=[-2, 2, 1]), square)
    scene.play(square.animate.shift(UP), run_time=0.5)


def changing_sheen(scene):
    square = Square(4, fill_opacity=1).set_sheen(-0.8, RIGHT)
    scene.add(square)
    scene.wait(0.1)
    square.set_sheen_direction(UP)
    scene.wait(0.1)


def moving_image(scene):
    image = ImageMobject(np.random.default_rng(0).integers(0, 255, (9, 9, 4), np.uint8)).scale_to_fit_height(3)
    scene.add(Circle(2, fill_opacity=1))
    scene.play(FadeIn(image, shift=UP), run_time=0.4)
    scene.play(Rotate(image, 1), run_time=0.4)


def changing_background(scene):
    scene.add(Circle())
    scene.wait(0.1)
    scene.camera.background_color = BLUE
    scene.wait(0.1)


def background_image(scene):
    scene.camera.background_image = "backdrop.png"
    scene.camera.init_background()
    scene.play(Circle().animate.shift(3 * RIGHT), run_time=0.3)


@pytest.mark.parametrize(
    "construct", [log_plot, stream_lines, changing_sheen, moving_image, changing_background, background_image]
)
@pytest.mark.parametrize("settings", [{}, {"background_color": RED}], ids=["", "red"])
def test_a_lesson_draws_what_a_stock_scene_does(construct, settings, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Image.fromarray(np.random.default_rng(0).integers(0, 255, (180, 320, 3), np.uint8)).save("backdrop.png")
    stock, ours = (filmed(base, construct, monkeypatch, **settings) for base in (Scene, Lesson))
    assert len(stock) == len(ours) > 0 and np.abs(np.array(stock) - ours).max() <= 4


def dot_in_a_space():
    space = Space(props.SQUARE, box=(-2, -2, 2, 2))
    props.pins(space, [0.5, 0], "#FF0000", radius=0.3).presence = 1
    return space


def red_centre(frame):
    return np.argwhere(frame[..., 0] > 200).mean(axis=0)


@pytest.mark.parametrize(
    "animate",
    [
        lambda thing: thing.animate.shift(2 * RIGHT + UP),
        lambda thing: thing.animate.scale(1.5, about_point=np.zeros(3)),
        lambda thing: Rotate(thing, PI / 2, about_point=np.zeros(3)),
        lambda thing: FadeOut(thing, shift=UP),
    ],
    ids=["shift", "scale", "rotate", "fade"],
)
def test_a_space_moves_and_fades_as_a_stock_mobject_does(animate, monkeypatch):
    [place] = dot_in_a_space().on_screen(np.array([[0.5, 0]]))
    circle = Circle(0.3, "#FF0000", fill_opacity=1, stroke_width=0).move_to(place)
    stock = filmed(Scene, lambda scene: scene.play(animate(circle)), monkeypatch)
    ours = filmed(Lesson, lambda scene: scene.play(animate(dot_in_a_space())), monkeypatch)
    for theirs, mine in zip(stock, ours, strict=True):
        assert abs(theirs[..., 0].max() - mine[..., 0].max()) <= 3
        assert np.mean(np.abs(theirs - mine).max(axis=-1) > 100) < 0.0003


@pytest.mark.parametrize(
    "make", [lambda: Square(3, fill_opacity=1), lambda: ImageMobject(np.full((400, 400, 3), 255, np.uint8))]
)
@pytest.mark.parametrize("return_it", [lambda scene, thing: scene.play(FadeIn(thing)), Scene.add])
def test_show_and_hide_fade_and_leave_a_mobject_whole(make, return_it, monkeypatch):
    def construct(scene):
        thing = make()
        scene.play(show(thing, seconds=1))
        scene.play(hide(thing, seconds=1))
        return_it(scene, thing)
        scene.wait(0.1)

    levels = [frame[90, 160, 0] for frame in filmed(Lesson, construct, monkeypatch)]
    assert 120 < levels[5] < 150 and 120 < levels[15] < 150 and levels[10] == levels[-1] == 255


def test_a_backdrop_shows_right_up_to_a_space(monkeypatch):
    def construct(scene):
        scene.add(Rectangle("#00FF00", 9, 15, fill_opacity=1), dot_in_a_space())
        scene.wait(0.1)

    [frame] = filmed(Lesson, construct, monkeypatch)
    assert share_of("#00FF00", frame, 0) > 0.995 and share_of("#FF0000", frame, 0) > 0.001


def test_geometry_is_on_its_motion_in_mid_tween(monkeypatch):
    motion, point, expected = through_layers(load("disk_ring_3").network), np.array([[0.5, 0.3]]), []

    def construct(scene):
        space = Space(3 * props.SQUARE, tilt=30, box=(-7, -4, 7, 4))
        props.pins(space, point, "#FF0000", radius=0.3).presence = 1
        expected.extend(space.on_screen(motion(point, ease(t)), carried=False)[0] for t in np.arange(20) / 20)
        scene.add(space)
        scene.play(space.follow(motion, 2, camera=False))

    drawn = np.array(list(map(red_centre, filmed(Lesson, construct, monkeypatch))))
    assert np.abs(drawn + 0.5 - (np.array(expected)[:, [1, 0]] * (-22.5, 22.5) + (90, 160))).max() < 1
    assert np.ptp(drawn, axis=0).max() > 15


def test_aim_zoom_and_orbit_move_the_camera(monkeypatch):
    views = []

    def construct(scene):
        space = Scenery(DATASETS["tori"], box=(-4, -3, 4, 3))
        scene.add(space)
        for step in (space.aim(tilt=50, azimuth=10, fill=0.5), space.zoom([0.3, 0, 0], 3)):
            scene.play(step)
            views.append((space.view, space.on_screen(space.subject), space.on_screen(np.array([[0.3, 0, 0]]))))
        space.orbit(20)
        scene.wait(3)
        views.append(space.view)

    filmed(Lesson, construct, monkeypatch)
    (aimed, spread, _), (zoomed, _, centre), orbited = views
    assert (aimed.tilt, aimed.azimuth) == (50, 10) and (np.ptp(spread, axis=0)[:2] / (8, 6)).max() == pytest.approx(
        0.5, 0.02
    )
    assert zoomed.scale == pytest.approx(3 * aimed.scale) and np.abs(centre).max() < 1e-9
    assert orbited.azimuth == pytest.approx(10 + 20 * (3 - 1 / 3), abs=0.1)


def test_together_and_in_turn_nest_with_manims_animations(monkeypatch):
    log, square = [], Square()

    def construct(scene):
        shares = [0, 0]
        first, second = (over(1, lambda t, k=k: shares.__setitem__(k, t), linear) for k in range(2))
        scene.add_updater(lambda _: log.append((*shares, square.get_x())))
        scene.play(in_turn(first, together(second, square.animate(run_time=2, rate_func=linear).shift(2 * RIGHT))))

    assert len(filmed(Lesson, construct, monkeypatch)) == 3 * RATE
    np.testing.assert_allclose(log[5::10], [(0.5, 0, 0), (1, 0.5, 0.5), (1, 1, 1.5)], atol=1e-9)


def test_the_light_theme_has_its_own_colours(monkeypatch):
    monkeypatch.setenv("NETTOPO_THEME", "light")
    frame = filmed(
        Lesson,
        lambda scene: (scene.play(Scenery(DATASETS["disk_ring"]).appear()), scene.wait(0.1)),
        monkeypatch,
        background_color="#000000",
    )[-1]
    assert rgb(theme().background).min() > 240 and share_of(theme().background, frame) > 0.4
    assert share_of(theme().classes[1], frame) > 0.05
