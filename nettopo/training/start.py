"""The network that a seed starts from."""

from itertools import pairwise
from math import isqrt

import numpy as np

from nettopo.arrays import Array
from nettopo.network.activations import IDENTITY, Activation
from nettopo.network.convolution import STRIDE, Convolution
from nettopo.network.flows import ExtraDimension, Flow, Residual, VectorField
from nettopo.network.layers import Dense, Layer
from nettopo.network.network import Network
from nettopo.storage.recipe import Recipe

WINDOWS = (5, 3)  # of the two convolutions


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


def flow(recipe: Recipe, size: int, points: Array, rng: np.random.Generator) -> Flow:
    dimension = points.shape[1]
    if recipe.kind == "field":
        anchors, vectors = points[rng.choice(len(points), size, replace=False)], rng.normal(0, 0.1, (size, dimension))
        return VectorField(anchors, vectors, np.full(size, np.log(0.3)), substeps=recipe.substeps)
    weight, bias, outer = (rng.normal(size=shape) for shape in ((size, dimension), size, (dimension, size)))
    return Residual(weight, bias / 2, outer / size / 4, recipe.lipschitz, substeps=recipe.substeps)


def convolutions(channels: tuple[int, ...], side: int, activation: Activation, rng: np.random.Generator) -> list[Layer]:
    layers: list[Layer] = []
    for (inputs, outputs), window in zip(pairwise((1, *channels)), WINDOWS, strict=True):
        weight = rng.normal(0, (2 / inputs) ** 0.5 / window, (outputs, window**2 * inputs))
        layers.append(Convolution(weight, np.zeros(outputs), activation, side, inputs))
        side = (side - window) // STRIDE + 1
    return layers


def starting_network(recipe: Recipe, points: Array, classes: int, rng: np.random.Generator) -> Network:
    """For a recipe with neighbours it has no readout: the batch votes instead."""
    activation, widths = Activation(recipe.activation), recipe.hidden
    layers: list[Layer] = [ExtraDimension(points.shape[1])] * recipe.extra_dimension
    if recipe.kind == "convolution":
        layers, widths = convolutions(widths[:2], isqrt(points.shape[1]), activation, rng), widths[2:]
    elif recipe.kind != "dense":
        layers, widths = (
            layers + [flow(recipe, size, Network(tuple(layers)).forward(points), rng) for size in widths],
            (),
        )
    inputs = Network(tuple(layers)).forward(points[:1]).shape[1]
    for outputs in widths:
        layers.append(dense(outputs, inputs, activation, recipe.start, rng))
        inputs = outputs
    if not recipe.neighbours:
        layers.append(dense(1 if classes == 2 else classes, inputs, IDENTITY, recipe.start, rng))
    return Network(tuple(layers))
