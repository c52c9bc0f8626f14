import html
import io
import json
import re

import numpy as np
import pytest
from helpers import CASES, ROOT, assert_refused, decode, random_network, run, share_of
from torch import nn

from nettopo import Trace, load, record
from nettopo.cli import main
from nettopo.data.table import Table, hold_out
from nettopo.data.tables.reader import read_table
from nettopo.film.backend.rehearsal import rehearse
from nettopo.film.generic.any_trace import AnyTrace
from nettopo.film.generic.axes import feature_axes
from nettopo.film.generic.exhibit import Exhibit
from nettopo.film.labels import Tag
from nettopo.network.network import stack
from nettopo.storage import archive
from nettopo.storage.recipe import Recipe
from nettopo.theme import theme
from nettopo.topology.cells import walls
from nettopo.trace import Attempt
from nettopo.training.own_data import Wishes, fit_dataset

NAMES = ["#(1+1)", "$5", "a<b"]


def test_a_table_becomes_a_video_a_trace_and_a_page(tmp_path):
    rng, labels = np.random.default_rng(0), np.arange(150) % 3
    points = (np.array([[0, 0], [1, 0], [0, 1]])[labels] + rng.normal(0, 0.1, (150, 2))) * (1e-3, 50) + (0, 1e9)
    lines = [
        f"{x!r};{y!r};{NAMES[label]}".replace(".", ",") for (x, y), label in zip(points.tolist(), labels, strict=True)
    ]
    (tmp_path / "t.csv").write_text("\n".join(["Ширина;time;Kind", *lines, "1;;$5"]), encoding="utf-8")
    result = run("nettopo", "animate", "t.csv", "-q", "l", "--out", "v/my.video.mp4", "--json", cwd=tmp_path)
    report = json.loads(result.stdout)
    assert report == {
        "rows": 150,
        "skipped": 1,
        "label": "Kind",
        "classes": NAMES,
        "features": ["Ширина", "time"],
        "accuracy": 1,
    }
    assert "skipped 1" in result.stderr
    assert load(tmp_path / "v/my.video.npz").network.accuracy(points, labels) == 1
    frame = decode(tmp_path / "v/my.video.mp4", count=101)[-1]
    assert all(share_of(colour, frame[:, 180:], 40) > 0.0005 for colour in theme().classes[:3])
    subtitles = (tmp_path / "v/my.video.srt").read_text(encoding="utf-8")
    assert ", ".join(NAMES) in subtitles and "region" not in subtitles
    assert_refused(run("nettopo", "publish", "v", cwd=tmp_path), "my.video.npz", "--out")
    run("nettopo", "publish", "v", "--out", "site", cwd=tmp_path)
    assert html.escape(", ".join(NAMES)) in (tmp_path / "site/index.html").read_text(encoding="utf-8")
    assert {path.suffix for path in (tmp_path / "site").iterdir()} == {".html", ".mp4", ".png", ".srt", ".vtt"}
    assert "Ширина" not in (tmp_path / "site/explore.html").read_text(encoding="utf-8")
    assert run("nettopo", "animate", "t.csv", "-q", "l", "--out", "v/my.video.mp4", cwd=tmp_path).returncode == 0
    assert (
        json.loads(run("nettopo", "check", "v/my.video.npz", "--json", cwd=tmp_path).stdout)["verdict"] == "undecided"
    )


def played(trace, monkeypatch, scene=AnyTrace):
    packed = io.BytesIO()
    archive.pack(packed, trace)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(packed.getvalue())))
    rehearsal = rehearse(scene)
    return rehearsal.faults, " ".join(beat.text for beat in rehearsal.beats)


@pytest.mark.parametrize(
    ("name", "told", "said"),
    [
        ("xor.csv", "nothing was held out", "Nothing was held out"),
        ("imbalance.csv", "no better than always answering 'common'", "no better than always answering"),
        ("outlier.csv", "row 6 (x0 = 999999)", "too far away to be in the picture: 1"),
        ("long_names.csv", "Class 9 with", "Class 9 with a very long descriptive name from the ICD catalogue, unspec"),
    ],
)
def test_caveats_reach_the_terminal_and_the_video(name, told, said, monkeypatch, capsys, tmp_path):
    rendered = []
    monkeypatch.setattr("nettopo.output.animation.render_trace", lambda trace, *_, **__: rendered.append(trace))
    main(["animate", str(CASES / name), "--out", str(tmp_path / "v.mp4")])
    assert told in capsys.readouterr().err
    faults, captions = played(rendered[0], monkeypatch)
    assert said in captions and "“label”" in captions
    assert not [fault for fault in faults if "leaves the frame" in fault or "not fit" in fault]


def test_a_rare_class_is_in_the_picture():
    exhibit = Exhibit(fit_dataset(read_table(CASES / "rare_class.csv").table, Wishes("t", (3,), seeds=1)))
    seen, box = exhibit.space.on_screen(exhibit.points), exhibit.space.box
    assert (seen[:, :2] > box[:2]).all() and (seen[:, :2] < box[2:]).all()


def test_each_axis_fills_the_picture_in_its_own_units():
    points = np.random.default_rng(0).uniform((20, 1e4), (60, 1e5), (200, 2))
    exhibit = Exhibit(record(nn.Sequential(nn.Linear(2, 2)), points, np.arange(200) % 2))
    assert np.ptp(exhibit.space.on_screen(exhibit.points), axis=0)[:2].min() > 4
    axes = feature_axes(exhibit.space, ("years", "income"), exhibit.centre, exhibit.scale)
    texts = {part.words.text for part in axes if isinstance(part, Tag)}
    assert {"years", "income", "40", "50000"} <= texts


@pytest.mark.parametrize(
    "widths",
    [(1, 1, 1), (1, 2, 3), (2, 1), (2, 2, 2, 4), (3, 3, 3), (3, 8, 2, 1), (5, 3), (200, 150, 6, 10), (2, 6, 1, 1)],
    ids=str,
)
def test_any_shape_of_network_plays(widths, monkeypatch):
    rng, classes = np.random.default_rng(0), max(2, widths[-1])
    labels = np.arange(60) % classes
    table = Table(rng.normal(size=(60, widths[0])), labels, hold_out(labels), tuple("abcdefghij"[:classes]))
    history = stack([random_network(rng, widths) for _ in range(2)])
    metrics, attempts = {"accuracy": np.array([0.4, 0.6])}, (Attempt(0, 0.6, "undecided"),)
    trace = Trace(Recipe("", ()), table, 0, attempts, np.arange(2), history, metrics, table.points, labels, ())
    faults, captions = played(trace, monkeypatch)
    assert not faults and captions.count("Layer") == len(widths) - 2


def test_walls_lie_where_two_classes_tie_for_the_lead():
    rng = np.random.default_rng(0)
    weight, bias = rng.normal(size=(5, 3)), 0.2 * rng.normal(size=5)
    found = walls(weight, bias, -np.ones(3), np.ones(3))
    scores = np.sort(np.concatenate(found) @ weight.T + bias, axis=1)
    assert len(found) >= 4 and np.allclose(scores[:, -1], scores[:, -2]) and np.abs(np.concatenate(found)).max() < 1.001


def test_bad_input_gets_one_line_and_other_files_are_safe(tmp_path):
    (tmp_path / "notes.json").write_text("{}")
    assert_refused(run("nettopo", "animate", "spirals", "--out", "notes.mp4", cwd=tmp_path), "notes.json")
    assert_refused(run("nettopo", "animate", "absent.csv", "--out", "v.mp4", cwd=tmp_path), "absent.csv")
    assert_refused(run("nettopo", "animate", "spirals", "--out", "v.csv", cwd=tmp_path), ".mp4")
    assert_refused(run("nettopo", "animate", "tori_4", "--hidden", "3", "--out", "v.mp4", cwd=tmp_path), "--hidden")
    assert [path.name for path in tmp_path.iterdir()] == ["notes.json"]


def test_the_documented_scene_renders(tmp_path):
    [example] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/own-scene.md").read_text(encoding="utf-8"), re.DOTALL)
    (tmp_path / "hill.py").write_text(example, encoding="utf-8")
    assert run("manim", "--silent", "-r", "426,240", "--fps", 3, "hill.py", cwd=tmp_path).returncode == 0
    [video] = tmp_path.rglob("hill.en.mp4")
    assert "Accuracy: 100%." in video.with_suffix(".vtt").read_text()
    assert share_of(theme().classes[0], decode(video)[-1], 40) > 0.002
