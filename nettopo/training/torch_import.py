"""A user's torch model as a Network that gives the same logits."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace

import numpy as np
import torch
from torch import nn

from nettopo.arrays import Array
from nettopo.errors import NettopoError
from nettopo.network.activations import IDENTITY, Activation
from nettopo.network.layers import Dense
from nettopo.network.network import Network

ACTIVATIONS = {nn.Tanh: "tanh", nn.Sigmoid: "sigmoid", nn.ReLU: "relu", nn.GELU: "gelu", nn.Softplus: "softplus"}
IDLE_IN_EVALUATION = (nn.Identity, nn.Dropout, nn.AlphaDropout, nn.Flatten)


def numbers(tensor: torch.Tensor | None, absent: float, count: int) -> Array:
    return np.full(count, absent) if tensor is None else tensor.detach().to("cpu", torch.float64, copy=True).numpy()


def leaves(module: nn.Module) -> Iterator[nn.Module]:
    if isinstance(module, nn.Sequential) and type(module).forward is nn.Sequential.forward:
        for child in module:
            yield from leaves(child)
    else:
        yield module


def activation_of(module: nn.Module) -> Activation | None:
    if type(module) is nn.LeakyReLU:
        return Activation("leaky_relu", module.negative_slope)
    is_standard = getattr(module, "approximate", "none") == "none" and getattr(module, "beta", 1) == 1
    return Activation(ACTIVATIONS[type(module)]) if type(module) in ACTIVATIONS and is_standard else None


def affine_of(module: nn.Module) -> Dense | None:
    if type(module).forward is nn.Linear.forward:
        assert isinstance(module, nn.Linear)
        return Dense(numbers(module.weight, 0, 0), numbers(module.bias, 0, module.out_features))
    if type(module) is nn.BatchNorm1d and module.running_var is not None:
        count = module.num_features
        gain = numbers(module.weight, 1, count) / np.sqrt(numbers(module.running_var, 1, count) + module.eps)
        return Dense(np.diag(gain), numbers(module.bias, 0, count) - gain * numbers(module.running_mean, 0, count))
    return None


def layers_of(model: nn.Module, inputs: int) -> Network:
    """BatchNorm joins the Linear next to it."""
    layers: list[Dense] = []
    pending, has_linear, width = None, False, inputs  # `pending` is an affine map that awaits its activation
    modules = [module for module in leaves(model) if type(module) not in IDLE_IN_EVALUATION]
    for module in modules:
        if activation := activation_of(module):
            layers.append(replace(pending or Dense(np.eye(width), np.zeros(width)), activation=activation))
            pending, has_linear = None, False
        elif affine := affine_of(module):
            if affine.inputs != width:
                raise NettopoError(f"{module} takes {affine.inputs} features, but gets {width}")
            if pending and has_linear and isinstance(module, nn.Linear):
                layers.append(pending)
            elif pending:
                affine = Dense(affine.weight @ pending.weight, affine.weight @ pending.bias + affine.bias)
            pending, has_linear, width = affine, has_linear or isinstance(module, nn.Linear), len(affine.bias)
        else:
            name = f"{type(module).__name__}({module.extra_repr()})"
            raise NettopoError(
                f"cannot represent {name}: only Sequential, Linear, BatchNorm1d, Dropout and activations"
            )
    if not pending or pending.activation != IDENTITY:
        last = type(modules[-1]).__name__ if modules else "nothing"
        raise NettopoError(f"the model ends in {last}, not in logits; pass it without that, as in model[:-1]")
    return Network((*layers, pending))


def check_model(model: object) -> None:
    if not isinstance(model, nn.Module) or isinstance(model, torch.jit.ScriptModule):
        raise NettopoError(f"expected a torch.nn.Sequential, not {type(model).__name__}; pass the torch model itself")
    if any(nn.parameter.is_lazy(tensor) for tensor in (*model.parameters(), *model.buffers())):
        raise NettopoError("the model's lazy layers have no weights yet; call it on one batch first")


def evaluation_twin(module: nn.Module) -> nn.Module:
    """A copy to read and run, because even reading a weight can change a model, as with spectral_norm.

    Only its modules and tensors are copied. Hooks are shared, and whatever else a user keeps on it is left alone.
    """
    twin = object.__new__(type(module))
    vars(twin).update({name: copy(value) if isinstance(value, dict) else value for name, value in vars(module).items()})
    for tensors in (twin._parameters, twin._buffers):
        for name, tensor in tensors.items():
            if tensor is not None:
                copied = tensor.detach().to("cpu", torch.float64 if tensor.is_floating_point() else None, copy=True)
                tensors[name] = nn.Parameter(copied, False) if isinstance(tensor, nn.Parameter) else copied  # type: ignore[assignment]
    twin._modules = {name: None if child is None else evaluation_twin(child) for name, child in twin._modules.items()}
    twin.training = False
    return twin


def network_of(model: nn.Module, rows: Array) -> Network:
    """The model as it computes in evaluation mode, checked against its own output on some rows."""
    twin = evaluation_twin(model)
    changed = NettopoError("the model's output is not what its layers compute; remove the hook that changes it")
    with torch.no_grad(), torch.random.fork_rng(devices=[]):
        layers_of(twin, rows.shape[1])  # names what is wrong more clearly than a failed forward pass would
        try:
            expected = twin(torch.tensor(rows)).numpy()
        except RuntimeError as error:
            raise changed from error
        network = layers_of(twin, rows.shape[1])  # the forward pass has brought computed weights up to date
    if np.isfinite(expected).all() and not np.allclose(network(rows), expected.reshape(len(rows), -1), 1e-6, 1e-6):
        raise changed
    return network
