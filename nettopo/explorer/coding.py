"""Shapes, samples and layers as the JSON that content.js reads."""

from base64 import b64encode
from dataclasses import dataclass
from typing import Any

import numpy as np

from nettopo.arrays import Array, lattice, widen
from nettopo.data.datasets import DATASETS, Regions, Sample
from nettopo.data.shapes import Shape, between
from nettopo.network.network import Network

UNIT = 1 / 16384  # of a coordinate between −2 and 2
TRAINING_POINTS, TEST_POINTS = 300, 500  # for each class
ALONG = 129


@dataclass(frozen=True)
class Square(Shape):
    centre: tuple[float, float]
    side: float = 0.8

    def place(self, u: Array) -> Array:
        return self.centre + self.side * (u - 0.5)

    def contains(self, x: Array) -> Array:
        return between(np.abs(x - self.centre).max(axis=1), 0, self.side / 2)

    @property
    def speeds(self) -> tuple[float, ...]:
        return self.side, self.side


XOR = Regions(tuple(map(Square, ((-0.6, -0.6), (0.6, 0.6), (-0.6, 0.6), (0.6, -0.6)))), (0, 0, 1, 1))
SHAPES = {
    **{name: DATASETS[name] for name in ("intervals", "curves", "disk_ring")},
    "spirals": DATASETS["loose_spirals"],  # those of the video
    "tori": DATASETS["tori"],
    "xor": XOR,
}


def coded(rows: Array, is_exact: bool = False) -> dict[str, Any]:
    is_exact |= np.abs(rows).max() > 1.99
    numbers = rows.astype("<f4") if is_exact else np.round(rows / UNIT).astype("<i2")
    return {"width": rows.shape[1], "bytes": b64encode(numbers.tobytes()).decode(), "unit": 0 if is_exact else UNIT}


def coded_sample(sample: Sample) -> dict[str, Any]:
    return {"points": coded(sample.points), "labels": "".join(map(str, sample.labels))}


def coded_region(shape: Shape, label: int) -> dict[str, Any]:
    """A curve, a patch, or a solid's skin."""
    if len(shape.speeds) == 1:
        return {
            "label": label,
            "points": coded(shape.place(np.linspace(0, 1, 3 * ALONG)[:, None])),
            "columns": 3 * ALONG,
        }
    along = int(np.clip(30 * shape.speeds[0], 25, ALONG))
    across = int(np.clip(30 * shape.speeds[1], 4, 25))
    parameters = 1 - widen(lattice(np.linspace(0, 1, along), np.linspace(0, 1, across)), len(shape.speeds))
    return {"label": label, "points": coded(shape.place(parameters)), "columns": across}


def coded_regions(regions: Regions) -> dict[str, Any]:
    rng = np.random.default_rng(0)
    return {
        "names": regions.names,
        "regions": list(map(coded_region, regions.shapes, regions.labels, strict=True)),
        "training": coded_sample(regions.sample(TRAINING_POINTS, rng, on_edge=0.5)),
        "test": coded_sample(regions.sample(TEST_POINTS, rng)),
    }


def coded_layers(network: Network) -> list[dict[str, Any]]:
    return [
        {
            "weight": coded(layer.weight, is_exact=True),
            "bias": layer.bias.tolist(),
            "activation": layer.activation.name,
            "leak": layer.activation.leak,
        }
        for layer in map(network.dense, range(len(network.layers)))
    ]
