"""Renumbering neurons so that each layer turns space as little as it can, and never mirrors it."""

from dataclasses import replace

import numpy as np

from nettopo.arrays import Array
from nettopo.network.layers import Dense
from nettopo.network.network import Network


def best_order(layer: Dense) -> Array:
    """A signed permutation matrix P that brings PW near the identity, with det PW > 0 where possible."""
    from scipy.optimize import linear_sum_assignment

    weight, may_flip = layer.weight, layer.activation.is_odd
    outputs, inputs = weight.shape
    left, _, right = np.linalg.svd(weight, full_matrices=False)
    alignment = np.zeros((outputs, max(outputs, inputs)))
    alignment[:, :inputs] = left @ right
    alignment = alignment[:, :outputs]
    fits = np.abs(alignment) if may_flip else alignment
    # A tie keeps the present order, so that renumbering twice changes nothing.
    neurons, axes = linear_sum_assignment(fits + 1e-9 * np.eye(outputs), maximize=True)
    order = np.zeros((outputs, outputs))
    # A new axis has no input to line up with, so it points the way that the bias lifts the data.
    leaning = np.where(axes < inputs, alignment[neurons, axes], layer.bias[neurons])
    order[axes, neurons] = np.where(may_flip & (leaning < 0), -1, 1)
    if outputs != inputs or np.linalg.slogdet(order @ weight).sign >= 0:
        return order
    weakest = np.argsort(np.diag(order @ alignment))[:2]
    if may_flip:
        order[weakest[0]] *= -1
    else:
        order[weakest] = order[weakest[::-1]]
    return order


def untwisted(network: Network, guide: Network | None = None) -> Network:
    """The same function with its hidden neurons reordered, and negated where the activation is odd.

    For a whole training history, `guide` is the checkpoint that decides the order.
    """
    layers, guides = list(network.layers), list((guide or network).layers)
    for index in range(len(layers) - 1):
        layer = guides[index]
        if isinstance(layer, Dense) and isinstance(guides[index + 1], Dense):
            order = best_order(layer).astype(np.float32)  # exact, and widens no array
            for stack in (layers, guides):
                this, following = stack[index : index + 2]
                assert isinstance(this, Dense) and isinstance(following, Dense)
                stack[index] = replace(this, weight=order @ this.weight, bias=this.bias @ order.T)
                stack[index + 1] = replace(following, weight=following.weight @ order.T)
    return Network(tuple(layers))
