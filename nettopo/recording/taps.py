"""Choosing where to catch a model's representations."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.utils.hooks import RemovableHandle

from nettopo.arrays import Array, evenly
from nettopo.errors import NettopoError, check_key
from nettopo.recording.running import Runner, tensor_in
from nettopo.storage.samples import MOST_LAYERS

MOST_NAMED = 16
WRAPPER_SHARE = 0.6  # of the tensors of weights; a module that holds more names no layer
TRIAL_ROWS = 3
# The share of the output that may bypass a point on the main line: rounding, or else what a padding mask carries.
LEAKS = (1e-4, 0.05)
MOST_IN_A_BLOCK = 3
NORMS = (nn.modules.batchnorm._NormBase, nn.GroupNorm)


@dataclass(frozen=True)
class Tap:
    name: str
    module: nn.Module
    takes_input: bool  # what goes into a module has been through any function that came before it

    def attach(self, receive: Callable[[Tensor], object]) -> RemovableHandle:
        def hook(_: nn.Module, inputs: Any, output: Any = None) -> None:
            if (tensor := tensor_in(inputs if self.takes_input else output)) is not None:
                receive(tensor)

        register = self.module.register_forward_pre_hook if self.takes_input else self.module.register_forward_hook
        return register(hook)


def named_taps(model: nn.Module, names: Sequence[str]) -> list[Tap]:
    modules = dict(model.named_modules(remove_duplicate=False))
    names = [names] if isinstance(names, str) else list(map(str, names))
    if not 0 < len(names) <= MOST_NAMED:
        raise NettopoError(f"layers must hold from 1 to {MOST_NAMED} names, not {len(names)}")
    for name in names:
        check_key("layers", name, filter(None, modules), "module")
    return [Tap(name, modules[name], takes_input=False) for name in dict.fromkeys(names)]


def inputs_of_weighted_modules(runner: Runner, rows: Array) -> dict[Tap, Tensor]:
    """Each distinct tensor that enters a module with weights, in order, named after the module that ended before it."""
    names = {module: name for name, module in runner.model.named_modules() if name and [*module.parameters()]}
    met: dict[int, tuple[Tap, Tensor, Tensor]] = {}  # the tensor itself is kept, so that its id stays its own
    calls: Counter[nn.Module] = Counter()
    ended: list[str] = []
    weights = len([*runner.model.parameters()])

    def enter(module: nn.Module, inputs: Any) -> None:
        calls[module] += 1
        tensor = tensor_in(inputs)
        if ended and tensor is not None and tensor.is_floating_point() and not tensor.is_nested:
            met.setdefault(id(tensor), (Tap(ended[-1], module, takes_input=True), tensor, tensor.clone()))

    def leave(module: nn.Module, *_: Any) -> None:
        if len([*module.parameters()]) <= WRAPPER_SHARE * weights or not ended:
            ended.append(names[module])

    watched = [module for module in names if not isinstance(module, NORMS)]
    hooks = [module.register_forward_pre_hook(enter) for module in watched]
    with runner.evaluating(hooks + [module.register_forward_hook(leave) for module in watched]):
        runner.outputs(rows)
    return {tap: value for tap, _, value in met.values() if calls[tap.module] == 1}


def telling_taps(runner: Runner, rows: Array) -> list[Tap]:
    """Points on the model's main line, through which everything passes. The inside of a residual branch is not one.

    To tell, other rows are run with the tensor at that point swapped for these rows'. The output must be these rows'.
    """
    these, others = (rows[np.arange(first, first + TRIAL_ROWS) % len(rows)] for first in (0, TRIAL_ROWS))
    candidates = inputs_of_weighted_modules(runner, these)
    leaks = {}
    with runner.evaluating():
        wanted = runner.outputs(these)
        difference = np.abs(runner.outputs(others) - wanted).max()
        for tap, value in candidates.items():
            with tap.attach(partial(swap_in, value)):
                leaks[tap] = np.abs(runner.outputs(others) - wanted).max()
    tries = ([tap for tap, leak in leaks.items() if leak <= share * difference] for share in LEAKS)
    taps = next((found for found in tries if len(found) > 1), list(candidates))
    return evenly(whole_blocks(taps), MOST_LAYERS) or [Tap("output", runner.model, takes_input=False)]


def whole_blocks(taps: list[Tap]) -> list[Tap]:
    """Without the points inside a small block whose own end is among them, and with one point for each name."""
    named = {tap.name: tap for tap in taps}
    for block in list(named):
        inner = [name for name in named if name.startswith(f"{block}.")]
        if len(inner) <= MOST_IN_A_BLOCK < len(taps) - 1:
            named = {name: tap for name, tap in named.items() if name not in inner}
    return list(named.values())


def swap_in(value: Tensor, tensor: Tensor) -> None:
    """In place, so that a skip connection gets it too. A broadcast tensor cannot be written to."""
    if tensor.shape == value.shape and 0 not in tensor.stride() and not torch.is_inference(tensor):
        tensor.copy_(value)
