"""Curves and surfaces that stay true to the map, however it stretches them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from nettopo.arrays import Array, Map, widen
from nettopo.film.space.marks import GLASS, SOLID, WHITE, Mark, Shot
from nettopo.raster.canvas import per_vertex
from nettopo.raster.colour import shade
from nettopo.raster.surfaces import strays
from nettopo.topology.mesh import Mesh

FINEST_PAINT = 0.004  # in units of the input


@dataclass(eq=False)
class Meshed(Mark):
    """A mark that stays within `tolerance` pixels of the true image of its mesh."""

    base: Mesh
    tolerance = 0.5

    def __post_init__(self) -> None:
        self.coarsen()
        self.plain_base = self.base
        self.mapped_for: Any = None
        self.painted_for: Any = None

    def coarsen(self) -> None:
        self.mesh, self.settled_cells = self.base, len(self.base.cells)

    def images(self, mesh: Mesh, shot: Shot) -> Array:
        """An orbiting camera alone does not need the network to run again."""
        key = (mesh, self.pose, self.carried and shot.map)
        if key != self.mapped_for:
            self.mapped_for, self.mapped = key, self.position(mesh.probes, shot.map)
            self.mapped_normals: Array | None = None
        return self.mapped

    def vertices(self, shot: Shot) -> Array:
        """Refine the mesh as far as this shot needs, and return its vertices in pixels."""

        def too_coarse(mesh: Mesh, tolerance: float) -> Array:
            self.seen = shot.pixels(self.images(mesh, shot))
            return strays(self.seen, mesh.edges, shot.canvas.clip, tolerance)

        if too_coarse(self.mesh, self.tolerance).any():
            # Vertices that an earlier map needed pile up, so start afresh now and then.
            restart = len(self.mesh.cells) > 1.5 * self.settled_cells
            # Going finer than needed leaves slack for the next frames.
            mesh = (self.base if restart else self.mesh).refined(lambda m: too_coarse(m, 0.75 * self.tolerance))
            self.mesh, self.settled_cells = mesh, len(mesh.cells) if restart else self.settled_cells
            self.seen = shot.pixels(self.images(mesh, shot))
        return self.seen[: len(self.mesh.parameters)]

    def unrefined(self, shot: Shot) -> Array:
        """Its vertices in pixels, as the mesh stands."""
        return shot.pixels(self.images(self.mesh, shot)[: len(self.mesh.parameters)])

    def vertex_colours(self) -> Array:
        if (key := (self.mesh, self.paint_key)) != self.painted_for:
            self.painted_for = key
            self.painted = per_vertex(self.colours(self.mesh.points), len(self.mesh.parameters))
        return self.painted

    def sharpen(self, paints: list[Map]) -> None:
        """Add vertices where any of the paints changes quickly, so that a narrow streak of colour is not smeared."""

        def too_coarse(mesh: Mesh) -> Array:
            colours, (a, b) = np.hstack([paint(mesh.probes) for paint in paints]), mesh.edges.T
            errors = np.abs(colours[len(mesh.parameters) :] - (colours[a] + colours[b]) / 2).max(axis=1)
            return (errors > 10) & (np.linalg.norm(mesh.points[a] - mesh.points[b], axis=1) > FINEST_PAINT)

        self.base = self.plain_base.refined(too_coarse)
        self.coarsen()


@dataclass(eq=False)
class Curves(Meshed):
    width: float = 0.02  # frame units
    is_tube: bool = False  # round and lit, once the picture has depth

    def draw(self, shot: Shot) -> None:
        points, width = self.vertices(shot), self.width * shot.unit
        colours, cells = self.vertex_colours(), self.mesh.cells
        if self.is_tube and shot.canvas.with_depth:
            nearer = np.clip(1 + points[:, 2] * shot.view.nearness / shot.unit, 0.3, 3)
            points[:, 2] += self.lift * shot.unit
            shot.canvas.tubes(points, cells, colours, width / 2 * nearer, self.alpha)
        else:
            lift, is_solid = self.lift * shot.unit, self.alpha == 1
            shot.canvas.segments(points, cells, colours, width, self.alpha, lift, is_solid, self.strengths(shot))

    def strengths(self, shot: Shot) -> Array | None:
        """How visible each vertex is, if they differ."""
        return None

    def cast_shadow(self, shot: Shot) -> None:
        if self.is_tube:
            shot.canvas.segments(self.unrefined(shot), self.mesh.cells, WHITE, 2 * self.width * shot.unit, self.alpha)


@dataclass(eq=False)
class Surface(Meshed):
    solid: bool = True  # False for glass: unlit, and hiding nothing
    outlined: bool = False  # curves cover its edge, so it needs no antialiasing while it is flat
    shine: float = 1.0
    sink: float = 0.0  # how far it gives way to marks that lie on it
    tolerance = 0.9

    def turn(self, shot: Shot) -> int:
        return SOLID if self.solid and (self.alpha == 1 or self.sink or not shot.canvas.with_depth) else GLASS

    def cast_shadow(self, shot: Shot) -> None:
        if self.solid:
            points = self.unrefined(shot)
            shot.canvas.triangles(points, self.mesh.cells, np.full((2, len(points), 3), 254.0), self.alpha)

    def normals(self, shot: Shot) -> Array:
        if self.mapped_normals is None:
            count = len(self.mesh.parameters)
            here = widen(self.mapped[:count], 3).T
            nudged = widen(self.position(self.mesh.neighbours, shot.map), 3).T
            (a, b, c), (x, y, z) = nudged[:, :count] - here, nudged[:, count:] - here
            self.mapped_normals = np.stack([b * z - c * y, c * x - a * z, a * y - b * x], axis=1)
        return self.mapped_normals

    def draw(self, shot: Shot) -> None:
        self.points = self.vertices(shot)
        self.points[:, 2] += self.lift * shot.unit
        colours = self.vertex_colours()
        if self.solid and shot.canvas.with_depth:
            self.lit = shade(self.normals(shot), shot.view.rotation, colours, float(self.shine))
        else:
            self.lit = np.stack([colours, colours])
        sink = self.sink * max(1, shot.unit / 90)
        shot.canvas.triangles(self.points, self.mesh.cells, self.lit, self.alpha, self.solid, sink)

    def touch_up(self, shot: Shot) -> None:
        if self.solid and (shot.canvas.with_depth or not self.outlined):
            mesh, alpha = self.mesh, self.alpha**2
            shot.canvas.smooth_outline(self.points, mesh.cells, mesh.edges, mesh.cell_edges, self.lit, alpha)
