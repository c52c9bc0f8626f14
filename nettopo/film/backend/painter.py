"""A Manim camera that keeps its frame and repaints only the boxes where something changed."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

import cairo
import numpy as np
from manim import Camera, Mobject, PMobject, VMobject
from manim.mobject.types.image_mobject import AbstractImageMobject

from nettopo.arrays import Array
from nettopo.edition import theme
from nettopo.film.layout import FRAME, Box
from nettopo.film.space.space import Space
from nettopo.raster.canvas import Canvas
from nettopo.raster.kernels import Clip


@dataclass
class Shown:
    """A mobject as it was last painted."""

    shape: Any
    style: Any
    box: Clip
    path: cairo.Path | None = None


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


class Painter(Camera):
    def __init__(self) -> None:
        super().__init__(background_color=theme().background)
        # Any aspect ratio shows the whole stage.
        self.unit = min(self.pixel_width / FRAME.width, self.pixel_height / FRAME.height)
        self.frame_width, self.frame_height = self.pixel_width / self.unit, self.pixel_height / self.unit
        self.whole = (0, 0, self.pixel_width, self.pixel_height)
        self.canvas_in_use = Canvas(self.pixel_array)
        self.shown: dict[Mobject, Shown] = {}
        self.changes = [self.whole]

    def init_background(self) -> None:
        super().init_background()
        self.blank = int(np.asarray(self.background)[0, 0].view(np.uint32)[0]) * (self.background_opacity > 0)
        self.is_stale = True

    def clip_of(self, box: Box) -> Clip:
        """Whole pairs of pixels, as YUV 4:2:0 needs."""
        xs = np.array([box.left, box.right]) * self.unit + self.pixel_width / 2
        ys = self.pixel_height / 2 - np.array([box.top, box.bottom]) * self.unit
        left, right = np.clip((xs + np.array([0, 2])) // 2 * 2, 0, self.pixel_width)
        top, bottom = np.clip((ys + np.array([0, 2])) // 2 * 2, 0, self.pixel_height)
        return int(left), int(top), int(right), int(bottom)

    def look_at(self, mobject: Mobject) -> Shown:
        """The same object as last time if nothing that shows has changed."""
        last = self.shown.get(mobject)
        if isinstance(mobject, Space):
            look = mobject.look
            return last if last and last.style == look else Shown(None, look, self.clip_of(mobject.box))
        if not isinstance(mobject, VMobject):
            return Shown(None, None, self.whole)
        widths = (mobject.get_stroke_width(), mobject.get_stroke_width(background=True))
        shape = (mobject.points.tobytes(), widths)
        colours = (mobject.get_fill_rgbas(), mobject.get_stroke_rgbas(), mobject.get_stroke_rgbas(True))
        style = (presence(mobject), mobject.joint_type, mobject.cap_style, *(c.tobytes() for c in colours))
        if last and last.shape == shape:
            return last if last.style == style else Shown(shape, style, last.box, last.path)
        # A mitred corner can reach five stroke widths out.
        pad = 5 * max(widths) * self.cairo_line_width_multiple + 1 / self.unit
        return Shown(shape, style, self.clip_of(Box.around(mobject.points).inset(-pad)))

    def paint(self, mobjects: Iterable[Mobject]) -> None:
        drawable = (Space, VMobject, PMobject, AbstractImageMobject)
        members: list[Mobject] = [
            m for m in self.get_mobjects_to_display(mobjects) if isinstance(m, drawable) and presence(m)
        ]
        before, now = self.shown, {mobject: self.look_at(mobject) for mobject in members}
        if self.is_stale or [m for m in before if m in now] != [m for m in now if m in before]:
            dirty = [self.whole]
        else:
            pairs = ((before, now), (now, before))
            dirty = merged(s.box for one, other in pairs for m, s in one.items() if other.get(m) is not s)
        # A Space is drawn whole or not at all.
        spaces = [shown.box for mobject, shown in now.items() if isinstance(mobject, Space)]
        while touched := [space for space in spaces if any(overlap(space, box) for box in dirty)]:
            dirty, spaces = merged(dirty + touched), [space for space in spaces if space not in touched]
        self.shown, self.is_stale = now, False
        for box in dirty:
            self.repaint(box)
        self.changes = merged(self.changes + dirty)

    def repaint(self, box: Clip) -> None:
        left, top, right, bottom = box
        self.canvas_in_use.pixels[top:bottom, left:right] = self.blank
        context = self.get_cairo_context(self.pixel_array)
        matrix = context.get_matrix()
        context.identity_matrix()
        context.reset_clip()
        context.new_path()
        context.rectangle(left, top, right - left, bottom - top)
        context.clip()
        context.set_matrix(matrix)
        for mobject, shown in self.shown.items():
            if not overlap(box, shown.box):
                continue
            if isinstance(mobject, Space):
                mobject.draw(self.canvas_in_use, shown.box, self.unit, self.blank)
            else:
                self.capture_mobjects([mobject], include_submobjects=False)

    def take_changes(self) -> list[Clip]:
        changes, self.changes = self.changes, []
        return changes

    def set_cairo_context_path(self, ctx: cairo.Context, vmobject: VMobject) -> Self:
        """Manim traces each curve in Python; words hold thousands, and seldom move."""
        shown = self.shown[vmobject]
        if shown.path is None:
            super().set_cairo_context_path(ctx, vmobject)
            shown.path = ctx.copy_path()
        else:
            ctx.new_path()
            ctx.append_path(shown.path)
        return self

    def get_fill_rgbas(self, vmobject: VMobject) -> Array:
        return vmobject.get_fill_rgbas() * (1, 1, 1, presence(vmobject))

    def get_stroke_rgbas(self, vmobject: VMobject, background: bool = False) -> Array:
        return vmobject.get_stroke_rgbas(background) * (1, 1, 1, presence(vmobject))


def presence(mobject: Mobject) -> float:
    """How far `show` has faded a mobject in. It is kept apart from colours, which updaters may set."""
    return vars(mobject).get("presence", 1.0)
