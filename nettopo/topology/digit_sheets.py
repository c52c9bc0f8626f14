"""Copies of two digits as points, in three-dimensional views of pixel space and of a network's layer."""

import numpy as np
from scipy import ndimage

from nettopo.arrays import Array, Map, lattice
from nettopo.data.digits import sheet_of
from nettopo.network.layers import Dense
from nettopo.network.network import Network, class_scores
from nettopo.topology.projection import aligned, best_basis, seen_by

KNOTS = 13
COPIES = 60  # of each digit
CUT_SPREAD = 0.75  # of the scores, against 1 for the other two axes


def standard_view(basis: Array, points: Array) -> Map:
    """At a standard size, since pixels and neurons share no unit."""
    seen = seen_by(basis)
    centre, size = seen(points).mean(axis=0), seen(points)[:, :2].std(axis=0).mean()
    return lambda x: (seen(x) - centre) / size


def spline_through(values: Array) -> Map:
    """A smooth surface over the unit square, through points (KNOTS, KNOTS, 3)."""
    # Continuing each line of knots straight keeps the splines from curling at the edge.
    padded = np.pad(values, [(4, 4), (4, 4), (0, 0)], "reflect", reflect_type="odd")
    channels = [ndimage.spline_filter(channel) for channel in np.moveaxis(padded, -1, 0)]
    return lambda u: np.stack([ndimage.map_coordinates(c, 4 + (KNOTS - 1) * u.T, prefilter=False) for c in channels]).T


def by_its_cut(points: Array, readout: Dense, earlier: Array) -> Array:
    """One rule for any layer: height is the flat cut's score, and the floor shows the most of the rest."""
    scores = -np.diff(class_scores(readout(points)), axis=1)
    floor = aligned(best_basis(points, readout.weight)[1:], points, earlier[:, :2])
    return np.hstack([standard_view(floor, points)(points), CUT_SPREAD * scores / scores.std()])


class DigitSheets:
    """`sheets` are the two digits' shifts. `cloud` holds turned copies too, with three coordinates for each view."""

    def __init__(self, images: Array, flat: Network, deep: Network) -> None:
        axis = np.linspace(0, 1, KNOTS)
        shifts = np.column_stack([lattice(axis, axis), np.zeros(KNOTS**2)])
        knots = [sheet_of(image, shifts) for image in images]
        basis = np.linalg.svd(knots[0] - knots[0].mean(axis=0), full_matrices=False).Vh[:3]
        pixel_view = standard_view(basis, knots[0])
        self.sheets = [spline_through(pixel_view(each).reshape(KNOTS, KNOTS, 3)) for each in knots]

        settings = np.random.default_rng(1).random((len(images), COPIES, 3))
        self.copies = np.concatenate(list(map(sheet_of, images, settings)))
        self.labels = np.repeat(np.arange(len(images)), COPIES)
        as_pixels = pixel_view(self.copies)
        before = by_its_cut(self.copies, flat.readout, as_pixels)
        after = by_its_cut(deep.hidden(self.copies), deep.readout, before)
        self.cloud = np.hstack([as_pixels, before, after])

    def view(self, index: int) -> Map:
        return lambda x: x[:, 3 * index : 3 * index + 3]
