"""Stops for outputs and labels that would give a wrong accuracy without a word."""

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.special import expit

from nettopo.arrays import Array
from nettopo.data.table import Table
from nettopo.errors import NettopoError
from nettopo.trace import percent

SUSPICIOUS_GAIN = 0.2  # of accuracy, from matching labels to outputs in another order


def check_is_logit(outputs: Array, table: Table) -> None:
    """One output that fits the labels' own values better than its sigmoid does was hardly trained as a logit."""
    labels = table.labels
    try:
        low, high = map(float, table.names)
    except ValueError:
        low, high = 0.0, 1.0
    for start, end in ((0.0, 1.0), (low, high)):
        miss = np.mean(((outputs - start) / ((end - start) or 1) - labels) ** 2)
        if start + end and miss < min(np.mean((expit(outputs) - labels) ** 2), 0.9 * labels.var()):
            raise NettopoError(
                f"the model's output runs from {start:g} to {end:g}, unlike a logit; "
                f"pass threshold={(start + end) / 2:g} to cut it there, or threshold=0 if it is a logit"
            )


def check_order(answers: Array, table: Table) -> None:
    confusion = np.zeros((len(table.names),) * 2)
    np.add.at(confusion, (table.labels, answers), 1 / len(table.labels))
    best = confusion[linear_sum_assignment(confusion, maximize=True)].sum()
    if best > confusion.trace() + SUSPICIOUS_GAIN:
        raise NettopoError(
            f"with y's labels in this order the model scores {percent(confusion.trace())}, and in another "
            f"{percent(best)}; pass names= with those labels in the order of the model's outputs"
        )


def check_threshold(threshold: float | None, outputs: int) -> None:
    if threshold is not None and outputs > 1:
        raise NettopoError("threshold is for a model with one output; leave it out")
