"""Videos of how neural networks deform space, drawn from real training."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from nettopo.errors import NettopoError
from nettopo.trace import Trace, load

if TYPE_CHECKING:
    from nettopo.output.animation import animate
    from nettopo.training.recorder import Recorder, record

__all__ = ["NettopoError", "Recorder", "Trace", "animate", "load", "record"]

# Imported on first use, so that rendering never loads torch.
_HOMES = {"animate": "output.animation", "record": "training.recorder", "Recorder": "training.recorder"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'nettopo' has no attribute {name!r}")
    return getattr(import_module(f"nettopo.{_HOMES[name]}"), name)
