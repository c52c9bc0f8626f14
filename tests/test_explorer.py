"""The explorer: its maths against Python's, and its page as a student uses it."""

import io
import json
import re
import subprocess

import numpy as np
import pytest
import torch
from helpers import ROOT, TINY_SCENE, assert_refused, random_network, run, share_of
from PIL import Image

import nettopo
from nettopo.course.languages import BUILT_IN
from nettopo.course.settings import Course
from nettopo.explorer.page import DEFAULTS, explorer_page, link_for
from nettopo.network.activations import VALUE_AND_SLOPE
from nettopo.theme import THEMES
from nettopo.topology.matrix_path import matrix_path
from nettopo.topology.motion import network_steps
from nettopo.training.penalties import distortion
from nettopo.training.trainer import cross_entropy

pytestmark = pytest.mark.xdist_group("explorer")
LIGHT = THEMES["light"]


def in_node(function, cases):
    folder = (ROOT / "nettopo" / "explorer").as_uri()
    program = f"""
        import fs from "fs";
        import * as network from "{folder}/maths/network.js";
        import * as matrices from "{folder}/maths/matrices.js";
        import {{ packed, unpacked, Session }} from "{folder}/session.js";
        const layersOf = (layers) => layers.map(([weight, bias, activation]) =>
            ({{weight: packed(weight), bias: Float64Array.from(bias), activation, leak: 0.01}}));
        console.log(JSON.stringify(JSON.parse(fs.readFileSync(0)).map({function})));
    """
    given = json.dumps(cases, default=np.ndarray.tolist)
    result = subprocess.run(["node", "--input-type=module", "-e", program], input=given, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def layers_of(network):
    return [(layer.weight, layer.bias, layer.activation.name) for layer in network.layers]


def test_logits_gradients_and_adams_steps_match_pythons():
    rng, cases = np.random.default_rng(0), []
    for name in VALUE_AND_SLOPE:
        for outputs in (1, 3):
            network = random_network(rng, [*rng.integers(1, 9, 3), outputs], name)
            cases.append((network, 2 * rng.normal(size=(7, network.inputs)), rng.integers(max(2, outputs), size=7)))
    results = in_node(
        """([given, points, labels]) => {
            const layers = layersOf(given), trainer = new network.Trainer(layers, labels.length);
            const logits = unpacked(network.forward(layers, packed(points)));
            trainer.findGradients({points: packed(points), labels}, (place) => place);
            const gradients = trainer.gradients.flatMap((each) => [...each]);
            for (let step = 0; step < 3; step++) trainer.descend(0.01);
            return [logits, gradients, trainer.arrays.flatMap((each) => [...each])];
        }""",
        [(layers_of(network), x, y) for network, x, y in cases],
    )
    for (network, x, y), (logits, gradients, weights) in zip(cases, results, strict=True):
        np.testing.assert_allclose(logits, network(x), atol=2e-5)
        trained = network.map(lambda array: torch.tensor(array, requires_grad=True))
        wanted = y[:, None] if len(logits[0]) == 1 else np.eye(3)[y]
        cross_entropy(trained.forward(torch.tensor(x)), torch.tensor(wanted)).mean().backward()
        expected = np.concatenate([array.grad.ravel() for array in trained.arrays])
        np.testing.assert_allclose(gradients, expected, atol=2e-5)
        optimiser = torch.optim.Adam(trained.arrays, 0.01)
        for _ in range(3):
            optimiser.step()
        moved, is_firm = np.concatenate([array.detach().ravel() for array in trained.arrays]), np.abs(expected) > 1e-4
        np.testing.assert_allclose(np.array(weights)[is_firm], moved[is_firm], atol=1e-5)


def test_matrix_paths_and_the_penalty_match_pythons():
    rng = np.random.default_rng(0)
    weights = [
        rng.normal(size=shape) for shape in ((n, m) for n in (1, 2, 3, 8) for m in (1, 2, 3, 8)) for _ in range(4)
    ]
    results = in_node(
        "(weight) => [[0, 0.3, 1].map(matrices.matrixPath(weight)), matrices.unflattening(weight)]", weights
    )
    for weight, (path, pull) in zip(weights, results, strict=True):
        expected = np.array(list(map(matrix_path(weight), (0, 0.3, 1))))
        mirrors = len(expected[0]) > max(weight.shape)
        rows = slice(len(weight) if mirrors else None)  # a mirror may turn over either way
        np.testing.assert_allclose(np.array(path)[:, rows], expected[:, rows], atol=1e-3)
        tensor = torch.tensor(weight, requires_grad=True)
        distortion(tensor).backward()
        np.testing.assert_allclose(weight - pull, tensor.grad, rtol=1e-4, atol=1e-5)
    [halfway] = in_node("(weight) => matrices.matrixPath(weight)(0.5)", [-np.eye(2)])
    assert np.linalg.det(halfway) == pytest.approx(1, abs=1e-4)


def test_scrubbing_goes_through_the_three_steps_of_the_videos():
    network, points = nettopo.load("threads_2").network, np.random.default_rng(0).normal(size=(5, 2))
    moments = np.arange(0.25, 9, 0.5)
    [seen] = in_node(
        """([layers, points, moments]) => {
            const sample = {points: packed(points), labels: points.map(() => 0)};
            const session = new Session(layersOf(layers), sample, sample, Math.random);
            return moments.map((moment) => unpacked(session.mapAt(moment)(sample.points)));
        }""",
        [(layers_of(network), points, moments)],
    )
    steps = [step for layer in network_steps(network) for step in layer]
    np.testing.assert_allclose(seen, [steps[int(moment)](points, moment % 1) for moment in moments], atol=1e-4)


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    path = tmp_path_factory.mktemp("explorer") / "explore.html"
    path.write_text(explorer_page(list(BUILT_IN.values()), Course()), encoding="utf-8")
    return path


@pytest.fixture
def tab(page):
    faults = []
    page.set_viewport_size({"width": 900, "height": 700})
    page.on("pageerror", faults.append)
    page.on("request", lambda request: request.url.startswith(("file:", "data:")) or faults.append(request.url))
    yield page
    assert not faults


def picture_of(tab, panel):
    tab.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return np.array(Image.open(io.BytesIO(tab.locator(f"#{panel}").screenshot())).convert("RGB"), int)


def train_to_full_marks(tab):
    tab.click("#train")
    tab.wait_for_function("document.querySelector('#accuracy').textContent == '100%'")
    tab.click("#train")


def test_it_is_small_and_never_says_proved(file):
    assert file.stat().st_size < 300_000
    assert not re.search("prove|proof|доказ", (ROOT / "nettopo/explorer/explorer.toml").read_text(encoding="utf-8"))


def test_nine_seeds_in_ten_free_the_disk_in_the_steps_of_five_seconds(file):
    content = re.search(r'id="content">(.*?)</script>', file.read_text(encoding="utf-8"))[1]
    folder = (ROOT / "nettopo" / "explorer").as_uri()
    program = f"""
        import fs from "fs";
        globalThis.document = {{querySelector: () => ({{textContent: fs.readFileSync(0, "utf8")}})}};
        const {{content, dataOf}} = await import("{folder}/content.js");
        const {{Session, randomFrom, startingLayers}} = await import("{folder}/session.js");
        const {{training, test}} = dataOf(content.data.disk_ring);
        for (let seed = 500; seed < 530; seed++) {{
            const random = randomFrom(seed);
            const session = new Session(startingLayers([2, 3, 1], "tanh", random), training, test, random);
            for (let step = 0; step < 2500; step++) session.step({DEFAULTS["rate"]}, content.isometry);
            session.measure();
            console.log(session.curve.at(-1)[1]);
        }}
    """
    scores = subprocess.run(
        ["node", "--input-type=module", "-e", program], input=content, capture_output=True, text=True
    )
    assert scores.stdout.split().count("1") >= 27


def test_training_frees_the_disk_and_reset_brings_the_errors_back(file, tab):
    tab.goto(file.as_uri())
    assert share_of(LIGHT.error, picture_of(tab, "input")) > 0.02
    tab.click("#step")
    tab.wait_for_selector("#measured:has-text('Steps here: 1')")
    train_to_full_marks(tab)
    assert share_of(LIGHT.error, picture_of(tab, "input")) < 0.002
    assert all(share_of(colour, picture_of(tab, "hidden"), 45) > 0.001 for colour in LIGHT.classes[:2])
    tab.click("#reset")
    assert share_of(LIGHT.error, picture_of(tab, "input")) > 0.02


def test_a_3d_view_turns_by_mouse_and_by_keys(file, tab):
    tab.goto(f"{file.as_uri()}#data=tori&width=5")
    tab.wait_for_selector("#hidden .note:has-text('Projected from 5D')")
    box, views = tab.locator("#input canvas").bounding_box(), [picture_of(tab, "input")]
    tab.mouse.move(box["x"] + 20, box["y"] + 60)
    tab.mouse.down()
    tab.mouse.move(box["x"] + 120, box["y"] + 60)
    tab.mouse.up()
    views.append(picture_of(tab, "input"))
    for _ in range(8):
        tab.keyboard.press("ArrowLeft")
    views.append(picture_of(tab, "input"))
    turned, back = (np.abs(view - views[0]).mean() for view in views[1:])
    assert turned > 5 and back < 0.6 * turned


def test_a_dragged_point_is_followed_through_the_layers(file, tab):
    tab.goto(f"{file.as_uri()}#width=2&depth=2")

    def places():
        picture_of(tab, "hidden")
        return [
            tab.eval_on_selector(f"#{panel} .marker", "m => [m.offsetLeft, m.offsetTop]")
            for panel in ("input", "hidden")
        ]

    before = places()
    tab.locator("#input .marker").drag_to(tab.locator("#input canvas"), target_position={"x": 100, "y": 90})
    tab.keyboard.press("ArrowRight")
    after = places()
    assert after[0] == pytest.approx([112, 90], abs=2) and after[1] != before[1]
    tab.fill("#scrub", "4.5")
    tab.wait_for_selector("#moment:has-text('Layer 2: add b')")
    tab.locator("#scrub").press("Home")
    tab.wait_for_timeout(1000)
    assert places()[1] == pytest.approx(after[0], abs=2)


def test_the_address_holds_the_set_up_and_drawn_points(file, tab):
    tab.goto(f"{file.as_uri()}#width=99&rate=-1&lang=%&seed=7")
    assert [tab.input_value(f"[name={name}]") for name in ("width", "rate", "seed")] == ["3", "0.05", "7"]
    tab.select_option("[name=data]", "drawn")
    for brush, x in (("0", 80), ("1", 340)):
        tab.select_option("#brush", brush)
        tab.click("#input canvas", position={"x": x, "y": 100})
    train_to_full_marks(tab)
    tab.select_option("[name=lang]", "ru")
    tab.reload()
    tab.wait_for_selector("#measured:has-text('точек (2)')")
    assert tab.input_value("[name=seed]") == "7"


def test_a_link_brings_its_challenge_and_a_wrong_rate_blocks_nothing(file, tab):
    tab.goto(f"{file.parent.as_uri()}/{link_for('linked_tori', 'en')}")
    tab.wait_for_selector("#challenge:has-text('add a fourth neuron')")
    assert tab.get_attribute("#challenge a", "href") == "index.html#en-linked_tori"
    tab.fill("[name=rate]", "10")
    tab.select_option("[name=width]", "1")
    tab.wait_for_selector("#widths:has-text('3 → 1 → 1 → 1')")
    assert tab.input_value("[name=rate]") == "0.05"
    assert share_of(LIGHT.error, picture_of(tab, "hidden")) > 0.002, "solids that are squeezed onto a line still show"


def test_a_phone_shows_both_pictures_at_once(file, tab):
    tab.set_viewport_size({"width": 390, "height": 760})
    tab.goto(file.as_uri())
    box = tab.locator("#hidden").bounding_box()
    assert box["y"] + box["height"] <= 760


def test_without_webgl_it_says_so(file, tab):
    tab.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    tab.goto(file.as_uri())
    assert "WebGL" in tab.get_by_role("alert").inner_text() and not tab.is_visible("#train")


@pytest.mark.parametrize("features", [1, 2, 3, 6])
def test_a_users_network_runs_inline_with_its_own_accuracy(features, tab, tmp_path):
    rng, labels = np.random.default_rng(0), np.arange(150) % 3
    names = ["</script><i>", "b & c", "{d}"]
    rows = 1000 + 50 * (rng.normal(size=(150, features)) + 2 * labels[:, None])
    trace = nettopo.fit(rows, labels, hidden=(20, 2), activation="gelu", steps=60, seeds=1, names=names)
    (tmp_path / "cell.html").write_text(nettopo.explore(trace)._repr_html_(), encoding="utf-8")
    tab.goto((tmp_path / "cell.html").as_uri())
    frame = tab.frame_locator("iframe")
    shown = frame.locator("#accuracy:has-text('%')").inner_text()
    assert float(shown[:-1]) / 100 == pytest.approx(trace.accuracy, abs=0.001)
    assert frame.locator("#legend li").all_inner_texts()[:3] == names
    frame.locator("#scrub").fill("0.5")
    frame.locator("#step").click()
    frame.locator("#measured:has-text('Steps here: 1')").wait_for()


def test_a_users_rows_are_published_only_when_asked(tmp_path):
    (tmp_path / "tiny.py").write_text(TINY_SCENE, encoding="utf-8")
    run("nettopo", "render", "tiny.py", "-q", "l", cwd=tmp_path)
    trace = nettopo.load(ROOT / "tests/data/format_1_recorded.npz")
    trace.save(tmp_path / "mine.npz")
    nettopo.explore(trace, tmp_path / "renders/mine.html")
    assert_refused(run("nettopo", "publish", "renders", cwd=tmp_path), "mine.html", "rows")
    for options, pages in ((("--explore", "mine.npz"), ["explore-mine.html", "explore.html"]), ((), ["explore.html"])):
        assert run("nettopo", "publish", "renders", "--out", "site", *options, cwd=tmp_path).returncode == 0
        assert sorted(path.name for path in (tmp_path / "site").glob("explore*")) == pages
