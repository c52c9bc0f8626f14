"""Packing, blending and lighting, for one pixel or for lanes of them. A pixel is RGBA bytes in a uint32."""

from math import sqrt
from typing import Any

import numpy as np

from nettopo.arrays import Array
from nettopo.raster.compiling import kernel, u32
from nettopo.raster.lanes import whole


@kernel
def channel(value: Any) -> Any:
    return whole(min(max(value, 0), 255))


@kernel
def pack(red: Any, green: Any, blue: Any) -> Any:
    return whole(channel(red) | channel(green) << 8 | channel(blue) << 16 | 0xFF000000)


@kernel
def mix(under: Any, over: Any, share: Any) -> Any:
    """Blend by share / 256, two channels to a multiplication."""
    rest, pair, half = whole(256 - share), u32(0x00FF00FF), u32(0x00800080)
    even = whole(whole(under & pair) * rest + whole(over & pair) * share + half)
    odd = whole(whole(under >> 8 & pair) * rest + whole(over >> 8 & pair) * share + half)
    return whole(even >> 8 & pair | odd & u32(0xFF00FF00))


@kernel
def light(right: Any, up: Any, out: Any) -> tuple[Any, Any]:
    """Brightness and gloss for a unit normal. What faces the viewer keeps its colour, as in a flat picture."""
    key = -0.45 * right + 0.65 * up + 0.61 * out
    brightness = 0.5 + 0.59 * max(key, 0.0) + 0.14 * max(out, 0.0)
    mirrored = max(-0.251 * right + 0.362 * up + 0.898 * out, 0.5)  # lower powers would be slow, denormal floats
    highlight = mirrored * mirrored * mirrored * mirrored * mirrored
    for _ in range(3):  # to the power of 40
        highlight = highlight * highlight
    grazing = 1 - min(max(out, 0.0), 1.0)
    return brightness, max(0.6 * highlight - 0.01, 0.0) + 0.3 * grazing * grazing * grazing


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
