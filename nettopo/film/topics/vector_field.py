"""Props for layers that push points along a field."""

import numpy as np

from nettopo.arrays import Array, lattice
from nettopo.film import props
from nettopo.film.space.marks import Arrows, Mark
from nettopo.film.space.meshes import Surface
from nettopo.film.space.space import Space
from nettopo.network.flows import Flow
from nettopo.network.layers import Layer
from nettopo.theme import theme
from nettopo.topology.mesh import patch
from nettopo.topology.motion import Motion

STRIP = np.array([[-1.5, -0.36], [1.5, 0.36]])
STRIPES = 10


def striped_strip(space: Space) -> list[Mark]:
    """Stripes in the colours of the two classes, so that a stretch or a fold shows."""
    edges = np.linspace(STRIP[0, 0], STRIP[1, 0], STRIPES + 1)

    def stripe(index: int) -> Mark:
        corner, size = np.array([edges[index], STRIP[0, 1]]), np.array([edges[1] - edges[0], np.ptp(STRIP[:, 1])])
        return space.put(
            Surface(patch(lambda u: corner + u * size, 12, 12), paint=theme().classes[index % 2], shine=0.4)
        )

    return list(map(stripe, range(STRIPES)))


def field_arrows(space: Space, layer: Layer, reach: float = 2.4, step: float = 0.2) -> Arrows:
    """One substep of the layer's push, at the points of a grid."""
    assert isinstance(layer, Flow)
    tails = lattice(*[np.arange(-reach, reach + step / 2, step)] * 2)
    arrows = props.arrows(space, tails, layer.substep(tails), theme().ink, width=0.045)
    arrows.opacity = 0.85
    return arrows


def anchor_arrows(space: Space, anchors: Array, layer: Flow) -> list[Mark]:
    """Each anchor, with the whole push that a point there gets."""
    pushes = props.arrows(space, anchors, anchors + layer.field(anchors), width=0.11)
    return [pushes, props.pins(space, anchors, theme().ink, carried=False, radius=0.15)]


def parted(pushed: Motion, slope: Array) -> Motion:
    """Each point rises by where it began, so that the layers of a fold lie one above another."""
    return Motion(lambda t: lambda x: np.column_stack([pushed(x, t), t * x @ slope]))
