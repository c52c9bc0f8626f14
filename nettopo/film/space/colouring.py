"""Colouring marks by what a network does at each of their points."""

from collections.abc import Callable

import numpy as np

from nettopo.arrays import Array, Map
from nettopo.film.space.marks import Mark, Paint, colours_of, rgb
from nettopo.film.space.meshes import Meshed
from nettopo.film.tween import Apply, Tween
from nettopo.network.network import Network
from nettopo.theme import theme


def ramp(*colours: str) -> Map:
    """Shares from 0 to 1, to colours that pass evenly through the given ones."""
    stops, channels = np.linspace(0, 1, len(colours)), np.array([rgb(colour) for colour in colours]).T
    return lambda shares: np.column_stack([np.interp(shares, stops, channel) for channel in channels])


def errors_of(network: Network) -> Callable[[int], Map]:
    """A class's own colour where the network is right, and the colour of errors where it is wrong."""

    def paint(label: int) -> Map:
        colours = ramp(theme().classes[label], theme().error)
        return lambda points: colours(network.predict(points) != label)

    return paint


def repaint(changes: list[tuple[Mark, Paint]], seconds: float) -> Tween:
    def prepare() -> Apply:
        blends = []
        for mark, paint in changes:
            assert isinstance(mark, Meshed)
            if callable(paint):
                mark.sharpen([end for end in (mark.paint, paint) if callable(end)])
            blends.append(blended(mark.paint, paint))

        def apply(t: float) -> None:
            for (mark, paint), blend in zip(changes, blends, strict=True):
                mark.paint = paint if t == 1 else blend(t)

        return apply

    return Tween(prepare, seconds)


def blended(old: Paint, new: Paint) -> Callable[[float], Map]:
    ends: dict[bytes, tuple[Array, Array]] = {}

    def colours(points: Array, t: float) -> Array:
        if (key := points.tobytes()) not in ends:
            ends.clear()
            ends[key] = colours_of(old, points), colours_of(new, points)
        return (1 - t) * ends[key][0] + t * ends[key][1]

    return lambda t: lambda points: colours(points, t)
