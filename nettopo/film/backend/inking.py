"""Manim's own drawing of a mobject, in a form that no longer needs the mobject and that any thread can lay down."""

from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Lock
from typing import Any

import cairo

from nettopo.raster.compiling import Clip


class Calls:
    """Stands in for a Cairo context, and repeats what it was told on a real one."""

    def __init__(self) -> None:
        self.made: list[tuple[str, tuple[Any, ...]]] = []

    def __getattr__(self, name: str) -> Callable[..., None]:
        return lambda *arguments: self.made.append((name, arguments))

    def lay(self, context: cairo.Context) -> None:
        for name, arguments in self.made:
            getattr(context, name)(*arguments)


@dataclass
class Sprite:
    """Pixels that fill a box, premultiplied. They are made on first use."""

    box: Clip
    make: Callable[[], bytearray]
    pixels: bytearray | None = None
    making: Any = field(default_factory=Lock)

    def lay(self, context: cairo.Context, opacity: float) -> None:
        with self.making:
            self.pixels = self.pixels or self.make()
        context.save()
        context.identity_matrix()
        context.set_source_surface(surface_of(self.pixels, self.box), *self.box[:2])
        context.paint_with_alpha(opacity)
        context.restore()


def surface_of(pixels: bytearray, box: Clip) -> cairo.ImageSurface:
    left, top, right, bottom = box
    return cairo.ImageSurface.create_for_data(memoryview(pixels), cairo.FORMAT_ARGB32, right - left, bottom - top)


def rasterised(calls: Calls, box: Clip, to_pixels: cairo.Matrix) -> bytearray:
    left, top, right, bottom = box
    pixels = bytearray(4 * (right - left) * (bottom - top))
    context = cairo.Context(surface_of(pixels, box))
    context.translate(-left, -top)
    context.transform(to_pixels)
    calls.lay(context)
    return pixels


def clip_to(context: cairo.Context, box: Clip) -> None:
    left, top, right, bottom = box
    matrix = context.get_matrix()
    context.identity_matrix()
    context.reset_clip()
    context.new_path()
    context.rectangle(left, top, right - left, bottom - top)
    context.clip()
    context.set_matrix(matrix)
