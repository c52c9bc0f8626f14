"""Videos of how neural networks deform space, drawn from real training."""

from nettopo.errors import NettopoError
from nettopo.trace import Trace, load

__all__ = ["NettopoError", "Trace", "load"]
