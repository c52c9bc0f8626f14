"""A torch model whose forward pass is a chain of layers that we know, as a Network that gives the same logits."""

from copy import copy
from dataclasses import replace

import numpy as np
import torch
from torch import nn

from nettopo.arrays import Array
from nettopo.network.activations import IDENTITY, Activation
from nettopo.network.layers import Dense
from nettopo.network.network import Network
from nettopo.recording.exact import Reading
from nettopo.recording.running import Runner
from nettopo.recording.tracing import NotAChain, modules_in_order

ACTIVATIONS = {
    nn.Tanh: "tanh",
    nn.Sigmoid: "sigmoid",
    nn.ReLU: "relu",
    nn.LeakyReLU: "leaky_relu",
    nn.GELU: "gelu",
    nn.Softplus: "softplus",
    nn.SiLU: "silu",
    nn.ELU: "elu",
    nn.Mish: "mish",
}
STANDARD_SETTINGS = {"approximate": "none", "beta": 1, "alpha": 1, "threshold": 20}
ENDINGS = {
    nn.Sigmoid: torch.sigmoid,
    nn.Softmax: lambda logits: logits.softmax(dim=1),
    nn.LogSoftmax: lambda logits: logits.log_softmax(dim=1),
}
ROUNDING = 1e-4  # of float32 sums, against the largest output


def numbers(tensor: torch.Tensor | None, absent: float, count: int) -> Array:
    return np.full(count, absent) if tensor is None else tensor.detach().to("cpu", torch.float64, copy=True).numpy()


def activation_of(module: nn.Module) -> Activation | None:
    is_standard = all(getattr(module, name, value) == value for name, value in STANDARD_SETTINGS.items())
    if type(module) not in ACTIVATIONS or not is_standard:
        return None
    return Activation(ACTIVATIONS[type(module)], getattr(module, "negative_slope", IDENTITY.leak))


def affine_of(module: nn.Module) -> Dense:
    if isinstance(module, nn.Linear):
        return Dense(numbers(module.weight, 0, 0), numbers(module.bias, 0, module.out_features))
    if type(module) is nn.BatchNorm1d and module.running_var is not None:
        count = module.num_features
        gain = numbers(module.weight, 1, count) / np.sqrt(numbers(module.running_var, 1, count) + module.eps)
        return Dense(np.diag(gain), numbers(module.bias, 0, count) - gain * numbers(module.running_mean, 0, count))
    raise NotAChain


def layers_of(modules: list[nn.Module], inputs: int) -> Network:
    """BatchNorm joins the Linear next to it."""
    layers: list[Dense] = []
    pending, has_linear, width = None, False, inputs  # `pending` is an affine map that awaits its activation
    for module in modules:
        if activation := activation_of(module):
            layers.append(replace(pending or Dense(np.eye(width), np.zeros(width)), activation=activation))
            pending, has_linear = None, False
            continue
        affine = affine_of(module)
        if affine.inputs != width:
            raise NotAChain
        if pending and has_linear and isinstance(module, nn.Linear):
            layers.append(pending)
        elif pending:
            affine = Dense(affine.weight @ pending.weight, affine.weight @ pending.bias + affine.bias)
        pending, has_linear, width = affine, has_linear or isinstance(module, nn.Linear), len(affine.bias)
    if not pending:
        raise NotAChain
    return Network((*layers, pending))


def evaluation_twin(module: nn.Module, dtype: torch.dtype) -> nn.Module:
    """A copy to read and run, because even reading a weight can change a model, as with spectral_norm.

    Only its modules and tensors are copied. Hooks are shared, and whatever else a user keeps on it is left alone.
    """
    twin = object.__new__(type(module))
    vars(twin).update({name: copy(value) if isinstance(value, dict) else value for name, value in vars(module).items()})
    for tensors in (twin._parameters, twin._buffers):
        for name, tensor in tensors.items():
            if tensor is not None:
                copied = tensor.detach().to("cpu", dtype if tensor.is_floating_point() else None, copy=True)
                tensors[name] = nn.Parameter(copied, False) if isinstance(tensor, nn.Parameter) else copied  # type: ignore[assignment]
    twin._modules = {
        name: child if child is None else evaluation_twin(child, dtype) for name, child in twin._modules.items()
    }
    twin.training = False
    return twin


def read_chain(runner: Runner, rows: Array) -> Reading | None:
    """The model as it computes in evaluation mode, if that agrees with its own output on some rows."""
    model = runner.model
    if any(isinstance(module, nn.modules.conv._ConvNd | nn.Embedding | nn.LayerNorm) for module in model.modules()):
        return None  # spares the copy of a large model
    dtype = torch.float64 if any(weight.dtype == torch.float64 for weight in model.parameters()) else torch.float32
    twin = evaluation_twin(model, dtype)
    with runner.evaluating():  # the twin may still reach the model, through a bound method
        try:
            expected = twin(torch.tensor(rows, dtype=dtype))  # this also brings computed weights up to date
            expected = expected.reshape(len(rows), -1).double()
        except Exception:  # the user's own code; running it by hooks will name the cause
            return None
        try:
            *modules, last = modules_in_order(twin) or [nn.Identity()]
            ending = ENDINGS.get(type(last))
            network = layers_of(modules if ending else [*modules, last], rows[0].size)
        except NotAChain:
            return None
    logits = torch.tensor(network(rows.reshape(len(rows), -1)))
    outputs = ending(logits) if ending else logits
    if outputs.shape != expected.shape or (outputs - expected).abs().max() > ROUNDING * (1 + expected.abs().max()):
        return None
    return Reading(network, gives_chances=type(last) is nn.Sigmoid)
