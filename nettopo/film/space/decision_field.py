"""A flat panel tinted by a network's answers."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from nettopo.arrays import lattice, widen
from nettopo.edition import theme
from nettopo.film.space.marks import BACKDROP, Mark, Shot, rgb
from nettopo.network.network import class_scores
from nettopo.topology.boundary import borders
from nettopo.topology.mesh import polylines


@dataclass(eq=False)
class Field(Mark):
    """A flat panel tinted by the class that `pose` (points to logits) gives, with the borders drawn."""

    cell: float = 0.06  # frame units between samples
    border_width: float = 0.035

    sampled_for: Any = None

    def draw(self, shot: Shot) -> None:
        if (key := (self.pose, shot.view, shot.clip, shot.middle)) != self.sampled_for:
            self.sampled_for = key
            self.sample(shot)
        palette = np.array([rgb(colour) for colour in theme().classes[: self.scores.shape[-1]]])
        shot.canvas.tint(self.scores, palette, np.full(len(palette), self.alpha(shot)))

    def sample(self, shot: Shot) -> None:
        left, top, right, bottom = shot.canvas.clip
        step = self.cell * max(shot.unit, 60)
        xs = np.linspace(left, right, 2 + int((right - left) / step))
        ys = np.linspace(top, bottom, 2 + int((bottom - top) / step))
        matrix, offset = shot.projection
        points = (np.linalg.inv(matrix[:2, :2]) @ (lattice(ys, xs).T[::-1] - offset[:2, None])).T
        self.scores = class_scores(self.pose(points)).reshape(len(ys), len(xs), -1)
        self.border = borders(xs, ys, self.scores)

    def turn(self, shot: Shot) -> int:
        return BACKDROP

    def overlay(self, shot: Shot) -> None:
        if self.border:
            mesh = polylines(self.border)
            points = np.ascontiguousarray(widen(mesh.parameters, 3))
            width, alpha = self.border_width * shot.unit, self.presence * shot.presence
            shot.canvas.segments(points, mesh.cells, self.colours(points), width, alpha, 1e6, False)
