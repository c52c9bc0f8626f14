"""A floor of unit tiles in a pool of light. `to_floor` is always the homography from pixels to the floor."""

from math import floor
from typing import Any

import numpy as np

from nettopo.arrays import Array
from nettopo.raster.colour import mix
from nettopo.raster.compiling import Clip, f32, i32, index, kernel, u32
from nettopo.raster.lanes import WIDTH, load, steps, store
from nettopo.raster.washes import resampled

type Matrix = Any  # three rows of three
ROWS_ALIKE = 8  # over which the width of a joint is taken not to change


@kernel
def as_tuples(matrix: Array) -> Matrix:
    """An array would be read again after each write to memory."""
    (a, b, c), (d, e, f), (g, h, i) = matrix[0], matrix[1], matrix[2]
    return (f32(a), f32(b), f32(c)), (f32(d), f32(e), f32(f)), (f32(g), f32(h), f32(i))


@kernel
def on_floor(to_floor: Matrix, x: Any, y: Any) -> tuple[Any, Any, Any]:
    """The two coordinates, and one over the homogeneous one."""
    inverse = 1 / max(to_floor[2][0] * x + (to_floor[2][1] * y + to_floor[2][2]), 1e-6)
    u = to_floor[0][0] * x + (to_floor[0][1] * y + to_floor[0][2])
    v = to_floor[1][0] * x + (to_floor[1][1] * y + to_floor[1][2])
    return u * inverse, v * inverse, inverse


@kernel
def lighting(clip: Clip, to_floor: Array, reach: float, shadow: Array, glow: float, shading: float) -> Array:
    """The share of the floor's colour, out of 256, on the shadow's own coarse grid over `clip`."""
    left, top, right, bottom = clip
    rows, columns = shadow.shape
    shares = np.empty((rows, columns), f32)
    for row in range(rows):
        y = top + (row + 0.5) / rows * (bottom - top) - 0.5
        for column in range(columns):
            u, v, _ = on_floor(to_floor, left + (column + 0.5) / columns * (right - left) - 0.5, y)
            pool = max(1 - (u * u + v * v) / reach**2, 0)
            shares[row, column] = 256 * glow * pool * pool * (1 + shading * shadow[row, column])
    return shares


@kernel
def note_sharpness(sharpness: Array, to_floor: Matrix, clip: Clip, y: int) -> None:
    """For each column and each of the floor's axes: how many half-widths of a joint make a tile."""
    thickness = max(1.0, (clip[3] - clip[1]) / 700)
    for x in range(clip[0], clip[2], WIDTH):
        u, v, inverse = on_floor(to_floor, steps() + x, y)
        for axis, along in enumerate((u, v)):
            slope = abs(to_floor[axis][0] - along * to_floor[2][0]) + abs(to_floor[axis][1] - along * to_floor[2][1])
            store(sharpness, axis, x - clip[0], 1 / (slope * inverse * thickness), steps() >= 0)


@kernel
def floor_tiles(
    pixels: Array, clip: Clip, to_floor: Array, reach: float, shadow: Array, colour: int, glow: float, shading: float
) -> None:
    left, top, right, bottom = clip
    rows, columns = shadow.shape
    places = np.clip((np.arange(right - left) + 0.5) / (right - left) * columns - 0.5, 0.0, columns - 1.001)
    coarse = lighting(clip, to_floor, reach, shadow, glow, shading)
    wide, is_lit = resampled(coarse, places), coarse.sum(axis=1) > 0
    sharpness, matrix = np.zeros((2, right - left + WIDTH), f32), as_tuples(to_floor)
    work, every = np.zeros_like(sharpness), steps() >= 0
    for y in range(top, bottom):
        if (y - top) % ROWS_ALIKE == 0:
            note_sharpness(sharpness, matrix, clip, y + ROWS_ALIKE // 2)
        place = min(max((y - top + 0.5) / (bottom - top) * rows - 0.5, 0.0), rows - 1.001)
        row = int(place)
        if not (is_lit[row] or is_lit[row + 1]):
            continue
        # Three short loops, because a processor overlaps their rounds far better than those of one long one.
        for x in range(0, right - left, WIDTH):
            u, v, _ = on_floor(matrix, steps() + (left + x), f32(y))
            store(work, 0, x, u, every)
            store(work, 1, x, v, every)
        for x in range(0, right - left, WIDTH):
            u, v, above = load(work, 0, x), load(work, 1, x), load(wide, row, x)
            across = abs(u - floor(u + 0.5)) * load(sharpness, 0, x)
            along = abs(v - floor(v + 0.5)) * load(sharpness, 1, x)
            light = above + (place - row) * (load(wide, row + 1, x) - above)
            store(work, 0, x, light * (1.8 - 0.8 * min(min(across, along), 1)), every)
        line, shares = pixels[y, left:right], work[0]
        for x in range(right - left):
            line[index(x)] = mix(line[index(x)], u32(colour), u32(i32(shares[index(x)])))
