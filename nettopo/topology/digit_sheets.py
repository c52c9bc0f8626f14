"""The curves and sheets that a digit traces as it varies, in pixel space and in a network's layers."""

import numpy as np
from scipy import ndimage

from nettopo.arrays import Array, Map, lattice, widen
from nettopo.data.digits import sheet_of
from nettopo.network.network import Network
from nettopo.topology.motion import Motion, blend
from nettopo.topology.projection import aligned, best_basis, seen_by, separating_directions

KNOTS = 25
AXIS_SPREADS = np.array([1.15, 1, 1])


def centred(view: Map, points: Array) -> Map:
    """The view at a standard size, since pixels and neurons share no unit."""
    centre, size = view(points).mean(axis=0), view(points).std(axis=0).mean()
    return lambda x: (view(x) - centre) / size


class DigitSheets:
    """A point of a sheet holds three coordinates for each layer, so that one mesh serves every layer."""

    def __init__(self, images: Array, network: Network) -> None:
        axis = np.linspace(0, 1, KNOTS)
        layers = network.hidden.activations(np.concatenate([sheet_of(image, lattice(axis, axis)) for image in images]))
        # Pixel space is seen along the first digit's own main directions, so that its sheet lies open.
        self.views = [centred(seen_by(best_basis(layers[0][: KNOTS**2])), layers[0])]
        pictures = [self.views[0](layers[0])]
        for points in layers[1:]:
            basis = best_basis(points, separating_directions(network) if points is layers[-1] else None)
            # A trained layer shrinks each sheet to a speck beside the gap, so each axis gets its own scale.
            basis *= (AXIS_SPREADS / seen_by(basis)(points).std(axis=0))[:, None]
            self.views.append(centred(seen_by(aligned(basis, points, pictures[-1])), points))
            pictures.append(self.views[-1](points))
        self.images, self.last_layer, self.points = images, layers[-1], np.concatenate(pictures, axis=1)

    def place(self, digit: int) -> Map:
        """From (shift, turn) to the sheet, by splines through the computed points."""
        values = self.points.reshape(-1, KNOTS, KNOTS, self.points.shape[1])[digit]
        # Continuing each line of knots straight keeps the splines from curling at the sheet's edge.
        padded = np.pad(values, [(4, 4), (4, 4), (0, 0)], "reflect", reflect_type="odd")
        channels = [ndimage.spline_filter(channel) for channel in np.moveaxis(padded, -1, 0)]
        return lambda u: (
            np.stack([ndimage.map_coordinates(c, 4 + (KNOTS - 1) * u.T, prefilter=False) for c in channels]).T
        )

    def thickened(self, settings: Array) -> Array:
        """The first digit's point for one row of (shift, turn, weight). Only its pixel view is filled in."""
        return widen(self.views[0](sheet_of(self.images[0], settings)), self.points.shape[1])

    def layer(self, index: int) -> Map:
        return lambda x: x[:, 3 * index : 3 * index + 3]

    def motion(self, index: int) -> Motion:
        return blend(self.layer(index), self.layer(index + 1))


def klein_bottle(u: Array) -> Array:
    """A tube along a hairpin. Its two ends meet facing the same way, which joins them with a flip."""
    t, around = np.pi * u[:, 0], 2 * np.pi * u[:, 1]
    x, y = 5 * np.sin(t), 2 * np.sin(t) ** 2 * np.cos(t)
    heading = np.arctan2(2 * np.sin(t) * (3 * np.cos(t) ** 2 - 1), 5 * np.cos(t))
    radius = 0.55 - (2 * t - np.pi) * np.sqrt(np.abs(t * (np.pi - t))) / 8
    across = radius * np.cos(around)
    return np.column_stack([x - across * np.sin(heading), y + across * np.cos(heading), radius * np.sin(around)])


def light_patch(u: Array, side: int = 9) -> Array:
    """The patch at a point of that bottle: a direction, and a mix of an edge and a stripe."""
    angle, mix = np.pi * u[0], 2 * np.pi * u[1]
    height = lattice(*[np.linspace(-1, 1, side)] * 2) @ [np.cos(angle), np.sin(angle)]
    return (0.5 + 0.4 * (np.cos(mix) * height + np.sin(mix) * (1.4 * height**2 - 0.8))).clip(0, 1).reshape(side, side)
