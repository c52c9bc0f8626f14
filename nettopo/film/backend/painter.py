"""A Manim camera that keeps its frame and repaints only the boxes where something changed."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby
from typing import Any, Self, cast

import cairo
import numpy as np
from manim import BLACK, Camera, Mobject, PMobject, VMobject, config
from manim.mobject.types.image_mobject import AbstractImageMobject
from PIL import Image

from nettopo.arrays import Array
from nettopo.film.backend.changes import Watcher, area_of, around, ignores_clip, overlap
from nettopo.film.backend.inking import Calls, Sprite, clip_to, rasterised
from nettopo.film.layout import FRAME
from nettopo.film.space.space import Space
from nettopo.raster.canvas import Canvas, DeferredCanvas, part
from nettopo.raster.compiling import Clip
from nettopo.raster.crew import Crew
from nettopo.theme import theme

DRAWABLE = (Space, VMobject, PMobject, AbstractImageMobject)
DENSE = 100  # points to a square frame unit, from which a path is cheaper to keep as pixels, as words are


class Painter(Camera):
    background: Array

    def __init__(self) -> None:
        is_default = config.background_color.to_hex() == BLACK.to_hex()
        super().__init__(background_color=theme().background if is_default else config.background_color)
        # Any aspect ratio shows the whole stage.
        self.unit = min(self.pixel_width / FRAME.width, self.pixel_height / FRAME.height)
        self.frame_width, self.frame_height = self.pixel_width / self.unit, self.pixel_height / self.unit
        self.crew = Crew(self.pixel_width, self.pixel_height)
        # On Manim's own pixels, which no canvas ever gets: a context must not be used by two threads.
        self.tracer = self.get_cairo_context(self.pixel_array)
        self.front = Canvas(self.pixel_height, self.pixel_width)  # only its pixels are used
        self.front.rgba[:] = self.pixel_array
        self.pixel_array = self.front.rgba
        self.fading = 1.0  # of the mobject that Manim is drawing
        self.watcher = Watcher(self.pixel_width, self.pixel_height, self.unit, self.cairo_line_width_multiple)
        self.painted_on: Array | None = None

    def prepare_background(self) -> None:
        image = Image.fromarray(np.asarray(self.background)).resize((self.pixel_width, self.pixel_height))
        pixels = np.array(image.convert("RGBA"))
        pixels[pixels[..., 3] == 0] = 0  # Cairo takes colours as premultiplied
        self.blank = pixels.view(np.uint32)[..., 0]
        self.is_plain = (self.blank == self.blank[0, 0]).all()  # to fill is quicker than to copy
        self.painted_on = self.background

    def paint(self, mobjects: Iterable[Mobject]) -> None:
        self.paint_ahead(mobjects)
        self.crew.wait()

    def paint_ahead(self, mobjects: Iterable[Mobject]) -> None:
        """Return as soon as the mobjects are free to change. The crew brings the frame up to date."""
        if is_all_new := self.painted_on is not self.background:
            self.prepare_background()
        members: list[Mobject] = [m for m in self.get_mobjects_to_display(mobjects) if isinstance(m, DRAWABLE)]
        if dirty := self.watcher.dirty_boxes(members, is_all_new):
            with self.crew.drawing(partial(self.take_over, dirty)) as canvas:
                for box in dirty:
                    self.repaint(canvas, box)

    def take_over(self, boxes: list[Clip], canvas: DeferredCanvas) -> None:
        """Copy what was drawn or, if that is most of the frame, trade pixels with the canvas and copy back the rest."""
        if len(boxes) == 1 and 2 * area_of(boxes[0]) > area_of(self.watcher.whole):
            self.front.trade_pixels(canvas)
            self.pixel_array, boxes = self.front.rgba, around(boxes[0], self.watcher.whole)
        for box in boxes:
            part(self.pixel_array, box)[:] = part(canvas.rgba, box)

    def without_captions(self, mobjects: Iterable[Mobject]) -> Array:
        """A copy of the frame, with nothing shaded for captions."""
        shaded, self.watcher.shades_captions = self.watcher.shades_captions, False
        self.paint(mobjects)
        self.watcher.shades_captions = shaded
        return self.pixel_array.copy()

    def repaint(self, canvas: DeferredCanvas, box: Clip) -> None:
        context = self.get_cairo_context(canvas.rgba)
        canvas.do(clip_to, context, box)
        if self.is_plain:
            canvas.fill(box, self.blank[0, 0])
        else:
            canvas.copy(self.blank, canvas.pixels, box)
        boxes = {mobject: shown.box for mobject, shown in self.watcher.shown.items() if area_of(shown.box)}
        members = [mobject for mobject in boxes if overlap(box, boxes[mobject])]
        for is_batched, group in groupby(members, ignores_clip):
            if is_batched:
                canvas.finish()
                for kind, batch in groupby(group, self.type_or_raise):
                    self.display_funcs[kind](list(batch), canvas.rgba)
                continue
            for mobject in group:
                if isinstance(mobject, Space):
                    clip = boxes[mobject]
                    under = self.blank if mobject is members[0] else canvas.snapshot(clip)
                    mobject.draw(canvas, clip, self.unit, under, self.watcher.shades_captions)
                else:
                    canvas.do(self.ink_of(mobject), context)

    def ink_of(self, mobject: Mobject) -> Callable[[cairo.Context], None]:
        shown = self.watcher.shown[mobject]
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

    def set_cairo_context_path(self, ctx: cairo.Context, vmobject: VMobject) -> Self:
        """Manim traces each curve in Python; words hold thousands, and seldom move."""
        shown = self.watcher.shown[vmobject]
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
