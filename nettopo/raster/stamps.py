"""Dots and small pictures."""

from math import ceil, floor, sqrt, tau

import numpy as np

from nettopo.arrays import Array
from nettopo.raster.colour import mix, pack
from nettopo.raster.compiling import Clip, f32, index, kernel, u32
from nettopo.raster.lanes import WIDTH, load, pick, real, steps, store, whole


@kernel
def glyph(radius: float, corners: int, turn: float, hole: float) -> Array:
    """Coverage of a disk (0 corners) or a regular polygon, at 8 x 8 sub-pixel positions."""
    half = ceil(1.5 * radius + 1)
    masks = np.empty((8, 8, 2 * half, 2 * half), np.uint8)
    angles = turn + tau * np.arange(corners) / max(corners, 1)
    sines, cosines = np.sin(angles), np.cos(angles)
    for sy, sx, y, x in np.ndindex(masks.shape):
        px, py = x - half + 0.5 - (sx + 0.5) / 8, y - half + 0.5 - (sy + 0.5) / 8
        distance = sqrt(px * px + py * py) if corners == 0 else 0.0
        for k in range(corners):
            distance = max(distance, px * sines[k] + py * cosines[k] + radius * 0.7 / corners)
        cover = min(radius + 0.5 - distance, distance - hole * radius + 0.5 if hole else 1.0)
        masks[sy, sx, y, x] = 255 * min(max(cover, 0.0), 1.0)
    return masks


@kernel
def dots(
    pixels: Array,
    depth: Array,
    clip: Clip,
    points: Array,
    colours: Array,
    masks: Array,
    kinds: Array,
    opacity: float,
    lift: float,
    tests_depth: bool,
    writes_depth: bool,
) -> None:
    """Stamp a glyph at each point. `masks` holds the rows of all the kinds, one after another."""
    size, alpha = masks.shape[-1], u32(257 * opacity)
    for i in range(len(points)):
        cx, cy, near = points[i, 0], points[i, 1], f32(points[i, 2] + lift)
        left, top = floor(cx) - size // 2, floor(cy) - size // 2
        sx, sy, kind = int(8 * (cx - floor(cx))) & 7, int(8 * (cy - floor(cy))) & 7, kinds[i]
        colour = pack(colours[i, 0], colours[i, 1], colours[i, 2])
        first, right = ((kind * 8 + sy) * 8 + sx) * size - top, min(left + size, clip[2])
        for y in range(max(top, clip[1]), min(top + size, clip[3])):
            for x in range(max(left, clip[0]), right, WIDTH):
                level, shown = load(masks, first + y, x - left), steps() < right - x
                if tests_depth:
                    shown = shown & (near >= load(depth, y, x))
                    if writes_depth:
                        store(depth, y, x, near, shown & (level > 127))
                store(pixels, y, x, mix(load(pixels, y, x), colour, (level * alpha + 128) >> 8), shown)


@kernel
def picture(pixels: Array, clip: Clip, box: Clip, colours: Array, opacity: float) -> None:
    rows, columns, _ = colours.shape
    width, height, share = box[2] - box[0], box[3] - box[1], u32(256 * opacity)
    for y in range(max(box[1], clip[1]), min(box[3], clip[3])):
        i = (y - box[1]) * rows // height
        for j in range(columns):
            colour = pack(colours[i, j, 0], colours[i, j, 1], colours[i, j, 2])
            left, right = box[0] + j * width // columns, box[0] + (j + 1) * width // columns
            for x in range(max(left, clip[0]), min(right, clip[2])):
                pixels[index(y), index(x)] = mix(pixels[index(y), index(x)], colour, share)


@kernel
def sprites(pixels: Array, clip: Clip, points: Array, tiles: Array, side: float, opacity: float) -> None:
    """A square tile of packed pixels at each point, with rounded corners."""
    last = tiles.shape[1] - 1
    for i in range(len(points)):
        left, top = points[i, 0] - side / 2, points[i, 1] - side / 2
        for y in range(max(floor(top), clip[1]), min(ceil(top + side), clip[3])):
            v = (y + 0.5 - top) / side
            row, dv = min(max(v, 0.0), 0.999) * last, max(abs(v - 0.5) - 0.34, 0.0)
            upper, lower, down = tiles[i, int(row)], tiles[i, int(row) + 1], u32(256 * (row - int(row)))
            right = min(ceil(left + side), clip[2])
            for x in range(max(floor(left), clip[0]), right, WIDTH):
                u = (steps() + (x + 0.5 - left)) * (1 / side)
                column, du = min(max(u, 0), 0.999) * last, max(abs(u - 0.5) - 0.34, 0)
                inside = min(max((0.16 - sqrt(du * du + dv * dv)) * side, 0), 1)
                j = whole(column)
                across = whole(256 * (column - real(j)))
                above = mix(pick(upper, j), pick(upper, j + 1), across)
                below = mix(pick(lower, j), pick(lower, j + 1), across)
                colour, share = mix(above, below, down), whole(256 * opacity * inside)
                store(pixels, y, x, mix(load(pixels, y, x), colour, share), steps() < right - x)
