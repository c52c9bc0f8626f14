"""What covers a whole box: a tint, the floor, and the fading of its edges."""

from math import floor

import numpy as np

from nettopo.arrays import Array
from nettopo.raster.colour import mix, pack
from nettopo.raster.compiling import Clip, f32, i32, index, kernel, u32
from nettopo.raster.lanes import WIDTH, load, some, steps, store, whole


@kernel
def fill(buffer: Array, box: Clip, value: float) -> None:
    left, top, right, bottom = box
    for y in range(top, bottom):
        row = buffer[y, left:right]
        for x in range(right - left):
            row[index(x)] = value


@kernel
def resampled(grid: Array, places: Array) -> Array:
    """Each row of a grid at places between its columns, with room behind for lanes."""
    wide = np.zeros((len(grid), len(places) + WIDTH), f32)
    columns = places.astype(index)
    shares = (places - columns).astype(f32)
    for row in range(len(grid)):
        given, made = grid[row], wide[row]
        if given.any():
            for x in range(len(places)):
                before, after = given[columns[x]], given[columns[x] + index(1)]
                made[x] = before + shares[x] * (after - before)
    return wide


@kernel
def tint(pixels: Array, clip: Clip, leaders: Array, strengths: Array, colours: Array) -> None:
    """Colour each pixel by its leading class. `leaders` and `strengths` are grids that span `clip`."""
    rows, columns = leaders.shape
    width, height = clip[2] - clip[0], clip[3] - clip[1]
    packed = np.array([pack(colours[k, 0], colours[k, 1], colours[k, 2]) for k in range(len(colours))])
    places = (np.arange(width) + 0.5) / width * (columns - 1)
    wide, hues = resampled((256 * strengths).astype(f32), places), np.empty((rows, width), u32)
    nearest = (places + 0.5).astype(index)
    for row in range(rows):
        for x in range(width):
            hues[row, x] = packed[index(leaders[row, nearest[x]])]
    for y in range(height):
        place = (y + 0.5) / height * (rows - 1)
        above, below, between = wide[int(place)], wide[int(place) + 1], f32(place - int(place))
        line, hue = pixels[clip[1] + y, clip[0] : clip[2]], hues[round(place)]
        for x in range(width):
            at = index(x)
            line[at] = mix(line[at], hue[at], u32(i32(above[at] + between * (below[at] - above[at]))))


@kernel
def floor_tiles(
    pixels: Array, clip: Clip, to_floor: Array, reach: float, shadow: Array, colour: int, glow: float, shading: float
) -> None:
    """A floor of unit tiles in a pool of light. `to_floor` is the homography from pixels; `shadow` spans `clip`."""
    left, top, right, bottom = clip
    rows, columns = shadow.shape
    width = right - left
    wide = resampled(shadow, np.clip((np.arange(width) + 0.5) / width * columns - 0.5, 0.0, columns - 1.001))
    (ux, uy, u0), (vx, vy, v0), (wx, wy, w0) = to_floor[0], to_floor[1], to_floor[2]
    fading, thickness = 1 / reach**2, max(1.0, (bottom - top) / 700)
    for y in range(top, bottom):
        place = min(max((y - top + 0.5) / (bottom - top) * rows - 0.5, 0.0), rows - 1.001)
        row = int(place)
        for x in range(left, right, WIDTH):
            at = steps() + x
            inverse = 1 / max(wx * at + (wy * y + w0), 1e-6)
            u, v = (ux * at + (uy * y + u0)) * inverse, (vx * at + (vy * y + v0)) * inverse
            pool = max(1 - (u * u + v * v) * fading, 0)
            if not some(pool > 0):
                continue
            du = (abs(ux - u * wx) + abs(uy - u * wy)) * inverse * thickness
            dv = (abs(vx - v * wx) + abs(vy - v * wy)) * inverse * thickness
            joint = max(1 - min(abs(u - floor(u + 0.5)) * dv, abs(v - floor(v + 0.5)) * du) / (du * dv), 0)
            above, below = load(wide, row, x - left), load(wide, row + 1, x - left)
            dark = above + (place - row) * (below - above)
            share = 256 * glow * pool * pool * (1 + 0.8 * joint) * (1 + shading * dark)
            store(pixels, y, x, mix(load(pixels, y, x), u32(colour), whole(share)), steps() < right - x)


@kernel
def blend_back(pixels: Array, under: Array, clip: Clip, across: Array, down: Array) -> None:
    """Keep the share across[x] * down[y] of each pixel, and take the rest from the picture under it."""
    left, top, right, bottom = clip
    partial = np.flatnonzero(across < 1)
    for y in range(top, bottom):
        row, old, kept = pixels[y, left:right], under[y, left:right], f32(256 * down[y - top])
        if kept < 256:
            for x in range(right - left):
                row[index(x)] = mix(old[index(x)], row[index(x)], u32(i32(kept * across[index(x)])))
        else:
            for at in partial:
                row[at] = mix(old[at], row[at], u32(kept * across[at]))
