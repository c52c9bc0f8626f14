"""Videos of how neural networks deform space, drawn from real training."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from nettopo.errors import NettopoError
    from nettopo.explorer.own import explore
    from nettopo.output.animation import animate
    from nettopo.recording.recorder import Recorder, record
    from nettopo.trace import Trace, load
    from nettopo.training.fitting import fit

__all__ = ["NettopoError", "Recorder", "Trace", "animate", "explore", "fit", "load", "record"]

# Imported on first use, so that the command starts at once and rendering never loads torch.
_HOMES = {
    "NettopoError": "errors",
    "Recorder": "recording.recorder",
    "Trace": "trace",
    "animate": "output.animation",
    "explore": "explorer.own",
    "fit": "training.fitting",
    "load": "trace",
    "record": "recording.recorder",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'nettopo' has no attribute {name!r}")
    return getattr(import_module(f"nettopo.{_HOMES[name]}"), name)
