"""A Manim camera that keeps its frame and repaints only the boxes where something changed."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Self

import cairo
import numpy as np
from manim import BLACK, Camera, Mobject, PMobject, VMobject, config
from manim.mobject.types.image_mobject import AbstractImageMobject
from PIL import Image

from nettopo.arrays import Array
from nettopo.film.layout import FRAME, Box
from nettopo.film.space.panel import SHADE_BELOW
from nettopo.film.space.space import Space
from nettopo.film.tween import presence
from nettopo.raster.canvas import Canvas
from nettopo.raster.kernels import Clip
from nettopo.theme import theme

DRAWABLE = (Space, VMobject, PMobject, AbstractImageMobject)


@dataclass
class Shown:
    """A mobject as it was last painted."""

    shape: Any
    style: Any
    box: Clip
    traced: Any = None  # its Cairo path, or an image's surface


def overlap(a: Clip, b: Clip) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def merged(boxes: Iterable[Clip]) -> list[Clip]:
    """Boxes that cover the given ones and do not overlap."""
    apart: list[Clip] = []
    for box in boxes:
        while met := next((other for other in apart if overlap(box, other)), None):
            apart.remove(met)
            box = (min(box[0], met[0]), min(box[1], met[1]), max(box[2], met[2]), max(box[3], met[3]))
        if box[0] < box[2] and box[1] < box[3]:
            apart.append(box)
    return apart


def ignores_clip(mobject: Mobject) -> bool:
    """Manim draws these straight into the whole frame."""
    return isinstance(mobject, PMobject) or (isinstance(mobject, VMobject) and bool(mobject.get_background_image()))


class Painter(Camera):
    background: Array

    def __init__(self) -> None:
        is_default = config.background_color.to_hex() == BLACK.to_hex()
        super().__init__(background_color=theme().background if is_default else config.background_color)
        # Any aspect ratio shows the whole stage.
        self.unit = min(self.pixel_width / FRAME.width, self.pixel_height / FRAME.height)
        self.frame_width, self.frame_height = self.pixel_width / self.unit, self.pixel_height / self.unit
        self.whole = (0, 0, self.pixel_width, self.pixel_height)
        self.canvas_in_use = Canvas(self.pixel_array)
        self.shades_captions = False
        self.shown: dict[Mobject, Shown] = {}
        self.painted_on: Array | None = None
        self.changes = [self.whole]
        self.population: set[object] = set()
        self.was_moving = self.has_vanished = False

    def prepare_background(self) -> None:
        image = Image.fromarray(np.asarray(self.background)).resize((self.pixel_width, self.pixel_height))
        pixels = np.array(image.convert("RGBA"))
        pixels[pixels[..., 3] == 0] = 0  # Cairo takes colours as premultiplied
        self.blank = pixels.view(np.uint32)[..., 0]
        self.painted_on = self.background

    def clip_of(self, box: Box) -> Clip:
        """Whole pairs of pixels, as YUV 4:2:0 needs. Manim draws nothing of a path that is not finite."""
        if not np.isfinite(box).all():
            return 0, 0, 0, 0
        xs = np.array([box.left, box.right]) * self.unit + self.pixel_width / 2
        ys = self.pixel_height / 2 - np.array([box.top, box.bottom]) * self.unit
        left, right = np.clip((xs + np.array([0, 2])) // 2 * 2, 0, self.pixel_width)
        top, bottom = np.clip((ys + np.array([0, 2])) // 2 * 2, 0, self.pixel_height)
        return int(left), int(top), int(right), int(bottom)

    def look_at(self, mobject: Mobject) -> Shown:
        """The same object as last time if nothing that shows has changed."""
        last = self.shown.get(mobject)
        if isinstance(mobject, Space):
            look = (mobject.look, self.shades_captions)
            box = self.clip_of(mobject.window) if mobject.enclosure else self.whole
            if self.shades_captions:  # nothing of it shows there, and the caption then needs no repainting
                box = (*box[:3], min(box[3], self.clip_of(FRAME._replace(bottom=SHADE_BELOW))[3]))
            return last if last and last.style == look else Shown(None, look, box)
        if ignores_clip(mobject):
            return Shown(None, None, self.whole)
        shape: Any
        if isinstance(mobject, VMobject):
            widths = (mobject.get_stroke_width(), mobject.get_stroke_width(background=True))
            shape = (mobject.points.tobytes(), widths)
            paint = (mobject.get_fill_rgbas(), mobject.get_stroke_rgbas(), mobject.get_stroke_rgbas(True))
            details = (mobject.joint_type, mobject.cap_style, *mobject.get_sheen_direction())
            style = (presence(mobject), *details, *(colours.tobytes() for colours in paint))
            pad = 5 * max(widths) * self.cairo_line_width_multiple  # a mitred corner can reach five widths out
        else:
            assert isinstance(mobject, AbstractImageMobject)
            shape = (mobject.points.tobytes(), mobject.get_pixel_array().tobytes(), mobject.resampling_algorithm)
            style, pad = (presence(mobject),), 0
        if last and last.shape == shape:
            return last if last.style == style else Shown(shape, style, last.box, last.traced)
        return Shown(shape, style, self.clip_of(Box.around(mobject.points).inset(-pad - 1 / self.unit)))

    def paint(self, mobjects: Iterable[Mobject]) -> None:
        members: list[Mobject] = [m for m in self.get_mobjects_to_display(mobjects) if isinstance(m, DRAWABLE)]
        before, now = self.shown, {mobject: self.look_at(mobject) for mobject in members if presence(mobject)}
        if self.painted_on is not self.background:
            self.prepare_background()
            dirty = [self.whole]
        elif [m for m in before if m in now] != [m for m in now if m in before]:
            dirty = [self.whole]
        else:
            pairs = ((before, now), (now, before))
            dirty = merged(s.box for one, other in pairs for m, s in one.items() if other.get(m) is not s)
        # A Space is drawn whole or not at all.
        spaces = [shown.box for mobject, shown in now.items() if isinstance(mobject, Space)]
        while touched := [space for space in spaces if any(overlap(space, box) for box in dirty)]:
            dirty, spaces = merged(dirty + touched), [space for space in spaces if space not in touched]
        self.shown = now
        for box in dirty:
            self.repaint(box)
        self.changes = merged(self.changes + dirty)
        self.watch_for_ghosts(before)

    def watch_for_ghosts(self, before: dict[Mobject, Shown]) -> None:
        """An encoder leaves traces where something has faded out, and along the way of what has stopped moving."""
        spaces = [mobject for mobject in self.shown if isinstance(mobject, Space)]
        population = {*self.shown, *(mark for space in spaces for mark in space.marks if mark.presence)}
        is_moving = any(space in before and before[space] is not self.shown[space] for space in spaces)
        self.has_vanished |= not self.population <= population or (self.was_moving and not is_moving)
        self.population, self.was_moving = population, is_moving

    def without_captions(self, mobjects: Iterable[Mobject]) -> Array:
        """A copy of the frame, with nothing shaded for captions."""
        shaded, self.shades_captions = self.shades_captions, False
        self.paint(mobjects)
        self.shades_captions = shaded
        return self.pixel_array.copy()

    def clipped_context(self, box: Clip) -> cairo.Context:
        left, top, right, bottom = box
        context = self.get_cairo_context(self.pixel_array)
        matrix = context.get_matrix()
        context.identity_matrix()
        context.reset_clip()
        context.new_path()
        context.rectangle(left, top, right - left, bottom - top)
        context.clip()
        context.set_matrix(matrix)
        return context

    def repaint(self, box: Clip) -> None:
        left, top, right, bottom = box
        canvas, context = self.canvas_in_use, self.clipped_context(box)
        canvas.pixels[top:bottom, left:right] = self.blank[top:bottom, left:right]
        members = [mobject for mobject, shown in self.shown.items() if overlap(box, shown.box)]
        for is_batched, group in groupby(members, ignores_clip):
            if is_batched:
                self.capture_mobjects(list(group), include_submobjects=False)
                continue
            for mobject in group:
                if isinstance(mobject, Space):
                    clip = self.shown[mobject].box
                    under = self.blank if mobject is members[0] else canvas.snapshot(clip)
                    mobject.draw(canvas, clip, self.unit, under, self.shades_captions)
                elif isinstance(mobject, VMobject):
                    self.display_vectorized(mobject, context)
                else:
                    self.paint_image(mobject, context)

    def paint_image(self, image: Any, context: cairo.Context) -> None:
        """Manim places it once, on an empty frame. Cairo then fades and clips that."""
        shown = self.shown[image]
        left, top, right, bottom = shown.box
        if shown.traced is None:
            frame = np.zeros_like(self.pixel_array)
            self.display_image_mobject(image, frame)
            pixels = bytearray(Image.fromarray(frame[top:bottom, left:right]).convert("RGBa").tobytes())
            shown.traced = cairo.ImageSurface.create_for_data(
                memoryview(pixels), cairo.FORMAT_ARGB32, right - left, bottom - top
            )
        context.save()
        context.identity_matrix()
        context.set_source_surface(shown.traced, left, top)
        context.paint_with_alpha(presence(image))
        context.restore()

    def take_changes(self) -> tuple[list[Clip], bool]:
        """The boxes that changed since the last call, and whether an encoder may now be left with ghosts."""
        taken = self.changes, self.has_vanished
        self.changes, self.has_vanished = [], False
        return taken

    def set_cairo_context_path(self, ctx: cairo.Context, vmobject: VMobject) -> Self:
        """Manim traces each curve in Python; words hold thousands, and seldom move."""
        shown = self.shown[vmobject]
        if shown.traced is None:
            super().set_cairo_context_path(ctx, vmobject)
            shown.traced = ctx.copy_path()
        else:
            ctx.new_path()
            ctx.append_path(shown.traced)
        return self

    def get_fill_rgbas(self, vmobject: VMobject) -> Array:
        return vmobject.get_fill_rgbas() * (1, 1, 1, presence(vmobject))

    def get_stroke_rgbas(self, vmobject: VMobject, background: bool = False) -> Array:
        return vmobject.get_stroke_rgbas(background) * (1, 1, 1, presence(vmobject))
