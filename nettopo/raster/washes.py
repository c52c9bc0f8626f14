"""What covers a whole box: a fill, a tint, and the fading of its edges."""

import numpy as np

from nettopo.arrays import Array
from nettopo.raster.colour import mix, pack
from nettopo.raster.compiling import Clip, f32, i32, index, kernel, u32
from nettopo.raster.lanes import WIDTH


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
