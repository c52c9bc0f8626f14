from copy import deepcopy

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from test_network import MODULES
from torch import nn
from torch.nn.utils import parametrizations, prune

import nettopo
from nettopo.film.generic.exhibit import Exhibit

X = torch.randn(60, 2, generator=torch.Generator().manual_seed(0))
Y = (X.norm(dim=1) > 1).float()


@given(st.sampled_from(list(MODULES.values())), st.sampled_from([1, 2, 5]), st.integers(0, 99))
def test_logits_match_torch_and_the_model_is_untouched(activation, logits, seed):
    torch.manual_seed(seed)
    shared = activation()
    model = nn.Sequential(
        nn.BatchNorm1d(2),
        nn.Sequential(nn.Linear(2, 4, bias=False), nn.BatchNorm1d(4), shared, nn.Dropout(0.5)),
        nn.Sequential(nn.Linear(4, 4), shared, nn.BatchNorm1d(4, affine=False), nn.LeakyReLU(0.3)),
        nn.Linear(4, 3),
        nn.Linear(3, logits),
    )
    model(3 * X + 1)  # moves the running statistics
    before, random_state = deepcopy(model.state_dict()), torch.get_rng_state()
    trace = nettopo.record(model, X, Y)
    assert model.training and torch.equal(random_state, torch.get_rng_state())
    assert all(torch.equal(value, before[name]) for name, value in model.state_dict().items())
    np.testing.assert_allclose(trace.network(X.numpy()), model.eval()(X).detach(), atol=1e-5)


def test_other_mistakes_are_named():
    model = nn.Sequential(nn.Linear(2, 1))
    for arguments, cause in [
        ((model, X), "y is missing"),
        ((model, "disk"), "unknown shape 'disk'"),
        ((model, {"ids": X}, Y), "not a dict"),
        ((model, X, Y[1:]), "labels"),
        ((model, X, torch.arange(60) % 3), "3 different labels"),
        ((model, X[:, :1], Y), r"cannot run on rows of shape \(1,\)"),
        ((model, X / 0, Y), "finite"),
        ((model, [[1, 2], [3]], [0, 1]), "differ in length"),
        ((model, X[:3], ["a", None, "b"]), "no label at index 1"),
        ((model, X[:3], ["a", "b", np.nan]), "no label at index 2"),
        ((model, X[:3], [np.nan, 0, 1]), "no label at index 0"),
        ((model, X[:2], ["oak", "ash"], ["oak", "elm"]), "'ash', which is not in names"),
        ((nn.Sequential(nn.LazyLinear(2)), X, Y), "one batch first"),
        ((object(), X, Y), "torch.nn.Module, or scikit-learn.* not object"),
    ]:
        with pytest.raises(nettopo.NettopoError, match=cause):
            nettopo.record(*arguments)


def test_a_recorder_keeps_the_training_and_animates_it(tmp_path):
    torch.manual_seed(0)
    model = nn.Sequential(nn.Linear(2, 5), nn.Tanh(), nn.Linear(5, 2), nn.ReLU(), nn.Linear(2, 1))
    start, optimiser = model(X).detach(), torch.optim.Adam(model.parameters(), 0.03)
    recorder = nettopo.Recorder(model, X, np.where(Y, "out", "in"))
    for _ in range(500):
        optimiser.zero_grad()
        nn.functional.binary_cross_entropy_with_logits(model(X)[:, 0], Y).backward()
        optimiser.step()
        recorder.step()
    trace = recorder.trace()
    assert trace.steps[-1] == 500 and len(trace.steps) < 100 and trace.dataset.names == ("in", "out")
    np.testing.assert_allclose(trace.network_at(0)(X), start, atol=1e-5)
    assert trace.accuracy == ((model(X)[:, 0] > 0) == Y).double().mean().item() > trace.metrics["accuracy"][0]
    video = nettopo.animate(trace, tmp_path / "mine.mp4", quality="l")
    assert video._repr_html_().startswith("<video") and len(video._repr_html_()) > video.path.stat().st_size
    assert "On these points" in (tmp_path / "mine.srt").read_text()


def test_a_large_model_gets_fewer_checkpoints(monkeypatch):
    monkeypatch.setattr("nettopo.recording.recorder.HISTORY_BYTES", 20 * 24)
    recorder = nettopo.Recorder(nn.Sequential(nn.Linear(2, 1)), X, Y)
    for _ in range(5000):
        recorder.step()
    steps = recorder.trace().steps
    assert 8 < len(steps) <= 21 and (steps[0], steps[-1]) == (0, 5000)


def trained(model, loss=nn.functional.binary_cross_entropy_with_logits, after_step=lambda: None):
    optimiser = torch.optim.Adam(model.parameters(), 0.05)
    for _ in range(200):
        optimiser.zero_grad()
        loss(model(X)[:, 0], Y).backward()
        optimiser.step()
        after_step()
    return model


def small_model(wrap=lambda layer: layer):
    torch.manual_seed(0)
    return nn.Sequential(wrap(nn.Linear(2, 6)), nn.Tanh(), nn.Linear(6, 1))


@pytest.mark.filterwarnings("ignore:.*weight_norm.*deprecated")
@pytest.mark.parametrize(
    "wrap",
    [
        parametrizations.spectral_norm,
        parametrizations.weight_norm,
        nn.utils.spectral_norm,
        nn.utils.weight_norm,
        lambda layer: prune.l1_unstructured(layer, "weight", 0.3),
    ],
    ids=["spectral", "weight norm", "spectral hook", "weight norm hook", "pruned"],
)
def test_computed_weights_are_recorded_and_training_is_unchanged(wrap):
    alone, watched = trained(small_model(wrap)), small_model(wrap)
    recorder = nettopo.Recorder(watched, X, Y)
    trained(watched, after_step=recorder.step)
    trace = recorder.trace()
    assert all(map(torch.equal, alone.state_dict().values(), watched.state_dict().values(), strict=True))
    np.testing.assert_allclose(trace.network(X), watched.eval()(X).detach(), atol=1e-4)


def test_a_hook_added_during_training_is_seen():
    model = small_model()
    recorder = nettopo.Recorder(model, X, Y)
    recorder.step()
    model[1].register_forward_hook(lambda module, inputs, output: -output)
    with pytest.raises(nettopo.NettopoError, match="hook"):
        recorder.trace()


def test_labels_in_every_form_give_the_models_own_accuracy():
    model, y = trained(small_model()), Y.long().numpy()
    own, words = nettopo.record(model, X, Y).accuracy, np.array(["oak", "elm"])[y]
    by_name = nettopo.record(model, X, words, names=["Oak", "elm"])
    assert own > 0.9 and by_name.accuracy == own and by_name.dataset.names == ("Oak", "elm")
    assert nettopo.record(model, X.numpy().astype(object), np.eye(2)[y]).accuracy == own
    with pytest.raises(nettopo.NettopoError, match="names="):
        nettopo.record(model, X, words)


def test_an_output_from_0_to_1_is_not_cut_at_0():
    model = trained(small_model(), nn.functional.mse_loss)
    with pytest.raises(nettopo.NettopoError, match=r"threshold=0\.5"):
        nettopo.record(model, X, Y)
    assert nettopo.record(model, X, Y, threshold=0.5).accuracy == ((model(X)[:, 0] > 0.5) == Y).double().mean().item()


def test_the_video_of_a_recorded_model_ends_on_its_activations():
    model = nn.Sequential(nn.Linear(2, 3), nn.Tanh(), nn.Linear(3, 1))
    trace = nettopo.record(model, X * torch.tensor([1, 9]), Y, threshold=0)
    exhibit = Exhibit(trace)
    np.testing.assert_allclose(
        exhibit.walk.layers[-1].bend(exhibit.points, 1), trace.network.hidden(trace.points), atol=1e-9
    )


def test_what_a_user_keeps_on_the_model_is_left_alone():
    model = small_model()
    model.losses = [model(X).sum()]
    assert nettopo.record(model, X, Y, names={1: "dog", 0: "cat"}, threshold=0).dataset.names == ("cat", "dog")
    model[0].register_forward_hook(lambda module, inputs, output: output @ torch.eye(6).flip(0))
    assert nettopo.record(model, X, Y, threshold=0).samples, "its layers no longer tell what it computes"


def test_an_output_that_fits_other_labels_is_not_cut_at_0_either():
    model = trained(small_model(), lambda outputs, y: nn.functional.mse_loss(outputs, y + 1))
    with pytest.raises(nettopo.NettopoError, match=r"threshold=1\.5"):
        nettopo.record(model, X, Y + 1)
