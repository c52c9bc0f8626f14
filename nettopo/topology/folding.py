"""Whether a network's flow layers fold space over itself."""

import numpy as np

from nettopo.arrays import Array, lattice
from nettopo.network.flows import Flow
from nettopo.network.network import Network

TEST_POINTS = 10_000


def least_determinants(network: Network, points: Array) -> Array:
    """For each point, the least Jacobian determinant of any substep on its way. Below zero is a fold."""
    determinants = [
        np.linalg.det(jacobian)
        for layer, x in zip(network.hidden.layers, network.hidden.activations(points), strict=False)
        if isinstance(layer, Flow)
        for jacobian in layer.substep_jacobians(x)
    ]
    return np.min(determinants, axis=0, initial=np.inf)


def folds(network: Network) -> bool:
    """Whether there is a fold at any point of a grid over the input cube from −1 to 1."""
    axis = np.linspace(-1, 1, round(TEST_POINTS ** (1 / network.inputs)))
    return bool(np.any(least_determinants(network, lattice(*[axis] * network.inputs)) < 0))
