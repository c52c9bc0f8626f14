"""A rubber sheet with a drawing on it."""

from math import pi

import numpy as np

from nettopo.arrays import Array, Map
from nettopo.data.shapes import polar
from nettopo.film import props
from nettopo.film.layout import Box
from nettopo.film.space.marks import Mark
from nettopo.film.space.meshes import Curves, Surface
from nettopo.film.space.regions import ruling
from nettopo.film.space.space import Space
from nettopo.theme import theme
from nettopo.topology.mesh import patch, polylines

HALF_SIZE = np.array([1.5, 1.0])
EYES = np.array([[-0.3, 0.22], [0.3, 0.22]])
STAR = np.array([1.24, -0.72])
SEAM = 1e-5  # each half keeps this clear of x = 0, so that a map may tear the sheet there


def rectangle(low: tuple[float, float], high: tuple[float, float]) -> Map:
    return lambda u: low + u * np.subtract(high, low)


def arc(centre: Array, radii: tuple[float, float], angles: tuple[float, float]) -> Map:
    angle_and_radius = rectangle(*zip(angles, radii, strict=True))
    return lambda u: centre + polar(*angle_and_radius(u).T[::-1])


def star(u: Array) -> Array:
    spikes = 0.15 + 0.07 * np.cos(10 * pi * u[:, 0])
    return STAR + polar(u[:, 1] * spikes, 2 * pi * u[:, 0] + pi / 2)


def on_side(place: Map, side: int) -> Map:
    """A patch of the right half, or its mirror image on the left."""
    return lambda u: np.maximum(place(u), (SEAM, -np.inf)) * (side, 1)


class Doodle(Space):
    """A face and two stars or, where a mirror image must show, a letter F."""

    def __init__(self, box: Box | None = None, *, letter: bool = False, tilt: float = 0) -> None:
        edge = np.linspace(-1, 1, 21)
        outline = np.concatenate([np.column_stack([edge, 0 * edge + side]) for side in (-1, 1)])
        super().__init__(HALF_SIZE * np.concatenate([outline, outline[:, ::-1]]), box, tilt)
        self.drawing: list[Mark] = []
        for side in (-1, 1):
            self.paint_on(on_side(rectangle((0, -1), (HALF_SIZE[0], 1)), side), theme().sheet, (20, 20), sink=3.5)
        across = [
            np.linspace([side * SEAM, y], [side * HALF_SIZE[0], y], 33)
            for y in np.linspace(-0.8, 0.8, 9)
            for side in (-1, 1)
        ]
        down = [np.linspace([x, -1], [x, 1], 33) for x in np.linspace(-1.3, 1.3, 14)]
        if letter:
            self.draw_letter()
        else:
            self.draw_face()
        self.drawing.append(ruling(self, [*across, *down]))

    def paint_on(self, place: Map, colour: str, cells: tuple[int, int] = (32, 2), sink: float = 1.5) -> None:
        self.drawing.append(self.put(Surface(patch(place, *cells), paint=colour, sink=sink, shine=0.4)))

    def stroke(self, place: Map, colour: str) -> None:
        """What still shows of a patch that a map has squashed flat."""
        middle = np.column_stack([props.ALONG[::4], np.full(65, 0.5)])
        self.drawing.append(self.put(Curves(polylines([middle], place), 0.09, paint=colour, lift=props.ON_SURFACE)))

    def draw_stars(self, upper: str, lower: str) -> None:
        self.paint_on(lambda u: -star(u), upper, (60, 2))
        self.paint_on(star, lower, (60, 2))

    def draw_face(self) -> None:
        warm, cool = theme().classes[:2]
        for side in (-1, 1):
            self.paint_on(on_side(arc(np.zeros(2), (0.74, 0.9), (-pi / 2, pi / 2)), side), cool)
            self.paint_on(on_side(arc(EYES[1], (0, 0.14), (0, 2 * pi)), side), warm)
            self.paint_on(on_side(arc(np.zeros(2), (0.4, 0.52), (-pi / 2, -0.45)), side), warm)
            self.stroke(on_side(arc(np.zeros(2), (0.82, 0.82), (-pi / 2, pi / 2)), side), cool)
            self.stroke(on_side(arc(EYES[1], (0.1, 0.1), (0, 2 * pi)), side), warm)
        self.draw_stars(warm, warm)

    def draw_letter(self) -> None:
        warm, cool = theme().classes[:2]
        self.paint_on(rectangle((-0.75, -0.85), (-0.3, 0.85)), cool)
        self.paint_on(rectangle((-0.3, 0.45), (0.85, 0.85)), warm)
        self.paint_on(rectangle((-0.3, -0.2), (0.5, 0.2)), warm)
        self.draw_stars(warm, cool)

    def neighbours(self, point: Array, gap: float = 0.07) -> list[props.Marker]:
        """Two close points, one on each side."""
        return [props.Marker(self, point + np.array([side * gap, 0])) for side in (-1, 1)]
