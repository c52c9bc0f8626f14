"""Which boxes of the frame have changed, found by comparing each mobject with how it last looked."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import cairo
import numpy as np
from manim import Mobject, PMobject, VMobject
from manim.mobject.types.image_mobject import AbstractImageMobject

from nettopo.film.backend.inking import Calls, Sprite
from nettopo.film.layout import FRAME, Box
from nettopo.film.space.panel import SHADE_BELOW
from nettopo.film.space.space import Space
from nettopo.film.tween import presence
from nettopo.raster.compiling import Clip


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


def around(hole: Clip, whole: Clip) -> list[Clip]:
    """Four boxes that cover the rest."""
    left, top, right, bottom = hole
    return [
        (*whole[:3], top),
        (whole[0], bottom, *whole[2:]),
        (whole[0], top, left, bottom),
        (right, top, whole[2], bottom),
    ]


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


class Watcher:
    def __init__(self, width: int, height: int, unit: float, line_scale: float) -> None:
        """`unit` is the pixels to a frame unit, and `line_scale` the frame units to one of stroke width."""
        self.whole, self.unit, self.line_scale = (0, 0, width, height), unit, line_scale
        self.shades_captions = False
        self.shown: dict[Mobject, Shown] = {}
        self.changes = [self.whole]
        self.population: set[object] = set()
        self.was_moving = self.has_vanished = False

    def clip_of(self, box: Box) -> Clip:
        """Whole pairs of pixels, as YUV 4:2:0 needs. Manim draws nothing of a path that is not finite."""
        if not np.isfinite(box).all():
            return 0, 0, 0, 0
        left, right = self.pixel_span(box.left, box.right, self.whole[2])
        top, bottom = self.pixel_span(-box.top, -box.bottom, self.whole[3])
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
            pad = 5 * max(widths) * self.line_scale  # a mitred corner can reach five widths out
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

    def dirty_boxes(self, members: list[Mobject], is_all_new: bool) -> list[Clip]:
        before, now = self.shown, {mobject: self.look_at(mobject) for mobject in members if presence(mobject)}
        if is_all_new or [m for m in before if m in now] != [m for m in now if m in before]:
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

    def take_changes(self) -> tuple[list[Clip], bool]:
        """The boxes that changed since the last call, and whether an encoder may now be left with ghosts."""
        taken = self.changes, self.has_vanished
        self.changes, self.has_vanished = [], False
        return taken
