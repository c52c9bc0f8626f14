"""A camera, and how to aim it at data."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import cos, radians, sin, tan
from typing import TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike
from scipy.ndimage import gaussian_filter1d, map_coordinates, minimum_filter1d
from scipy.spatial.transform import Rotation

from nettopo.arrays import Array, widen
from nettopo.errors import NettopoError
from nettopo.film.layout import FRAME, Box
from nettopo.raster.surfaces import projected
from nettopo.topology.matrix_path import rotation_path
from nettopo.topology.memo import frozen

FILL = 0.94  # the share of a panel that the data spans
FIELD_OF_VIEW = 27  # degrees over the frame's height
NEAREST = 0.1  # of the eye's distance; what is nearer is drawn as if it were there


class Angle(TypedDict, total=False):
    tilt: float
    azimuth: float
    up: ArrayLike  # the direction in the data that should point up


def transformed(matrix: Array, points: Array) -> Array:
    """Points of up to three coordinates through a 4 x 4 matrix."""
    if points.shape[1] > 3:
        raise NettopoError(f"cannot draw points of {points.shape[1]} dimensions; use projected_steps or Walk")
    columns = frozen(np.ascontiguousarray(points.T, float).view())  # each other kind of array would be compiled for
    return projected(matrix, columns, NEAREST)


@dataclass(frozen=True, eq=False)
class View:
    centre: Array = field(default_factory=lambda: np.zeros(3))
    scale: float = 1.0  # frame units to a unit of data
    tilt: float = 0.0  # degrees: 0 looks straight down, 90 from the side
    azimuth: float = 0.0  # degrees around the upward axis
    upright: Array = field(default_factory=lambda: np.eye(3))  # turns the upward direction to z
    field_of_view: float = FIELD_OF_VIEW  # 0 is orthographic

    @property
    def nearness(self) -> float:
        """One over the eye's distance from the centre, in frame units."""
        return 2 * tan(radians(self.field_of_view) / 2) / FRAME.height

    @cached_property
    def rotation(self) -> Array:
        """Rows: the screen's right, its up, and the way to the viewer."""
        a, t = radians(self.azimuth), radians(self.tilt)
        spin = np.array([[cos(a), sin(a), 0], [-sin(a), cos(a), 0], [0, 0, 1]])
        return np.array([[1, 0, 0], [0, cos(t), sin(t)], [0, -sin(t), cos(t)]]) @ spin @ self.upright

    @cached_property
    def matrix(self) -> Array:
        """Homogeneous points to frame units from the panel's centre."""
        matrix = np.eye(4)
        matrix[:3, :3] = self.scale * self.rotation
        matrix[:3, 3] = -matrix[:3, :3] @ self.centre
        matrix[3] -= self.nearness * matrix[2]
        return matrix

    def turned(self, **angle: Unpack[Angle]) -> View:
        """The same view from another angle, reached by the shortest turns."""
        upright = self.upright
        if "up" in angle:
            up = widen(np.asarray(angle["up"], float), 3)
            if not up[:2].any():  # shortest turns add up to a spin, which would leave the input askew
                upright = np.eye(3)
            upright = Rotation.align_vectors([0, 0, 1], upright @ up)[0].as_matrix() @ upright
        azimuth = self.azimuth + (angle.get("azimuth", self.azimuth) - self.azimuth + 180) % 360 - 180
        return replace(self, tilt=angle.get("tilt", self.tilt), azimuth=azimuth, upright=upright)

    def facing(self, loops: list[Array]) -> View:
        """The azimuth nearby from which closed curves all look most open."""
        areas = np.array([np.cross(loop[:-1], loop[1:]).sum(axis=0) for loop in loops])
        areas /= np.linalg.norm(areas, axis=1, keepdims=True)

        def openness(view: View) -> float:
            return np.abs(areas @ view.rotation[2]).min() - abs(view.azimuth - self.azimuth) / 400

        return max((replace(self, azimuth=self.azimuth + turn) for turn in range(-120, 121, 3)), key=openness)

    def fitted(self, points: Array, box: Box, fill: float = FILL, any_azimuth: bool = False) -> View:
        """Centre on the points and scale them to the box, from this side or from all."""
        points = widen(points, 3)
        if any_azimuth and self.tilt:
            points = self.swept(points)
        local = self.rotation @ points.T
        middle, scale = (local.min(axis=1) + local.max(axis=1)) / 2, 0.0
        half = np.array([box.width, box.height]) / 2
        for _ in range(3):  # perspective depends on the scale, and the scale on it
            offsets = local - middle[:, None]
            seen = offsets[:2] / np.maximum(1 - self.nearness * scale * offsets[2], 0.5)
            low, high = seen.min(axis=1), seen.max(axis=1)
            middle[:2] += (low + high) / 2
            scale = fill / max(((high - low) / 2 / half).max(), 1e-9)
        return replace(self, centre=middle @ self.rotation, scale=scale)

    def swept(self, points: Array) -> Array:
        """Some of the points, each turned all the way round the upward axis."""
        local = points @ self.upright.T
        middle = (local.min(axis=0) + local.max(axis=0)) / 2
        x, y, z = (local - middle).T
        radii = np.hypot(x, y)
        outermost = [np.argmax(radii * cos(angle) + z * sin(angle)) for angle in np.linspace(-1.5, 1.5, 13)]
        turns = np.linspace(0, 2 * np.pi, 16, endpoint=False)
        rings = [
            np.column_stack([radii[k] * np.cos(turns), radii[k] * np.sin(turns), 0 * turns + z[k]]) for k in outermost
        ]
        return (np.concatenate(rings) + middle) @ self.upright


def glide(start: View, end: View) -> Callable[[float], View]:
    """A steady move between two views; a zoom holds one point of the picture still."""
    turn = rotation_path(end.upright @ start.upright.T)

    def at(t: float) -> View:
        if t >= 1:
            return end
        scale = start.scale ** (1 - t) * end.scale**t
        widening = 1 / end.scale - 1 / start.scale
        travel = (1 / scale - 1 / start.scale) / widening if abs(widening) * scale > 1e-6 else t
        return View(
            start.centre + travel * (end.centre - start.centre),
            scale,
            start.tilt + t * (end.tilt - start.tilt),
            start.azimuth + t * (end.azimuth - start.azimuth),
            turn(t) @ start.upright,
            start.field_of_view,
        )

    return at


def track(turn: Callable[[float], View], fits: list[View]) -> Callable[[float], View]:
    """`turn`, with a smooth centre and scale that keep up with views at even times."""
    start, times = turn(0), np.linspace(0, 1, len(fits))
    reach = 3
    centres = gaussian_filter1d([fit.centre for fit in fits], reach, axis=0, mode="nearest")
    zooms = minimum_filter1d(np.log([fit.scale for fit in fits]), 2 * reach + 1, mode="nearest")
    path = np.column_stack([centres, gaussian_filter1d(zooms, reach, mode="nearest")])

    def state(view: View) -> Array:
        return np.array([*view.centre, np.log(view.scale)])

    def fading(share: float) -> Array:
        return np.cos(np.minimum(times / share, 1) * np.pi / 2)[:, None] ** 2

    # Smoothing has moved both ends off their fits; and the camera may start from anywhere.
    path += fading(0.12) * (state(fits[0]) - path[0]) + fading(0.12)[::-1] * (state(fits[-1]) - path[-1])
    path += fading(0.4) * (state(start) - path[0])

    def at(t: float) -> View:
        *centre, zoom = map_coordinates(path, [[t * (len(path) - 1)] * 4, range(4)], mode="mirror")
        return replace(turn(t), centre=np.array(centre), scale=float(np.exp(zoom)))

    return at
