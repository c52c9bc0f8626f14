"""Flat pictures of wide layers that keep the classes as far apart as a projection can.

Each class has one place, the same in every layer, and a layer is seen through the linear map that sends rows nearest
to their classes' places. A row is drawn by the map that is fitted without it, so that noise never looks like order.
"""

from functools import cached_property
from math import tau

import numpy as np
from scipy.optimize import minimize
from scipy.spatial.distance import pdist

from nettopo.arrays import Array, evenly, widen
from nettopo.storage.samples import MOST_LAYERS, Samples
from nettopo.topology.flat_cuts import flat_cut_score, main_directions

PENALTIES = np.geomspace(1e-4, 10, 11)  # against the mean variance of a direction
OUTLIERS = 0.005  # the share of the rows, at each edge, that a picture need not hold
STARTS = 6


def leanings(directions: Array, labels: Array, classes: int) -> Array:
    """(rows, classes): each row's class as ridge regression on all the other rows would guess it."""
    wanted = np.eye(classes)[labels] - np.bincount(labels, minlength=classes) / len(labels)
    squares = np.sum(directions**2, axis=0)
    axes = directions / np.sqrt(squares)
    guesses = []
    for penalty in PENALTIES * squares.sum() / max(len(squares), 1):
        kept = squares / (squares + penalty)
        own_share = np.minimum(axes**2 @ kept + 1 / len(labels), 1 - 1e-9)[:, None]
        guesses.append((axes * kept @ (axes.T @ wanted) - own_share * wanted) / (1 - own_share))
    return min(guesses, key=lambda guess: np.sum((guess - wanted) ** 2))


def places_for(guesses: Array, labels: Array) -> Array:
    """(classes, 2), such that the clusters overlap least."""
    present = np.unique(labels)
    centres = np.array([guesses[labels == label].mean(axis=0) for label in present])
    scatter = np.cov((guesses - centres[np.searchsorted(present, labels)]).T)

    def evened(flat: Array) -> Array:
        places = flat.reshape(-1, 2)
        return places @ np.linalg.inv(np.linalg.cholesky(places.T @ scatter @ places + 1e-9 * np.eye(2))).T

    def crowding(flat: Array) -> float:
        return float(np.log(np.sum((pdist(centres @ evened(flat), "sqeuclidean") + 1) ** -2.0) + 1e-300))

    rng, angles = np.random.default_rng(0), tau * np.arange(guesses.shape[1]) / guesses.shape[1]
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    tries = [minimize(crowding, rng.permutation(circle).ravel(), options={"maxiter": 40}) for _ in range(STARTS)]
    places = evened(min(tries, key=lambda result: result.fun).x)
    return places @ np.linalg.eigh(np.cov((guesses @ places).T)).eigenvectors[:, ::-1]


def framed(picture: Array) -> Array:
    """Stretched so that nearly all of it lies between −1 and 1."""
    low, high = np.quantile(picture, [OUTLIERS, 1 - OUTLIERS], axis=0)
    return (2 * picture - low - high) / np.where(high > low, high - low, 1)


class ClassViews:
    """Of a trace's layers; of very many, some evenly spread ones."""

    def __init__(self, samples: Samples, classes: int, has_all_layers: bool = False) -> None:
        self.samples, self.classes = samples, classes
        everything = range(len(samples.layers))
        self.layers = list(everything) if has_all_layers else evenly(everything, MOST_LAYERS + 1)
        self.directions = [main_directions(samples.layers[layer]) for layer in self.layers]
        last = leanings(self.directions[-1], samples.labels, classes)
        self.places = places_for(last, samples.labels) if len(set(samples.labels)) > 2 else None

    def picture(self, rows: Array, labels: Array, directions: Array | None = None, like: Array | None = None) -> Array:
        """Two classes need only one axis. The other then shows the most of the rest, as in the picture `like`."""
        if rows.shape[1] <= 2:
            return framed(widen(rows.astype(float), 2))
        directions = main_directions(rows) if directions is None else directions
        guesses = leanings(directions, labels, self.classes)
        if self.places is not None:
            return framed(guesses @ self.places)
        across = guesses[:, labels.max()] - guesses[:, labels.min()]
        rest = widen(directions - np.outer(across, across @ directions / max(across @ across, 1e-300)), 1)
        up = rest @ np.linalg.eigh(rest.T @ rest).eigenvectors[:, -1]
        return framed(np.column_stack([across, up * np.copysign(1, 1 if like is None else up @ like[: len(up), 1])]))

    @cached_property
    def pictures(self) -> list[Array]:
        pictures: list[Array] = []
        for layer, directions in zip(self.layers, self.directions, strict=True):
            like = pictures[-1] if pictures else None
            pictures.append(self.picture(self.samples.layers[layer], self.samples.labels, directions, like))
        return pictures

    @cached_property
    def scores(self) -> list[float]:
        return [flat_cut_score(each, self.samples.labels, self.samples.held_out) for each in self.directions]

    def in_training(self) -> list[Array]:
        """The last layer at each checkpoint, for the first few rows."""
        labels = self.samples.labels[: self.samples.training.shape[1]]
        return [self.picture(rows, labels, like=self.pictures[-1]) for rows in self.samples.training]


def across_the_cut(rows: Array, labels: Array) -> Array:
    """For labels 0 and 1: how far each row lies on class 1's side of a flat cut that is fitted to all the others."""
    return np.diff(leanings(main_directions(rows), labels, 2), axis=1)[:, 0] + 2 * labels.mean() - 1
