"""Values so far from the rest that they must not set a scale."""

import numpy as np

from nettopo.arrays import Array
from nettopo.data.table import Table

SPANS_AWAY = 5  # the span is that of the middle eight rows in ten; five are about 14 standard deviations
ROWS_TO_JUDGE_BY = 2000  # of each class


def middle_range(values: Array) -> tuple[float, float]:
    return np.quantile(values, 0.1, method="higher"), np.quantile(values, 0.9, method="lower")


def outlying(table: Table) -> Array:
    """For each cell, whether it lies far from the bulk of every class. So a rare, distant class has none."""
    classes = [np.flatnonzero((table.labels == label) & ~table.held_out) for label in np.unique(table.labels)]
    samples = [rows[:: len(rows) // ROWS_TO_JUDGE_BY + 1] for rows in classes if len(rows)]
    cells = np.zeros(table.points.shape, bool)
    for index, values in enumerate(table.points.T if samples else ()):
        # Of distinct values, so that a column of mostly zeros still has a span.
        ranges = np.array([middle_range(np.unique(values[rows])) for rows in samples])
        low, high = ranges.min(), ranges.max()
        if high > low:
            reach = SPANS_AWAY * (high - low)
            cells[:, index] = (values < low - reach) | (values > high + reach)
    return cells
