"""Terms added to the loss. Each is summed over seeds, which keeps the seeds independent."""

import torch
from torch import Tensor

from nettopo.network.layers import Dense
from nettopo.network.network import Network
from nettopo.storage.recipe import Recipe


def distortion(weight: Tensor) -> Tensor:
    """(‖W‖² − log det WᵀW) / 2, least for a rotation: space is neither flattened nor blown up."""
    weight = weight.double()  # in float32 the Gram matrix of a nearly flat layer comes out singular
    gram = weight.mT @ weight if weight.shape[-2] >= weight.shape[-1] else weight @ weight.mT
    return (weight.square().sum() - torch.linalg.slogdet(gram).logabsdet.sum()) / 2


def saturation(before_activation: Tensor) -> Tensor:
    """Mean log cosh, up to a constant: keeps the data out of tanh's flat ends."""
    return torch.logaddexp(before_activation, -before_activation).mean(dim=(-1, -2)).sum()


def contraction(layer: Dense, x: Tensor) -> Tensor:
    """The mean squared Frobenius norm of the layer's Jacobian at the data."""
    slopes = layer.activation.slope(layer.affine(x))
    return (slopes.square().mean(dim=-2) * layer.weight.square().sum(dim=-1)).sum()


def penalties(recipe: Recipe, network: Network, activations: list[Tensor]) -> list[Tensor]:
    terms = []
    for layer, x in zip(network.layers if recipe.neighbours else network.hidden.layers, activations, strict=False):
        if isinstance(layer, Dense):
            if recipe.isometry:
                terms.append(recipe.isometry * distortion(layer.weight))
            if recipe.saturation:
                terms.append(recipe.saturation * saturation(layer.affine(x)))
            if recipe.contraction:
                terms.append(recipe.contraction * contraction(layer, x))
    return terms
