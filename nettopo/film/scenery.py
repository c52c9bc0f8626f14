"""A Space that comes dressed with a dataset: its regions, their letters and a grid."""

from typing import Any

import numpy as np

from nettopo.arrays import Array, lattice
from nettopo.data.datasets import Regions
from nettopo.data.shapes import Annulus, Shape
from nettopo.edition import theme
from nettopo.film import props
from nettopo.film.layout import STAGE, Box
from nettopo.film.marks import Curves, Mark
from nettopo.film.space import Space
from nettopo.film.tween import Tween, show
from nettopo.network.network import Network
from nettopo.topology.boundary import decision_boundary
from nettopo.topology.mesh import polylines


def skeleton(shape: Shape) -> Array:
    """Enough of a shape's points to frame it by."""
    counts = {1: (200,), 2: (160, 3), 3: (96, 8, 2)}[len(shape.speeds)]
    return shape.place(lattice(*(np.linspace(0, 1, count) for count in counts)))


class Scenery(Space):
    def __init__(self, dataset: Regions, box: Box = STAGE, tilt: float = 0, azimuth: float = 0) -> None:
        super().__init__(np.concatenate([skeleton(shape) for shape in dataset.shapes]), box, tilt, azimuth)
        self.dataset = dataset
        is_round = isinstance(dataset.shapes[0], Annulus)
        self.sheet = [props.sheet(self, is_round)] if dataset.dimension == 2 else []
        self.grid = [props.grid(self, is_round=is_round)] if dataset.dimension == 2 else []
        self.regions: list[list[Mark]] = [
            props.region(self, shape, theme().classes[label])
            for shape, label in zip(dataset.shapes, dataset.labels, strict=True)
        ]

    def letters(self, *points: Any, offset: tuple[float, float] = (0, 0)) -> list[props.Tag]:
        """The name of each shape's class, at one input point for each shape."""
        names = [self.dataset.names[label] for label in self.dataset.labels]
        return [
            props.Tag(self, name, np.array(point, float), size=0.5, offset=offset)
            for name, point in zip(names, points, strict=True)
        ]

    def appear(self, *extras: Any, seconds: float = 1.0) -> Tween:
        return show(self, self.grid, self.regions, extras, seconds=seconds)

    def boundary(self, network: Network, reach: float = 1.2) -> Curves:
        """The network's decision boundary in the input, carried like everything else."""
        mesh = polylines(decision_boundary(network, reach))
        return self.put(Curves(mesh, 0.045, paint=theme().ink, lift=3 * props.ON_SURFACE))
