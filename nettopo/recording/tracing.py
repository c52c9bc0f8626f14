"""A forward pass as a list of modules, however it is written, by torch's own tracing."""

import operator

from torch import fx, nn

IDLE_MODULES = (nn.Identity, nn.Dropout, nn.AlphaDropout, nn.Flatten)
# A reshape that is not idle is caught when the outputs are compared.
IDLE_CALLS = {*"dropout alpha_dropout flatten view reshape squeeze size contiguous float double to".split()}
CALLS: dict[str, type[nn.Module]] = {
    "tanh": nn.Tanh,
    "sigmoid": nn.Sigmoid,
    "relu": nn.ReLU,
    "leaky_relu": nn.LeakyReLU,
    "gelu": nn.GELU,
    "softplus": nn.Softplus,
    "silu": nn.SiLU,
    "elu": nn.ELU,
    "mish": nn.Mish,
    "softmax": nn.Softmax,
    "log_softmax": nn.LogSoftmax,
}


class NotAChain(Exception):
    """The forward pass does something that a Network cannot."""


class Tracer(fx.Tracer):
    def is_leaf_module(self, module: nn.Module, name: str) -> bool:
        return type(module).forward is nn.Linear.forward or super().is_leaf_module(module, name)


def module_for(node: fx.Node, root: nn.Module) -> nn.Module:
    if node.op == "call_module":
        return root.get_submodule(str(node.target))
    name = getattr(node.target, "__name__", str(node.target)).rstrip("_")
    asks_for_shape = node.target is getattr or (node.target is operator.getitem and isinstance(node.args[1], int))
    if node.op in ("placeholder", "output") or name in IDLE_CALLS or asks_for_shape:
        return nn.Identity()
    if node.op == "get_attr" or name not in CALLS:
        raise NotAChain
    options = {key: value for key, value in node.kwargs.items() if key not in ("_stacklevel", "dtype")}
    return CALLS[name](*node.args[1:], **options)


def modules_in_order(twin: nn.Module) -> list[nn.Module]:
    """It takes the twin's hooks off, so that no hook of the user's is handed a tracer's stand-in for a tensor."""
    for module in twin.modules():
        module._forward_hooks.clear()
        module._forward_pre_hooks.clear()
    root = nn.Sequential(twin)
    try:
        modules = [module_for(node, root) for node in Tracer().trace(root).nodes]
    except Exception as error:  # the user's own code, such as a branch on the data
        raise NotAChain from error
    return [module for module in modules if type(module) not in IDLE_MODULES]
