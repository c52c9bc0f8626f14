"""Copies of two digits as points, in a three-dimensional view of pixel space and by a network's scores."""

from math import tau

import numpy as np
from scipy import ndimage
from scipy.interpolate import CubicSpline

from nettopo.arrays import Array, Map, lattice
from nettopo.data.digits import sheet_of
from nettopo.data.shapes import polar
from nettopo.network.network import Network, class_scores
from nettopo.topology.projection import seen_by

KNOTS = 11  # one for each whole pixel of shift, as resampling between pixels ripples
TURNS = 32  # copies in a full turn
OFF_CENTRE = 0.4  # of the whole range of shifts
TALLEST, LOOP_GAP = 0.42, 0.2  # against a loop's radius of 1


def standard_view(basis: Array, points: Array) -> Map:
    """At a standard size, since pixels and neurons share no unit."""
    seen = seen_by(basis)
    centre, size = seen(points).mean(axis=0), seen(points)[:, :2].std(axis=0).mean()
    return lambda x: (seen(x) - centre) / size


def spline_through(values: Array) -> Map:
    """A smooth surface over the unit square, through points (KNOTS, KNOTS, d)."""
    # Continuing each line of knots straight keeps the splines from curling at the edge.
    padded = np.pad(values, [(4, 4), (4, 4), (0, 0)], "reflect", reflect_type="odd")
    channels = [ndimage.spline_filter(channel) for channel in np.moveaxis(padded, -1, 0)]
    return lambda u: np.stack([ndimage.map_coordinates(c, 4 + (KNOTS - 1) * u.T, prefilter=False) for c in channels]).T


class DigitSheets:
    """The two digits' shifts as `sheets`, in one three-dimensional view of the pixels."""

    def __init__(self, images: Array) -> None:
        axis = np.linspace(0, 1, KNOTS)
        shifts = np.column_stack([lattice(axis, axis), np.zeros(KNOTS**2)])
        knots = [sheet_of(image, shifts) for image in images]
        basis = np.linalg.svd(knots[0] - knots[0].mean(axis=0), full_matrices=False).Vh[:3]
        self.knots = standard_view(basis, knots[0])(np.concatenate(knots))
        self.sheets = [spline_through(each.reshape(KNOTS, KNOTS, -1)) for each in np.split(self.knots, len(images))]


def turned_copies(image: Array, turns: Array) -> Array:
    """Points (n, 784) for shares of a full turn of the whole image, in which the digit stands off centre."""
    shifts = 0.5 + polar(np.full(len(turns), OFF_CENTRE), -tau * turns)
    return sheet_of(image, np.column_stack([shifts, turns]))


def on_turntable(images: Array, network: Network | None = None) -> Map:
    """Rows of (turn, digit) to a loop for each digit. With a network, a copy is as high as it scores for the first.

    The rule is the same for any network: its greatest score gets the same height.
    """
    turns = np.linspace(0, 1, TURNS + 1)
    scores = np.zeros((len(images), len(turns)))
    if network:
        copies = [turned_copies(image, turns % 1) for image in images]
        scores = np.array([-np.diff(class_scores(network(each)), axis=1)[:, 0] for each in copies])
        scores *= TALLEST / np.abs(scores).max()
    heights = CubicSpline(turns, scores.T, bc_type="periodic")

    def place(rows: Array) -> Array:
        turn, digit = rows[:, 0], rows[:, 1].round().astype(int)
        return np.column_stack([polar(1 - LOOP_GAP * digit, tau * turn), heights(turn)[np.arange(len(rows)), digit]])

    return place
