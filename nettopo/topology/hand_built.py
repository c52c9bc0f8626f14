"""Maps that nobody trained. A video that shows one says so."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nettopo.arrays import Array, Map
from nettopo.data.shapes import Annulus, Torus
from nettopo.network.activations import Activation
from nettopo.network.layers import Dense
from nettopo.topology.memo import remembered
from nettopo.topology.motion import Motion


class Escape(NamedTuple):
    """Motions through one more dimension, which take one shape out of another."""

    lift: Motion
    slide: Motion
    lower: Motion


def three_moves(placed: Callable[[float, float], Map]) -> Escape:
    """`placed` takes how far the shape is raised, and how far it has slid."""
    return Escape(Motion(lambda t: placed(t, 0)), Motion(lambda t: placed(1, t)), Motion(lambda t: placed(1 - t, 1)))


def escape(still: Torus, moving: Torus, height: float) -> Escape:
    """Raise the arc of `moving` that is caught, slide the torus along x, and put the arc back."""
    distance = still.centre + still.radius + moving.radius + 2 * moving.thickness + 0.24 - moving.centre

    @remembered
    def full_moves(x: Array) -> Array:
        # A little slack takes in the neighbouring points that give a surface its normals.
        is_moving = replace(moving, thickness=1.1 * moving.thickness).contains(x)
        offset = x - [moving.centre, 0, 0]
        caught = -np.cos(np.arctan2(offset[:, 2 if moving.standing else 1], offset[:, 0]))
        arc = np.sin(np.pi / 2 * np.clip((caught - 0.1) / 0.65, 0, 1)) ** 2
        return np.stack([distance * is_moving, height * arc * is_moving])

    def placed(raised: float, slid: float) -> Map:
        def place(x: Array) -> Array:
            slide, lift = full_moves(x)
            return np.stack([x[:, 0] + slid * slide, x[:, 1], x[:, 2], raised * lift]).T

        return place

    return three_moves(placed)


def hop(disk: Annulus, height: float, distance: float) -> Escape:
    """The same three moves in one dimension less: a disk leaves the plane, and passes over its ring."""

    def placed(raised: float, slid: float) -> Map:
        def place(x: Array) -> Array:
            moves = np.hypot(*x.T) < 1.3 * disk.outer
            return np.stack([x[:, 0] + slid * distance * moves, x[:, 1], raised * height * moves]).T

        return place

    return three_moves(placed)


def wiggled(standing: Torus, amount: float) -> Map:
    """Puts an S-bend in a standing torus's core, where it goes up through the other's hole."""

    def bend(x: Array) -> Array:
        angle = np.arctan2(x[:, 2:], standing.centre - x[:, :1])
        sideways, down = (angle * np.exp(-((angle / width) ** 2)) for width in (0.9, 0.62))
        return x + amount * np.hstack([0 * angle, 0.9 * sideways, -1.7 * down])

    return bend


def tear() -> Motion:
    """Rips the plane open along x = 0, from the top down."""

    def torn(x: Array, t: float) -> Array:
        opening = 0.42 * np.clip(x[:, 1] + 1 - 1.9 * (1.1 - t), 0, None) ** 1.3 / 1.5
        return np.column_stack([x[:, 0] + np.sign(x[:, 0]) * opening * min(1, 4 * t), x[:, 1]])

    return Motion(lambda t: lambda x: torn(x, t))


def pinch(point: Array) -> Motion:
    """Draws a point and its mirror image in x = 0 together, until they are one."""

    def pinched(x: Array, t: float) -> Array:
        nearness = np.exp(-(((x[:, 1] - point[1]) / 0.55) ** 2))
        pull = np.sign(x[:, 0]) * np.interp(np.abs(x[:, 0]), [0, point[0], 1.3], [0, point[0], 0.1])
        return np.column_stack([x[:, 0] - t * nearness * pull, x[:, 1]])

    return Motion(lambda t: lambda x: pinched(x, t))


def fold(crease: float, radius: float = 0.04) -> Motion:
    """Turns what lies beyond x = crease over, like a page, round a small cylinder."""

    def folded(x: Array, t: float) -> Array:
        beyond = np.clip(x[:, 0] - crease, 0, None)
        curl = max(t, 1e-6) / radius  # radians for a unit of length, over the first pi * radius
        angle = curl * np.minimum(beyond, np.pi * radius)
        straight = np.clip(beyond - np.pi * radius, 0, None)
        across = np.sin(angle) / curl + straight * np.cos(angle)
        up = (1 - np.cos(angle)) / curl + straight * np.sin(angle)
        return np.column_stack([np.minimum(x[:, 0], crease) + across, x[:, 1], up])

    return Motion(lambda t: lambda x: folded(x, t))


def tanh_layer(weight: ArrayLike, bias: ArrayLike) -> Dense:
    return Dense(np.array(weight, float), np.array(bias, float), Activation("tanh"))


# Three layers that distort a picture plainly, and leave it readable.
BENDS = (
    tanh_layer([[0.8, 0.4], [-0.25, 0.8]], [0.2, 0.1]),
    tanh_layer([[1.5, -0.5], [0.35, 0.95]], [-0.45, 0.25]),
    tanh_layer([[1.15, 0.75], [-0.5, 1.1]], [0.1, -0.55]),
)
