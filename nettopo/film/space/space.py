"""The geometry mobject: marks, the map that carries them, and a camera, in one panel."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Self, TypeVar, Unpack, cast

import numpy as np
from manim import Mobject

from nettopo.arrays import Array, Map, identity, widen
from nettopo.film.layout import STAGE, Box
from nettopo.film.space.camera import FILL, Angle, View, glide, track
from nettopo.film.space.marks import Mark, Shot, draw_marks
from nettopo.film.space.meshes import Meshed
from nettopo.film.tween import Apply, Rate, Tween, ease
from nettopo.raster.canvas import Canvas
from nettopo.raster.kernels import Clip
from nettopo.topology.motion import Motion

M = TypeVar("M", bound=Mark)
FEATHER = 0.12  # frame units over which a picture fades out at its panel's edge


class Space(Mobject):
    """`subject` holds the input points that the camera keeps in sight."""

    def __init__(
        self, subject: Array, box: Box = STAGE, tilt: float = 0, azimuth: float = 0, map: Map = identity
    ) -> None:
        super().__init__()
        self.subject, self.marks = subject, list[Mark]()
        self.map = map
        self.looks_broadside = False  # whether the camera turns to the side from which the subject is widest
        self.loops: list[Array] = []  # closed curves in 3D that the camera turns to look through
        self.orbit_rate = self.orbit_target = 0.0
        self.box, self.fill = box, FILL
        self.view = View(tilt=tilt, azimuth=azimuth).fitted(map(subject), box)
        self.set_z_index(-1)
        self.add_updater(lambda space, dt: cast(Space, space)._turn(dt))

    @property
    def box(self) -> Box:
        """The panel. It is the mobject's points, so Manim's own moves and scaling work on it."""
        return Box.around(self.points)

    @box.setter
    def box(self, box: Box) -> None:
        self.points = np.array([box.at(0, 0), box.at(1, 1)])

    def put(self, mark: M) -> M:
        """Add a mark, hidden until it is shown."""
        self.marks.append(mark)
        return mark

    def on_screen(self, points: Array, carried: bool = True) -> Array:
        """Where points stand in the Manim frame."""
        return self.view.project(self.map(points) if carried else points) * (1, 1, 0) + self.box.at(0.5, 0.5)

    def follow(
        self, motion: Motion, seconds: float = 3, camera: bool = True, rate: Rate = ease, **angle: Unpack[Angle]
    ) -> Tween:
        """Carry the marks through a motion. Unless told not to, the camera keeps up with the subject."""

        def prepare() -> Apply:
            for mark in self.marks:
                if isinstance(mark, Meshed):
                    mark.coarsen()
            if camera:
                turn, moments = glide(self.view, self._turned(motion.at(1), angle)), np.linspace(0, 1, 73)
                fits = [turn(t).fitted(motion(self.subject, t), self.box, self.fill) for t in moments]
                move = self._steer(track(turn, fits))

            def apply(t: float) -> None:
                self.map = motion.at(t)
                if camera:
                    move(t)

            return apply

        return Tween(prepare, seconds, rate)

    def aim(
        self,
        target: Motion | Array | None = None,
        *,
        seconds: float = 2,
        box: Box | None = None,
        fill: float | None = None,
        **angle: Unpack[Angle],
    ) -> Tween:
        """Move the camera to frame the subject as it is, the subject all through a motion, or given points."""

        def prepare() -> Apply:
            if isinstance(target, Motion):
                points = np.concatenate([widen(target(self.subject, t), 3) for t in np.linspace(0, 1, 13)])
            else:
                points = self.map(self.subject) if target is None else target
            start, end = self.box, box or self.box
            path = glide(self.view, self._turned(self.map, angle).fitted(points, end, fill or self.fill))

            def within_panel(t: float) -> View:
                """Halfway through a turn the subject can be taller than at either end."""
                return replace(path(t), scale=min(path(t).scale, path(t).fitted(points, end, 1.0).scale))

            move = self._steer(within_panel if "tilt" in angle and target is None and not box else path)

            def apply(t: float) -> None:
                move(t)
                self.box = Box(*(a + t * (b - a) for a, b in zip(start, end, strict=True)))

            return apply

        return Tween(prepare, seconds)

    def zoom(self, point: Array, times: float, seconds: float = 3) -> Tween:
        """Close in on the image of an input point."""

        def prepare() -> Apply:
            closer = replace(self.view, centre=widen(self.map(point[None]), 3)[0], scale=times * self.view.scale)
            return self._steer(glide(self.view, closer))

        return Tween(prepare, seconds)

    def _turned(self, final: Map, angle: Angle) -> View:
        view = self.view.turned(**angle)
        if self.looks_broadside and view.tilt and "up" not in angle:
            thinnest = np.linalg.eigh(np.cov(widen(final(self.subject), 3).T)).eigenvectors[:, 0]
            view = view.turned(up=thinnest * np.copysign(1, thinnest @ view.upright[2]))
        return view.facing([final(loop) for loop in self.loops]) if self.loops and "azimuth" not in angle else view

    def _steer(self, path: Callable[[float], View]) -> Apply:
        """Take the camera along a path, on top of any orbit."""
        last = self.view

        def apply(t: float) -> None:
            nonlocal last
            orbited, last = self.view.azimuth - last.azimuth, path(t)
            self.view = replace(last, azimuth=last.azimuth + orbited)

        return apply

    def orbit(self, degrees_a_second: float) -> Self:
        """Keep turning around the upward axis from now on; 0 comes to rest."""
        self.orbit_target = degrees_a_second
        return self

    def _turn(self, dt: float) -> None:
        gap = self.orbit_target - self.orbit_rate
        self.orbit_rate = self.orbit_target - gap * np.exp(-3 * dt) * (abs(gap) > 0.05)
        if self.orbit_rate and dt:
            self.view = replace(self.view, azimuth=self.view.azimuth + self.orbit_rate * dt)

    @property
    def look(self) -> tuple[Any, ...]:
        marks = [mark.look(self.map) for mark in self.marks if mark.presence]
        return (self.view, self.box, vars(self).get("presence"), *marks)

    def draw(self, canvas: Canvas, clip: Clip, unit: float, background: int) -> None:
        is_flat = abs(self.view.rotation[2, 2]) > 1 - 1e-12 and self.map(self.subject[:1]).shape[1] < 3
        canvas.open(clip, with_depth=not is_flat)
        (height, width), (x, y, _) = canvas.pixels.shape, self.box.at(0.5, 0.5) * unit
        shot = Shot(
            canvas, clip, unit, (width / 2 + x, height / 2 - y), self.view, self.map, vars(self).get("presence", 1)
        )
        draw_marks([mark for mark in self.marks if mark.presence], shot)
        canvas.feather(background, round(FEATHER * unit))
