import numpy as np
import pytest
import torch
from helpers import activations, random_network, rngs
from hypothesis import given
from hypothesis import strategies as st
from torch import nn

from nettopo import NettopoError
from nettopo.network.activations import Activation
from nettopo.network.network import stack
from nettopo.network.reorder import untwisted

MODULES = {
    "tanh": nn.Tanh,
    "sigmoid": nn.Sigmoid,
    "softplus": nn.Softplus,
    "relu": nn.ReLU,
    "leaky_relu": nn.LeakyReLU,
    "gelu": nn.GELU,
    "silu": nn.SiLU,
    "elu": nn.ELU,
    "mish": nn.Mish,
    "identity": nn.Identity,
}
widths = st.lists(st.integers(1, 5), min_size=2, max_size=5)


def as_torch(network):
    modules = []
    for layer in network.layers:
        linear = nn.Linear(*layer.weight.shape[::-1]).double()
        linear.load_state_dict({"weight": torch.tensor(layer.weight), "bias": torch.tensor(layer.bias)})
        modules += [linear, MODULES[layer.activation.name]()]
    return nn.Sequential(*modules)


@given(rngs, widths, activations)
def test_logits_and_jacobian_match_torch(rng, widths, activation):
    network, x = random_network(rng, widths, activation), rng.normal(size=(4, widths[0]))
    model = as_torch(network)
    expected = model(torch.tensor(x)).detach()
    np.testing.assert_allclose(network(x), expected, atol=1e-7)
    np.testing.assert_allclose(network.map(torch.tensor).forward(torch.tensor(x)), expected, atol=1e-7)
    jacobians = [torch.autograd.functional.jacobian(model, point) for point in torch.tensor(x)]
    np.testing.assert_allclose(network.jacobian(x), np.stack(jacobians), atol=1e-6)


@given(rngs, widths)
def test_a_batch_of_networks_is_each_of_them(rng, widths):
    networks, x = [random_network(rng, widths) for _ in range(3)], rng.normal(size=(6, widths[0]))
    np.testing.assert_allclose(stack(networks).forward(x), [network(x) for network in networks], atol=1e-12)


@given(rngs, activations)
def test_bounds_hold_every_value_and_are_tight(rng, name):
    low, high = np.sort(rng.normal(size=(2, 30)) * 2, axis=0)
    values = Activation(name)(np.linspace(low, high, 2001))
    least, most = Activation(name).bounds(low, high)
    assert (least <= values + 1e-12).all() and (values <= most + 1e-12).all()
    np.testing.assert_allclose([least, most], [values.min(axis=0), values.max(axis=0)], atol=1e-4)


@given(rngs, st.integers(2, 4), activations)
def test_untwisting_keeps_the_function_and_removes_mirrors(rng, width, activation):
    network, x = random_network(rng, [width] * 4 + [1], activation), rng.normal(size=(9, width))
    tidy = untwisted(network)
    np.testing.assert_allclose(tidy(x), network(x), atol=1e-9)
    assert all(np.linalg.det(layer.weight) > 0 for layer in tidy.hidden.layers)


def test_predict_reads_one_logit_or_many():
    rng, x = np.random.default_rng(3), np.random.default_rng(1).normal(size=(200, 2)) * 3
    binary, several = random_network(rng, [2, 1]), random_network(rng, [2, 4])
    assert set(binary.predict(x)) == {0, 1}
    assert (binary.predict(x) == (binary(x)[:, 0] > 0)).all()
    assert (several.predict(x) == several(x).argmax(axis=1)).all()
    with pytest.raises(NettopoError, match=r"\(n, 2\)"):
        binary(np.zeros((3, 5)))
