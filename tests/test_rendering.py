import json
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from helpers import ROOT, TINY_SCENE, assert_refused, decode, run, share_of

from nettopo import NettopoError
from nettopo.edition import Edition
from nettopo.output import rendering
from nettopo.output.rendering import Job, render_all
from nettopo.theme import THEMES
from nettopo.trace import SHIPPED


@pytest.fixture
def job(tmp_path):
    (tmp_path / "tiny.py").write_text(TINY_SCENE, encoding="utf-8")
    return Job(tmp_path / "tiny.py", Edition(), "l", tmp_path / "out")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix != ".lock"}


def test_a_video_is_current_only_while_nothing_that_shapes_it_changes(job, tmp_path, monkeypatch):
    def is_current(job=job):
        return job.is_current(job.fingerprint())

    monkeypatch.setattr(rendering, "PACKAGE", shutil.copytree(rendering.PACKAGE, tmp_path / "package"))
    frames = []
    assert job.run(frames.append) and not job.run(frames.append)
    assert set(contents(job.folder)) == {f"tiny.en.{suffix}" for suffix in ("mp4", "vtt", "srt", "png", "json")}
    assert not is_current(replace(job, quality="m"))
    for path in (
        job.scene,
        job.video,
        tmp_path / "package/raster/strokes.py",
    ):
        before = path.read_bytes()
        path.write_bytes(before + b"\n")
        assert not is_current(), path
        path.write_bytes(before)
        assert is_current()
    shutil.copy(SHIPPED / "disk_ring_3.npz", tmp_path / "disk_ring_2.npz")
    monkeypatch.setenv("NETTOPO_TRACES", str(tmp_path))
    assert not is_current()
    monkeypatch.delenv("NETTOPO_TRACES")
    job.scene.with_suffix(".toml").write_text('title.en = "New"')
    assert not is_current()


@pytest.mark.parametrize(
    ("ending", "cause"), [("1 / 0", "ZeroDivisionError"), ("import os; os.kill(os.getpid(), 9)", "signal 9")]
)
def test_a_failed_or_killed_render_is_named_and_leaves_the_old_video(job, ending, cause):
    render_all([job], 1)
    before = contents(job.folder)
    job.scene.write_text(f"{TINY_SCENE}        {ending}\n", encoding="utf-8")
    with pytest.raises(NettopoError, match=f"tiny.en failed: .*{cause}"):
        render_all([job], 1)
    assert contents(job.folder) == before


def test_a_file_without_a_scene_is_a_failure(job):
    job.scene.write_text("")
    with pytest.raises(NettopoError, match=r"tiny\.en failed"):
        render_all([job], 1)


def test_two_runs_at_once_leave_one_whole_set(job):
    rivals = [job, replace(job, quality="m")]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda rival: render_all([rival], 1), rivals))
    assert sorted(rival.is_current(rival.fingerprint()) for rival in rivals) == [False, True]


def test_a_light_clean_edition_has_its_own_name_and_keeps_its_subtitles(job):
    render_all([replace(job, edition=Edition("ru", "light", clean=True))], 1)
    frame = decode(job.folder / "tiny.ru.light.clean.mp4")[8]
    assert share_of(THEMES["light"].ink, frame[410:], 60) == 0
    assert share_of(THEMES["light"].classes[1], frame) > 0.05
    assert "Да one" in (job.folder / "tiny.ru.light.clean.vtt").read_text(encoding="utf-8")


def test_bad_options_get_one_line(tmp_path):
    assert_refused(run("nettopo", "render", "disk_ring", "nonsense", cwd=tmp_path), "nonsense")
    assert_refused(run("nettopo", "render", "--lang", "de", cwd=tmp_path), "language")
    assert_refused(run("nettopo", "publish", ".", cwd=tmp_path), "no rendered videos")
    assert not list(tmp_path.iterdir())


def test_a_wheel_renders_and_publishes_in_an_awkward_folder(tmp_path):
    source, home = tmp_path / "source", tmp_path / "Ann's курс (1"
    for name in ("nettopo", "scenes"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    pip = [sys.executable, "-m", "pip", "-q"]
    subprocess.run([*pip, "wheel", "--no-deps", "--no-build-isolation", "--no-index", source], cwd=tmp_path, check=True)
    subprocess.run([*pip, "install", "--no-deps", "-t", home / "site", *tmp_path.glob("*.whl")], check=True)

    for command in (("render", "intervals", "-q", "l", "--lang", "ru"), ("publish", "renders")):
        result = run("nettopo", *command, cwd=home, PYTHONPATH=str(home / "site"))
        assert result.returncode == 0, result.stderr
    assert list(home.glob("site/nettopo/film/__pycache__/lesson.*")), "the wheel's own code must have run"
    manifest = json.loads((home / "renders/intervals.ru.json").read_text(encoding="utf-8"))
    assert manifest["figures"]["one_end"] == {"accuracy": 0.75} and manifest["traces"]["intervals_2"]["tried"] == 32
    assert manifest["title"] in (home / "renders/index.html").read_text(encoding="utf-8")
