"""Layers that push each point along a learned field of arrows."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property

from nettopo.arrays import Array, Tensor, namespace
from nettopo.network.activations import Activation
from nettopo.network.layers import Dense, Layer

TANH = Activation("tanh")


@dataclass(frozen=True, eq=False, kw_only=True)
class Flow(Layer):
    """x + F(x), or the same push in equal small steps, which is Euler's method for dx/dt = F(x)."""

    substeps: int = 1

    @abstractmethod
    def field(self, x: Tensor) -> Tensor: ...

    @abstractmethod
    def field_jacobian(self, x: Array) -> Array: ...

    def substep(self, x: Tensor) -> Tensor:
        return x + self.field(x) / self.substeps

    def substep_jacobians(self, x: Array) -> list[Array]:
        jacobians = []
        for _ in range(self.substeps):
            jacobians.append(namespace(x).eye(x.shape[-1]) + self.field_jacobian(x) / self.substeps)
            x = self.substep(x)
        return jacobians

    def __call__(self, x: Tensor) -> Tensor:
        for _ in range(self.substeps):
            x = self.substep(x)
        return x

    def jacobian(self, x: Tensor) -> Tensor:
        total, *later = self.substep_jacobians(x)
        for jacobian in later:
            total = jacobian @ total
        return total


@dataclass(frozen=True, eq=False)
class VectorField(Flow):
    """F = Σ vᵢfᵢ / (1 + Σ fᵢ), with a Gaussian bell fᵢ of height 1 at each anchor."""

    anchors: Tensor  # (..., bells, d); taken from the data, and not trained
    vectors: Tensor  # (..., bells, d)
    log_widths: Tensor  # (..., bells)

    array_names = ("anchors", "vectors", "log_widths")
    fixed_names = ("anchors",)

    def bells(self, x: Tensor) -> Tensor:
        """(..., bells, n)"""
        xp, anchors = namespace(x), self.anchors
        squares = (x * x).sum(-1)[..., None, :] - 2 * anchors @ x.mT + (anchors * anchors).sum(-1)[..., None]
        # Beyond this a bell is as good as 0, and smaller numbers are slow to compute with.
        return xp.exp(xp.clip(squares * (-0.5 * xp.exp(-2 * self.log_widths))[..., None], -40, None))

    def field(self, x: Tensor) -> Tensor:
        bells = self.bells(x)
        return (self.vectors.mT @ bells / (1 + bells.sum(-2)[..., None, :])).mT

    def field_jacobian(self, x: Array) -> Array:
        bells = self.bells(x).T
        slopes = (bells * namespace(x).exp(-2 * self.log_widths))[..., None] * (self.anchors - x[:, None])
        return (self.vectors - self.field(x)[:, None]).mT @ slopes / (1 + bells.sum(-1))[:, None, None]


@dataclass(frozen=True, eq=False)
class Residual(Flow):
    """F = V tanh(Wx + b). With `lipschitz` below 1, V is scaled down until no substep can fold space."""

    weight: Tensor  # (..., neurons, d)
    bias: Tensor  # (..., neurons)
    outer: Tensor  # (..., d, neurons)
    lipschitz: float | None = None

    array_names = ("weight", "bias", "outer")

    @cached_property
    def capped_outer(self) -> Tensor:
        if self.lipschitz is None:
            return self.outer
        xp = namespace(self.outer)
        bound = xp.linalg.matrix_norm(self.outer, ord=2) * xp.linalg.matrix_norm(self.weight, ord=2) / self.substeps
        return self.outer / xp.clip(bound / self.lipschitz, 1, None)[..., None, None]

    def __call__(self, x: Tensor) -> Tensor:
        # The trainer changes the arrays in place, so each pass caps them anew, once for all its substeps.
        return Flow.__call__(replace(self), x)

    def field(self, x: Tensor) -> Tensor:
        return (self.capped_outer @ Dense(self.weight, self.bias, TANH)(x).mT).mT

    def field_jacobian(self, x: Array) -> Array:
        return self.capped_outer @ Dense(self.weight, self.bias, TANH).jacobian(x)


@dataclass(frozen=True, eq=False)
class ExtraDimension(Layer):
    """Gives each point one more coordinate, equal to zero."""

    before: int

    array_names = ()

    @property
    def inputs(self) -> int:
        return self.before

    def __call__(self, x: Tensor) -> Tensor:
        return namespace(x).concatenate([x.mT, 0 * x.mT[..., :1, :]], axis=-2).mT

    def jacobian(self, x: Array) -> Array:
        return namespace(x).eye(self.before + 1, self.before) * namespace(x).ones((len(x), 1, 1))
