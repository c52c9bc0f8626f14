"""Layer kinds. Leading axes of their arrays batch seeds or checkpoints."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from nettopo.arrays import Array, Tensor
from nettopo.errors import NettopoError
from nettopo.network.activations import IDENTITY, Activation


@dataclass(frozen=True, eq=False)
class Layer(ABC):
    array_names: ClassVar[tuple[str, ...]]
    fixed_names: ClassVar[tuple[str, ...]] = ()  # those that training leaves alone

    @abstractmethod
    def __call__(self, x: Tensor) -> Tensor:
        """Points (..., n, inputs) to points (..., n, outputs)."""

    def jacobian(self, x: Tensor) -> Tensor:
        """The derivative (..., n, outputs, inputs) at each point."""
        raise NettopoError(f"stretch is not measured through a {type(self).__name__} layer")

    @property
    def inputs(self) -> int:
        return self.arrays[0].shape[-1]

    @property
    def arrays(self) -> list[Tensor]:
        return [getattr(self, name) for name in self.array_names]

    def map(self, change: Callable[..., Tensor], *others: Layer) -> Self:
        """The same layer with `change` applied to each array, and to its match in `others`."""
        matches = {name: [getattr(layer, name) for layer in (self, *others)] for name in self.array_names}
        return replace(self, **{name: change(*arrays) for name, arrays in matches.items()})


@dataclass(frozen=True, eq=False)
class Dense(Layer):
    """activation(Wx + b)."""

    weight: Tensor  # (..., outputs, inputs)
    bias: Tensor  # (..., outputs)
    activation: Activation = IDENTITY

    array_names = ("weight", "bias")

    def affine(self, x: Tensor) -> Tensor:
        # With few neurons, keeping the points along the fast axis is several times quicker.
        product = self.weight @ x.mT
        product += self.bias[..., None]
        return product.mT

    def __call__(self, x: Tensor) -> Tensor:
        return self.activation(self.affine(x))

    def jacobian(self, x: Tensor) -> Tensor:
        return self.activation.slope(self.affine(x))[..., None] * self.weight[..., None, :, :]

    def bounds(self, low: Array, high: Array) -> tuple[Array, Array]:
        """Boxes that hold the images of the given boxes."""
        centre, reach = self.affine((low + high) / 2), (high - low) / 2 @ np.abs(self.weight).T
        return self.activation.bounds(centre - reach, centre + reach)
