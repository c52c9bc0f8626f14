"""The one exception that users are meant to read."""

from collections.abc import Mapping
from typing import TypeVar

T = TypeVar("T")


class NettopoError(Exception):
    """Bad input or a failed job. The message is one line that names the cause."""


def look_up(kind: str, name: str, known: Mapping[str, T]) -> T:
    if name not in known:
        raise NettopoError(f"unknown {kind} {name!r}; choose from {', '.join(known)}")
    return known[name]
