"""Moving a network between a table's own units and standard ones."""

from dataclasses import replace

import numpy as np

from nettopo.arrays import Array
from nettopo.network.network import Network


def after_scaling(network: Network, gain: Array | float, offset: Array | float) -> Network:
    """The network that gives `network(gain * x + offset)`."""
    first = network.dense(0).map(np.float64)
    merged = replace(first, weight=first.weight * gain, bias=first.bias + (first.weight * offset).sum(axis=-1))
    return Network((merged, *network.layers[1:]))
