"""A Space that comes dressed with a dataset: its regions, their letters and a grid."""

from collections.abc import Callable
from typing import Any, Unpack

import numpy as np

from nettopo.arrays import Array, identity, lattice
from nettopo.data.datasets import Regions
from nettopo.data.shapes import Annulus, Loop, Shape, Torus
from nettopo.edition import theme
from nettopo.film import labels, props
from nettopo.film.layout import STAGE, Box
from nettopo.film.space.camera import Angle
from nettopo.film.space.colouring import repaint
from nettopo.film.space.marks import Mark, Paint
from nettopo.film.space.meshes import Curves
from nettopo.film.space.space import Space
from nettopo.film.tween import Tween, show
from nettopo.network.network import Network
from nettopo.topology.boundary import decision_boundary
from nettopo.topology.mesh import polylines
from nettopo.topology.motion import still


def skeleton(shape: Shape) -> Array:
    """Enough of a shape's points to frame it by."""
    counts = {1: (200,), 2: (160, 3), 3: (96, 8, 2)}[len(shape.speeds)]
    return shape.place(lattice(*(np.linspace(0, 1, count) for count in counts)))


class Scenery(Space):
    def __init__(
        self,
        dataset: Regions,
        box: Box = STAGE,
        tilt: float = 0,
        azimuth: float = 0,
        reach: float = props.REACH,
        outline: float = props.OUTLINE,
    ) -> None:
        super().__init__(np.concatenate([skeleton(shape) for shape in dataset.shapes]), box, tilt, azimuth)
        self.dataset = dataset
        self.loops = [shape.core(props.ALONG[:, None]) for shape in dataset.shapes if isinstance(shape, Torus)]
        self.loops += [shape.place(props.ALONG[:, None]) for shape in dataset.shapes if isinstance(shape, Loop)]
        is_round = isinstance(dataset.shapes[0], Annulus)
        self.sheet = [props.sheet(self, is_round)] if dataset.dimension == 2 else []
        self.grid: list[Mark] = props.number_line(self) if dataset.dimension == 1 else []
        self.grid += [props.grid(self, reach, is_round=is_round)] if dataset.dimension == 2 else []
        self.regions: list[list[Mark]] = [
            props.region(self, shape, theme().classes[label], outline)
            for shape, label in zip(dataset.shapes, dataset.labels, strict=True)
        ]

    def letters(self, *points: Any, offset: tuple[float, float] = (0, 0)) -> list[labels.Tag]:
        """The name of each shape's class, at one input point for each shape."""
        names = [self.dataset.names[label] for label in self.dataset.labels]
        return [
            labels.Tag(self, name, np.array(point, float), size=0.5, offset=offset)
            for name, point in zip(names, points, strict=True)
        ]

    def appear(self, *extras: Any, seconds: float = 1.0) -> Tween:
        return show(self, self.grid, self.regions, extras, seconds=seconds)

    def paints(self, paint: Callable[[int], Paint] | None) -> list[tuple[Mark, Paint]]:
        """Each region's marks with `paint(its class)`, or with the class's own colour."""
        pairs = zip(self.regions, self.dataset.labels, strict=True)
        return [(mark, paint(label) if paint else theme().classes[label]) for marks, label in pairs for mark in marks]

    def recolour(self, paint: Callable[[int], Paint] | None = None, seconds: float = 1.0) -> Tween:
        return repaint(self.paints(paint), seconds)

    def restart(self, paint: Callable[[int], Paint] | None = None, **angle: Unpack[Angle]) -> list[Tween]:
        """Jump back to the input, in a moment. Play it while the Space is hidden."""
        return [self.follow(still(identity), 0.1, **angle), self.recolour(paint, 0.1)]

    def boundary(self, network: Network, reach: float = 1.2) -> Curves:
        """The network's decision boundary in the input, carried like everything else."""
        mesh = polylines(decision_boundary(network, reach))
        return self.put(Curves(mesh, 0.045, paint=theme().ink, lift=3 * props.ON_SURFACE))
