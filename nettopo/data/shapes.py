"""Regions of space. Each is the image of a unit cube of parameters.

That one description lets a shape be sampled, meshed and covered by cells for a proof.
The last parameter runs across the shape, from edge to edge.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from math import tau

import numpy as np

from nettopo.arrays import Array, widen


class Shape(ABC):
    @abstractmethod
    def place(self, u: Array) -> Array:
        """Points (n, d) for parameters (n, k) in [0, 1]."""

    @abstractmethod
    def contains(self, x: Array) -> Array:
        """Whether each point lies in the shape or on its edge."""

    @property
    @abstractmethod
    def speeds(self) -> tuple[float, ...]:
        """For each parameter, a bound on how far a point moves per unit of it."""

    @property
    def edges(self) -> tuple[float, ...]:
        """The values of the last parameter that lie on the boundary."""
        return (0.0, 1.0)

    @property
    def dimension(self) -> int:
        return self.place(np.zeros((1, len(self.speeds)))).shape[1]

    def density(self, u: Array) -> Array:
        """The volume around each parameter, relative to its largest."""
        return np.ones(len(u))

    def sample(self, count: int, rng: np.random.Generator, on_edge: float = 0.0) -> Array:
        """Uniform points, of which the share `on_edge` is moved to the boundary."""
        u = np.empty((0, len(self.speeds)))
        while len(u) < count:
            offered = rng.random((2 * count, len(self.speeds)))
            u = np.concatenate([u, offered[rng.random(len(offered)) < self.density(offered)]])
        if self.edges:
            moved = round(on_edge * count)
            u[:moved, -1] = rng.choice(self.edges, moved)
        return self.place(u[:count])


def between(value: Array, low: float, high: float) -> Array:
    rounding = 1e-9
    return (low - rounding <= value) & (value <= high + rounding)


def polar(radius: Array, angle: Array) -> Array:
    return np.stack([radius * np.cos(angle), radius * np.sin(angle)]).T


@dataclass(frozen=True)
class Interval(Shape):
    low: float
    high: float

    def place(self, u: Array) -> Array:
        return self.low + (self.high - self.low) * u

    def contains(self, x: Array) -> Array:
        return between(x[:, 0], self.low, self.high)

    @property
    def speeds(self) -> tuple[float, ...]:
        return (self.high - self.low,)


@dataclass(frozen=True)
class Annulus(Shape):
    """A ring around the origin, or a disk when `inner` is 0."""

    inner: float
    outer: float

    def _radius(self, u: Array) -> Array:
        return self.inner + (self.outer - self.inner) * u[:, 1]

    def place(self, u: Array) -> Array:
        return polar(self._radius(u), tau * u[:, 0])

    def contains(self, x: Array) -> Array:
        return between(np.linalg.norm(x, axis=1), self.inner, self.outer)

    def density(self, u: Array) -> Array:
        return self._radius(u) / self.outer

    @property
    def speeds(self) -> tuple[float, ...]:
        return (tau * self.outer, self.outer - self.inner)

    @property
    def edges(self) -> tuple[float, ...]:
        return (0.0, 1.0) if self.inner else (1.0,)


@dataclass(frozen=True)
class Wave(Shape):
    """A band around the curve y = offset − cos(πx) / 2, for |x| ≤ 1."""

    offset: float
    half_width: float

    def _height(self, x: Array) -> Array:
        return self.offset - np.cos(np.pi * x) / 2

    def place(self, u: Array) -> Array:
        x, across = (2 * u - 1).T
        return np.stack([x, self._height(x) + self.half_width * across]).T

    def contains(self, x: Array) -> Array:
        off_curve = x[:, 1] - self._height(x[:, 0])
        return between(x[:, 0], -1, 1) & between(off_curve, -self.half_width, self.half_width)

    @property
    def speeds(self) -> tuple[float, ...]:
        return (float(np.hypot(2, np.pi)), 2 * self.half_width)


@dataclass(frozen=True)
class Torus(Shape):
    """A solid torus centred on the x axis, lying in the xy plane or standing in the xz plane."""

    centre: float
    radius: float
    thickness: float
    standing: bool

    @property
    def _axes(self) -> list[int]:
        return [0, 2, 1] if self.standing else [0, 1, 2]

    def place(self, u: Array) -> Array:
        along, around, depth = tau * u[:, 0], tau * u[:, 1], self.thickness * u[:, 2]
        reach = self.radius + depth * np.cos(around)
        lying = [self.centre + reach * np.cos(along), reach * np.sin(along), depth * np.sin(around)]
        return np.stack(lying)[self._axes].T

    def core(self, u: Array) -> Array:
        """The circle in the middle of the tube, for parameters (n, 1). A chain of the two kinds links as +1."""
        return self.place(u * [-1 if self.standing else 1, 0, 0])

    def contains(self, x: Array) -> Array:
        a, b, height = x.T[self._axes]
        return between(np.hypot(np.hypot(a - self.centre, b) - self.radius, height), 0, self.thickness)

    def density(self, u: Array) -> Array:
        reach = self.radius + self.thickness * u[:, 2] * np.cos(tau * u[:, 1])
        return u[:, 2] * reach / (self.radius + self.thickness)

    @property
    def speeds(self) -> tuple[float, ...]:
        return (tau * (self.radius + self.thickness), tau * self.thickness, self.thickness)

    @property
    def edges(self) -> tuple[float, ...]:
        return (1.0,)


@dataclass(frozen=True)
class Spiral(Shape):
    """A band around r = 0.15 + 0.85 t, as t goes from 0 to 1 over some turns. `phase` is in turns too."""

    turns: float
    phase: float
    half_width: float = 0.02

    def _radius(self, along: Array, across: Array | float) -> Array:
        return 0.15 + 0.85 * along + self.half_width * (2 * across - 1)

    def along(self, radius: Array) -> Array:
        """The t at which the middle of the band has this radius."""
        return (radius - 0.15) / 0.85

    def place(self, u: Array) -> Array:
        return polar(self._radius(*u.T), tau * (self.turns * u[:, 0] + self.phase))

    def contains(self, x: Array) -> Array:
        windings = np.arange(-2, self.turns + 2)[:, None]
        along = (np.arctan2(x[:, 1], x[:, 0]) / tau - self.phase + windings) / self.turns
        off_curve = np.linalg.norm(x, axis=1) - self._radius(along, 0.5)
        return (between(along, 0, 1) & between(off_curve, -self.half_width, self.half_width)).max(axis=0)

    def density(self, u: Array) -> Array:
        return self._radius(*u.T) / (1 + self.half_width)

    @property
    def speeds(self) -> tuple[float, ...]:
        return (float(np.hypot(0.85, tau * self.turns * (1 + self.half_width))), 2 * self.half_width)


class Loop(Shape):
    """A closed curve in space."""

    @abstractmethod
    def angle_of(self, x: Array) -> Array: ...

    def contains(self, x: Array) -> Array:
        return between(np.linalg.norm(self.place(self.angle_of(x)[:, None] / tau) - x, axis=1), 0, 0)

    @property
    def edges(self) -> tuple[float, ...]:
        return ()


@dataclass(frozen=True)
class Circle(Loop):
    radius: float

    def place(self, u: Array) -> Array:
        return widen(polar(np.array(self.radius), tau * u[:, 0]), 3)

    def angle_of(self, x: Array) -> Array:
        return np.arctan2(x[:, 1], x[:, 0])

    @property
    def speeds(self) -> tuple[float, ...]:
        return (tau * self.radius,)


@dataclass(frozen=True)
class Hook(Loop):
    """A narrow upright loop through the origin, whose upper half bends over along y."""

    half_width: float
    height: float
    overhang: float

    def place(self, u: Array) -> Array:
        cos, sin = polar(np.array(1.0), tau * u[:, 0]).T
        return np.stack([self.half_width * cos, self.overhang * sin.clip(min=0) ** 2, self.height * sin]).T

    def angle_of(self, x: Array) -> Array:
        return np.arctan2(x[:, 2] / self.height, x[:, 0] / self.half_width)

    @property
    def speeds(self) -> tuple[float, ...]:
        return (tau * float(np.linalg.norm([self.half_width, self.height, self.overhang])),)


@dataclass(frozen=True)
class Dumbbell(Loop):
    """An upright loop in the xz plane: a narrow waist at the origin, between two round lobes."""

    waist: float  # how far each strand passes from the z axis
    flare: float  # a lobe reaches about half as far from the z axis
    height: float

    def _half_width(self, sin: Array) -> Array:
        return np.hypot(self.waist, self.flare * sin)

    def place(self, u: Array) -> Array:
        cos, sin = polar(np.array(1.0), tau * u[:, 0]).T
        return np.stack([self._half_width(sin) * cos, np.zeros_like(cos), self.height * sin]).T

    def angle_of(self, x: Array) -> Array:
        sin = x[:, 2] / self.height
        return np.arctan2(sin, x[:, 0] / self._half_width(sin))

    @property
    def speeds(self) -> tuple[float, ...]:
        return (tau * float(np.linalg.norm([self.waist, self.flare, self.height])),)
