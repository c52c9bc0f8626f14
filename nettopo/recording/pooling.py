"""A layer's output, of any shape, as a short row of numbers. Each way is linear, so a flat cut stays a flat cut."""

from math import isqrt

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from nettopo.arrays import Array
from nettopo.data.images import channels_last

MOST_FEATURES = 1024
THUMBNAIL_SIDE = 32
KEPT_WHOLE = 64  # features; wider layers are stored in half precision


def pooled(batch: Tensor, channels_first: bool) -> Tensor:
    """(n, features). A feature map keeps a coarse grid; a sequence, its two ends and its mean."""
    batch = batch.float()
    if batch[0].numel() > MOST_FEATURES and batch.ndim > 3:
        maps = batch.flatten(1, -3)
        side = max(1, isqrt(MOST_FEATURES // maps.shape[1]))
        batch = functional.adaptive_avg_pool2d(maps, (min(side, maps.shape[2]), min(side, maps.shape[3])))
    elif batch[0].numel() > MOST_FEATURES and batch.ndim == 3 and channels_first:
        batch = functional.adaptive_avg_pool1d(batch, max(1, MOST_FEATURES // batch.shape[1]))
    elif batch.ndim == 3 and not channels_first:
        batch = torch.cat([batch[:, 0], batch.mean(dim=1), batch[:, -1]], dim=1)
    rows = batch.reshape(len(batch), -1).to("cpu", copy=True)
    if rows.shape[1] <= MOST_FEATURES:
        return rows
    # Sums with random signs keep distances nearly as they were.
    signs = torch.tensor(np.random.default_rng(0).choice([-1, 1], rows.shape[1]))
    padded = functional.pad(rows * signs, (0, -rows.shape[1] % MOST_FEATURES))
    return padded.reshape(len(rows), -1, MOST_FEATURES).sum(dim=1)


def channels_first(images: Array) -> Tensor:
    return torch.tensor(channels_last(images)).float().movedim(-1, 1)


def thumbnails_of(images: Array) -> Array:
    """(n, channels, height, width), shrunk if they are large."""
    whole = channels_first(images)
    shrink = min(1, THUMBNAIL_SIDE / max(whole.shape[2:]))
    height, width = (max(1, round(side * shrink)) for side in whole.shape[2:])
    return functional.adaptive_avg_pool2d(whole, (height, width)).numpy()


def compact(features: Array) -> Array:
    fits = features.shape[-1] > KEPT_WHOLE and 0.01 < np.abs(features).max() < 100
    return features.astype(np.float16) if fits else features
