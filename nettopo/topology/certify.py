"""Proof that a network is right on every point of every region, or a point where it is wrong.

Each shape's parameter cube is cut into cells. Interval arithmetic bounds the network on a box around
each cell; cells that it cannot settle are halved, and their centres are tried as counterexamples.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from nettopo.arrays import Array, lattice
from nettopo.data.datasets import Regions
from nettopo.data.shapes import Shape
from nettopo.errors import NettopoError
from nettopo.network.layers import Dense
from nettopo.network.network import Network, class_scores
from nettopo.trace import Trace

ROUNDING_MARGIN = 1e-9  # a verdict needs this lead in the logits, far above float64's rounding
FIRST_CELLS = 2048
CELL_BUDGET = 2_000_000  # for each shape
SEARCH_BUDGET = 130_000
CELLS_AT_ONCE = 20_000

Verdict = Literal["separated", "counterexample", "undecided"]


@dataclass(frozen=True)
class Certificate:
    verdict: Verdict
    point: Array | None = None  # a misclassified point of a region
    label: int | None = None  # the class that this point belongs to
    shortfall: float = 0.0  # by how much that class loses, in logits


def least_margin(network: Network, low: Array, high: Array, label: int) -> Array:
    """A lower bound, on each box, of the lead of class `label` over every other."""
    for index in range(len(network.layers) - 1):
        low, high = network.dense(index).bounds(low, high)
    weight, bias = class_scores(network.readout.weight.T).T, class_scores(network.readout.bias)
    others = np.arange(len(bias)) != label
    leads = Dense(weight[label] - weight[others], bias[label] - bias[others])
    return leads.bounds(low, high)[0].min(axis=1)


def certify_shape(network: Network, shape: Shape, label: int, budget: int) -> Certificate:
    # Only dense layers have bounds. For other kinds, all that is left is the search for an error.
    can_prove = all(isinstance(layer, Dense) for layer in network.layers)
    budget, speeds = budget if can_prove else min(budget, SEARCH_BUDGET), np.array(shape.speeds)
    half = np.full(len(speeds), 0.5)  # every live cell has the same half-sides
    while np.prod(0.5 / half) < FIRST_CELLS:
        half[np.argmax(speeds * half)] /= 2
    cells = lattice(*(np.arange(side, 1, 2 * side) for side in half))

    while 0 < len(cells) <= budget:
        budget -= len(cells)
        reach, unsettled = speeds @ half, []
        for batch in np.split(cells, range(CELLS_AT_ONCE, len(cells), CELLS_AT_ONCE)):
            centres = shape.place(batch)
            margins = network.margin(centres, label)
            if margins.min() < -ROUNDING_MARGIN:
                return Certificate("counterexample", centres[margins.argmin()], label, -margins.min())
            if can_prove:
                batch = batch[~(least_margin(network, centres - reach, centres + reach, label) > ROUNDING_MARGIN)]
            unsettled.append(batch)
        axis = np.argmax(speeds * half)
        half[axis] /= 2
        shift = half * (np.arange(len(half)) == axis)
        cells = np.concatenate([batch + side * shift for batch in unsettled for side in (-1, 1)])
        if reach < ROUNDING_MARGIN:
            break
    return Certificate("undecided" if len(cells) else "separated")


def certify_network(network: Network, regions: Regions, budget: int = CELL_BUDGET) -> Certificate:
    results = [certify_shape(network, *pair, budget) for pair in zip(regions.shapes, regions.labels, strict=True)]
    errors = [result for result in results if result.verdict == "counterexample"]
    if errors:
        return max(errors, key=lambda error: error.shortfall)
    return Certificate("undecided" if any(r.verdict == "undecided" for r in results) else "separated")


def misclassified_point(trace: Trace) -> Array:
    point = certify(trace).point
    if point is None:
        raise NettopoError("no misclassified point was found in this trace's regions")
    return point


def certify(trace: Trace) -> Certificate:
    """Judge a trace's trained network on the whole of its regions. A table has none, so it stays undecided."""
    if not isinstance(trace.dataset, Regions):
        return Certificate("undecided")
    if trace.samples:  # there is no network to bound, so only an error that was met settles it
        error = trace.extras.get("error")
        return Certificate("counterexample", error["point"], error["label"]) if error else Certificate("undecided")
    return certify_network(trace.network, trace.dataset)
