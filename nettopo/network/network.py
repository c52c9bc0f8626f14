"""A stack of layers whose last one gives logits."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nettopo.arrays import Array, Tensor
from nettopo.errors import NettopoError
from nettopo.network.layers import Dense, Layer


def class_scores(logits: Array) -> Array:
    """One column a class. A single logit is class 1's score against class 0's zero."""
    return np.concatenate([np.zeros_like(logits), logits], axis=-1) if logits.shape[-1] == 1 else logits


@dataclass(frozen=True, eq=False)
class Network:
    layers: tuple[Layer, ...]

    def __call__(self, x: ArrayLike) -> Array:
        """Logits for points (n, d): one column for two classes, else one a class."""
        points = np.asarray(x, dtype=float)
        if self.layers and (points.ndim < 2 or points.shape[-1] != self.inputs):
            raise NettopoError(f"expected points of shape (n, {self.inputs}), got {points.shape}")
        return self.forward(points)

    def forward(self, x: Tensor) -> Tensor:
        for layer in self.layers:
            x = layer(x)
        return x

    def predict(self, x: ArrayLike) -> Array:
        """The class index of each point."""
        return class_scores(self(x)).argmax(axis=-1)

    def accuracy(self, points: Array, labels: Array) -> float:
        return float(np.mean(self.predict(points) == labels))

    def margin(self, points: Array, labels: Array | int) -> Array:
        """How far the right class's score leads the best other: negative where the answer is wrong."""
        scores = class_scores(self(points))
        is_right = np.arange(scores.shape[1]) == np.reshape(labels, (-1, 1))
        return (scores * is_right).sum(axis=1) - np.where(is_right, -np.inf, scores).max(axis=1)

    def activations(self, x: Tensor) -> list[Tensor]:
        """The input, then the output of each layer."""
        return list(accumulate(self.layers, lambda points, layer: layer(points), initial=x))

    def jacobian(self, x: Tensor) -> Tensor:
        """The derivative (..., n, outputs, inputs) at each point."""
        total = self.layers[0].jacobian(x)
        for layer, points in zip(self.layers[1:], self.hidden.activations(x)[1:], strict=True):
            total = layer.jacobian(points) @ total
        return total

    @property
    def hidden(self) -> Network:
        """Everything before the final cut: the map to the last representation."""
        return Network(self.layers[:-1])

    @property
    def readout(self) -> Dense:
        return self.dense(-1)

    def dense(self, index: int) -> Dense:
        layer = self.layers[index]
        if not isinstance(layer, Dense):
            raise NettopoError(f"layer {index} is a {type(layer).__name__}, not a dense layer")
        return layer

    @property
    def inputs(self) -> int:
        return self.layers[0].inputs

    @property
    def widths(self) -> tuple[int, ...]:
        return tuple(points.shape[-1] for points in self.activations(np.zeros((1, self.inputs))))

    @property
    def arrays(self) -> list[Tensor]:
        return [array for layer in self.layers for array in layer.arrays]

    def map(self, change: Callable[..., Tensor], *others: Network) -> Network:
        """The same network with `change` applied to each array, and to its match in `others`."""
        rows = zip(self.layers, *(other.layers for other in others), strict=True)
        return Network(tuple(layer.map(change, *matches) for layer, *matches in rows))

    def __getitem__(self, index: Any) -> Network:
        """Pick seeds or checkpoints along the leading axes."""
        return self.map(lambda array: array[index])

    def __deepcopy__(self, memo: object) -> Network:
        return self


def stack(networks: list[Network]) -> Network:
    """Networks of one architecture as one, with a new leading axis."""
    return networks[0].map(lambda *arrays: np.stack(arrays), *networks[1:])
