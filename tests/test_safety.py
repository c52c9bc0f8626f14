"""Nothing of the user's is overwritten, and nothing private is published."""

import os
import shutil
import signal
import subprocess
import sys
import time
from itertools import count
from pathlib import Path

import pytest
from helpers import CASES, ROOT, TINY_SCENE, assert_refused, decode, run

from nettopo import NettopoError, load
from nettopo.edition import Edition
from nettopo.output.delivery import check_target, check_whole, deliver
from nettopo.output.manifest import Manifest
from nettopo.output.rendering import Job, render_all
from nettopo.publish.site import publish
from nettopo.raster.colour import channel
from nettopo.raster.compiling import kernel

RELEASED = ROOT / "tests" / "data" / "released"  # files as the first release wrote them
RECORDED = ROOT / "tests" / "data" / "format_1_recorded.npz"
SMALL = ("manim", "--silent", "--progress_bar", "none", "-r", "128,72", "--fps", "5")


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix not in (".lock", ".pyc"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture(scope="module")
def rendered(tmp_path_factory):
    root = tmp_path_factory.mktemp("rendered")
    (root / "tiny.py").write_text(TINY_SCENE, encoding="utf-8")
    render_all([Job(root / "tiny.py", Edition(language), "l", root / "videos") for language in ("en", "ru")], 2)
    return root


@pytest.fixture
def folder(rendered, tmp_path):
    shutil.copytree(rendered, tmp_path, dirs_exist_ok=True)
    return tmp_path


@pytest.mark.parametrize(
    ("mine", "command"),
    [
        ("videos/index.html", ("nettopo", "publish", "videos")),
        ("site/tiny.en.png", ("nettopo", "publish", "videos", "--out", "site")),
        ("videos/clips/tiny.en.gif", ("nettopo", "publish", "videos", "--clips")),
        ("run.mp4", ("nettopo", "animate", "spirals", "--out", "run.mp4")),
        ("run.npz", ("nettopo", "animate", "spirals", "--out", "run.mp4")),
        ("videos/tiny.en.srt", ("nettopo", "animate", "spirals", "--out", "videos/tiny.en.mp4")),
        ("renders/intervals.en.json", ("nettopo", "render", "intervals")),
        ("runs/curves_2.npz", ("nettopo", "train", "curves_2")),
        ("sweep.png", ("nettopo", "sweep")),
        ("data.json", (*SMALL, "-o", "{}/data.mp4", "tiny.py")),
        ("data.png", (*SMALL, "-o", "{}/data.mp4", "tiny.py")),
        ("data.png", (*SMALL, "-s", "-o", "{}/data.png", "tiny.py")),
        ("data/0000.png", (*SMALL, "--format", "png-sequence", "-o", "{}/data", "tiny.py")),
    ],
)
def test_no_command_replaces_a_file_that_it_did_not_write(folder, mine, command):
    (folder / mine).parent.mkdir(exist_ok=True)
    (folder / mine).write_bytes(RECORDED.read_bytes() if mine.endswith(".npz") else b"{}")
    before = contents(folder)
    result = run(*(word.format(folder) for word in command), cwd=folder, TQDM_DISABLE="1")
    assert_refused(result, Path(mine).name, "in the way")
    assert contents(folder) == before


def test_a_recorded_trace_stays_the_users_after_its_own_video(tmp_path):
    shutil.copy(RECORDED, tmp_path / "run.npz")
    assert run("nettopo", "animate", "run.npz", "--out", "run.mp4", "-q", "l", cwd=tmp_path).returncode == 0
    assert_refused(run("nettopo", "animate", "spirals", "--out", "run.mp4", cwd=tmp_path), "run.npz")


def test_saving_a_trace_replaces_only_a_trace(tmp_path):
    (tmp_path / "data.npz").write_bytes(b"mine")
    with pytest.raises(NettopoError, match="in the way"):
        load("curves_2").save(tmp_path / "data.npz")


def test_a_page_that_the_user_edited_is_theirs(folder):
    index = publish(folder / "videos")
    index.write_text(index.read_text(encoding="utf-8").replace("<body>", "<body>Welcome"), encoding="utf-8")
    with pytest.raises(NettopoError, match="changed"):
        publish(folder / "videos")


def test_the_released_versions_files_are_still_ours(folder):
    shutil.copytree(RELEASED, folder, dirs_exist_ok=True)
    before = contents(folder)
    sweep = ("--widths", "3", "--depths", "1", "--activations", "tanh", "--seeds", "1", "--steps", "1")
    for command in (
        (*SMALL, "--fps", "6", "-o", folder / "site/tiny.en.mp4", "tiny.py"),
        (*SMALL, "-s", "-o", folder / "still.png", "tiny.py"),
        ("nettopo", "publish", "site", "--clips"),
        ("nettopo", "sweep", *sweep),
    ):
        assert run(*command, cwd=folder).returncode == 0
    after = contents(folder)
    for name in ("site/tiny.en.mp4", "site/index.html", "site/clips/tiny.en.gif", "still.png", "sweep.png"):
        assert after[name] != before[name], name


@pytest.mark.parametrize("out", ["videos", "week1:a"])
def test_clips_stay_while_their_video_does_and_go_with_it(folder, monkeypatch, out):
    monkeypatch.chdir(folder)
    publish(Path("videos"), with_clips=True, out=Path(out))
    Path(out, "clips/mine.gif").write_bytes(b"mine")
    for path in Path("videos").glob("tiny.ru.*"):
        path.unlink()
    page = publish(Path("videos"), out=Path(out)).read_text(encoding="utf-8")
    assert not [name for name in contents(Path(out)) if ".ru." in name] and ".ru." not in page
    assert {"clips/mine.gif", "clips/tiny.en.gif"} <= set(contents(Path(out))) and "clips/tiny.en.gif" in page


def test_a_folder_with_a_colon_is_no_protocol(folder):
    (folder / "videos").rename(folder / "week1:a")
    assert run("nettopo", "publish", "week1:a", "--clips", cwd=folder).returncode == 0


@pytest.mark.parametrize("name", ["p.npz", "runs/kept", "table.csv", "marks.txt"])
def test_rows_are_never_published(folder, name):
    (folder / "videos" / name).parent.mkdir(exist_ok=True)
    shutil.copy(CASES / "xor.csv" if name.endswith((".csv", ".txt")) else RECORDED, folder / "videos" / name)
    with pytest.raises(NettopoError, match="--out"):
        publish(folder / "videos")
    page = publish(folder / "videos", with_clips=True, out=folder / "site").read_text(encoding="utf-8")
    assert all(f'href="{each}' in page for each in contents(folder / "site") if each != "index.html")


@pytest.mark.parametrize("source", ["videos", RELEASED / "site"], ids=["with digests", "without"])
def test_a_truncated_video_is_not_published_and_is_rendered_again(folder, source):
    videos = shutil.copytree(folder / source, folder / "cut")
    os.truncate(videos / "tiny.en.mp4", (videos / "tiny.en.mp4").stat().st_size - 100)
    with pytest.raises(NettopoError, match="cut short"):
        publish(videos)
    render_all([Job(folder / "tiny.py", Edition(), "l", videos)], 1)
    assert publish(videos).exists()


def test_a_kill_at_any_point_of_delivery_leaves_no_mixed_set(folder, monkeypatch):
    made, replace = folder / "videos/tiny.ru.mp4", Path.replace
    for survived in count():
        target = shutil.copytree(folder / "videos", folder / str(survived)) / "tiny.en.mp4"
        calls = count()

        def dying(draft, place, calls=calls, survived=survived):
            if next(calls) >= survived:
                raise KeyboardInterrupt
            return replace(draft, place)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", dying)
            try:
                deliver(made, target, Manifest.beside(made))
                break
            except KeyboardInterrupt:
                pass
        is_new = target.read_bytes() == made.read_bytes()
        subtitles = [path.read_text("utf-8") for path in target.parent.glob("tiny.en.[vs][tr]t")]
        assert all(("Да" in text) == is_new for text in subtitles)
        check_target(target)
        if len(subtitles) < 2:
            with pytest.raises(NettopoError, match="again"):
                check_whole(target, Manifest.beside(target))
    assert survived == 6


def test_a_users_manim_cfg_cannot_cut_a_render_short(folder):
    config = "[CLI]\nfrom_animation_number = 3\nframe_rate = 2\ndry_run = True\n"
    (folder / ".config/manim").mkdir(parents=True)
    for path in (folder / ".config/manim/manim.cfg", folder / "manim.cfg"):
        path.write_text(config)
    script = "from nettopo.output.rendering import *; Job(Path('tiny.py'), Edition(), 'l', Path('again')).run(int)"
    subprocess.run([sys.executable, "-c", script], cwd=folder, env={**os.environ, "HOME": str(folder)}, check=True)
    assert len(decode(folder / "again/tiny.en.mp4")) == len(decode(folder / "videos/tiny.en.mp4"))


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize(
    "command",
    [
        ("-m", "nettopo", "animate", RECORDED, "--out", "v.mp4"),
        ("-c", f"import nettopo; nettopo.animate({str(RECORDED)!r}, 'v.mp4')"),
    ],
    ids=["command", "python"],
)
def test_an_interrupted_render_leaves_nothing(tmp_path, stop, command):
    with subprocess.Popen(
        [sys.executable, *command],
        cwd=tmp_path,
        env={**os.environ, "TMPDIR": str(tmp_path), "TQDM_DISABLE": "1"},
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits it ignored
    ) as process:
        while not list(tmp_path.rglob("*.mp4")):
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(stop)
        last = process.communicate()[1].splitlines()[-1]
    assert last in ("nettopo: interrupted", "KeyboardInterrupt") and not list(tmp_path.iterdir())


def test_ctrl_c_during_the_imports_gets_one_line(tmp_path):
    (tmp_path / "numpy.py").write_text("raise KeyboardInterrupt")
    assert_refused(run("nettopo", "list", cwd=tmp_path), "interrupted")


@pytest.mark.parametrize("url", ["http://[oops", "https://host:port/x", "https:///x"])
def test_a_bad_base_url_is_named(folder, url):
    with pytest.raises(NettopoError, match="--base-url"):
        publish(folder / "videos", url)


@pytest.mark.parametrize("encoding", ["nonsense", "hex", ""])
def test_a_bad_encoding_is_named(tmp_path, encoding):
    result = run("nettopo", "animate", CASES / "xor.csv", "--encoding", encoding, "--out", "v.mp4", cwd=tmp_path)
    assert_refused(result, "--encoding")


def test_kernels_run_where_numba_can_keep_no_cache(monkeypatch):
    def read_only(locator):
        raise PermissionError

    monkeypatch.setattr("numba.core.caching._CacheLocator.ensure_cache_path", read_only)
    assert kernel(channel.py_func)(300.0) == 255
