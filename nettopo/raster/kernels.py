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

STEEPEST = 9  # near a silhouette the slope has no bound
Clip = tuple[int, int, int, int]
f32, i32, u32, index = np.float32, np.int32, np.uint32, np.uint64  # an unsigned index spares the check for negatives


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
    sink: float,
) -> None:
    """Smooth-shaded triangles, one sample a pixel. `colours` is (2, vertices, 3): front, then back.

    `sink` sets them back by what their depth changes over that many pixels, so that what lies on them shows.
    """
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
        az -= sink * min(1 + abs(z_across) + abs(z_down), STEEPEST)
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
            # Each loop is free of branches, so that it runs on many pixels at once.
            if not tests_depth:
                for x in range(left, right):
                    pixels[row, index(x)] = mix(pixels[row, index(x)], unfix(fixed + (x - left) * across), share)
                continue
            for x in range(left, right):
                column, here = index(x), near + step * f32(i32(x - left))
                nearest = depth[row, column]
                shown = u32(share * (here >= nearest))
                pixels[row, column] = mix(pixels[row, column], unfix(fixed + (x - left) * across), shown)
                depth[row, column] = max(here, nearest) if writes_depth else nearest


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
def tint(pixels: Array, clip: Clip, leaders: Array, strengths: Array, colours: Array) -> None:
    """Colour each pixel by its leading class. `leaders` and `strengths` are grids that span `clip`."""
    rows, columns = leaders.shape
    width, height = clip[2] - clip[0], clip[3] - clip[1]
    packed = np.array([pack(colours[k, 0], colours[k, 1], colours[k, 2]) for k in range(len(colours))])
    wide, hues = np.empty((rows, width), f32), np.empty((rows, width), u32)
    for x in range(width):
        place = (x + 0.5) / width * (columns - 1)
        j = int(place)
        for row in range(rows):
            wide[row, x] = 256 * (strengths[row, j] + (place - j) * (strengths[row, j + 1] - strengths[row, j]))
            hues[row, x] = packed[leaders[row, round(place)]]
    for y in range(height):
        place = (y + 0.5) / height * (rows - 1)
        above, below, between = wide[int(place)], wide[int(place) + 1], f32(place - int(place))
        line, hue = pixels[clip[1] + y, clip[0] : clip[2]], hues[round(place)]
        for x in range(width):
            at = index(x)
            line[at] = mix(line[at], hue[at], u32(i32(above[at] + between * (below[at] - above[at]))))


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
            for x in range(max(floor(left), clip[0]), min(ceil(left + side), clip[2])):
                u = (x + 0.5 - left) / side
                column, du = min(max(u, 0.0), 0.999) * last, max(abs(u - 0.5) - 0.34, 0.0)
                inside = min(max((0.16 - sqrt(du * du + dv * dv)) * side, 0.0), 1.0)
                j, across = int(column), u32(256 * (column - int(column)))
                colour = mix(mix(upper[j], upper[j + 1], across), mix(lower[j], lower[j + 1], across), down)
                pixels[index(y), index(x)] = mix(pixels[index(y), index(x)], colour, u32(256 * opacity * inside))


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


@kernel
def light(right: float, up: float, out: float) -> tuple[float, float]:
    """Brightness and gloss for a unit normal. What faces the viewer keeps its colour, as in a flat picture."""
    key = -0.45 * right + 0.65 * up + 0.61 * out
    brightness = 0.5 + 0.59 * max(key, 0.0) + 0.14 * max(out, 0.0)
    mirrored = max(-0.251 * right + 0.362 * up + 0.898 * out, 0.0)
    grazing = 1 - min(max(out, 0.0), 1.0)
    return brightness, max(0.6 * mirrored**40 - 0.01, 0.0) + 0.3 * grazing**3


@kernel
def shade(normals: Array, rotation: Array, colours: Array, shine: float) -> Array:
    """Light both sides of a surface from the upper left, with a highlight and a rim."""
    lit = np.empty((2, len(normals), 3))
    for i in range(len(normals)):
        nx, ny, nz = normals[i, 0], normals[i, 1], normals[i, 2]
        length = max(sqrt(nx * nx + ny * ny + nz * nz), 1e-300)
        right = (rotation[0, 0] * nx + rotation[0, 1] * ny + rotation[0, 2] * nz) / length
        up = (rotation[1, 0] * nx + rotation[1, 1] * ny + rotation[1, 2] * nz) / length
        out = (rotation[2, 0] * nx + rotation[2, 1] * ny + rotation[2, 2] * nz) / length
        for side in range(2):
            sign = 2 * side - 1
            brightness, gloss = light(sign * right, sign * up, sign * out)
            for k in range(3):
                matte = min(colours[i, k] * brightness, 254)
                lit[side, i, k] = max(matte + (254 - matte) * gloss * shine, 1)
    return lit


@kernel
def tubes(
    pixels: Array, depth: Array, clip: Clip, points: Array, cells: Array, colours: Array, radii: Array, opacity: float
) -> None:
    """Lit, round tubes. With no opacity they write depth alone, so that a fading tube hides its own far side."""
    for i in range(len(cells)):
        a, b = cells[i, 0], cells[i, 1]
        ax, ay, az = points[a, 0], points[a, 1], points[a, 2]
        dx, dy, dz = points[b, 0] - ax, points[b, 1] - ay, points[b, 2] - az
        reach, length = max(radii[a], radii[b]) + 0.5, max(sqrt(dx * dx + dy * dy), 1e-6)
        climb = dz / sqrt(length * length + dz * dz)
        for y in range(max(floor(min(ay, ay + dy) - reach), clip[1]), min(ceil(max(ay, ay + dy) + reach), clip[3])):
            for x in range(max(floor(min(ax, ax + dx) - reach), clip[0]), min(ceil(max(ax, ax + dx) + reach), clip[2])):
                px, py = x + 0.5 - ax, y + 0.5 - ay
                along, aside = (px * dx + py * dy) / length, (px * dy - py * dx) / length
                # A tube is a row of balls. This one is the nearest to the viewer at this pixel.
                t = min(max((along + climb * sqrt(max((reach - 0.5) ** 2 - aside**2, 0.0))) / length, 0.0), 1.0)
                ox, oy, radius = px - t * dx, py - t * dy, radii[a] + t * (radii[b] - radii[a])
                distance = sqrt(ox * ox + oy * oy)
                if distance >= radius + 0.5:
                    continue
                outer = radius + 0.5
                out = sqrt(1 - (distance / outer) ** 2)
                near = f32(az + t * dz + radius * out)
                if near < depth[y, x]:
                    continue
                cover = min(outer - distance, 1.0)
                if cover == 1:
                    depth[y, x] = near if opacity == 0 else near + f32(0.01)
                brightness, gloss = light(ox / outer, -oy / outer, out)
                red = (colours[a, 0] + t * (colours[b, 0] - colours[a, 0])) * brightness
                green = (colours[a, 1] + t * (colours[b, 1] - colours[a, 1])) * brightness
                blue = (colours[a, 2] + t * (colours[b, 2] - colours[a, 2])) * brightness
                colour = mix(pack(red, green, blue), u32(0xFFFFFFFF), u32(256 * gloss))
                pixels[y, x] = mix(pixels[y, x], colour, u32(256 * opacity * cover))


@kernel
def floor_tiles(
    pixels: Array, clip: Clip, to_floor: Array, reach: float, shadow: Array, colour: int, glow: float, shading: float
) -> None:
    """A floor of unit tiles in a pool of light. `to_floor` is the homography from pixels; `shadow` spans `clip`."""
    left, top, right, bottom = clip
    rows, columns = shadow.shape
    width = right - left
    wide = np.empty((rows, width), f32)
    for row in range(rows):
        for x in range(width):
            place = min(max((x + 0.5) / width * columns - 0.5, 0.0), columns - 1.001)
            j = int(place)
            wide[row, x] = shadow[row, j] + (place - j) * (shadow[row, j + 1] - shadow[row, j])
    ux, uy, vx, vy = f32(to_floor[0, 0]), f32(to_floor[0, 1]), f32(to_floor[1, 0]), f32(to_floor[1, 1])
    wx, wy, fading = f32(to_floor[2, 0]), f32(to_floor[2, 1]), f32(1 / reach**2)
    one, half, zero, strength, darkening = f32(1), f32(0.5), f32(0), f32(256 * glow), f32(shading)
    thickness = f32(max(1.0, (bottom - top) / 700))
    for y in range(top, bottom):
        place = min(max((y - top + 0.5) / (bottom - top) * rows - 0.5, 0.0), rows - 1.001)
        above, below, between = wide[int(place)], wide[int(place) + 1], f32(place - int(place))
        u0 = f32(to_floor[0, 0] * left + to_floor[0, 1] * y + to_floor[0, 2])
        v0 = f32(to_floor[1, 0] * left + to_floor[1, 1] * y + to_floor[1, 2])
        w0 = f32(to_floor[2, 0] * left + to_floor[2, 1] * y + to_floor[2, 2])
        line = pixels[y, left:right]
        for x in range(width):
            at, step = index(x), f32(i32(x))
            inverse = one / max(w0 + wx * step, f32(1e-6))
            u, v = (u0 + ux * step) * inverse, (v0 + vx * step) * inverse
            pool = max(one - (u * u + v * v) * fading, zero)
            du = (abs(ux - u * wx) + abs(uy - u * wy)) * inverse * thickness
            dv = (abs(vx - v * wx) + abs(vy - v * wy)) * inverse * thickness
            joint = max(one - min(abs(u - np.floor(u + half)) / du, abs(v - np.floor(v + half)) / dv), zero)
            dark = above[at] + between * (below[at] - above[at])
            share = strength * pool * pool * (one + f32(0.8) * joint) * (one + darkening * dark)
            line[at] = mix(line[at], u32(colour), u32(i32(share)))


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
