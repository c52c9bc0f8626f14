"""A trace of any size and shape, made ready to draw in at most three dimensions."""

from dataclasses import replace
from typing import Any

import numpy as np

from nettopo.arrays import Array, Map, identity, widen
from nettopo.data.outliers import outlying
from nettopo.data.table import Table
from nettopo.film import props
from nettopo.film.layout import CENTRE_STAGE
from nettopo.film.panels.readouts import on_a_plane
from nettopo.film.space.camera import Angle
from nettopo.film.space.marks import Mark
from nettopo.film.space.meshes import Curves, Surface
from nettopo.film.space.scenery import Scenery
from nettopo.film.space.space import Space
from nettopo.film.walk import Walk
from nettopo.network.network import class_scores
from nettopo.network.scaling import after_scaling
from nettopo.theme import theme
from nettopo.topology.boundary import decision_boundary
from nettopo.topology.cells import walls
from nettopo.topology.mesh import Mesh, polylines
from nettopo.topology.motion import Motion, compose, replay
from nettopo.topology.projection import best_basis, seen_by, separating_directions
from nettopo.trace import Trace

TILT = 58
UNEQUAL = 2  # a ratio of ranges, beyond which each feature gets its own scale
CONTOURS = 15
WITH_AXES = 0.8  # the share of the stage that leaves room for ticks and names


def angle_for(width: int) -> Angle:
    return {"tilt": TILT} if width > 2 else {"tilt": 0, "azimuth": 0, "up": (0, 0, 1)}


def units_of(table: Table, rows: Array) -> tuple[Array, Array]:
    """The centre and scale of each axis: those of training, or else such that no feature is a sliver."""
    centre, scale = np.broadcast_arrays(table.centre, table.scale, rows[0])[:2]
    low, high = rows.min(axis=0), rows.max(axis=0)
    ranges = ((high - low) / scale)[high > low]
    if np.ndim(table.scale) or not len(ranges) or ranges.max() < UNEQUAL * ranges.min():
        return centre, scale
    return (low + high) / 2, np.where(high > low, (high - low) / 2, 1)


def grid_around(space: Space, points: Array) -> Mark:
    """A grid over the points' own rectangle."""
    low, high, lines = points.min(axis=0), points.max(axis=0), props.grid(space, 1.08, 0.18)
    lines.pose = lambda u: (low + high) / 2 + u * (high - low) / 2
    return lines


class Exhibit:
    def __init__(self, trace: Trace) -> None:
        data = trace.dataset
        self.points, self.labels = trace.points, trace.labels
        self.held_out = self.is_far = np.zeros(len(self.points), bool)
        if isinstance(data, Table):
            self.is_far = outlying(data).max(axis=1)
            self.centre, self.scale = units_of(data, data.points[~self.is_far])
            self.points, self.labels, self.held_out = (
                (data.points - self.centre) / self.scale,
                data.labels,
                data.held_out,
            )
            trace = replace(trace, history=after_scaling(trace.history, self.scale, self.centre))
        self.trace, self.network, self.dimension = trace, trace.network, data.dimension
        subject = self.points[~self.is_far]
        self.input_basis = np.eye(3)
        if self.dimension > 3:  # look first along the directions in which the classes' centres differ
            centres = np.array([self.points[self.labels == label].mean(axis=0) for label in np.unique(self.labels)])
            self.input_basis = best_basis(subject, centres - centres.mean(axis=0))
        self.seen_input: Map = seen_by(self.input_basis) if self.dimension > 3 else identity

        tilt = angle_for(self.dimension)["tilt"]
        self.space: Space
        self.marks: list[Any] = []
        if isinstance(data, Table):
            self.space = Space(subject, tilt=tilt, azimuth=25 * bool(tilt), map=self.seen_input)
            self.marks += [grid_around(self.space, subject)] if self.dimension == 2 else []
            radius = float(np.clip(1.5 / np.sqrt(len(self.points)), 0.04, 0.11))
            self.marks.append(props.samples(self.space, self.points, self.labels, radius))
        else:
            self.space = scenery = Scenery(data, tilt=tilt, azimuth=25 * bool(tilt), outline=0.06)
            self.marks = [props.grid(scenery) if self.dimension == 2 else scenery.grid, scenery.regions]
        self.space.keeps_turning = True
        self.space.fill = WITH_AXES
        self.space.frame_in(CENTRE_STAGE.inset(0.15))
        self.walk = Walk(self.space, self.network, first_view=self.input_basis)
        self.last_width = self.network.widths[-2]

    def training_motion(self) -> Motion:
        return replay(self.trace).seen_through(self.walk.seen)

    def side_view(self) -> Angle:
        """One cut is seen nearly edge-on; several, from nearly along the line where the first two meet."""
        normals = seen_by(self.walk.basis)(separating_directions(self.network))
        up = normals[0] if len(normals) == 1 else np.cross(normals[0], normals[1])
        return {"up": up if up.any() else (0, 0, 1), "tilt": 78 if len(normals) == 1 else 30}

    def final_cut(self) -> list[Mark]:
        """Nothing, when the view cannot hold the normals of all the cuts, and walls would mislead."""
        readout, space = self.network.readout, self.space
        if self.last_width <= 2 and not self.walk.is_projected:
            return [props.answers(space, lambda x: readout(x[:, : self.last_width]))]
        if self.last_width > 3 and np.linalg.matrix_rank(separating_directions(self.network)) > 3:
            return []
        picture = widen(self.walk.seen(self.network.hidden(space.subject)), 3)
        low, high = picture.min(axis=0), picture.max(axis=0)
        margin = 0.12 * (high - low).max()
        weight = seen_by(self.walk.basis)(class_scores(readout.weight.T).T)
        marks: list[Mark] = []
        for polygon in walls(weight, class_scores(readout.bias), low - margin, high + margin):
            fan = np.array([[0, k, k + 1] for k in range(1, len(polygon) - 1)])
            marks.append(Surface(Mesh(polygon, fan), False, paint=theme().ink, opacity=0.13, carried=False))
            marks.append(Curves(polylines([[*polygon, polygon[0]]]), 0.02, paint=theme().muted, carried=False))
        return [space.put(mark) for mark in marks]

    def errors(self) -> list[Mark]:
        """Rings on the rows that the accuracy is measured on and the network gets wrong."""
        counted = self.held_out if self.held_out.any() else np.ones(len(self.points), bool)
        wrong = self.points[counted & (self.network.predict(self.points) != self.labels)]
        rings = props.spot(self.space, wrong, colour=theme().error, radius=0.2 if len(wrong) < 30 else 0.11)
        return [rings] if len(wrong) else []

    def answers_in_input(self) -> list[Mark]:
        """A tint, stacked contours in three dimensions, or beyond that a tint of the slice through the mean."""
        space, network = self.space, self.network
        if self.dimension <= 2:
            return [props.answers(space, on_a_plane(network))]
        if self.dimension > 3:
            mean, plane = space.subject.mean(axis=0), self.input_basis[:2]
            return [props.answers(space, after_slice(network, mean - mean @ plane.T @ plane, plane))]
        low, high = space.subject.min(axis=0), space.subject.max(axis=0)
        lines: list[Array] = []
        for height in np.linspace(0.02, 0.98, CONTOURS):

            def place(u: Array, height: float = height) -> Array:
                return low + (high - low) * np.column_stack([(u + 1) / 2, np.full(len(u), height)])

            lines += map(place, decision_boundary(compose(place, network), 1.05, 100))
        return [space.put(Curves(polylines(lines), 0.018, paint=theme().ink, opacity=0.7))] if lines else []


def after_slice(network: Map, origin: Array, plane: Array) -> Map:
    return lambda u: np.concatenate([network(origin + part @ plane) for part in np.array_split(u, 16)])
