"""Named beats, a user's own scene, course.toml and other languages, through the commands."""

import json
import shutil
import tomllib
from pathlib import Path

import av
import numpy as np
import pytest
from helpers import ROOT, TINY_SCENE, assert_refused, decode, run, share_of
from PIL import Image

from nettopo import NettopoError
from nettopo.course.catalogue import scene_files
from nettopo.course.settings import load_course
from nettopo.edition import Edition
from nettopo.output.rendering import Job
from nettopo.theme import THEMES

ORBITING = """
from nettopo.film import Lesson, Scenery, hide
from nettopo.topology.motion import through_layers

class Mine(Lesson):
    words = {key: {"en": key} for key in ("one", "two", "three")}

    def construct(self):
        trace = self.load("tori_3")
        space = Scenery(trace.regions, tilt=60).orbit(30)
        self.say("one", space.appear(seconds=0.33), hold=0.4)
        self.say("two", space.follow(through_layers(trace.network), 0.7), hold=0.2)
        self.say("two", space.zoom((0, 0, 0), 2, 0.5), hold=0.2)
        self.say("three", hide(space), hold=1)
"""


def nettopo(folder, *arguments, **environment):
    result = run("nettopo", *arguments, cwd=folder, **environment)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def manifest_of(path):
    return json.loads(path.read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def mine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mine")
    (folder / "mine.py").write_text(ORBITING)
    nettopo(folder, "render", "./mine.py", "-q", "l")
    return folder


def test_beats_are_listed_and_start_on_key_frames(mine):
    cues = manifest_of(mine / "renders/mine.en.json")["cues"]
    listed = [line.split()[0] for line in nettopo(mine, "list", "mine.py").splitlines()]
    assert listed == [cue["key"] for cue in cues] == ["one", "two", "two-2", "three"]
    with av.open(str(mine / "renders/mine.en.mp4")) as video:
        key_frames = {round(15 * frame.time) for frame in video.decode(video=0) if frame.key_frame}
    assert {round(15 * cue["start"]) for cue in cues} <= key_frames


@pytest.mark.parametrize(("beats", "first", "last"), [("two-2", 2, 2), ("two..two-2", 1, 2)])
def test_a_beat_alone_has_the_frames_of_the_whole_video(mine, beats, first, last):
    cues, whole = manifest_of(mine / "renders/mine.en.json")["cues"], decode(mine / "renders/mine.en.mp4")
    part = decode(mine / nettopo(mine, "render", "mine.py", "-q", "l", "--beat", beats).strip())
    expected = whole[round(15 * cues[first]["start"]) : round(15 * cues[last]["end"])]
    assert len(part) == len(expected) and np.mean(np.abs(np.array(part) - expected) > 40) < 0.001


def test_half_a_second_after_a_fade_nothing_of_it_is_left(mine):
    frames, cue = decode(mine / "renders/mine.en.mp4"), manifest_of(mine / "renders/mine.en.json")["cues"][-1]
    above_the_caption = frames[round(15 * (cue["start"] + 0.6 + 0.5))][:400]
    assert share_of(THEMES["dark"].background, above_the_caption, 2) == 1


def test_a_still_is_cropped_and_has_no_caption(tmp_path):
    (tmp_path / "tiny.py").write_text(
        "from nettopo.film import show" + TINY_SCENE.replace("space.appear(", "show(space, space.regions, "), "utf-8"
    )
    path = nettopo(
        tmp_path, "render", "tiny.py", "--beat", "one", "--still", "--size", 3000, "--theme", "light"
    ).strip()
    still = np.array(Image.open(tmp_path / path).convert("RGB")).astype(int)
    assert path == "renders/stills/tiny.en.light.one.png" and abs(still.shape[0] - still.shape[1]) < 3 < 1300 < len(
        still
    )
    assert share_of(THEMES["light"].classes[1], still) > 0.35 and share_of(THEMES["light"].ink, still, 30) == 0


def test_a_wrong_beat_gets_one_line(mine):
    assert_refused(run("nettopo", "render", "mine.py", "--beat", "thre", cwd=mine), "'thre'", "'three'")
    backwards = run("nettopo", "render", "mine.py", "--beat", "three..one", cwd=mine)
    assert backwards.returncode and backwards.stderr.endswith("write one..three\n")


def test_an_own_scene_is_skipped_until_something_that_it_reads_changes(tmp_path):
    shutil.copy(ROOT / "nettopo/traces/disk_ring_2.npz", tmp_path / "run.npz")
    (tmp_path / "pace.py").write_text("HOLD = 0.3")
    (tmp_path / "tiny.py").write_text(
        "from pace import HOLD" + TINY_SCENE.replace('"disk_ring_2"', '"run.npz"'), "utf-8"
    )

    def is_rendered():
        return "up to date" not in nettopo(tmp_path, "render", "./tiny.py", "-q", "l")

    assert is_rendered() and not is_rendered()
    shutil.copy(ROOT / "nettopo/traces/disk_ring_3.npz", tmp_path / "run.npz")
    assert is_rendered()
    (tmp_path / "pace.py").write_text("HOLD = 1 / 0")
    result = run("nettopo", "render", "./tiny.py", "-q", "l", cwd=tmp_path)
    assert result.returncode and 'pace.py", line 1' in result.stderr and "ZeroDivisionError" in result.stderr


COURSE = """
title = "Deep learning 101"
author = "The <course> team"
logo = "logo.png"
videos = ["tiny.py", "intervals"]
[colours]
classes = ["#FF2020"]
[words.tiny]
one.en = "Week 3"
[words.intervals]
title.en = "Week 3: the middle of a line"
"""


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("course.toml").write_text(COURSE)
    Path("tiny.py").write_text(TINY_SCENE, encoding="utf-8")
    Image.new("RGB", (40, 20), "#00FF00").save("logo.png")
    return tmp_path


def test_a_course_has_its_own_words_look_and_order(course):
    nettopo(course, "render", "-q", "l")
    nettopo(course, "publish", "renders", "--out", "site")
    page = Path("site/index.html").read_text(encoding="utf-8")
    assert "<h1>Deep learning 101" in page and "The &lt;course&gt; team" in page and "data:image/png" in page
    assert page.index('id="en-tiny"') < page.index("Week 3: the middle of a line</h2>") and "#FF2020" in page
    assert run("manim", "--silent", "-ql", "tiny.py", cwd=course).returncode == 0
    for video in (Path("renders/tiny.en.mp4"), next(Path("media").rglob("tiny.en.mp4"))):
        frame = decode(video)[8]
        assert share_of("#FF2020", frame) > 0.01 and share_of("#00FF00", frame) > 0.003
        assert "Week 3" in video.with_suffix(".vtt").read_text()


@pytest.mark.parametrize(
    ("old", "new", "affected"),
    [
        ("the middle", "the centre", {"intervals.en", "intervals.en.light"}),
        ("[words.tiny]", '[words.spirals]\ntitle.ru = "x"\n[words.tiny]', {"spirals.ru"}),
        ("#FF2020", "#FF2021", {"intervals.en", "intervals.ru", "spirals.en", "spirals.ru"}),
        ('"tiny.py", "intervals"', '"intervals", "tiny.py"', set()),
    ],
)
def test_a_change_to_the_course_redraws_only_what_it_affects(course, old, new, affected):
    editions = [Edition("en"), Edition("ru")]
    jobs = [Job(scene_files()[name], each, "l", course) for name in ("intervals", "spirals") for each in editions]
    jobs.append(Job(scene_files()["intervals"], Edition("en", "light"), "l", course))
    before = [job.fingerprint() for job in jobs]
    Path("course.toml").write_text(COURSE.replace(old, new))
    assert {job.video.stem for job, known in zip(jobs, before, strict=True) if job.fingerprint() != known} == affected


@pytest.mark.parametrize(
    ("right", "wrong", "advice"),
    [
        ("author", "autor", "did you mean 'author'"),
        ("words.intervals", "words.interval", "did you mean 'intervals'"),
        ("title.en", "titel.en", "did you mean 'title'"),
        ("title.en", "title.eng", "did you mean 'en'"),
        ('"intervals"]', '"intervalls"]', "did you mean 'intervals'"),
        ("classes", "clases", "did you mean 'classes'"),
        ("#FF2020", "red", "no colour"),
        ("logo.png", "absent.png", "PNG or JPEG"),
    ],
)
def test_a_slip_in_the_course_gets_the_nearest_right_key(course, right, wrong, advice):
    Path("course.toml").write_text(COURSE.replace(right, wrong))
    with pytest.raises(NettopoError, match=advice):
        load_course()


def test_a_new_language_reaches_video_subtitles_and_page(tmp_path):
    (tmp_path / "course.toml").write_text('videos = ["intervals"]')
    nettopo(tmp_path, "words", "de")
    file = tmp_path / "de.toml"
    english = file.read_text(encoding="utf-8")
    phrases = tomllib.loads(english)
    assert set(scene_files()) < set(phrases) and phrases["page"]["copy"] == "Copy"
    german = english.replace('name = "de"', 'name = "Deutsch"').replace('decimal = "."', 'decimal = ","')
    german = (
        german.replace("That scores", "Das ergibt")
        .replace('"Copy"', '"Kopieren"')
        .replace("second = 15", "second = 10")
    )
    file.write_text(german, encoding="utf-8")
    assert_refused(run("nettopo", "words", "de", cwd=tmp_path), "in the way")
    nettopo(tmp_path, "words", "de", "--check")
    nettopo(tmp_path, "render", "-q", "l", NETTOPO_LANG="de")
    nettopo(tmp_path, "publish", "renders", "--out", "site")
    assert "Das ergibt 75,0%" in (tmp_path / "site/intervals.de.vtt").read_text(encoding="utf-8")
    assert all(word in (tmp_path / "site/index.html").read_text(encoding="utf-8") for word in ("Kopieren", "Deutsch"))
    assert all(
        len(cue["text"]) / (cue["end"] - cue["start"]) <= 10
        for cue in manifest_of(tmp_path / "renders/intervals.de.json")["cues"]
    )

    faulty = german.replace("Lift each point", "Lift each point" * 9).replace("\nstill_tangled =", "\nstil_tangled =")
    file.write_text(faulty.replace("{best:percent}", "{beste}"), encoding="utf-8")
    report = run("nettopo", "words", "de", "--check", cwd=tmp_path)
    expected = (
        "intervals.lift: ",
        "does not fit",
        "three_steps.still_tangled: missing",
        "did you mean 'still_tangled'",
        "{beste}",
    )
    assert report.returncode and all(text in report.stdout for text in expected)


def test_one_language_never_retimes_or_breaks_another(tmp_path):
    before = nettopo(tmp_path, "list", "intervals")
    (tmp_path / "course.toml").write_text('[words.intervals]\nquestion.ru = "%s {typo}"' % ("долго " * 50), "utf-8")
    assert nettopo(tmp_path, "list", "intervals") == before
    assert_refused(run("nettopo", "list", "intervals", "--lang", "ru", cwd=tmp_path), "intervals.question.ru", "{typo}")
