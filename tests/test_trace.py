import copy
import inspect
import json
from dataclasses import replace

import numpy as np
import pytest
from helpers import CASES, ROOT, assert_refused, run

from nettopo import NettopoError, animate, load
from nettopo.data.datasets import DATASETS
from nettopo.data.table import Table, hold_out
from nettopo.experiments import EXPERIMENTS
from nettopo.network.layers import Layer
from nettopo.storage.recipe import Recipe
from nettopo.topology.certify import certify
from nettopo.trace import KINDS, SHIPPED
from nettopo.training.results import judge, trace_of
from nettopo.training.trainer import train

WHOLE = (SHIPPED / "disk_ring_3.npz").read_bytes()


def rewritten(path, **changes):
    with np.load(SHIPPED / "disk_ring_3.npz") as arrays:
        np.savez(path, **{**arrays, **changes})
    return path


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_a_shipped_trace_matches_its_recipe_and_outcome(name):
    trace, experiment = load(name), EXPERIMENTS[name]
    retrain = f"run: nettopo train {name} --out nettopo/traces"
    assert (trace.recipe, trace.tried) == (experiment.recipe, experiment.seeds), retrain
    assert certify(trace).verdict == trace.attempt.verdict, retrain
    assert experiment.is_met_by(trace.attempt.verdict, trace.attempt.folds), retrain
    if trace.recipe.dataset in DATASETS:
        assert trace.dataset == DATASETS[trace.recipe.dataset], retrain
        assert trace.accuracy == pytest.approx(trace.network.accuracy(*trace.dataset.fresh()), abs=2e-4)
    if trace.samples:
        assert trace.accuracy == np.mean(trace.samples.answers == trace.samples.labels), retrain
        return
    for recorded, computed in zip(trace.activations, trace.network.activations(trace.activations[0]), strict=True):
        np.testing.assert_allclose(recorded, computed, atol=1e-4)


def test_shipped_traces_are_the_experiments_and_stay_small():
    assert {path.stem for path in SHIPPED.iterdir()} == set(EXPERIMENTS)
    assert sum(path.stat().st_size for path in SHIPPED.iterdir()) < 10e6


def test_a_trace_survives_saving(tmp_path):
    trace = load("disk_ring_3")
    trace.save(tmp_path / "copy")
    again = load(tmp_path / "copy")
    assert (again.recipe, again.dataset, again.attempts) == (trace.recipe, trace.dataset, trace.attempts)
    assert all(map(np.array_equal, again.history.arrays, trace.history.arrays, strict=True))
    assert copy.deepcopy(trace) is trace


def test_a_format_1_trace_still_opens():
    trace = load(ROOT / "tests" / "data" / "format_1.npz")
    assert trace.network.predict([[0, 0], [0.8, 0]]).tolist() == [0, 1]
    assert certify(trace).verdict == "separated" and trace.network.widths == (2, 3, 1)


def test_a_failed_save_keeps_the_old_file(tmp_path, monkeypatch):
    def fail(file, **arrays):
        file.write(b"half")
        raise OSError("disk full")

    (tmp_path / "t.npz").write_bytes(WHOLE)
    monkeypatch.setattr(np, "savez_compressed", fail)
    with pytest.raises(OSError, match="disk full"):
        load("disk_ring_2").save(tmp_path / "t.npz")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [WHOLE]


@pytest.mark.parametrize("kept", [0, 10, len(WHOLE) // 2, len(WHOLE) - 1])
def test_a_truncated_trace_is_refused(tmp_path, kept):
    (tmp_path / "t.npz").write_bytes(WHOLE[:kept])
    with pytest.raises(NettopoError, match="truncated"):
        load(tmp_path / "t.npz")


def test_loading_builds_no_pickles_and_no_foreign_classes(tmp_path):
    foreign = np.frombuffer(json.dumps({"kind": "Path", "fields": {}}).encode(), np.uint8)
    for header in (np.array([{}], object), foreign):
        with pytest.raises(NettopoError, match="not a nettopo trace"):
            load(rewritten(tmp_path / "t.npz", header=header))


def test_check_prints_json(tmp_path):
    good, bad = (json.loads(run("nettopo", "check", f"disk_ring_{n}", "--json", cwd=tmp_path).stdout) for n in (3, 2))
    assert good == {"verdict": "separated", "accuracy": 1.0, "point": None}
    assert bad["verdict"] == "counterexample" and bad["accuracy"] < 1 and len(bad["point"]) == 2


def test_train_writes_beside_the_user_and_leaves_shipped_traces(tmp_path):
    assert "disk_ring_3" in run("nettopo", "list", cwd=tmp_path).stdout
    assert run("nettopo", "train", "disk_ring_3", "--seeds", 2, cwd=tmp_path).returncode == 0
    assert load(tmp_path / "runs" / "disk_ring_3.npz").tried == 2
    assert (SHIPPED / "disk_ring_3.npz").read_bytes() == WHOLE


def test_bad_input_gets_one_line(tmp_path):
    assert_refused(run("nettopo", "train", "disk_ring_3", "nonsense", cwd=tmp_path), "nonsense")
    assert_refused(run("nettopo", "train", "--seeds", 0, cwd=tmp_path), "--seeds")
    assert_refused(run("nettopo", "check", "nonsense", cwd=tmp_path), "nonsense")
    assert not list(tmp_path.iterdir())
    assert_refused(run("nettopo", "check", rewritten(tmp_path / "new.npz", version=99), cwd=tmp_path), "newer")


def test_a_trace_that_is_empty_or_not_finite_is_refused(tmp_path):
    assert_refused(run("nettopo", "check", CASES / "nan_weights.npz", cwd=tmp_path), "not finite")
    trace = load("disk_ring_3")
    for empty in (
        replace(trace, steps=trace.steps[:0], history=trace.history[:0]),
        replace(trace, labels=trace.labels[:0]),
    ):
        empty.save(tmp_path / "t.npz")
        with pytest.raises(NettopoError, match="empty"):
            load(tmp_path / "t.npz")
        with pytest.raises(NettopoError, match="empty"):
            animate(empty, tmp_path / "v.mp4")


def test_every_kind_of_layer_can_be_loaded():
    def descendants(kind):
        return {each for child in kind.__subclasses__() for each in (child, *descendants(child))}

    assert {kind.__name__ for kind in descendants(Layer) if not inspect.isabstract(kind)} <= set(KINDS)


def test_a_trace_with_a_convolution_opens(tmp_path):
    images, labels = np.random.default_rng(0).random((12, 121)), np.arange(12) % 2
    table = Table(images, labels, hold_out(labels), ("a", "b"))
    trained = train(Recipe("images", (2, 2, 3), steps=3, kind="convolution"), table, [0])
    trace = trace_of(trained, judge(trained), 0)
    trace.save(tmp_path / "t.npz")
    assert np.array_equal(load(tmp_path / "t.npz").network(images), trace.network(images))
