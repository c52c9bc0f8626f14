"""Maps that nobody trained. A video that shows one says so."""

from dataclasses import replace
from math import tau
from typing import NamedTuple

import numpy as np

from nettopo.arrays import Array, Map
from nettopo.data.shapes import Spiral, Torus, polar
from nettopo.network.layers import Dense
from nettopo.topology.memo import remembered
from nettopo.topology.motion import Motion


class Escape(NamedTuple):
    """Motions into four dimensions that take one of two linked tori out of the other."""

    lift: Motion
    slide: Motion
    lower: Motion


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

    return Escape(Motion(lambda t: placed(t, 0)), Motion(lambda t: placed(1, t)), Motion(lambda t: placed(1 - t, 1)))


def step_neurons(x: Array) -> Array:
    """The lesson's pair: is x above −½, and is it above ½?"""
    return (x > [-0.5, 0.5]).astype(float)


STEP_CUT = Dense(np.array([[-1.0, 2.0]]), np.array([0.5]))  # the lesson's output, negated: class B is positive


def untwist(spiral: Spiral) -> Motion:
    """Turn each circle around the origin back by as much as the spiral has turned at that radius."""

    def turned(x: Array, t: float) -> Array:
        radius = np.hypot(*x.T)
        return polar(radius, np.arctan2(x[:, 1], x[:, 0]) - t * tau * spiral.turns * spiral.along(radius))

    return Motion(lambda t: lambda x: turned(x, t))


UNTWISTED_CUT = Dense(np.array([[-1.0, 0.0]]), np.zeros(1))
