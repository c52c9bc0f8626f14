"""The network that a seed starts from."""

from itertools import pairwise

import numpy as np

from nettopo.arrays import Array
from nettopo.network.activations import IDENTITY, Activation
from nettopo.network.layers import Dense
from nettopo.network.network import Network
from nettopo.recipe import Recipe


def orthogonal(outputs: int, inputs: int, rng: np.random.Generator) -> Array:
    """A random matrix with singular values 1; a rotation if it is square."""
    left, _, right = np.linalg.svd(rng.normal(size=(outputs, inputs)), full_matrices=False)
    weight = left @ right
    if outputs == inputs:
        weight[0] *= np.linalg.slogdet(weight).sign
    return weight


def dense(outputs: int, inputs: int, activation: Activation, start: str, rng: np.random.Generator) -> Dense:
    reach = inputs**-0.5  # torch.nn.Linear's default range
    bias = rng.uniform(-reach, reach, outputs)
    if start == "torch":
        return Dense(rng.uniform(-reach, reach, (outputs, inputs)), bias, activation)
    return Dense(orthogonal(outputs, inputs, rng), bias / 2, activation)


def starting_network(recipe: Recipe, points: Array, classes: int, rng: np.random.Generator) -> Network:
    widths = (points.shape[1], *recipe.hidden)
    activation = Activation(recipe.activation)
    hidden = [dense(outputs, inputs, activation, recipe.start, rng) for inputs, outputs in pairwise(widths)]
    return Network((*hidden, dense(1 if classes == 2 else classes, widths[-1], IDENTITY, recipe.start, rng)))
