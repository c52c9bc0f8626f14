from math import ceil, floor, sqrt

import numpy as np
from helpers import rngs
from hypothesis import given
from numba import njit

from nettopo.raster.colour import mix, pack
from nettopo.raster.lanes import WIDTH, load, padded, pick, real, some, steps, store, where, whole


def filled(values):
    array = padded(*values.shape, values.dtype)
    array[:] = values
    return array


@njit
def calculate(floats, wholes, column, count):
    x, n = load(floats, 0, column), load(wholes, 0, column)
    store(
        floats,
        1,
        column,
        sqrt(abs(x)) - min(x, 0.5) * real(n >> 28) + where(x > 1, ceil(x), floor(x)) / max(2 - x, 1),
        steps() < count,
    )
    store(wholes, 1, column, pick(wholes[0], whole(steps() * 0.5)) & 255 | n << 8, (steps() < count) & (x >= 0))
    return some((steps() < count) & (x > 2))


@given(rngs)
def test_lanes_calculate_as_numpy_does_and_write_only_where_told(rng):
    floats = filled(rng.normal(0, 2, (2, 20)).astype(np.float32))
    wholes = filled(rng.integers(0, 2**32, (2, 20), np.uint32))
    column = rng.integers(20)
    count = rng.integers(min(20 - column, WIDTH) + 1)
    run = slice(column, column + count)
    x, n, wanted_floats, wanted_wholes = floats[0, run], wholes[0, run], floats.copy(), wholes.copy()
    wanted_floats[1, run] = (
        np.sqrt(abs(x))
        - np.minimum(x, 0.5) * (n >> 28)
        + np.where(x > 1, np.ceil(x), np.floor(x)) / np.maximum(2 - x, 1)
    )
    wanted_wholes[1, run] = np.where(x >= 0, wholes[0, np.arange(count) // 2] & 255 | n << 8, wholes[1, run])
    assert calculate(floats, wholes, column, count) == (x > 2).any()
    assert np.allclose(floats, wanted_floats, atol=1e-4) and np.array_equal(wholes, wanted_wholes)
    assert not floats.base[-WIDTH:].any() and not wholes.base[-WIDTH:].any()


@njit
def blend(pixels, red, share):
    store(pixels, 0, 0, mix(load(pixels, 0, 0), pack(red * steps() - 40, 7.0, 300.0), share), steps() >= 0)


@given(rngs)
def test_blending_is_right_for_one_pixel_and_for_lanes(rng):
    pixels = filled(rng.integers(0, 2**32, (1, WIDTH), np.uint32))
    before, share = pixels.copy(), np.uint32(rng.integers(257))
    over = np.clip([[30 * lane - 40, 7, 300, 255] for lane in range(WIDTH)], 0, 255)
    wanted = (before.view(np.uint8).reshape(-1, 4) * (256.0 - share) + over * int(share) + 128) // 256
    blend(pixels, 30.0, share)
    assert np.array_equal(pixels.view(np.uint8).reshape(-1, 4), wanted)
    assert mix(before[0, 3], pack(50.0, 7.0, 300.0), share) == pixels[0, 3]
