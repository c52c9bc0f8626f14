"""Activation functions, each with its slope."""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt, tau

import numpy as np

from nettopo.arrays import Array, Tensor, namespace, special
from nettopo.errors import look_up

# Where each activation that is not monotone has its dip.
LOWEST_AT = {"gelu": -0.7517915246935645, "silu": -1.2784645427610738, "mish": -1.1924312145154952}

SYMBOLS = {
    "sigmoid": "σ",
    "relu": "ReLU",
    "leaky_relu": "LeakyReLU",
    "gelu": "GELU",
    "silu": "SiLU",
    "elu": "ELU",
    "mish": "Mish",
    "identity": "id",
}
Formula = Callable[[Tensor], Tensor]


def _step(x: Tensor) -> Tensor:
    return namespace(x).ones_like(x) * (x > 0)


def _relu(x: Tensor) -> Tensor:
    return x.clip(min=0)


def _sigmoid(x: Tensor) -> Tensor:
    return special(x).expit(x)


def _tanh(x: Tensor) -> Tensor:
    # torch.tanh took half of a training step on AMD processors; its sigmoid is several times quicker.
    return np.tanh(x) if namespace(x) is np else 2 * _sigmoid(2 * x) - 1


def _softplus(x: Tensor) -> Tensor:
    return namespace(x).logaddexp(x, 0 * x)


def _elu(x: Tensor) -> Tensor:
    return _relu(x) + namespace(x).expm1(x - _relu(x))


def _mish_slope(x: Tensor) -> Tensor:
    gate = _tanh(_softplus(x))
    return gate + x * (1 - gate**2) * _sigmoid(x)


def _gelu_slope(x: Tensor) -> Tensor:
    return special(x).ndtr(x) + x * namespace(x).exp(-x * x / 2) / sqrt(tau)


VALUE_AND_SLOPE: dict[str, tuple[Formula, Formula]] = {
    "tanh": (_tanh, lambda x: 1 - _tanh(x) ** 2),
    "sigmoid": (_sigmoid, lambda x: _sigmoid(x) * _sigmoid(-x)),
    "softplus": (_softplus, _sigmoid),
    "relu": (_relu, _step),
    "leaky_relu": (_relu, _step),  # Activation adds the leak
    "gelu": (lambda x: x * special(x).ndtr(x), _gelu_slope),
    "silu": (lambda x: x * _sigmoid(x), lambda x: _sigmoid(x) * (1 + x * _sigmoid(-x))),
    "elu": (_elu, lambda x: namespace(x).exp(x - _relu(x))),
    "mish": (lambda x: x * _tanh(_softplus(x)), _mish_slope),
    "identity": (lambda x: x, lambda x: namespace(x).ones_like(x)),
}


@dataclass(frozen=True)
class Activation:
    name: str
    leak: float = 0.01  # the slope of leaky_relu below zero

    def __post_init__(self) -> None:
        look_up("activation", self.name, VALUE_AND_SLOPE)

    def __call__(self, x: Tensor) -> Tensor:
        value = VALUE_AND_SLOPE[self.name][0](x)
        return value + self.leak * (x - value) if self.name == "leaky_relu" else value

    def slope(self, x: Tensor) -> Tensor:
        slope = VALUE_AND_SLOPE[self.name][1](x)
        return slope + self.leak * (1 - slope) if self.name == "leaky_relu" else slope

    @property
    def is_odd(self) -> bool:
        return self.name in ("tanh", "identity")

    def bounds(self, low: Array, high: Array) -> tuple[Array, Array]:
        """The least and greatest value on each interval."""
        # Each function here is monotone on either side of one point.
        turn = LOWEST_AT.get(self.name, 0.0)
        values = np.stack([self(low), self(np.clip(turn, low, high)), self(high)])
        return values.min(axis=0), values.max(axis=0)


IDENTITY = Activation("identity")
