"""Remembering where a map sent an array, so that a frame pays only for the step that is moving."""

import weakref

from nettopo.arrays import Array, Map


def frozen(points: Array) -> Array:
    points.flags.writeable = False
    return points


def remembered(map: Map) -> Map:
    """Only read-only arrays are remembered, and only for as long as they live."""
    known: dict[int, tuple[weakref.ref[Array], Array]] = {}

    def recall(x: Array) -> Array:
        if x.flags.writeable:
            return map(x)
        if (key := id(x)) not in known:
            if (image := map(x)) is x:
                return x
            known[key] = weakref.ref(x, lambda _: known.pop(key, None)), frozen(image)
        return known[key][1]

    return recall
