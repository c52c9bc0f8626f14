"""The peers' workloads, with the code and the look of the videos: `manim -qh reference.py Sheet`."""

from math import degrees, tau

import numpy as np
from peers.workloads import SCALE, SECONDS, deform, disk_and_ring, grid, torus

from nettopo.film import Lesson, Space
from nettopo.film.layout import FRAME
from nettopo.film.space.camera import View
from nettopo.film.space.marks import Dots
from nettopo.film.space.meshes import Curves, Surface
from nettopo.film.tween import steady
from nettopo.theme import theme
from nettopo.topology.mesh import patch, polylines
from nettopo.topology.motion import Motion

DEFORM = Motion(lambda t: lambda x: deform(x, t))


class Sheet(Lesson):
    per_class = 1000

    def construct(self) -> None:
        classes = disk_and_ring(self.per_class)
        space = Space(np.concatenate(classes)).frame_in(FRAME)
        space.view = View(scale=SCALE)
        space.put(Curves(polylines(grid()), 0.015, paint="#888888", presence=1))
        for points, colour in zip(classes, theme().classes, strict=False):
            space.put(Dots(points, 0.025, paint=colour, presence=1))
        self.add(space)
        self.play(space.follow(DEFORM, SECONDS, camera=False, rate=steady))


class Tori(Lesson):
    quads = (64, 32)

    def construct(self) -> None:
        meshes = [patch(lambda u, which=which: torus(which, *(tau * u.T)), *self.quads) for which in (0, 1)]
        space = Space(np.concatenate([mesh.points for mesh in meshes])).frame_in(FRAME)
        space.view = View(scale=SCALE, tilt=60, azimuth=30)
        for mesh, colour in zip(meshes, theme().classes, strict=False):
            space.put(Surface(mesh, paint=colour, presence=1))
        self.add(space.orbit(degrees(0.3)))
        self.play(space.follow(DEFORM, SECONDS, camera=False, rate=steady))


class SheetTimesTen(Sheet):
    per_class = 10_000


class ToriTimesTen(Tori):
    quads = (205, 100)
