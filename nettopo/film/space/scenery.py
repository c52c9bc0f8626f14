"""A Space that comes dressed with a dataset: its regions, a grid and a sheet."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nettopo.data.datasets import Regions
from nettopo.data.shapes import Annulus
from nettopo.film import props
from nettopo.film.labels import Tag
from nettopo.film.layout import Box
from nettopo.film.space.colouring import errors_of, repaint
from nettopo.film.space.marks import UNDERLAY, Mark, Paint
from nettopo.film.space.meshes import Curves
from nettopo.film.space.regions import OUTLINE, region, ruling_inside, sheet, skeleton
from nettopo.film.space.space import Space
from nettopo.film.tween import Tween, show
from nettopo.film.words.script import Phrase
from nettopo.network.network import Network
from nettopo.theme import theme
from nettopo.topology.boundary import decision_boundary
from nettopo.topology.mesh import polylines

NAME_SIZE = 0.5


class Scenery(Space):
    def __init__(
        self, dataset: Regions, box: Box | None = None, tilt: float = 0, azimuth: float = 0, *, outline: float = OUTLINE
    ) -> None:
        super().__init__(np.concatenate([skeleton(shape) for shape in dataset.shapes]), box, tilt, azimuth)
        self.dataset = dataset
        rings = [shape for shape in dataset.shapes if isinstance(shape, Annulus)]
        self.sheet: list[Mark] = []
        self.grid: list[Curves] = []
        if dataset.dimension == 1:
            self.grid = [props.line(self, np.linspace([-1.2], [1.2], 97), theme().faint, 0.07, carried=True)]
            self.grid[0].layer = UNDERLAY
        if dataset.dimension == 2:
            self.sheet = sheet(self, is_round=bool(rings), reach=rings[-1].outer if rings else props.REACH)
            self.grid = props.graph_paper(self)
        pairs = zip(dataset.shapes, dataset.labels, strict=True)
        self.regions = [region(self, shape, theme().classes[label], outline) for shape, label in pairs]
        self.ruling = [ruling_inside(self, ring) for ring in rings]  # for flat pictures; the sheet has its own

    @property
    def scenery(self) -> list[Any]:
        """The regions, on a grid if the picture is flat."""
        return [self.regions] if self.view.tilt else [self.grid, self.regions, self.ruling]

    def appear(self, *extras: Any, seconds: float = 1.0) -> Tween:
        return show(self, self.scenery, extras, seconds=seconds)

    def label(self, index: int, phrase: Phrase, *, at: ArrayLike | None = None, side: ArrayLike | None = None) -> Tag:
        """Words on a region, at one of its points, or in its colour beside it."""
        if side is None:
            return Tag(self, phrase, at if at is not None else (0, 0), theme().background, NAME_SIZE, halo=False)
        points = skeleton(self.dataset.shapes[index]) if at is None else at
        stroke = max((mark.width for mark in self.regions[index] if isinstance(mark, Curves)), default=0)
        right, up = stroke / 2 * np.asarray(side) / np.linalg.norm(side)  # its points lie in the stroke's middle
        colour = theme().classes[self.dataset.labels[index]]
        return Tag(self, phrase, points, colour, NAME_SIZE, (right, up), side=side)

    def paints(self, paint: Callable[[int], Paint] | None) -> list[tuple[Mark, Paint]]:
        """Each region's marks with `paint(its class)`, or with the class's own colour."""
        pairs = zip(self.regions, self.dataset.labels, strict=True)
        return [(mark, paint(label) if paint else theme().classes[label]) for marks, label in pairs for mark in marks]

    def recolour(self, paint: Callable[[int], Paint] | None = None, seconds: float = 0.8) -> Tween:
        return repaint(self.paints(paint), seconds)

    def flag_errors(self, network: Network) -> Tween:
        return self.recolour(errors_of(network))

    def boundary(self, network: Network, reach: float = 1.2, width: float = 0.06) -> Curves:
        """The network's decision boundary in the input, carried like everything else."""
        mesh = polylines(decision_boundary(network, reach, resolution=200))
        return self.put(Curves(mesh, width, paint=theme().ink, lift=5 * props.ON_SURFACE))
