from copy import deepcopy

import numpy as np
import pandas as pd
import pytest
import torch
from helpers import ROOT, run
from models import CNN, Recurrent, ResidualMLP, Transformer, Tutorial, train
from sklearn.compose import ColumnTransformer
from sklearn.decomposition import PCA
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, Normalizer, StandardScaler
from torch import nn
from torch.nn import functional as F
from torch.utils.data import DataLoader, TensorDataset

import nettopo
from nettopo.data.datasets import DATASETS
from nettopo.recording.running import tensor_in
from nettopo.topology.certify import certify

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
GENERATOR = torch.Generator().manual_seed(0)
Y = torch.arange(90) % 3
ROWS = torch.randn(90, 4, generator=GENERATOR) + Y[:, None]
IMAGES = torch.rand(90, 3, 40, 40, generator=GENERATOR) * (1 + Y[:, None, None, None])
IDS = torch.randint(30, (90, 7), generator=GENERATOR)


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def own_accuracy(model, X, y):
    return (tensor_in(deepcopy(model).eval()(X)).argmax(dim=1) == y).double().mean().item()


@pytest.mark.parametrize("ending", [lambda x: x, nn.Softmax(1), lambda x: F.log_softmax(x, dim=-1), torch.sigmoid])
def test_a_chain_is_exact_however_it_is_written(ending):
    model = Tutorial(ending)
    trace = nettopo.record(model, ROWS.reshape(-1, 2, 2), Y)
    model.ending = nn.Identity() if isinstance(ending, nn.Module) else lambda x: x
    np.testing.assert_allclose(trace.network(ROWS), model.eval()(ROWS).detach(), atol=1e-5)
    assert [layer.activation.name for layer in trace.network.layers] == ["leaky_relu", "tanh", "identity"]


@pytest.mark.parametrize("threshold", [None, 0.498])
@pytest.mark.parametrize("body", [Tutorial, ResidualMLP])
def test_one_output_after_a_sigmoid_is_cut_as_a_chance(body, threshold):
    model, y = nn.Sequential(body(outputs=1), nn.Sigmoid()).eval(), Y == 2
    with torch.no_grad():
        model[0].get_submodule("out" if body is Tutorial else "head").bias -= model[0](ROWS).mean()
    answers = model(ROWS)[:, 0] > (threshold or 0.5)
    assert 0 < answers.sum() < len(y)
    assert nettopo.record(model, ROWS, y, threshold=threshold).accuracy == (answers == y).double().mean().item()


@pytest.mark.parametrize(
    "odd", [nn.ELU(2), nn.GELU("tanh"), nn.Softplus(beta=2), nn.LayerNorm(4), nn.Softmax(1)], ids=str
)
def test_what_is_nearly_a_known_layer_is_not_taken_for_one(odd):
    trace = nettopo.record(nn.Sequential(nn.Linear(4, 4), odd, nn.Linear(4, 3)), ROWS, Y)
    with pytest.raises(nettopo.NettopoError, match="hooks"):
        trace.network  # noqa: B018


@pytest.mark.parametrize(
    ("make", "X", "layers"),
    [
        (ResidualMLP, ROWS, ("", "stem", "blocks.0", "blocks.1", "blocks.2")),
        (lambda: CNN(3), IMAGES, ("", "conv1", "conv2")),
        (Transformer, IDS, None),
        (lambda: Transformer(batch_first=False), IDS, None),
        (Recurrent, IDS, ("embedding", "lstm")),
    ],
    ids=["residual", "cnn", "transformer", "sequence first", "lstm"],
)
def test_other_models_are_caught_by_hooks_and_left_as_they_were(make, X, layers, tmp_path):
    model = make()
    next(model.children()).eval()
    modes, before = [module.training for module in model.modules()], deepcopy(model.state_dict())
    random_state = torch.get_rng_state()
    nettopo.record(model, X, Y).save(tmp_path / "t.npz")
    assert modes == [module.training for module in model.modules()] and torch.equal(random_state, torch.get_rng_state())
    assert all(torch.equal(value, before[name]) for name, value in model.state_dict().items())
    assert not any(module._forward_hooks or module._forward_pre_hooks for module in model.modules())
    trace = nettopo.load(tmp_path / "t.npz")
    assert trace.accuracy == own_accuracy(model, X, Y) and certify(trace).verdict == "undecided"
    samples = trace.representations
    assert samples.names == layers if layers else len(samples.names) >= 3
    head = [module for module in model.children() if isinstance(module, nn.Linear)][-1]
    assert head(torch.tensor(samples.layers[-1])).argmax(dim=1).tolist() == samples.answers.tolist()
    assert (trace.images is not None) == (X is IMAGES)


def test_a_deep_model_gets_eight_layers_and_named_ones_come_in_the_order_of_the_pass():
    model = ResidualMLP(blocks=20)
    chosen = nettopo.record(model, ROWS, Y).samples
    assert len(chosen.names) == 9 and chosen.names[-1] == "blocks.19" and set(chosen.widths[1:]) == {8}
    named = nettopo.record(model, ROWS, Y, layers=["blocks.0.1", "stem"]).samples
    assert named.names == ("", "stem", "blocks.0.1")
    np.testing.assert_allclose(named.layers[1], model.stem(torch.tensor(named.layers[0])).detach(), atol=1e-6)
    for layers, cause in ((["stam"], "did you mean 'stem'"), (["blocks"], "'blocks' does not run")):
        with pytest.raises(nettopo.NettopoError, match=cause):
            nettopo.record(model, ROWS, Y, layers=layers)


def test_a_recorder_does_not_change_training_or_the_order_of_a_loader():
    def after_training(is_watched):
        torch.manual_seed(0)
        model, shuffler = CNN(3), torch.Generator().manual_seed(1)
        loader = DataLoader(TensorDataset(IMAGES, Y), 32, shuffle=True, generator=shuffler)
        recorder = nettopo.Recorder(model, loader) if is_watched else None
        for X, y in loader:
            train(model, X, y, 6, recorder.step if recorder else lambda: None)
        return model, recorder

    (alone, _), (watched, recorder) = after_training(False), after_training(True)
    trace = recorder.trace()
    assert all(map(torch.equal, alone.state_dict().values(), watched.state_dict().values(), strict=True))
    assert trace.accuracy == own_accuracy(watched, IMAGES, Y) > trace.metrics["accuracy"][0]
    assert trace.steps.tolist() == [0, 4, 8, 15, 18] and trace.images.shape == (90, 32, 32, 3)
    np.testing.assert_allclose(trace.samples.training[-1], trace.samples.layers[-1], atol=1e-5)


def test_a_model_with_many_outputs_is_recorded_on_a_few_of_its_classes():
    model, y = train(CNN(3, outputs=40), IMAGES, 10 * Y + 5, 15), 10 * Y + 5
    trace = nettopo.record(model, IMAGES, y, names=[f"class {index}" for index in range(40)])
    assert trace.dataset.names == ("class 5", "class 15", "class 25")
    assert trace.accuracy == own_accuracy(model, IMAGES, y) > 0.4
    with pytest.raises(nettopo.NettopoError, match="limit is 10"):
        nettopo.record(model, IMAGES, torch.arange(90) % 40)


def test_a_students_model_is_proved_or_refuted_on_whole_regions():
    regions = DATASETS["disk_ring"]
    points, labels = map(torch.tensor, regions.sample(200, np.random.default_rng(0), on_edge=0.5))
    for width, verdict in ((2, "counterexample"), (8, "separated")):
        model = nn.Sequential(nn.Linear(2, width), nn.Tanh(), nn.Linear(width, 2))
        trace = nettopo.record(train(model, points.float(), labels, 300), "disk_ring")
        assert certify(trace).verdict == trace.attempts[0].verdict == verdict
    untrained = ResidualMLP(2, 2)
    found = certify(nettopo.record(untrained, "disk_ring"))
    assert regions.shapes[found.label].contains(found.point[None]).all()
    assert untrained(torch.tensor(found.point).float()).argmax() != found.label


@pytest.mark.parametrize("activation", ["relu", "logistic"])
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("scalers", [(), (StandardScaler,), (StandardScaler, MinMaxScaler)])
def test_scikit_learns_network_gives_its_own_answers(scalers, classes, activation):
    frame = pd.DataFrame(ROWS.double().numpy() * (1, 50, 1, 1) + (0, 0, 900 * len(scalers), 0), columns=list("abcd"))
    y = np.array(["oak", "elm", "ash"])[Y.numpy() % classes]
    classifier = MLPClassifier((6, 4), activation, max_iter=40, learning_rate_init=0.05, random_state=0)
    model = (make_pipeline(*(scaler() for scaler in scalers), classifier) if scalers else classifier).fit(frame, y)
    trace = nettopo.record(model, frame, y)
    assert np.array(trace.dataset.names)[trace.network.predict(frame)].tolist() == model.predict(frame).tolist()
    assert trace.accuracy == model.score(frame, y) and trace.dataset.features == tuple("abcd")


def test_other_scikit_learn_models_get_one_line():
    X, y = ROWS.numpy(), Y.numpy()
    for model, cause in [
        (MLPClassifier(), "call fit"),
        (PCA().fit(X), "not PCA"),
        (make_pipeline(Normalizer(), MLPClassifier(max_iter=1)).fit(X, y), "more than scale"),
        (MLPClassifier(max_iter=1).fit(X, y + 1), "label 0"),
    ]:
        with pytest.raises(nettopo.NettopoError, match=cause):
            nettopo.record(model, X, y)


def test_fit_trains_as_the_command_does(tmp_path, monkeypatch):
    from nettopo.cli import main

    frame = pd.DataFrame(ROWS.double().numpy(), columns=list("abcd"))
    frame.assign(label=Y.numpy()).to_csv(tmp_path / "t.csv", index=False)
    made = []
    monkeypatch.setattr("nettopo.output.animation.render_trace", lambda trace, *_, **__: made.append(trace))
    options = ["--hidden", "3", "--steps", "50", "--rate", "0.03", "--activation", "silu"]
    main(["animate", str(tmp_path / "t.csv"), "--out", str(tmp_path / "v.mp4"), *options])
    trace = nettopo.fit(frame, Y, hidden=3, activation="SiLU", steps=50, rate=0.03)
    assert (trace.recipe.steps, trace.recipe.rate, trace.network.widths) == (50, 0.03, (4, 3, 3))
    np.testing.assert_allclose(trace.network(frame), made[0].network(frame), atol=1e-4)
    assert certify(nettopo.fit("disk_ring", hidden=[3], steps=600, seeds=2)).verdict == "separated"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"hidden": (3, 0)}, "each width"),
        ({"hidden": (3,) * 17}, "limit is 16"),
        ({"steps": 2.5}, "steps"),
        ({"rate": -1}, "rate"),
        ({"activation": "swish"}, "silu"),
        ({"y": np.arange(90)}, "90 different labels"),
        ({"y": np.arange(90) > 0}, "only one row"),
    ],
)
def test_fit_names_a_bad_argument(options, cause):
    with pytest.raises(nettopo.NettopoError, match=cause):
        nettopo.fit(**{"X": ROWS, "y": Y, **options})


def test_a_format_2_trace_still_opens():
    trace = nettopo.load(ROOT / "tests" / "data" / "format_2_hooked.npz")
    assert trace.samples.names == ("", "conv1", "conv2") and trace.images.shape == (12, 8, 8, 1)


def test_scikit_learn_is_recorded_without_torch(tmp_path):
    (tmp_path / "mine.py").write_text(
        "import sys, nettopo, sklearn.neural_network as nn\n"
        "X, y = [[0], [1], [2], [3]], [0, 0, 1, 1]\n"
        "nettopo.record(nn.MLPClassifier(max_iter=2).fit(X, y), X, y)\n"
        "print('torch' in sys.modules)"
    )
    assert run("mine", cwd=tmp_path).stdout == "False\n"


def test_a_frame_with_its_columns_in_another_order_is_refused():
    frame = pd.DataFrame(ROWS.numpy(), columns=list("abcd"))
    scaling = ColumnTransformer([("numbers", StandardScaler(), list("abcd"))])
    model = make_pipeline(scaling, MLPClassifier(max_iter=20)).fit(frame, Y.numpy())
    assert nettopo.record(model, frame, Y).accuracy == model.score(frame, Y.numpy())
    with pytest.raises(nettopo.NettopoError, match="columns"):
        nettopo.record(model, frame.iloc[:, ::-1], Y)


def test_a_transformers_layers_are_its_blocks_and_keep_the_last_token():
    model = Transformer()
    samples = nettopo.record(model, TensorDataset(IDS, Y)).samples
    assert samples.names == ("embedding", "encoder.layers.0", "encoder.layers.1")
    assert np.isin(samples.layers[0][:, -8:], model.embedding.weight.detach().numpy()).all()


@pytest.mark.parametrize("flatten", [lambda x: x.view(len(x), -1), lambda x: x.flatten(1)], ids=["view", "flatten"])
def test_images_give_the_models_own_answers_however_it_flattens_them(flatten):
    class Net(nn.Module):
        def __init__(self):
            super().__init__()
            self.convolution, self.readout = nn.Conv2d(3, 4, 3), nn.Linear(36, 3)

        def forward(self, x):
            return self.readout(flatten(nn.functional.max_pool2d(self.convolution(x), 2)))

    model, images = Net(), torch.randn(60, 3, 8, 8)
    assert nettopo.record(model, images, model(images).argmax(dim=1), names=["a", "b", "c"]).accuracy == 1
