"""An activation applied to one coordinate at a time, with lines that show their order being kept."""

import numpy as np

from nettopo.arrays import Array, identity
from nettopo.film import props
from nettopo.film.labels import Tag
from nettopo.film.space.marks import UNDERLAY, Mark
from nettopo.film.space.meshes import Curves
from nettopo.film.space.space import Space
from nettopo.film.tween import Prop
from nettopo.network.layers import Dense
from nettopo.theme import theme
from nettopo.topology.mesh import polylines
from nettopo.topology.motion import blend

LEVELS = np.linspace(-2, 2, 9)
LENGTH = np.linspace(-9, 9, 49)
WALL_NUMBERS = ((-0.45, 0), (0.3, 0)), ((-0.2, 0.3), (-0.2, 0.3))  # their offsets, for each axis


def walls(space: Space, axis: int) -> list[Mark | Tag]:
    """Numbered dashed lines where one coordinate is −1 and 1."""
    lines = [np.roll([[level, -1.6], [level, 1.6]], axis, axis=1) for level in (-1, 1)]
    tags = [
        Tag(space, text, np.roll([level, 1.45 - 2.65 * axis], axis), offset=offset, carried=False, held=True)
        for text, level, offset in zip(("−1", "1"), (-1, 1), WALL_NUMBERS[axis], strict=True)
    ]
    return [props.dashes(space, *lines, count=20, colour=theme().ink), *tags]


class Squeeze(Prop):
    """For each of a layer's two neurons: `lines` on which its input is constant, its limits, and its motion."""

    def __init__(self, space: Space, layer: Dense) -> None:
        def from_inputs_of_neurons(points: Array) -> Array:
            return np.linalg.solve(layer.weight, (points - layer.bias).T).T

        def first_only(points: Array) -> Array:
            return np.column_stack([layer.activation(points[:, 0]), points[:, 1]])

        upright = [np.column_stack([np.full(len(LENGTH), level), LENGTH]) for level in LEVELS]
        families = upright, [line[:, ::-1] for line in upright]
        self.lines = [
            space.put(
                Curves(polylines(lines, from_inputs_of_neurons), 0.036, paint=colour, opacity=0.9, layer=UNDERLAY)
            )
            for lines, colour in zip(families, theme().neurons, strict=False)
        ]
        self.walls = [walls(space, axis) for axis in range(2)]
        self.parts = [self.lines, self.walls]
        self.motions = [
            blend(*ends).after(layer.affine) for ends in ((identity, first_only), (first_only, layer.activation))
        ]
