import gzip
import json
from dataclasses import replace

import numpy as np
import pytest
import torch
from helpers import assert_refused, rngs, run
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from nettopo import NettopoError, load
from nettopo.data.datasets import DATASETS
from nettopo.data.digits import load_digits
from nettopo.experiments import EXPERIMENTS
from nettopo.network.activations import Activation
from nettopo.network.convolution import Convolution
from nettopo.network.flows import ExtraDimension, Residual, VectorField
from nettopo.network.neighbours import Neighbours
from nettopo.network.network import Network
from nettopo.storage.recipe import Recipe
from nettopo.topology.boundary import straight_cut
from nettopo.topology.folding import folds, least_determinants
from nettopo.topology.memo import frozen, remembered
from nettopo.topology.motion import along_flows
from nettopo.training.digits import compare_heads, part_sheets
from nettopo.training.results import judge, trace_of
from nettopo.training.trainer import train, votes_within


def field(rng, dimension, substeps=1):
    return VectorField(*rng.normal(size=(2, 4, dimension)), rng.normal(-0.3, 0.2, 4), substeps=substeps)


def residual(rng, dimension, substeps=1, lipschitz=None):
    arrays = (2 * rng.normal(size=shape) for shape in ((5, dimension), 5, (dimension, 5)))
    return Residual(*arrays, lipschitz, substeps=substeps)


@given(rngs, st.sampled_from([field, residual]), st.integers(1, 4))
def test_flows_match_torch_and_autograd(rng, make, substeps):
    network, x = Network((ExtraDimension(2), make(rng, 3, substeps))), rng.normal(size=(3, 2))
    in_torch = network.map(torch.tensor).forward
    np.testing.assert_allclose(network(x), in_torch(torch.tensor(x)), atol=1e-9)
    expected = [torch.autograd.functional.jacobian(lambda p: in_torch(p[None])[0], p) for p in torch.tensor(x)]
    np.testing.assert_allclose(network.jacobian(x), np.stack(expected), atol=1e-7)
    np.testing.assert_allclose(along_flows(network.layers)(x, 1), network(x), atol=1e-9)


def test_a_lone_anchor_pushes_by_half_its_vector_and_nothing_far_away():
    layer = VectorField(np.array([[1.0, 2]]), np.array([[4.0, -6]]), np.zeros(1))
    np.testing.assert_allclose(layer.field(np.array([[1.0, 2], [50, 50]])), [[2, -3], [0, 0]], atol=1e-12)


@given(rngs, st.integers(1, 5))
def test_capped_residual_steps_never_fold(rng, substeps):
    layer = residual(rng, 2, substeps, lipschitz=0.9)
    assert least_determinants(Network((layer, layer)), rng.normal(size=(200, 2))).min() >= 0.1**2 - 1e-9


def test_one_big_step_folds_and_many_small_ones_do_not():
    big = VectorField(np.zeros((1, 2)), np.array([[3.0, 0]]), np.log([0.3]))
    readout = straight_cut(0, 0).readout
    assert folds(Network((big, readout))) and not folds(Network((replace(big, substeps=20), readout)))


@given(rngs, st.sampled_from([1, 3]))
def test_a_batch_voting_on_itself_is_leave_one_out_knn(rng, power):
    features, ballots = rng.normal(size=(12, 3)), np.eye(3)[rng.integers(0, 3, 12)]
    recipe = Recipe("", (), neighbours=4, vote_power=power)
    logits = votes_within(torch.tensor(features)[None], torch.tensor(ballots), recipe)[0].numpy()
    distances = np.linalg.norm(features[1:] - features[0], axis=1)
    weights = (distances <= np.sort(distances)[3]) / distances**power
    np.testing.assert_allclose(np.exp(logits[0]), weights @ ballots[1:] / weights.sum(), atol=1e-3)
    np.testing.assert_allclose(Neighbours(features[1:], ballots[1:], 4, power)(features[:1])[0], logits[0], atol=1e-6)


def test_a_vote_is_finite_on_top_of_a_neighbour():
    assert np.isfinite(Neighbours(np.zeros((3, 2)), np.eye(3))(np.zeros((1, 2)))).all()


def test_convolution_matches_torch():
    rng = np.random.default_rng(0)
    weight, bias, images = rng.normal(size=(4, 3, 3, 2)), rng.normal(size=4), rng.normal(size=(5, 8, 8, 2))
    ours = Convolution(weight.reshape(4, -1), bias, Activation("relu"), 8, 2)(images.reshape(5, -1))
    planes, kernels = (torch.tensor(array).permute(0, 3, 1, 2) for array in (images, weight))
    expected = torch.conv2d(planes, kernels, torch.tensor(bias), stride=2).relu().permute(0, 2, 3, 1)
    np.testing.assert_allclose(ours, expected.reshape(5, -1), atol=1e-9)


@pytest.mark.parametrize("name", ["field_ring", "ode_ring_3", "neighbours_spirals"])
def test_the_one_trainer_trains_each_kind_and_a_trace_stores_it(name, tmp_path):
    recipe = replace(EXPERIMENTS[name].recipe, steps=400, points=60)
    trained = train(recipe, DATASETS[recipe.dataset], [0])
    trace = trace_of(trained, judge(trained), 0)
    trace.save(tmp_path / "t.npz")
    assert trace.metrics["loss"][-10:].mean() < 0.5 * trace.metrics["loss"][0]
    np.testing.assert_array_equal(load(tmp_path / "t.npz").network(trace.points), trace.network(trace.points))


def test_anchors_are_training_points():
    trace = load("field_spirals")
    assert np.abs(trace.network.layers[0].anchors[:, None] - trace.points).sum(axis=-1).min(axis=1).max() < 1e-6


@pytest.fixture
def idx_folder(tmp_path):
    """Ten made-up classes in MNIST's format: a bright bar at a height that depends on the label."""
    for part, count, pack, suffix in (("train", 300, gzip.compress, ".gz"), ("t10k", 50, bytes, "")):
        labels = (np.arange(count) % 10).astype(np.uint8)
        bars = 200 * (np.arange(28)[:, None] // 2 - 1 == labels[:, None, None])
        images = (np.random.default_rng(count).integers(0, 50, (count, 28, 28)) + bars).astype(np.uint8)
        for kind, array in (("images-idx3", images), ("labels-idx1", labels)):
            header = np.array([0x800 + array.ndim, *array.shape], ">u4").tobytes()
            (tmp_path / f"{part}-{kind}-ubyte{suffix}").write_bytes(pack(header + array.tobytes()))
    return tmp_path


def test_the_digit_experiments_run_on_idx_files(idx_folder):
    trace = compare_heads(replace(EXPERIMENTS["digits"].recipe, steps=40), range(2), idx_folder)
    assert [trace.extras[key] for key in ("source", "training_digits", "test_digits")] == ["MNIST (IDX)", 300, 50]
    assert np.shape(errors := list(trace.extras["errors"].values())) == (4, 2) and np.max(errors) < 0.1
    sheets = part_sheets(replace(EXPERIMENTS["digit_sheets"].recipe, steps=60, points=40), range(1), idx_folder)
    # Once centred, the made-up 3 and 8 are the same bar, so their accuracy says nothing.
    assert sheets.extras["source"] == "MNIST (IDX)"
    assert sheets.extras["images"].shape == (2, 28, 28)
    assert len(sheets.points) < 10


def test_damaged_idx_files_are_named(idx_folder):
    images = idx_folder / "t10k-images-idx3-ubyte"
    images.write_bytes(images.read_bytes()[:-1])
    with pytest.raises(NettopoError, match="t10k-images-idx3-ubyte is truncated"):
        load_digits(idx_folder)
    with pytest.raises(NettopoError, match="has no train-images"):
        load_digits(idx_folder / "nowhere")


def test_only_frozen_points_are_remembered():
    double, fixed, loose = remembered(lambda x: 2 * x), frozen(np.ones(3)), np.ones(3)
    assert double(fixed) is double(fixed) and double(loose)[0] == 2
    loose[0] = 5
    assert double(loose)[0] == 10


def test_sweep_prints_json_and_draws_a_plot(tmp_path):
    options = ("--widths", "1,2", "--depths", 1, "--activations", "tanh", "--seeds", 3, "--steps", 600, "--json")
    narrow, wide = json.loads(run("nettopo", "sweep", "intervals", *options, cwd=tmp_path).stdout)
    assert (narrow["width"], narrow["certified"], len(narrow["accuracies"])) == (1, 0, 3) and narrow["median"] <= 0.75
    assert wide["certified"] == wide["accuracies"].count(1) > 0
    assert Image.open(tmp_path / "sweep.png").width > 500
    assert_refused(run("nettopo", "sweep", "--activations", "swish", cwd=tmp_path), "swish")
