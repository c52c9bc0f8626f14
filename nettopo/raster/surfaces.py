"""Triangles, and the edges of a mesh that need care."""

from math import ceil, sqrt

import numpy as np

from nettopo.arrays import Array
from nettopo.raster.colour import mix, pack
from nettopo.raster.compiling import Clip, f32, index, kernel, u32
from nettopo.raster.lanes import WIDTH, load, real, steps, store, where, whole

STEEPEST = 9  # near a silhouette the slope has no bound


@kernel
def projected(matrix: Array, columns: Array, nearest: float) -> Array:
    """Points, one a column, through a 4 x 4 matrix. Their fourth coordinate is taken to be at least `nearest`."""
    seen, last = np.empty((columns.shape[1], 3)), len(columns) - 1
    used = np.zeros((4, 3))
    for k in range(len(columns)):
        for row in range(4):
            used[row, k] = matrix[row, k]
    for i in range(len(seen)):
        x, y, z = columns[0, i], columns[min(1, last), i], columns[last, i]
        shrink = 1 / max(used[3, 0] * x + used[3, 1] * y + used[3, 2] * z + matrix[3, 3], nearest)
        for k in range(3):
            seen[i, k] = (used[k, 0] * x + used[k, 1] * y + used[k, 2] * z + matrix[k, 3]) * shrink
    return seen


@kernel
def side_shown(points: Array, a: int, b: int, c: int) -> np.uint64:
    """1 if a triangle's back is turned to the viewer, else 0."""
    across = (points[b, 0] - points[a, 0]) * (points[c, 1] - points[a, 1])
    return index(across < (points[c, 0] - points[a, 0]) * (points[b, 1] - points[a, 1]))


@kernel
def slopes(
    colours: Array, side: int, a: int, b: int, c: int, k: int, bu: float, cu: float, bv: float, cv: float
) -> tuple[np.float32, np.float32, np.float32]:
    """A channel at corner a, plus a half for rounding, and how it changes across and down."""
    value = colours[side, a, k]
    p, q = colours[side, b, k] - value, colours[side, c, k] - value
    return f32(value + 0.5), f32(p * bu + q * cu), f32(p * bv + q * cv)


@kernel
def triangles(
    pixels: Array,
    depth: Array,
    clip: Clip,
    points: Array,
    cells: Array,
    colours: Array,
    opacity: float,
    tests_depth: bool,
    writes_depth: bool,
    sink: float,
) -> None:
    """Smooth-shaded triangles, one sample a pixel. `colours` is (2, vertices, 3): front, then back.

    `sink` sets them back by what their depth changes over that many pixels, so that what lies on them shows.
    """
    share, spans = u32(256 * opacity), np.zeros((2, WIDTH), u32)
    for i in range(len(cells)):
        a, b, c = index(cells[i, 0]), index(cells[i, 1]), index(cells[i, 2])
        side = side_shown(points, a, b, c)
        if points[a, 1] > points[b, 1]:
            a, b = b, a
        if points[b, 1] > points[c, 1]:
            b, c = c, b
        if points[a, 1] > points[b, 1]:
            a, b = b, a
        ax, ay, bx, by = points[a, 0], points[a, 1], points[b, 0], points[b, 1]
        cx, cy = points[c, 0], points[c, 1]
        top, bottom = max(ceil(ay - 0.5), clip[1]), min(ceil(cy - 0.5), clip[3])
        area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay)
        if top >= bottom or abs(area) < 1e-6 or max(ax, bx, cx) < clip[0] or min(ax, bx, cx) > clip[2]:
            continue
        # A value that rises by p from a to b and by q from a to c has slopes (p bu + q cu, p bv + q cv).
        bu, cu, bv, cv = (cy - ay) / area, (ay - by) / area, (ax - cx) / area, (bx - ax) / area
        az, p, q = points[a, 2], points[b, 2] - points[a, 2], points[c, 2] - points[a, 2]
        z_across, z_down = p * bu + q * cu, p * bv + q * cv
        az -= sink * min(1 + abs(z_across) + abs(z_down), STEEPEST)
        red, red_across, red_down = slopes(colours, side, a, b, c, 0, bu, cu, bv, cv)
        green, green_across, green_down = slopes(colours, side, a, b, c, 1, bu, cu, bv, cv)
        blue, blue_across, blue_down = slopes(colours, side, a, b, c, 2, bu, cu, bv, cv)
        long = f32((cx - ax) / (cy - ay))
        upper, lower = f32((bx - ax) / max(by - ay, 1e-9)), f32((cx - bx) / max(cy - by, 1e-9))
        x0, y0, x1, y1 = f32(ax - 0.5), f32(ay - 0.5), f32(bx - 0.5), f32(by - 0.5)
        # Two triangles work out the edge between them in the same way, so that no pixel falls through.
        for first in range(top, bottom, WIDTH):
            rows = steps() + first
            one = x0 + (rows - y0) * long
            other = where(rows < y1, x0 + (rows - y0) * upper, x1 + (rows - y1) * lower)
            for end, edge in enumerate((min(one, other), max(one, other))):
                store(spans, end, 0, whole(min(max(ceil(edge), clip[0]), clip[2])), rows >= 0)
            for y in range(first, min(first + WIDTH, bottom)):
                left, right = np.int64(spans[0, index(y - first)]), np.int64(spans[1, index(y - first)])
                below = f32(y) - y0
                for x in range(left & -WIDTH, right, WIDTH):  # lanes that line up are quicker to read back
                    columns = whole(steps()) + x
                    across, shown = real(columns) - x0, (columns < right) & (columns >= left)
                    if tests_depth:
                        near = across * z_across + (f32(az) + below * f32(z_down))
                        shown = shown & (near >= load(depth, y, x))
                        if writes_depth:
                            store(depth, y, x, near, shown)
                    colour = pack(
                        across * red_across + (red + below * red_down),
                        across * green_across + (green + below * green_down),
                        across * blue_across + (blue + below * blue_down),
                    )
                    store(pixels, y, x, colour if share == 256 else mix(load(pixels, y, x), colour, share), shown)


@kernel
def outline(points: Array, cells: Array, edges: Array, cell_edges: Array, colours: Array) -> tuple[Array, Array]:
    """The two ends of each edge where a mesh stops or turns away from the viewer, and the colours that show there."""
    seen = np.zeros((len(edges), 2), np.uint8)
    for i in range(len(cells)):
        side = side_shown(points, index(cells[i, 0]), index(cells[i, 1]), index(cells[i, 2]))
        for k in range(3):
            seen[index(cell_edges[i, k]), side] += 1
    chosen = [i for i in range(len(edges)) if max(seen[i, 0], seen[i, 1]) == 1]
    ends, shown = np.empty((2 * len(chosen), 3)), np.empty((2 * len(chosen), 3))
    for end in range(len(ends)):
        edge = chosen[end // 2]
        vertex = edges[edge, end % 2]
        for k in range(3):
            ends[end, k] = points[vertex, k]
            shown[end, k] = max(colours[0, vertex, k] * seen[edge, 0], colours[1, vertex, k] * seen[edge, 1])
    return ends, shown


@kernel
def strays(points: Array, edges: Array, clip: Clip, tolerance: float) -> Array:
    """Which edges in sight are drawn too far from their true midpoints.

    `points` are the vertices, then the midpoint of each edge.
    """
    first = len(points) - len(edges)
    chosen = np.zeros(len(edges), np.bool_)
    longest = (clip[3] - clip[1]) / 6  # an S-bend passes through its chord's middle, so limit the length too
    for i in range(len(edges)):
        a, b, error, length = index(edges[i, 0]), index(edges[i, 1]), 0.0, 0.0
        for k in range(3):
            error += (points[index(first + i), k] - (points[a, k] + points[b, k]) / 2) ** 2
            length += (points[a, k] - points[b, k]) ** 2
        if error > tolerance**2 or (length > longest**2 and error > 1e-6):
            reach = sqrt(length) + 2 * sqrt(error)
            x, y = points[first + i, 0], points[first + i, 1]
            chosen[i] = clip[0] - reach < x < clip[2] + reach and clip[1] - reach < y < clip[3] + reach
    return chosen
