import numpy as np
import pytest
import torch
from helpers import decode, rgb, rngs, share_of
from hypothesis import given
from models import CNN, ResidualMLP, Transformer
from sklearn.datasets import load_digits
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import NearestCentroid
from sklearn.neural_network import MLPClassifier
from test_animate import played

import nettopo
from nettopo.data.images import guessed_shape
from nettopo.film.generic.any_layers import AnyLayers
from nettopo.theme import theme
from nettopo.topology.class_views import ClassViews, leanings
from nettopo.topology.flat_cuts import flat_cut_score, main_directions

DIGITS = load_digits()


def test_the_flat_cuts_do_as_well_as_scikit_learns():
    order = np.random.default_rng(0).permutation(len(DIGITS.target))
    X, y = DIGITS.data[order] / 16, DIGITS.target[order]
    theirs = cross_val_score(LogisticRegression(max_iter=500), X, y).mean()
    assert flat_cut_score(main_directions(X), y, np.zeros(len(y), bool)) == pytest.approx(theirs, abs=0.015)


def test_held_out_rows_are_scored_and_never_fitted():
    rng, held_out = np.random.default_rng(0), np.arange(300) < 200
    points = rng.normal(size=(300, 2))
    labels = ((points[:, 0] > 0) != held_out).astype(int)
    assert flat_cut_score(main_directions(points), labels, held_out) < 0.1


def test_noise_looks_like_noise_in_the_score_and_in_the_picture():
    rng, labels = np.random.default_rng(0), np.arange(100) % 2
    tables = [main_directions(rng.normal(size=(100, 300))) for _ in range(10)]  # a flat cut can fit any labels here
    assert np.mean([flat_cut_score(each, labels, np.zeros(100, bool)) for each in tables]) < 0.55
    assert np.mean([leanings(each, labels, 2).argmax(axis=1) == labels for each in tables]) < 0.55


@given(rngs)
def test_a_row_is_drawn_by_a_map_that_is_fitted_without_it(rng):
    directions, labels = main_directions(rng.normal(size=(20, 3))), np.arange(20) % 2
    guess, means = leanings(directions, labels, 2)[0, 1], np.ones((20, 1))
    rows = np.hstack([directions, means])
    penalties = np.geomspace(1e-4, 10, 11) * np.sum(directions**2) / 3
    fits = [
        np.linalg.solve(rows[1:].T @ rows[1:] + np.diag([p, p, p, 0]), rows[1:].T @ (labels[1:] - 0.5))
        for p in penalties
    ]
    assert np.abs(np.array(fits) @ rows[0] - guess).min() < 1e-9


def test_the_digits_gather_and_their_clusters_stay_in_place():
    samples = nettopo.load("real_network").samples
    views = ClassViews(samples, 10)
    clusters = [NearestCentroid().fit(picture, samples.labels) for picture in views.pictures]
    seen = [each.score(picture, samples.labels) for each, picture in zip(clusters, views.pictures, strict=True)]
    assert seen[0] < 0.6 and seen[-1] > 0.9 and all(np.less(seen, views.scores))
    assert np.abs(np.diff([each.centroids_ for each in clusters], axis=0)).max() < 0.5
    assert views.scores == sorted(views.scores)


def test_flat_rows_are_taken_for_images_only_if_they_are():
    rng = np.random.default_rng(0)
    assert guessed_shape(DIGITS.data) == (8, 8)
    noise = rng.normal(size=(300, 64))
    for rows in (noise, noise.cumsum(axis=1), noise + 3 * noise[:, :1], np.zeros((5, 64)), DIGITS.data[:, :60]):
        assert guessed_shape(rows) is None


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_the_video_of_digits_pictures_and_names_them(tmp_path):
    model = MLPClassifier((24,), max_iter=30, learning_rate_init=0.01, random_state=0).fit(DIGITS.data, DIGITS.target)
    video = nettopo.animate(nettopo.record(model, DIGITS.data, DIGITS.target), tmp_path / "v.mp4", quality="l")
    [first] = decode(video.path, count=1)
    is_inked = np.abs(first - rgb(theme().background)).max(axis=-1) > 30
    wall = is_inked[: int(0.8 * len(first)), is_inked.shape[1] // 2 :]
    frames = np.diff(wall.mean(axis=0) > 0.5, prepend=False).sum() // 2
    assert frames >= 10, "the upright sides of ten columns of tiles, which dots would not have"
    assert all(share_of(colour, first, 60) > 0 for colour in theme().classes)
    assert "best flat cuts" in video.path.with_suffix(".srt").read_text()


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize(
    ("make", "X"),
    [
        (lambda: CNN(3), torch.rand(40, 3, 9, 14)),
        (Transformer, torch.randint(30, (40, 5))),
        (lambda: ResidualMLP(1, blocks=12), torch.rand(6, 1)),
        (ResidualMLP, torch.zeros(9, 4)),
    ],
    ids=["colour", "tokens", "six rows", "all alike"],
)
def test_any_hooked_model_plays_and_claims_no_proof(make, X, language, monkeypatch):
    monkeypatch.setenv("NETTOPO_LANG", language)
    recorder = nettopo.Recorder(make(), X, np.arange(len(X)) % 3, names=["#(1+1)", "a long name of a class", "c"])
    recorder.step()
    faults, captions = played(recorder.trace(), monkeypatch, AnyLayers)
    assert not [fault for fault in faults if "leaves the frame" in fault or "not fit" in fault]
    expected = {"en": ("straight", "prove nothing"), "ru": ("по прямой", "не доказывает")}[language]
    assert all(words in captions for words in expected)
