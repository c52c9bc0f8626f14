"""How well flat cuts can tell the classes apart in one layer, on rows that they were not fitted to."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from nettopo.arrays import Array
from nettopo.data.table import FOLDS, folds_of

MOST_DIRECTIONS = 200
SPREAD = 50.0  # the rows' total variance, against a penalty of 1 on the weights


def main_directions(rows: Array) -> Array:
    """The rows along their principal axes, once each feature has a range of 1. It uses no labels."""
    ranges = np.ptp(rows.astype(float), axis=0)
    centred = (rows - rows.mean(axis=0, dtype=float)) / np.where(ranges > 0, ranges, 1)
    is_tall = len(centred) >= centred.shape[1]
    variances, axes = np.linalg.eigh(centred.T @ centred if is_tall else centred @ centred.T)
    kept = np.flatnonzero(variances > 1e-9 * variances[-1])[::-1][:MOST_DIRECTIONS]
    return centred @ axes[:, kept] if is_tall else axes[:, kept] * np.sqrt(variances[kept])


def flat_cut_score(directions: Array, labels: Array, held_out: Array) -> float:
    """The accuracy of logistic regression on the held-out rows or, with none, on each fifth of the rows in turn."""
    is_tested = held_out[:, None] if held_out.any() else folds_of(labels)[:, None] == np.arange(FOLDS)
    evened = directions / directions.var(axis=0) ** 0.25  # so that a thin direction counts, but less
    scaled = evened * np.sqrt(SPREAD / max(evened.var(axis=0).sum(), 1e-300))
    rows = np.column_stack([scaled, np.full(len(labels), 3.0)]).astype(np.float32)
    wanted = np.eye(labels.max() + 1, dtype=np.float32)[labels, None]
    shape = (len(rows), is_tested.shape[1], wanted.shape[-1])

    def scores(weights: Array) -> Array:
        return (rows @ weights.astype(np.float32).reshape(rows.shape[1], -1)).reshape(shape)

    def loss_and_slope(weights: Array) -> tuple[float, Array]:
        logs, is_fitted = log_softmax(scores(weights), axis=-1), ~is_tested[..., None]
        # Smaller chances would be subnormal in float32, which is slow.
        slope = rows.T @ ((np.exp(logs.clip(-30)) - wanted) * is_fitted).reshape(len(rows), -1)
        return weights @ weights / 2 - np.sum(logs * wanted * is_fitted, dtype=float), slope.ravel() + weights

    start = np.zeros(rows.shape[1] * shape[1] * shape[2])
    best = minimize(loss_and_slope, start, jac=True, method="L-BFGS-B", options={"maxiter": 40}).x
    return float(np.mean((scores(best).argmax(axis=-1) == labels[:, None])[is_tested]))
