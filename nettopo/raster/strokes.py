"""Lines and tubes."""

from math import ceil, floor, sqrt

import numpy as np

from nettopo.arrays import Array
from nettopo.raster.colour import light, mix, pack
from nettopo.raster.compiling import Clip, f32, kernel, u32
from nettopo.raster.lanes import WIDTH, load, real, some, steps, store, whole

STRAIGHT = 0.08  # pixels
MOST_JOINED = 8


@kernel
def is_between(points: Array, colours: Array, strengths: Array, a: int, middle: int, b: int) -> bool:
    """Whether a stroke from a to b would pass through the middle point, and look as that does."""
    along, length = 0.0, 1e-12
    for k in range(3):
        along += (points[middle, k] - points[a, k]) * (points[b, k] - points[a, k])
        length += (points[b, k] - points[a, k]) ** 2
    t = min(max(along / length, 0), 1)
    error = abs(strengths[a] + t * (strengths[b] - strengths[a]) - strengths[middle]) * 255
    for k in range(3):
        error = max(error, abs(points[a, k] + t * (points[b, k] - points[a, k]) - points[middle, k]) / STRAIGHT)
        error = max(error, abs(colours[a, k] + t * (colours[b, k] - colours[a, k]) - colours[middle, k]))
    return error < 1


@kernel
def joined(points: Array, cells: Array, colours: Array, strengths: Array) -> Array:
    """Fewer segments for the same picture. Each pays for its round ends, which a short one mostly is."""
    runs, count, first = np.empty_like(cells), 0, 0
    for last in range(len(cells)):
        goes_on = last + 1 < min(len(cells), first + MOST_JOINED) and cells[last, 1] == cells[last + 1, 0]
        for inner in range(first, last + 1):
            goes_on = goes_on and is_between(
                points, colours, strengths, cells[first, 0], cells[inner, 1], cells[last + 1, 1]
            )
        if not goes_on:
            runs[count, 0], runs[count, 1] = cells[first, 0], cells[last, 1]
            count, first = count + 1, last + 1
    return runs[:count]


@kernel
def segments(
    pixels: Array,
    depth: Array,
    coverage: Array,
    stamp: int,
    clip: Clip,
    points: Array,
    cells: Array,
    colours: Array,
    strengths: Array,
    radius: float,
    opacity: float,
    lift: float,
    tests_depth: bool,
    writes_depth: bool,
) -> None:
    """Round-ended strokes with exact coverage, each point as visible as its strength from 0 to 1.

    `coverage` remembers how much of each pixel this stroke has covered, so that joints do not darken.
    """
    reach, fullest = radius + 0.5, min(1.0, 2 * radius)
    alpha, own = f32(opacity), u32(stamp << 8)
    cells = joined(points, cells, colours, strengths)
    for i in range(len(cells)):
        a, b = cells[i, 0], cells[i, 1]
        ax, ay, az = points[a, 0], points[a, 1], points[a, 2] + lift
        dx, dy, dz = points[b, 0] - ax, points[b, 1] - ay, points[b, 2] - points[a, 2]
        top = max(ceil(min(ay, ay + dy) - reach - 0.5), clip[1])
        bottom = min(ceil(max(ay, ay + dy) + reach - 0.5), clip[3])
        first, last = max(min(ax, ax + dx) - reach, clip[0]), min(max(ax, ax + dx) + reach, clip[2])
        if first >= last or strengths[a] + strengths[b] == 0:
            continue
        length = sqrt(dx * dx + dy * dy)
        is_level = abs(dy) < 1e-6
        run, spread = (0.0, 1e9) if is_level else (dx / dy, reach * length / abs(dy))
        inverse, fx, fy = f32(1 / max(length * length, 1e-12)), f32(dx), f32(dy)
        strength, rise = f32(255 * strengths[a]), f32(255 * (strengths[b] - strengths[a]))
        start, end = (
            pack(colours[a, 0], colours[a, 1], colours[a, 2]),
            pack(colours[b, 0], colours[b, 1], colours[b, 2]),
        )
        for y in range(top, bottom):
            middle = ax + (y + 0.5 - ay) * run
            x, right = ceil(max(middle - spread, first) - 0.5), ceil(min(middle + spread, last) - 0.5)
            py = f32(y + 0.5 - ay)
            while x < right:
                px = steps() + (x + 0.5 - ax)
                t = min(max((px * fx + py * fy) * inverse, 0), 1)
                ox, oy = px - t * fx, py - t * fy
                level = whole((strength + t * rise) * max(min(reach - sqrt(ox * ox + oy * oy), fullest), 0))
                had = max(load(coverage, y, x), own) - own
                shown = (steps() < right - x) & (level > had)
                if tests_depth:
                    near = az + t * dz
                    shown = shown & (near >= load(depth, y, x))
                    if writes_depth:
                        store(depth, y, x, near - lift, shown & (level > 127))
                store(coverage, y, x, level | own, shown)
                extra = (real(level) - real(had)) * alpha / (255.001 - real(had) * alpha)
                under, share = load(pixels, y, x), whole(max(256 * extra + 0.5, 0))
                if start == end:
                    store(pixels, y, x, mix(under, start, share), shown)
                else:
                    store(pixels, y, x, mix(under, mix(start, end, whole(256 * t)), share), shown)
                x += WIDTH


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
        radius, growth = radii[a], radii[b] - radii[a]
        ux, uy, inverse = dx / length, dy / length, 1 / length
        left, right = max(floor(min(ax, ax + dx) - reach), clip[0]), min(ceil(max(ax, ax + dx) + reach), clip[2])
        for y in range(max(floor(min(ay, ay + dy) - reach), clip[1]), min(ceil(max(ay, ay + dy) + reach), clip[3])):
            for x in range(left, right, WIDTH):
                px, py = steps() + (x + 0.5 - ax), y + 0.5 - ay
                along, aside = px * ux + py * uy, px * uy - py * ux
                # A tube is a row of balls. This one is the nearest to the viewer at this pixel.
                t = min(max((along + climb * sqrt(max((reach - 0.5) ** 2 - aside * aside, 0))) * inverse, 0), 1)
                ox, oy, outer = px - t * dx, py - t * dy, radius + 0.5 + t * growth
                squared, shrink = ox * ox + oy * oy, 1 / outer
                out = sqrt(max(1 - squared * shrink * shrink, 0))
                near = az + t * dz + (outer - 0.5) * out
                shown = (steps() < right - x) & (out > 0) & (near >= load(depth, y, x))
                if not some(shown):
                    continue
                cover = min(max(outer - sqrt(squared), 0), 1)
                store(depth, y, x, near + (0.01 if opacity else 0), shown & (cover >= 1))
                brightness, gloss = light(ox * shrink, 0 - oy * shrink, out)
                red = (colours[a, 0] + t * (colours[b, 0] - colours[a, 0])) * brightness
                green = (colours[a, 1] + t * (colours[b, 1] - colours[a, 1])) * brightness
                blue = (colours[a, 2] + t * (colours[b, 2] - colours[a, 2])) * brightness
                colour = mix(pack(red, green, blue), u32(0xFFFFFFFF), whole(256 * gloss))
                store(pixels, y, x, mix(load(pixels, y, x), colour, whole(256 * opacity * cover)), shown)
