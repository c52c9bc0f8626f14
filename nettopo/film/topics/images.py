"""A small grey image beside a point that stands for it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nettopo.arrays import Array, Map
from nettopo.edition import theme
from nettopo.film import props
from nettopo.film.layout import Box
from nettopo.film.space.colouring import ramp
from nettopo.film.space.marks import Mark, Shot
from nettopo.film.space.meshes import Curves, Surface
from nettopo.film.space.space import Space
from nettopo.film.tween import Apply, Tween, over
from nettopo.topology.mesh import patch, polylines

PICTURE_PANEL = Box(3.6, -1.75, 6.8, 1.45)


@dataclass(eq=False)
class Picture(Mark):
    """Fills the square from −1 to 1 with the pixels of the image that `pose` returns."""

    def draw(self, shot: Shot) -> None:
        image = self.pose(props.SQUARE)
        (left, bottom, _), (right, top, _) = shot.pixels(props.SQUARE)
        colours = ramp(theme().sheet, theme().ink)(image.ravel()).reshape(*image.shape, 3)
        shot.canvas.picture((round(left), round(top), round(right), round(bottom)), colours, self.alpha(shot))


class Viewer(Space):
    """Shows `image_at(settings)`, and keeps a pin on the matching point of another Space."""

    def __init__(self, box: Box = PICTURE_PANEL) -> None:
        super().__init__(props.SQUARE, box)
        self.picture = self.put(Picture(carried=False, presence=1))
        self.pin: Mark | None = None

    def watch(
        self, image_at: Callable[[Array], Array], settings: ArrayLike, pin: Mark | None = None, place: Map | None = None
    ) -> None:
        self.image_at, self.pin, self.place = image_at, pin, place
        self.set_to(np.asarray(settings, float))

    def switch(self, image_at: Callable[[Array], Array], settings: ArrayLike, pin: Mark, place: Map) -> Tween:
        """Watch something else, from this moment of the video on."""

        def apply(t: float) -> None:
            self.picture.presence = abs(1 - 2 * t)
            if t >= 0.5:
                self.watch(image_at, settings, pin, place)

        return over(0.4, apply)

    def set_to(self, settings: Array) -> None:
        self.settings, image = settings, self.image_at(settings)
        self.picture.pose = lambda _: image
        if self.pin and self.place:
            point = self.place(settings[None])
            self.pin.pose = lambda _: point

    def vary(self, *settings: float, seconds: float = 2) -> Tween:
        def prepare() -> Apply:
            start = self.settings
            return lambda t: self.set_to(start + t * (np.array(settings) - start))

        return Tween(prepare, seconds)


def ruled_surface(
    space: Space, place: Map, colour: str, quads: tuple[int, int] = (40, 40), lines: int = 9, solid: bool = True
) -> list[Mark]:
    """A surface over the unit square, with a few of its parameter lines."""
    rows = [np.column_stack([props.ALONG[::4], np.full(65, level)]) for level in np.linspace(0, 1, lines)]
    ruling = polylines([*rows, *(row[:, ::-1] for row in rows)], place)
    skin = Surface(patch(place, *quads), solid, paint=colour, opacity=1 if solid else 0.17)
    ink = theme().background if solid else colour
    return [space.put(skin), space.put(Curves(ruling, 0.014, paint=ink, opacity=0.5, lift=props.ON_SURFACE))]
