"""A Manim camera that keeps its frame and repaints only the boxes where something changed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from typing import Any, Self, cast

import cairo
import numpy as np
from manim import BLACK, Camera, Mobject, PMobject, VMobject, config
from manim.mobject.types.image_mobject import AbstractImageMobject
from PIL import Image

from nettopo.arrays import Array
from nettopo.film.backend.inking import Calls, Sprite, clip_to, rasterised
from nettopo.film.layout import FRAME, Box
from nettopo.film.space.panel import SHADE_BELOW
from nettopo.film.space.space import Space
from nettopo.film.tween import presence
from nettopo.raster.canvas import DeferredCanvas, part
from nettopo.raster.compiling import Clip
from nettopo.raster.crew import Crew
from nettopo.theme import theme

DRAWABLE = (Space, VMobject, PMobject, AbstractImageMobject)
DENSE = 100  # points to a square frame unit, from which a path is cheaper to keep as pixels, as words are


@dataclass
class Shown:
    """A mobject as it was last painted."""

    shape: Any
    style: Any
    box: Clip
    presence: float = 1.0
    path: cairo.Path | None = None
    calls: Calls | None = None
    sprite: Sprite | None = None


def overlap(a: Clip, b: Clip) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def area_of(box: Clip) -> int:
    return (box[2] - box[0]) * (box[3] - box[1])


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
        self.crew = Crew(self.pixel_width, self.pixel_height)
        self.tracer = self.get_cairo_context(self.pixel_array)
        self.fading = 1.0  # of the mobject that Manim is drawing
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
        is_plain = (self.blank == self.blank[0, 0]).all()  # to fill is quicker than to copy
        self.backdrop = np.broadcast_to(self.blank[0, 0], self.blank.shape) if is_plain else self.blank
        self.painted_on = self.background

    def clip_of(self, box: Box) -> Clip:
        """Whole pairs of pixels, as YUV 4:2:0 needs. Manim draws nothing of a path that is not finite."""
        if not np.isfinite(box).all():
            return 0, 0, 0, 0
        left, right = self.pixel_span(box.left, box.right, self.pixel_width)
        top, bottom = self.pixel_span(-box.top, -box.bottom, self.pixel_height)
        return left, top, right, bottom

    def pixel_span(self, start: float, end: float, size: int) -> list[int]:
        edges = (start * self.unit + size / 2, end * self.unit + size / 2 + 2)
        return [min(max(int(edge // 2 * 2), 0), size) for edge in edges]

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
            style = (*details, *(colours.tobytes() for colours in paint))
            pad = 5 * max(widths) * self.cairo_line_width_multiple  # a mitred corner can reach five widths out
        else:
            assert isinstance(mobject, AbstractImageMobject)
            shape = (mobject.points.tobytes(), mobject.get_pixel_array().tobytes(), mobject.resampling_algorithm)
            style, pad = (), 0
        if last and last.shape == shape:
            if last.style != style:
                return Shown(shape, style, last.box, presence(mobject), last.path)
            return last if last.presence == presence(mobject) else replace(last, presence=presence(mobject), calls=None)
        box = self.clip_of(Box.around(mobject.points).inset(-pad - 1 / self.unit))
        return Shown(shape, style, box, presence(mobject))

    def paint(self, mobjects: Iterable[Mobject]) -> None:
        self.paint_ahead(mobjects)
        self.crew.wait()

    def paint_ahead(self, mobjects: Iterable[Mobject]) -> None:
        """Return as soon as the mobjects are free to change. The crew brings the frame up to date."""
        if dirty := self.dirty_boxes(mobjects):
            with self.crew.drawing(partial(self.take_over, dirty)) as canvas:
                for box in dirty:
                    self.repaint(canvas, box)

    def take_over(self, boxes: list[Clip], canvas: DeferredCanvas) -> None:
        for box in boxes:
            part(self.pixel_array, box)[:] = part(canvas.rgba, box)

    def dirty_boxes(self, mobjects: Iterable[Mobject]) -> list[Clip]:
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
        self.changes = merged(self.changes + dirty)
        self.watch_for_ghosts(before)
        return dirty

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

    def repaint(self, canvas: DeferredCanvas, box: Clip) -> None:
        context = self.get_cairo_context(canvas.rgba)
        canvas.do(clip_to, context, box)
        canvas.copy(self.backdrop, canvas.pixels, box)
        members = [mobject for mobject, shown in self.shown.items() if area_of(shown.box) and overlap(box, shown.box)]
        for is_batched, group in groupby(members, ignores_clip):
            if is_batched:
                canvas.finish()
                for kind, batch in groupby(group, self.type_or_raise):
                    self.display_funcs[kind](list(batch), canvas.rgba)
                continue
            for mobject in group:
                if isinstance(mobject, Space):
                    clip = self.shown[mobject].box
                    under = self.blank if mobject is members[0] else canvas.snapshot(clip)
                    mobject.draw(canvas, clip, self.unit, under, self.shades_captions)
                else:
                    canvas.do(self.ink_of(mobject), context)

    def ink_of(self, mobject: Mobject) -> Callable[[cairo.Context], None]:
        shown = self.shown[mobject]
        if isinstance(mobject, VMobject) and len(mobject.points) < DENSE * area_of(shown.box) / self.unit**2:
            shown.calls = shown.calls or self.calls_for(mobject, shown.presence)
            return shown.calls.lay
        shown.sprite = shown.sprite or self.sprite_for(mobject, shown.box)
        return partial(shown.sprite.lay, opacity=shown.presence)

    def calls_for(self, vmobject: VMobject, opacity: float) -> Calls:
        calls, self.fading = Calls(), opacity
        self.display_vectorized(vmobject, cast(cairo.Context, calls))
        return calls

    def sprite_for(self, mobject: Any, box: Clip) -> Sprite:
        if isinstance(mobject, VMobject):
            return Sprite(box, partial(rasterised, self.calls_for(mobject, 1.0), box, self.tracer.get_matrix()))
        frame = np.zeros_like(self.pixel_array)
        self.display_image_mobject(mobject, frame)
        return Sprite(box, partial(bytearray, Image.fromarray(part(frame, box)).convert("RGBa").tobytes()))

    def take_changes(self) -> tuple[list[Clip], bool]:
        """The boxes that changed since the last call, and whether an encoder may now be left with ghosts."""
        taken = self.changes, self.has_vanished
        self.changes, self.has_vanished = [], False
        return taken

    def set_cairo_context_path(self, ctx: cairo.Context, vmobject: VMobject) -> Self:
        """Manim traces each curve in Python; words hold thousands, and seldom move."""
        shown = self.shown[vmobject]
        if shown.path is None:
            self.tracer.new_path()
            super().set_cairo_context_path(self.tracer, vmobject)
            shown.path = self.tracer.copy_path()
        ctx.new_path()
        ctx.append_path(shown.path)
        return self

    def get_fill_rgbas(self, vmobject: VMobject) -> Array:
        return vmobject.get_fill_rgbas() * (1, 1, 1, self.fading)

    def get_stroke_rgbas(self, vmobject: VMobject, background: bool = False) -> Array:
        return vmobject.get_stroke_rgbas(background) * (1, 1, 1, self.fading)
