"""Grey images: one large beside the point that stands for it, and many small on their points."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageOps

from nettopo.arrays import Array, Map, identity
from nettopo.film import props
from nettopo.film.layout import OVER_GEOMETRY, Box
from nettopo.film.space.colouring import ramp
from nettopo.film.space.marks import Mark, Shot, Thumbnails, rgb
from nettopo.film.space.meshes import Surface
from nettopo.film.space.regions import ruling
from nettopo.film.space.space import Space
from nettopo.film.tween import INSTANT, STEADY, Prop, Tween, over, tween
from nettopo.film.words.script import Phrase, format_value
from nettopo.film.words.text import Words
from nettopo.theme import theme
from nettopo.topology.mesh import patch

TILE = 64  # pixels
ROW = [Box(left, -0.95, left + 3.9, 2.95) for left in (-6.6, -1.95, 2.7)]


@dataclass(eq=False)
class Picture(Mark):
    """The pixels of the image that `pose` returns, as squares across the width from −1 to 1."""

    def draw(self, shot: Shot) -> None:
        image = self.pose(props.SQUARE)
        (left, bottom, _), (right, top, _) = shot.pixels(props.SQUARE * (1, image.shape[0] / image.shape[1]))
        colours = ramp("#000000", "#FFFFFF")(image.ravel()).reshape(*image.shape, 3)
        shot.canvas.picture((round(left), round(top), round(right), round(bottom)), colours, self.alpha)
        frame = np.array([[x, y, 0] for x, y in ((left, top), (right, top), (right, bottom), (left, bottom))])
        sides = np.array([[0, 1], [1, 2], [2, 3], [3, 0]])
        shot.canvas.segments(frame, sides, rgb(theme().muted), 0.03 * shot.unit, self.alpha)


class Viewer(Space):
    """Shows `image_at(settings)`, and keeps a marker on the matching point of another Space."""

    def __init__(self, box: Box) -> None:
        super().__init__(props.SQUARE, box)
        self.set_z_index(OVER_GEOMETRY)
        self.picture = self.put(Picture(carried=False, presence=1))

    def watch(
        self,
        image_at: Callable[[Array], Array],
        settings: ArrayLike,
        marker: props.Marker | None = None,
        place: Map = identity,
    ) -> None:
        self.image_at, self.marker, self.place = image_at, marker, place
        self.set_to(np.asarray(settings, float))

    def switch(
        self,
        image_at: Callable[[Array], Array],
        settings: ArrayLike,
        marker: props.Marker | None = None,
        place: Map = identity,
    ) -> Tween:
        """Watch something else, from this moment of the video on."""
        return over(INSTANT, lambda _: self.watch(image_at, settings, marker, place))

    def display(self, image: Array) -> None:
        self.picture.pose = lambda _: image

    def set_to(self, settings: Array) -> None:
        self.settings = settings
        self.display(self.image_at(settings))
        if self.marker:
            self.marker.point = self.place(settings[None])[0]

    def vary(self, *settings: float, seconds: float = STEADY) -> Tween:
        return tween(lambda: self.settings, self.set_to, np.array(settings), seconds)


class PictureRow(Prop):
    """Three images side by side, with a sign between each two."""

    def __init__(self, images: list[Array], signs: str) -> None:
        self.viewers = [Viewer(box) for box in ROW]
        self.parts = [[viewer] for viewer in self.viewers]
        for viewer, image in zip(self.viewers, images, strict=True):
            viewer.display(image)
        for part, sign, (left, right) in zip(self.parts[1:], signs, pairwise(ROW), strict=True):
            part.append(Words(sign, (left.at(1, 0.5) + right.at(0, 0.5)) / 2, 0.9, bold=True))

    def named(self, index: int, phrase: Phrase, colour: str | None = None) -> list[Any]:
        """One of the pictures, with words under it."""
        box = ROW[index]._replace(bottom=ROW[index].bottom - 0.9, top=ROW[index].bottom)
        self.parts[index].append(Words(phrase, box, 0.48, colour))
        return self.parts[index]


def pixel_frames(viewer: Viewer, count: int) -> list[Mark]:
    """A frame round each pixel of a single row, in the colour of its axis."""
    corners = 0.96 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
    shifts = [np.array([2 * pixel + 1 - count, 0]) for pixel in range(count)]
    return [props.line(viewer, (corners + shift) / count, theme().neurons[k], 0.08) for k, shift in enumerate(shifts)]


class Stepped(props.Marker):
    """A marker in a cube, with the way to it from the origin: one leg along each axis, in that axis's colour."""

    def __init__(self, space: Space, point: ArrayLike, radius: float) -> None:
        self.legs = [props.line(space, [[0], [1]], colour, width=0.08) for colour in theme().neurons]
        super().__init__(space, point, radius=radius)
        self.parts += self.legs

    def put_at(self, point: Array) -> None:
        super().put_at(point)
        for leg, start, step in zip(self.legs, np.tri(3, k=-1) * point, np.diag(point), strict=True):
            leg.pose = lambda along, start=start, step=step: start + along * step  # type: ignore[misc]


def tile_of(image: Array, colour: str) -> Array:
    """An image (height, width, channels) in a frame of its class's colour. A grey one is inked in that colour too."""
    ink, backing, is_grey = rgb(colour), rgb(theme().background), image.shape[-1] == 1
    painted = backing + image / max(image.max(), 1e-9) * (ink - backing) if is_grey else 255 * image
    margin = 7 if image.shape[0] < 20 or not is_grey else 2  # large grey digits come with a margin of their own
    tile = Image.new("RGBA", (TILE, TILE), theme().background)
    inner = ImageOps.contain(Image.fromarray(painted.astype(np.uint8)), (TILE - 2 * margin,) * 2)
    tile.paste(inner, ((TILE - inner.width) // 2, (TILE - inner.height) // 2))
    ImageDraw.Draw(tile).rounded_rectangle((0, 0, TILE - 1, TILE - 1), 7, outline=colour, width=3 if is_grey else 6)
    return np.array(tile)


def thumbnails(
    space: Space, points: Array, images: Array, labels: ArrayLike, radius: float, carried: bool = True
) -> Thumbnails:
    """`images` is (n, height, width, channels) from 0 to 1, or holds flattened square grey ones."""
    if images.ndim == 2:
        images = images.reshape(len(images), isqrt(images.shape[1]), -1, 1)
    tiles = [tile_of(image, theme().classes[label]) for image, label in zip(images, np.asarray(labels), strict=True)]
    return space.put(Thumbnails(points, np.stack(tiles), radius, carried=carried))


def ruled_surface(space: Space, place: Map, colour: str, lines: int = 9, cells: int = 56) -> list[Mark]:
    """A surface over the unit square, with a few of its parameter lines."""
    rows = [np.column_stack([props.ALONG[::4], np.full(65, level)]) for level in np.linspace(0, 1, lines)]
    return [
        space.put(Surface(patch(place, cells, cells), paint=colour, sink=1.5, shine=0.6)),
        ruling(space, [*rows, *(row[:, ::-1] for row in rows)], place),
    ]


def coordinates_of(image: Array) -> str:
    """The pixels as a point, cut short but for a few around the brightest."""
    pixels = image.ravel()
    middle = max(int(pixels.argmax()), 2)
    shown = [format_value(abs(value), ".1f") for value in (pixels[0], *pixels[middle - 2 : middle + 2], pixels[-1])]
    return f"({shown[0]}; …; {'; '.join(shown[1:-1])}; …; {shown[-1]})"
