"""The inner loops. They share one file because numba's cache misses edits to a helper in another.

Pixels are RGBA bytes packed in a uint32. Points are (x, y, z) in pixels, with y down and z towards the
viewer. `clip` is (left, top, right, bottom).
"""

from collections.abc import Callable
from contextlib import suppress
from math import ceil, floor, sqrt, tau
from typing import Any

import numpy as np
from numba import njit

from nettopo.arrays import Array

Clip = tuple[int, int, int, int]
f32, u32, index = np.float32, np.uint32, np.uint64  # an unsigned index spares the check for negatives


def kernel(function: Callable[..., Any]) -> Any:
    compiled = njit(nogil=True, fastmath=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # with no writable folder for numba's cache, each run compiles anew
        compiled.enable_caching()
    return compiled


@kernel
def pack(red: float, green: float, blue: float) -> np.uint32:
    r, g, b = int(red), int(green), int(blue)
    return u32(min(max(r, 0), 255) | min(max(g, 0), 255) << 8 | min(max(b, 0), 255) << 16 | 0xFF000000)


@kernel
def mix(under: np.uint32, over: np.uint32, share: np.uint32) -> np.uint32:
    """Blend by share / 256, two channels to a multiplication."""
    rest, lanes, half = u32(256 - share), u32(0x00FF00FF), u32(0x00800080)
    even = u32(u32(under & lanes) * rest + u32(over & lanes) * share + half)
    odd = u32(u32(under >> 8 & lanes) * rest + u32(over >> 8 & lanes) * share + half)
    return u32(even >> 8 & lanes | odd & u32(0xFF00FF00))


@kernel
def unfix(fixed: int) -> np.uint32:
    return u32(fixed >> 12 & 0xFF | fixed >> 24 & 0xFF00 | fixed >> 36 & 0xFF0000 | 0xFF000000)


@kernel
def facing(points: Array, cells: Array) -> Array:
    """For each triangle, 1 if its back is turned to the viewer, else 0."""
    sides = np.empty(len(cells), np.uint8)
    for i in range(len(cells)):
        a, b, c = cells[i, 0], cells[i, 1], cells[i, 2]
        across = (points[b, 0] - points[a, 0]) * (points[c, 1] - points[a, 1])
        sides[i] = across < (points[c, 0] - points[a, 0]) * (points[b, 1] - points[a, 1])
    return sides


@kernel
def triangles(
    pixels: Array,
    depth: Array,
    clip: Clip,
    points: Array,
    cells: Array,
    sides: Array,
    colours: Array,
    opacity: float,
    tests_depth: bool,
    writes_depth: bool,
) -> None:
    """Smooth-shaded triangles, one sample a pixel. `colours` is (2, vertices, 3): front, then back."""
    share = u32(256 * opacity)
    for i in range(len(cells)):
        a, b, c = index(cells[i, 0]), index(cells[i, 1]), index(cells[i, 2])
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
        # The three channels share one integer, in fixed point, so one addition steps them all.
        corner = across = downward = 0
        side, corner_x = index(sides[i]), floor(ax)
        for k in range(3):
            value = colours[side, a, k]
            p, q = colours[side, b, k] - value, colours[side, c, k] - value
            dx, dy = p * bu + q * cu, p * bv + q * cv
            corner += int(4096 * (value + 0.5 + dx * (corner_x + 0.5 - ax) + dy * (top + 0.5 - ay))) << 20 * k
            across += round(4096 * dx) << 20 * k
            downward += round(4096 * dy) << 20 * k
        long = (cx - ax) / (cy - ay)
        upper, lower = (bx - ax) / max(by - ay, 1e-30), (cx - bx) / max(cy - by, 1e-30)
        for y in range(top, bottom):
            down = y + 0.5 - ay
            one = ax + down * long
            other = ax + down * upper if y + 0.5 < by else bx + (y + 0.5 - by) * lower
            left, right = max(ceil(min(one, other) - 0.5), clip[0]), min(ceil(max(one, other) - 0.5), clip[2])
            row, fixed = index(y), corner + (y - top) * downward + (left - corner_x) * across
            near, step = f32(az + (left + 0.5 - ax) * z_across + down * z_down), f32(z_across)
            if share == 256 and not tests_depth:
                for x in range(left, right):
                    pixels[row, index(x)] = unfix(fixed + (x - left) * across)
                continue
            for x in range(left, right):
                column = index(x)
                if not tests_depth or near >= depth[row, column]:
                    if writes_depth:
                        depth[row, column] = near
                    if share == 256:
                        pixels[row, column] = unfix(fixed)
                    elif share:
                        pixels[row, column] = mix(pixels[row, column], unfix(fixed), share)
                near += step
                fixed += across


@kernel
def outline(cell_edges: Array, sides: Array, edge_count: int) -> tuple[Array, Array]:
    """The edges where a mesh ends or turns away from the viewer, and the side that each shows."""
    seen = np.zeros((edge_count, 2), np.uint8)
    for i in range(len(sides)):
        for k in range(3):
            seen[cell_edges[i, k], sides[i]] += 1
    edges = np.flatnonzero(np.maximum(seen[:, 0], seen[:, 1]) == 1)
    return edges, seen[edges]


@kernel
def segments(
    pixels: Array,
    depth: Array,
    stamps: Array,
    stamp: int,
    clip: Clip,
    points: Array,
    cells: Array,
    colours: Array,
    radius: float,
    opacity: float,
    lift: float,
    tests_depth: bool,
    writes_depth: bool,
) -> None:
    """Round-ended strokes with exact coverage.

    `stamps` remembers how much of each pixel this stroke has covered, so that joints do not darken.
    """
    reach, fullest = f32(radius + 0.5), f32(min(1.0, 2 * radius))
    alpha, own = f32(opacity), u32(stamp << 8)
    for i in range(len(cells)):
        a, b = cells[i, 0], cells[i, 1]
        ax, ay, az = points[a, 0], points[a, 1], points[a, 2] + lift
        dx, dy, dz = points[b, 0] - ax, points[b, 1] - ay, points[b, 2] - points[a, 2]
        top = max(ceil(min(ay, ay + dy) - reach - 0.5), clip[1])
        bottom = min(ceil(max(ay, ay + dy) + reach - 0.5), clip[3])
        first, last = max(min(ax, ax + dx) - reach, clip[0]), min(max(ax, ax + dx) + reach, clip[2])
        if first >= last:
            continue
        length = sqrt(dx * dx + dy * dy)
        is_level = abs(dy) < 1e-6
        run, spread = (0.0, 1e9) if is_level else (dx / dy, reach * length / abs(dy))
        inverse, fx, fy = f32(1 / max(length * length, 1e-12)), f32(dx), f32(dy)
        start, end = (
            pack(colours[a, 0], colours[a, 1], colours[a, 2]),
            pack(colours[b, 0], colours[b, 1], colours[b, 2]),
        )
        for y in range(top, bottom):
            middle = ax + (y + 0.5 - ay) * run
            row, py = index(y), f32(y + 0.5 - ay)
            for x in range(ceil(max(middle - spread, first) - 0.5), ceil(min(middle + spread, last) - 0.5)):
                column, px = index(x), f32(x + 0.5 - ax)
                before = stamps[row, column]
                if before == own | 255:
                    continue
                t = min(max((px * fx + py * fy) * inverse, f32(0)), f32(1))
                ox, oy = px - t * fx, py - t * fy
                cover = min(reach - np.sqrt(ox * ox + oy * oy), fullest)
                if cover <= 0:
                    continue
                near = f32(az) + t * f32(dz)
                if tests_depth and near < depth[row, column]:
                    continue
                level = u32(cover * f32(255))
                had = u32(before - own) if before >= own else u32(0)
                if level <= had:
                    continue
                stamps[row, column] = own | level
                if writes_depth and level > 127:
                    depth[row, column] = near - f32(lift)
                extra = f32(level - had) * alpha / (f32(255) - f32(had) * alpha)
                colour = start if start == end else mix(start, end, u32(t * f32(256)))
                pixels[row, column] = mix(pixels[row, column], colour, u32(extra * f32(256) + f32(0.5)))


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
    """Stamp `masks[kinds[i]]` at each point."""
    size, alpha = masks.shape[-1], u32(257 * opacity)
    for i in range(len(points)):
        cx, cy, near = points[i, 0], points[i, 1], f32(points[i, 2] + lift)
        left, top = floor(cx) - size // 2, floor(cy) - size // 2
        sx, sy, kind = int(8 * (cx - floor(cx))) & 7, int(8 * (cy - floor(cy))) & 7, kinds[i]
        colour = pack(colours[i, 0], colours[i, 1], colours[i, 2])
        for y in range(max(top, clip[1]), min(top + size, clip[3])):
            row = index(y)
            for x in range(max(left, clip[0]), min(left + size, clip[2])):
                column, level = index(x), masks[kind, sy, sx, index(y - top), index(x - left)]
                if level and (not tests_depth or near >= depth[row, column]):
                    pixels[row, column] = mix(pixels[row, column], colour, u32((level * alpha + 128) >> 8))
                    if writes_depth and level > 127:
                        depth[row, column] = near


@kernel
def tint(pixels: Array, clip: Clip, scores: Array, colours: Array, opacities: Array) -> None:
    """Colour each pixel by its leading class. `scores` is (rows, columns, classes), spanning `clip`."""
    rows, columns, classes = scores.shape
    width, height = clip[2] - clip[0], clip[3] - clip[1]
    packed = np.array([pack(colours[k, 0], colours[k, 1], colours[k, 2]) for k in range(classes)])
    shares = (256 * opacities).astype(np.uint32)
    line, leaders = np.empty((columns, classes)), np.empty(columns, np.int64)
    cell = width / (columns - 1)
    for y in range(height):
        v = (y + 0.5) / height * (rows - 1)
        above = int(v)
        for j in range(columns):
            leaders[j] = 0
            for k in range(classes):
                line[j, k] = scores[above, j, k] + (v - above) * (scores[above + 1, j, k] - scores[above, j, k])
                if line[j, k] > line[j, leaders[j]]:
                    leaders[j] = k
        row, start = index(clip[1] + y), 0
        for j in range(1, columns + 1):
            leader, end = leaders[j - 1], width
            if j < columns:
                if leaders[j] == leader:
                    continue
                lead, lag = (line[j - 1, leader] - line[j - 1, leaders[j]], line[j, leaders[j]] - line[j, leader])
                end = int((j - 1 + lead / max(lead + lag, 1e-30)) * cell + 0.5)
            colour, share = packed[leader], shares[leader]
            if share:
                for x in range(clip[0] + start, clip[0] + end):
                    pixels[row, index(x)] = mix(pixels[row, index(x)], colour, share)
            start = end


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
def feather(pixels: Array, clip: Clip, background: int, width: int) -> None:
    """Fade the border of a box into the background."""
    left, top, right, bottom = clip
    for k in range(width):
        share = u32(256 - 256 * k // width)
        for y in (top + k, bottom - 1 - k):
            for x in range(left, right):
                pixels[index(y), index(x)] = mix(pixels[index(y), index(x)], u32(background), share)
    for y in range(top, bottom):
        for k in range(width):
            share = u32(256 - 256 * k // width)
            for x in (left + k, right - 1 - k):
                pixels[index(y), index(x)] = mix(pixels[index(y), index(x)], u32(background), share)


@kernel
def shade(normals: Array, rotation: Array, colours: Array) -> Array:
    """Light both sides of a surface from the upper left. One that faces the viewer keeps its colour."""
    lit = np.empty((2, len(normals), 3))
    for i in range(len(normals)):
        nx, ny, nz = normals[i, 0], normals[i, 1], normals[i, 2]
        right = rotation[0, 0] * nx + rotation[0, 1] * ny + rotation[0, 2] * nz
        up = rotation[1, 0] * nx + rotation[1, 1] * ny + rotation[1, 2] * nz
        out = rotation[2, 0] * nx + rotation[2, 1] * ny + rotation[2, 2] * nz
        light = (out + 0.55 * up - 0.35 * right) / max(sqrt(nx * nx + ny * ny + nz * nz), 1e-300)
        for side in range(2):
            own = light if side else -light
            brightness, gloss = 0.5 + 0.5 * min(max(own, -0.15), 1.0), min(7 * max(own - 1, 0.0) ** 2, 1.0)
            for k in range(3):
                lit[side, i, k] = colours[i, k] * brightness + (255 - colours[i, k]) * gloss
    return lit


@kernel
def strays(rows: Array, edges: Array, clip: Clip, tolerance: float) -> Array:
    """Which edges in sight are drawn too far from their true midpoints.

    `rows` is (3, n): the vertices, then the midpoint of each edge.
    """
    first = rows.shape[1] - len(edges)
    chosen = np.zeros(len(edges), np.bool_)
    longest = (clip[3] - clip[1]) / 6  # an S-bend passes through its chord's middle, so limit the length too
    for i in range(len(edges)):
        a, b, error, length = index(edges[i, 0]), index(edges[i, 1]), 0.0, 0.0
        for k in range(3):
            error += (rows[k, index(first + i)] - (rows[k, a] + rows[k, b]) / 2) ** 2
            length += (rows[k, a] - rows[k, b]) ** 2
        if error > tolerance**2 or (length > longest**2 and error > 1e-6):
            reach = sqrt(length) + 2 * sqrt(error)
            x, y = rows[0, first + i], rows[1, first + i]
            chosen[i] = clip[0] - reach < x < clip[2] + reach and clip[1] - reach < y < clip[3] + reach
    return chosen
