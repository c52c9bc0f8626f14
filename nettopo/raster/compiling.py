"""How the inner loops are compiled, and the names that they share."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numba import njit

Clip = tuple[int, int, int, int]  # left, top, right, bottom
f32, i32, u32, index = np.float32, np.int32, np.uint32, np.uint64  # an unsigned index spares the check for negatives
SOURCES = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py"))))


def kernel(function: Callable[..., Any]) -> Any:
    # numba names a cached loop after its function, and would miss an edit to a helper in another file.
    function.__qualname__ += f"_{SOURCES.hexdigest()[:8]}"
    compiled = njit(nogil=True, fastmath=True, error_model="numpy", forceinline=True)(function)
    with suppress(RuntimeError):  # with no writable folder for numba's cache, each run compiles anew
        compiled.enable_caching()
    return compiled
