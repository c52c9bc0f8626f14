"""A convolution for small square images, which travel as flat rows like any other points."""

from dataclasses import dataclass
from math import isqrt

from nettopo.arrays import Tensor, namespace
from nettopo.network.activations import Activation
from nettopo.network.layers import Layer

STRIDE = 2


@dataclass(frozen=True, eq=False)
class Convolution(Layer):
    """Without padding. A row holds an image pixel by pixel, with each pixel's channels together."""

    weight: Tensor  # (..., channels out, window * window * channels in)
    bias: Tensor
    activation: Activation
    side: int
    channels: int

    array_names = ("weight", "bias")

    @property
    def inputs(self) -> int:
        return self.side**2 * self.channels

    def __call__(self, x: Tensor) -> Tensor:
        window = isqrt(self.weight.shape[-1] // self.channels)
        images, last = x.reshape(*x.shape[:-1], self.side, self.side, self.channels), self.side - window + 1
        concatenate = namespace(x).concatenate
        rows = concatenate([images[..., k : k + last : STRIDE, :] for k in range(window)], axis=-1)
        patches = concatenate([rows[..., k : k + last : STRIDE, :, :] for k in range(window)], axis=-1)
        features = patches.reshape(*x.shape[:-2], -1, patches.shape[-1]) @ self.weight.mT + self.bias[..., None, :]
        return self.activation(features).reshape(*features.shape[:-2], x.shape[-2], -1)
