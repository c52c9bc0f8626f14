"""Rows that are images. A shape is (height, width), (channels, height, width) or (height, width, channels)."""

from math import isqrt

import numpy as np

from nettopo.arrays import Array

CHANNELS = (1, 3)
LEAST_SIDE = 6
ROWS_TO_GUESS_BY = 300


def is_image(shape: tuple[int, ...]) -> bool:
    if len(shape) == 3 and (shape[0] in CHANNELS or shape[2] in CHANNELS):
        return sorted(shape)[1] >= LEAST_SIDE
    return len(shape) == 2 and min(shape) >= LEAST_SIDE


def channels_last(images: Array) -> Array:
    """(n, height, width, channels)."""
    if images.ndim == 3:
        return images[..., None]
    return np.moveaxis(images, 1, -1) if images.shape[1] in CHANNELS else images


def guessed_shape(rows: Array) -> tuple[int, int] | None:
    """Flat rows are square images if each column goes with the one a line below, far more than half a line on."""
    side = isqrt(rows.shape[1])
    if side < LEAST_SIDE or side**2 != rows.shape[1]:
        return None
    centred = rows[:ROWS_TO_GUESS_BY] - rows[:ROWS_TO_GUESS_BY].mean(axis=0)
    below, aside = (np.sum(centred[:, lag:] * centred[:, :-lag]) for lag in (side, side // 2))
    variance = np.sum(centred**2)
    return (side, side) if below > 0.25 * variance and below - aside > 0.15 * variance else None


def as_pictures(rows: Array, shape: tuple[int, ...]) -> Array:
    """From 0 to 1, however the rows were normalised."""
    images = channels_last(rows.reshape(-1, *shape)).astype(np.float32)
    low, high = images.min(axis=(0, 1, 2)), images.max(axis=(0, 1, 2))
    return (images - low) / np.maximum(high - low, 1e-30)
