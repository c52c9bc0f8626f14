"""A made-up table on which plain distance misleads: most of it is noise."""

from math import tau

import numpy as np

from nettopo.data.shapes import polar
from nettopo.data.table import Table

NAMES = ("A", "B", "C")
BLOB_OFFSET = 0.4  # from the origin to the middle of each blob
BLOB_SPREAD = 0.13
NOISE_FEATURES = 10
NOISE_SPREAD = 0.8


def noisy_blobs(per_class: int) -> Table:
    """Three blobs in the first two features, and noise in the rest. As many rows again are held out."""
    rng = np.random.default_rng(0)
    labels = np.tile(np.arange(len(NAMES)), 2 * per_class)
    middles = polar(np.array(BLOB_OFFSET), tau * labels / len(NAMES))
    signal = rng.normal(middles, BLOB_SPREAD)
    noise = rng.normal(0, NOISE_SPREAD, (len(labels), NOISE_FEATURES))
    held_out = np.arange(len(labels)) >= len(labels) // 2
    features = ("x", "y", *(f"noise {number + 1}" for number in range(NOISE_FEATURES)))
    return Table(np.hstack([signal, noise]), labels, held_out, NAMES, features)
