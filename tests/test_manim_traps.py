"""Manim's traps and flags, through the plain command in a folder with no manim.cfg."""

import json
import os
import shutil
import subprocess
import sys
from collections import deque
from concurrent.futures import ThreadPoolExecutor

import av
import numpy as np
import pytest
from helpers import ROOT, TINY_SCENE, assert_refused, decode, run, share_of
from manim import DOWN, RIGHT, Circle, FadeOut, ImageMobject, Square, tempconfig
from PIL import Image

from nettopo import load
from nettopo.film import Lesson, Scenery, hide, show
from nettopo.film.backend.adapter import Renderer
from nettopo.film.backend.painter import Painter
from nettopo.film.words.text import Words
from nettopo.media.encoder import Encoder
from nettopo.theme import theme
from nettopo.topology.motion import through_layers
from nettopo.trace import SHIPPED


@pytest.fixture
def folder(tmp_path):
    place = tmp_path / "Ann's уроки"
    place.mkdir()
    (place / "tiny.py").write_text(TINY_SCENE, encoding="utf-8")
    return place


def render(folder, *flags, **environment):
    return run("manim", "--silent", "--progress_bar", "none", *(flags or ["-ql"]), "tiny.py", cwd=folder, **environment)


def only(folder, pattern):
    [path] = folder.rglob(pattern)
    return path


def test_the_mp4_is_ready_for_a_browser(folder):
    render(folder, "-r", "1920,1080", "--fps", "10")
    video = only(folder, "*.mp4")
    assert video.read_bytes().index(b"moov") < video.read_bytes().index(b"mdat")
    with av.open(str(video)) as container:
        codec = container.streams.video[0].codec_context
        assert (codec.name, codec.pix_fmt, codec.colorspace, codec.color_range) == ("h264", "yuv420p", 6, 1)
    assert all(share_of(colour, decode(video)[5], 3) > 0.01 for colour in theme().classes[:2])
    assert "00:00:01,200 --> 00:00:02,400\ntwo" in video.with_suffix(".srt").read_text()


def test_another_trace_gives_another_video(folder):
    render(folder)
    before = decode(only(folder, "*.mp4"))
    shutil.copy(SHIPPED / "disk_ring_3.npz", folder / "disk_ring_2.npz")
    render(folder, NETTOPO_TRACES=str(folder))
    after = decode(only(folder, "*.mp4"))
    assert np.abs(before[8] - after[8]).mean() < 0.5 and np.abs(before[-1] - after[-1]).mean() > 3


def test_two_languages_at_once_do_not_mix(folder):
    with ThreadPoolExecutor() as pool:
        list(
            pool.map(
                lambda language: render(folder, "-ql", "--save_sections", NETTOPO_LANG=language, TMPDIR=str(folder)),
                ["en", "ru"],
            )
        )
    english, russian = (decode(only(folder, f"tiny.{language}.mp4")) for language in ("en", "ru"))
    assert all(
        (ru[410:] > 150).sum() > 1.3 * (en[410:] > 150).sum() for en, ru in zip(english[5:9], russian[5:9], strict=True)
    )
    sections = sorted(folder.rglob("tiny.ru_*.mp4"))
    assert len(sections) == 2 and sum(len(decode(section)) for section in sections) == len(russian)


def test_a_fragment_has_its_own_name_and_subtitles(folder):
    render(folder, "-ql", "-n", "2,2")
    video = only(folder, "*.mp4")
    cues = json.loads(video.with_suffix(".json").read_text())["cues"]
    assert video.name == "tiny.en.part.mp4"
    assert cues == [{"key": "two", "text": "two", "start": 0, "end": len(decode(video)) / 15}]


@pytest.mark.parametrize("kind", ["gif", "webm", "mov"])
def test_other_formats(folder, kind):
    render(folder, "-ql", "--format", kind, "--media_dir", "out")
    frames = decode(only(folder / "out", f"*.{kind}"))
    assert len(frames) == round(15 * json.loads(only(folder, "*.json").read_text())["seconds"])
    assert share_of(theme().classes[1], frames[8]) > 0.05


@pytest.mark.parametrize("size", [("-qk",), ("-r", "360,640")])
def test_a_still_shows_the_last_frame_at_any_size(folder, size):
    render(folder, "-s", *size)
    frame = np.array(Image.open(only(folder, "*.png")).convert("RGB")).astype(int)
    assert share_of(theme().classes[0], frame, 0) > 0.001 and share_of(theme().ink, frame, 40) > 0


def test_bad_input_gets_one_line_and_keeps_the_old_video(folder):
    render(folder)
    whole = only(folder, "*.mp4").read_bytes()
    assert_refused(render(folder, NETTOPO_LANG="de"), "language", "de")
    assert_refused(render(folder, "-r", "321,240"), "even")
    (folder / "tiny.py").write_text(TINY_SCENE + '        self.say("three")\n', encoding="utf-8")
    assert_refused(render(folder), "three")
    assert only(folder, "*.mp4").read_bytes() == whole


def test_a_scene_refuses_a_trace_that_contradicts_its_captions(folder):
    shutil.copy(SHIPPED / "disk_ring_2.npz", folder / "disk_ring_3.npz")
    result = run("manim", "-ql", ROOT / "scenes" / "disk_ring.py", "--silent", cwd=folder, NETTOPO_TRACES=str(folder))
    assert_refused(result, "disk_ring_3", "separated")


def test_manim_is_told_not_to_call_the_network(tmp_path):
    """In a folder with no manim.cfg, which would set the same flag."""
    script = "from manim import config; on = config.notify_outdated_version; import nettopo.film"
    check = "assert (on, config.notify_outdated_version) == (True, False)"
    subprocess.run(
        [sys.executable, "-c", f"{script}; {check}"],
        cwd=tmp_path,
        env={**os.environ, "HOME": str(tmp_path)},
        check=True,
    )


def test_patching_changed_boxes_gives_the_frames_of_a_full_repaint(tmp_path, monkeypatch):
    expected, repainted = [], deque()
    write, hand_over = Encoder.write, Renderer.write

    class Mixed(Lesson):
        def construct(self):
            trace, square, circle = load("disk_ring_3"), Square(fill_opacity=1), Circle().shift(5 * RIGHT)
            space, words = Scenery(trace.dataset), Words("Слова", 3 * DOWN)
            self.play(space.appear(), show(words))
            self.play(square.animate.shift(5 * RIGHT + 3 * DOWN), circle.animate.set_color("#00FF00"))
            self.wait(0.2)
            self.play(space.follow(through_layers(trace.network), 1, tilt=50), FadeOut(square))
            self.add(ImageMobject(np.full((40, 40, 3), 200, np.uint8)))
            self.play(hide(words))

    def repaint_too(renderer, repeat):
        fresh = Painter()
        fresh.paint(scene.mobjects)
        repainted.append(fresh.pixel_array)
        hand_over(renderer, repeat)

    def checked_write(encoder, rgba, changed, repeat=1):
        assert np.abs(repainted.popleft().astype(int) - rgba).max() <= 2
        expected.extend([rgba[..., :3].astype(int)] * repeat)
        write(encoder, rgba, changed, repeat)

    monkeypatch.setattr(Renderer, "write", repaint_too)
    monkeypatch.setattr(Encoder, "write", checked_write)
    with tempconfig({"quality": "low_quality", "media_dir": str(tmp_path), "progress_bar": "none"}):
        scene = Mixed()
        scene.render()
    for frame, drawn in zip(decode(only(tmp_path, "*.mp4")), expected, strict=True):
        assert np.mean(np.abs(frame - drawn).max(axis=-1) > 90) < 0.002


def test_no_drawing_thread_ever_gets_the_context_that_traces_paths():
    painter = Painter()
    canvases = [painter.front, *painter.crew.idle.queue]
    assert all(painter.get_cairo_context(canvas.rgba) is not painter.tracer for canvas in canvases)


def test_the_frames_are_the_same_on_any_number_of_cores(tmp_path, monkeypatch):
    class Lifted(Lesson):
        def construct(self):
            trace = load("disk_ring_3")
            space, words = Scenery(trace.dataset), Words("Слова", 2 * DOWN)
            self.play(space.appear(), show(words))
            self.play(space.follow(through_layers(trace.network), 2, tilt=50), words.animate.shift(4 * RIGHT))

    def frames_on(cores):
        for module in ("raster.crew", "media.encoder"):
            monkeypatch.setattr(f"nettopo.{module}.cores", lambda: cores)
        with tempconfig({"quality": "low_quality", "media_dir": str(tmp_path / str(cores)), "progress_bar": "none"}):
            Lifted().render()
        return decode(only(tmp_path / str(cores), "*.mp4"))

    alone = frames_on(1)
    assert np.abs(alone[-1] - alone[20]).mean() > 1
    assert np.array_equal(alone, frames_on(8))


def test_a_fault_on_a_drawing_thread_stops_the_render(tmp_path, monkeypatch):
    class Moving(Lesson):
        def construct(self):
            self.play(Scenery(load("disk_ring_3").dataset).appear())

    monkeypatch.setattr("nettopo.raster.strokes.segments", lambda *_: 1 / 0)
    with tempconfig({"quality": "low_quality", "media_dir": str(tmp_path)}), pytest.raises(ZeroDivisionError):
        Moving().render()
    assert not list(tmp_path.rglob("*.mp4"))


def test_preview_opens_the_finished_video(tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("manim.utils.file_ops.open_file", lambda path, *_, **__: opened.append(len(decode(path))))

    class Pause(Lesson):
        def construct(self):
            self.wait(1)

    with tempconfig({"quality": "low_quality", "media_dir": str(tmp_path), "preview": True}):
        Pause().render()
    assert opened == [15]
