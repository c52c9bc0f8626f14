"""The geometry mobject: marks, the map that carries them, and a camera."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any, Self, Unpack, cast

import numpy as np
from numpy.typing import ArrayLike

from nettopo.arrays import Array, Map, identity, widen
from nettopo.film.layout import STAGE, Box
from nettopo.film.space.camera import FILL, Angle, View, glide, track, transformed
from nettopo.film.space.floor import draw_floor
from nettopo.film.space.marks import Mark, Shot, draw_marks
from nettopo.film.space.meshes import Meshed
from nettopo.film.space.panel import Panel, corners_of
from nettopo.film.tween import INSTANT, STEADY, Apply, Rate, Tween, ease, presence
from nettopo.raster.canvas import Canvas
from nettopo.raster.compiling import Clip
from nettopo.topology.memo import frozen
from nettopo.topology.motion import Motion, blend, compose, linear

CAMERA_STOPS = 73  # at which a motion is framed
ORBIT_EASING = 3.0  # a second


class Space(Panel):
    """`subject` holds the input points that the camera keeps in sight. With a `box`, it stays inside that."""

    def __init__(
        self, subject: ArrayLike, box: Box | None = None, tilt: float = 0, azimuth: float = 0, map: Map = identity
    ) -> None:
        super().__init__(Box(*box) if box else STAGE, enclosed=box is not None)
        self.subject = frozen(np.array(subject, float))
        self.marks: list[Mark] = []
        self.map = map
        self.fill = FILL
        self.has_floor = box is None
        self.looks_broadside = False  # whether the camera turns to the side from which the subject is widest
        self.loops: list[Array] = []  # closed curves in 3D that the camera turns to look through
        self.orbit_rate = self.orbit_target = 0.0
        self.keeps_turning = False  # whether to frame the subject from all sides
        self.view = View(tilt=tilt, azimuth=azimuth)
        self.frame_in(self.box)
        self.add_updater(lambda space, dt: cast(Space, space)._turn(dt))

    def put[M: Mark](self, mark: M) -> M:
        """Add a mark, hidden until it is shown."""
        self.marks.append(mark)
        return mark

    def on_screen(self, points: Array, carried: bool = True) -> Array:
        """Where points stand in the Manim frame."""
        return transformed(self.placement @ self.view.matrix, self.map(points) if carried else points) * (1, 1, 0)

    def frame_in(self, box: Box, points: ArrayLike | None = None) -> Self:
        """At once: stand in a box, framing the subject or the given points."""
        self.box = box
        self.view = self._fitted(self.view, self.map(self.subject) if points is None else np.asarray(points), box)
        return self

    def follow(
        self, motion: Motion, seconds: float = 3, camera: bool = True, rate: Rate = ease, **angle: Unpack[Angle]
    ) -> Tween:
        """Carry the marks through a motion. Unless told not to, the camera keeps up with the subject."""

        def prepare() -> Apply:
            for mark in self.marks:
                if isinstance(mark, Meshed):
                    mark.coarsen()
            move = self._steer(self._tracking(motion, angle)) if camera else None

            def apply(t: float) -> None:
                self.map = motion.at(t)
                if move:
                    move(t)

            return apply

        return Tween(prepare, seconds, rate)

    def morph(self, to: Map, seconds: float = STEADY, camera: bool = True, **angle: Unpack[Angle]) -> Tween:
        """Take each point straight from wherever it is to its image under another map."""
        return Tween(lambda: self.follow(blend(self.map, to), seconds, camera, **angle).prepare(), seconds)

    def aim(
        self,
        target: Motion | ArrayLike | None = None,
        *,
        seconds: float = 2,
        box: Box | None = None,
        enclosed: bool | None = None,
        fill: float | None = None,
        **angle: Unpack[Angle],
    ) -> Tween:
        """Move the camera to frame the subject as it is, the subject all through a motion, or given points."""

        def prepare() -> Apply:
            if isinstance(target, Motion):
                points = np.concatenate([widen(target(self.subject, t), 3) for t in np.linspace(0, 1, 13)])
            else:
                points = self.map(self.subject) if target is None else np.asarray(target, float)
            end = Box(*box) if box else self.box
            path = glide(self.view, self._fitted(self._turned(self.map, angle), points, end, fill))

            overflow = max(self.view.scale / self.view.fitted(points, end, 1.0).scale, 1)

            def within_panel(t: float) -> View:
                """Halfway through a turn the subject can be taller than at either end."""
                largest = overflow ** (1 - t) * path(t).fitted(points, end, 1.0).scale
                return replace(path(t), scale=min(path(t).scale, largest))

            move = self._steer(within_panel if "tilt" in angle and target is None and not box else path)
            corners, size, enclosure = self.points, self.size, self.enclosure

            def apply(t: float) -> None:
                move(t)
                if box:
                    self.points = (1 - t) * corners + t * corners_of(end)
                    self.size = (1 - t) * size + t * np.array([end.width, end.height])
                if enclosed is not None:
                    self.enclosure = (1 - t) * enclosure + t * enclosed

            return apply

        return Tween(prepare, seconds)

    def turn_with_camera(self, rotation: Array) -> Tween:
        """At once: new axes for the same picture. Marks that are not carried must be hidden."""

        def prepare() -> Apply:
            self.map = compose(self.map, linear(rotation))
            self.view = replace(self.view, centre=rotation @ self.view.centre, upright=self.view.upright @ rotation.T)
            return lambda t: None

        return Tween(prepare, INSTANT)

    def zoom(self, point: ArrayLike, times: float, seconds: float = 3) -> Tween:
        """Close in on the image of an input point."""

        def prepare() -> Apply:
            centre = widen(self.map(np.atleast_2d(point).astype(float)), 3)[0]
            return self._steer(glide(self.view, replace(self.view, centre=centre, scale=times * self.view.scale)))

        return Tween(prepare, seconds)

    def orbit(self, degrees_a_second: float) -> Self:
        """Keep turning around the upward axis from now on; 0 comes to rest."""
        self.orbit_target = degrees_a_second
        return self

    def _fitted(self, view: View, points: Array, box: Box, fill: float | None = None) -> View:
        return view.fitted(points, box, fill or self.fill, self.keeps_turning)

    def _tracking(self, motion: Motion, angle: Angle) -> Callable[[float], View]:
        """A beat that is stepped over needs only the two ends, so the way between is found on demand."""
        start, box = self.view, self.box
        turn = glide(start, self._turned(motion.at(1), angle))

        def framed(t: float) -> View:
            return self._fitted(turn(t), motion(self.subject, t), box)

        @cache
        def between() -> Callable[[float], View]:
            return track(turn, list(map(framed, np.linspace(0, 1, CAMERA_STOPS))))

        return lambda t: start if t <= 0 else framed(1) if t >= 1 else between()(t)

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

    def _turn(self, dt: float) -> None:
        """Integrated exactly, so that one long step ends where many short ones do."""
        lag, left = self.orbit_rate - self.orbit_target, np.exp(-ORBIT_EASING * dt)
        turn = self.orbit_target * dt + lag * (1 - left) / ORBIT_EASING
        self.orbit_rate = self.orbit_target + lag * left * (abs(lag * left) > 0.02)
        if turn:
            self.view = replace(self.view, azimuth=self.view.azimuth + turn)

    @property
    def look(self) -> tuple[Any, ...]:
        marks = [mark.look(self.map) for mark in self.marks if mark.presence]
        return (self.view, self.points.tobytes(), self.enclosure, self.opacity * presence(self), *marks)

    def draw(self, canvas: Canvas, clip: Clip, unit: float, under: Array, shades_captions: bool) -> None:
        """`under` is the frame as it was before."""
        height, width = canvas.pixels.shape
        to_pixels = np.diag([unit, -unit, unit, 1])
        to_pixels[:2, 3] = width / 2, height / 2
        placement, subject = self.placement, self.map(self.subject)
        if placement[2, 2] < 1e-3:  # Manim has shrunk it to nothing, or turned it edge-on
            return
        is_flat = abs(self.view.rotation[2, 2]) > 1 - 1e-12 and subject.shape[1] < 3
        canvas.open(clip, with_depth=not is_flat)
        shot = Shot(canvas, unit * placement[2, 2], to_pixels @ placement @ self.view.matrix, self.view, self.map)
        marks = [mark for mark in self.marks if mark.presence]
        if self.has_floor:
            draw_floor(marks, shot, subject)
        draw_marks(marks, shot)
        left, top, right, bottom = canvas.clip
        xs, ys = np.arange(left, right) + 0.5 - width / 2, height / 2 - 0.5 - np.arange(top, bottom)
        canvas.blend_back(under, *self.visibility(xs / unit, ys / unit, shades_captions))
