"""A frame to draw on: the inner loops, with their buffers and a clip box.

Points are (x, y, z) in pixels, with y down and z towards the viewer.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from math import pi
from typing import Any

import numpy as np

from nettopo.arrays import Array
from nettopo.raster import stamps, strokes, surfaces, washes
from nettopo.raster.compiling import Clip
from nettopo.raster.lanes import padded
from nettopo.raster.tiles import floor_tiles

# Corners and turn of each dot shape, so that classes differ by more than colour.
DOT_SHAPES = ((0, 0.0), (4, 0.0), (3, 0.0), (4, pi / 4), (3, pi))
# Two passes over one triangle may round its depth differently, so the first is set back by this many pixels.
ROUNDING = np.array([0, 0, 0.05])


@lru_cache(maxsize=32)
def dot_masks(radius: float, hole: float, count: int) -> Array:
    """The first `count` of: the five shapes with the given hole, then the five as outlines."""
    kinds = [(*shape, gap) for gap in (hole, 0.6) for shape in DOT_SHAPES]
    glyphs = np.stack([stamps.glyph(radius, *kind) for kind in kinds[:count]])
    rows = padded(glyphs[..., 0].size, glyphs.shape[-1], np.uint8)
    rows[:] = glyphs.reshape(rows.shape)
    return rows


def packed(colour: Array) -> int:
    return int.from_bytes(bytes([*map(int, colour), 255]), "little")


def per_vertex(colours: Array, count: int) -> Array:
    rows = np.empty((count, 3))
    rows[:] = colours
    return rows


def part(frame: Array, box: Clip) -> Array:
    left, top, right, bottom = box
    return frame[top:bottom, left:right]


class Canvas:
    """Colours are RGB from 0 to 255, one for all or one a point."""

    def __init__(self, height: int, width: int) -> None:
        self.pixels = padded(height, width, np.uint32)
        self.rgba: Array = self.pixels.view(np.uint8).reshape(height, width, 4)
        self.depth = padded(height, width, np.float32)
        self.coverage = padded(height, width, np.uint32)
        self.stamp = 0
        self.earlier = np.empty_like(self.pixels)
        self.open((0, 0, width, height), with_depth=False)

    def do(self, step: Callable[..., object], *arguments: Any) -> None:
        """Every touch of a buffer goes through here."""
        step(*arguments)

    def copy(self, source: Array, target: Array, box: Clip) -> None:
        self.do(np.copyto, part(target, box), part(source, box))

    def trade_pixels(self, other: Canvas) -> None:
        self.pixels, other.pixels = other.pixels, self.pixels
        self.rgba, other.rgba = other.rgba, self.rgba

    def fill(self, box: Clip, pixel: np.uint32) -> None:
        self.do(washes.fill, self.pixels, box, pixel)

    def open(self, clip: Clip, with_depth: bool) -> None:
        """Start a picture in a box. Without depth, later things cover earlier ones."""
        height, width = self.pixels.shape
        left, right = (min(max(side, 0), width) for side in clip[::2])
        top, bottom = (min(max(side, 0), height) for side in clip[1::2])
        self.clip, self.with_depth = (left, top, right, bottom), with_depth
        if with_depth:
            self.do(washes.fill, self.depth, self.clip, np.finfo(np.float32).min)

    def triangles(
        self, points: Array, cells: Array, colours: Array, opacity: float = 1.0, solid: bool = True, sink: float = 0.0
    ) -> None:
        """Draw a mesh with colours (2, n, 3) for front and back.

        A solid mesh hides what is behind it, its own far side too, even while it fades in.
        """
        mesh, writes = (cells, colours), solid and self.with_depth
        draw = partial(self.do, surfaces.triangles, self.pixels, self.depth, self.clip)
        if writes and opacity < 1:
            draw(points - ROUNDING, *mesh, 0.0, True, True, float(sink))
        draw(points, *mesh, float(opacity), self.with_depth, writes, float(sink))

    def smooth_outline(
        self, points: Array, cells: Array, edges: Array, cell_edges: Array, colours: Array, opacity: float
    ) -> None:
        """Antialias a mesh by stroking its silhouette. This also keeps the thinnest thread visible."""
        ends, stroke = surfaces.outline(points, cells, edges, cell_edges, colours)
        self.segments(ends, np.arange(len(ends)).reshape(-1, 2), stroke, 1.0, opacity, 1.5, False)

    def segments(
        self,
        points: Array,
        cells: Array,
        colours: Array,
        width: float,
        opacity: float = 1.0,
        lift: float = 0.0,
        solid: bool = True,
        strengths: Array | None = None,
    ) -> None:
        """Draw strokes between pairs of points, `lift` pixels nearer than they are."""
        self.stamp += 1
        if self.stamp == 1 << 24:
            self.do(np.copyto, self.coverage, 0)
            self.stamp = 1
        self.do(
            strokes.segments,
            self.pixels,
            self.depth,
            self.coverage,
            self.stamp,
            self.clip,
            points,
            cells,
            per_vertex(colours, len(points)),
            np.ones(len(points)) if strengths is None else strengths,
            width / 2,
            float(opacity),
            float(lift),
            self.with_depth,
            solid and self.with_depth,
        )

    def tubes(self, points: Array, cells: Array, colours: Array, radii: Array, opacity: float) -> None:
        far_to_near = cells[np.argsort(points[cells, 2].sum(axis=1))]  # so that soft edges blend over what is behind
        mesh = (points, far_to_near, per_vertex(colours, len(points)), radii)
        if opacity < 1:
            self.do(strokes.tubes, self.pixels, self.depth, self.clip, *mesh, 0.0)
        self.do(strokes.tubes, self.pixels, self.depth, self.clip, *mesh, float(opacity))

    def dots(
        self,
        points: Array,
        colours: Array,
        radius: float,
        kinds: Array | int = 0,
        opacity: float = 1.0,
        lift: float = 0.0,
        hole: float = 0.0,
    ) -> None:
        masks = dot_masks(float(radius), float(hole), int(np.max(kinds, initial=0)) + 1)
        self.do(
            stamps.dots,
            self.pixels,
            self.depth,
            self.clip,
            points,
            per_vertex(colours, len(points)),
            masks,
            np.zeros(len(points), int) + kinds,
            float(opacity),
            float(lift),
            self.with_depth,
            self.with_depth and opacity == 1,
        )

    def tint(self, leaders: Array, strengths: Array, colours: Array) -> None:
        self.do(washes.tint, self.pixels, self.clip, leaders, strengths, colours)

    def picture(self, box: Clip, colours: Array, opacity: float) -> None:
        """Fill a box with an image (rows, columns, 3), as crisp square pixels."""
        self.do(stamps.picture, self.pixels, self.clip, box, colours, float(opacity))

    def sprites(self, points: Array, tiles: Array, side: float, opacity: float) -> None:
        """`tiles` is (n, size, size, 4), in bytes."""
        self.do(
            stamps.sprites, self.pixels, self.clip, points, tiles.view(np.uint32)[..., 0], float(side), float(opacity)
        )

    def floor(
        self, to_floor: Array, reach: float, shadow: Callable[[], Array], colour: Array, glow: float, shading: float
    ) -> None:
        lay = partial(floor_tiles, self.pixels, self.clip, to_floor, reach)
        self.do(lambda: lay(shadow(), packed(colour), float(glow), shading))

    def snapshot(self, clip: Clip) -> Array:
        """A frame that holds what is in the box now, until the next snapshot."""
        self.copy(self.pixels, self.earlier, clip)
        return self.earlier

    def blend_back(self, under: Array, across: Array, down: Array) -> None:
        """Fade the open box into the picture under it, by a share for each column times one for each row."""
        self.do(washes.blend_back, self.pixels, under, self.clip, across.astype(np.float32), down.astype(np.float32))


class DeferredCanvas(Canvas):
    """Only notes what is drawn, so that any thread can `finish` it. The arrays that it is given must not change."""

    def __init__(self, height: int, width: int) -> None:
        self.steps: list[Callable[[], object]] = []
        super().__init__(height, width)

    def do(self, step: Callable[..., object], *arguments: Any) -> None:
        self.steps.append(partial(step, *arguments))

    def finish(self) -> None:
        steps, self.steps = self.steps, []
        for step in steps:
            step()
