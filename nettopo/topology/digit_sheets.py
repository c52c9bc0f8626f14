"""Copies of two digits as points, in a three-dimensional view of pixel space and by a network's scores."""

import numpy as np
from scipy import ndimage

from nettopo.arrays import Array, Map, lattice
from nettopo.data.digits import sheet_of
from nettopo.network.network import Network, class_scores
from nettopo.topology.projection import seen_by

KNOTS = 11  # one for each whole pixel of shift, as resampling between pixels ripples
FLOOR_SIDE = 3.2  # against scores from −1 to 1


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


def by_score(shifts: Array, logits: Array) -> Array:
    """One rule for any network: a copy stands over its shift, as high as it scores for the first digit."""
    scores = -np.diff(class_scores(logits), axis=1)
    return np.hstack([FLOOR_SIDE * (shifts - 0.5), scores / np.abs(scores).max()])


class DigitSheets:
    """The two digits' shifts as `sheets`, whose points have three coordinates for each view.

    The views are of the pixels, of the flat network's scores and of the deep network's.
    """

    def __init__(self, images: Array, flat: Network, deep: Network) -> None:
        axis = np.linspace(0, 1, KNOTS)
        shifts = np.column_stack([lattice(axis, axis), np.zeros(KNOTS**2)])
        knots = [sheet_of(image, shifts) for image in images]
        basis = np.linalg.svd(knots[0] - knots[0].mean(axis=0), full_matrices=False).Vh[:3]
        copies = np.concatenate(knots)
        as_pixels = standard_view(basis, knots[0])(copies)
        floor = np.tile(shifts[:, :2], (len(images), 1))
        before, after = (by_score(floor, network(copies)) for network in (flat, deep))
        self.knots = np.hstack([as_pixels, before, after])
        self.sheets = [spline_through(each.reshape(KNOTS, KNOTS, -1)) for each in np.split(self.knots, len(images))]

    def view(self, index: int) -> Map:
        return lambda x: x[:, 3 * index : 3 * index + 3]
