"""A flat panel tinted by a network's answers."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy.ndimage import distance_transform_edt, gaussian_filter, maximum_filter, minimum_filter

from nettopo.arrays import lattice, widen
from nettopo.film.space.marks import BACKDROP, Mark, Shot, rgb
from nettopo.network.network import class_scores
from nettopo.theme import theme
from nettopo.topology.boundary import borders
from nettopo.topology.mesh import polylines

GLOW_REACH = 0.3  # frame units from the border
FAR_GLOW = 0.05


@dataclass(eq=False)
class Field(Mark):
    """A flat panel tinted by the class that `pose` (points to logits) gives, most strongly beside the borders."""

    cell: float = 0.06  # frame units between samples
    border_width: float = 0.06

    layer: int = field(default=BACKDROP, kw_only=True)
    sampled_for: Any = None

    def draw(self, shot: Shot) -> None:
        if (key := (self.pose, shot.matrix.tobytes(), shot.canvas.clip)) != self.sampled_for:
            self.sampled_for = key
            self.sample(shot)
        palette = np.array([rgb(colour) for colour in theme().classes])
        shot.canvas.tint(self.leaders, self.alpha * self.glow, palette)

    def sample(self, shot: Shot) -> None:
        left, top, right, bottom = shot.canvas.clip
        step = self.cell * shot.unit
        xs = np.linspace(left, right, 2 + int((right - left) / step))
        ys = np.linspace(top, bottom, 2 + int((bottom - top) / step))
        matrix, offset = shot.matrix[:2, :2] / shot.matrix[3, 3], shot.matrix[:2, 3] / shot.matrix[3, 3]
        points = (np.linalg.inv(matrix) @ (lattice(ys, xs).T[::-1] - offset[:2, None])).T
        scores = class_scores(self.pose(points)).reshape(len(ys), len(xs), -1)
        self.leaders = scores.argmax(axis=-1)
        self.border = borders(xs, ys, scores)
        distances = np.full(self.leaders.shape, np.inf)
        if self.border:
            is_edge = maximum_filter(self.leaders, 2) != minimum_filter(self.leaders, 2)
            distances = gaussian_filter(distance_transform_edt(~is_edge), 1.5) * step / shot.unit
        self.glow = FAR_GLOW + (1 - FAR_GLOW) * np.exp(-distances / GLOW_REACH)

    def overlay(self, shot: Shot) -> None:
        if self.border:
            mesh = polylines(self.border)
            points = np.ascontiguousarray(widen(mesh.parameters, 3))
            width, alpha = self.border_width * shot.unit, self.presence
            shot.canvas.segments(points, mesh.cells, self.colours(points), width, alpha, 1e6, False)
