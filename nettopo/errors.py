"""The one exception that users are meant to read, and how a command ends on it."""

import signal
import sys
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches


class NettopoError(Exception):
    """Bad input or a failed job. The message is one line that names the cause."""


def check_key(where: object, key: str, known: Iterable[str], kind: str = "key") -> None:
    """For keys that are too many to list."""
    if key not in (known := list(known)):
        advice = "".join(f"; did you mean {nearest!r}?" for nearest in get_close_matches(key, known, 1, cutoff=0))
        raise NettopoError(f"{where}: unknown {kind} {key!r}{advice}")


def look_up[T](kind: str, name: str, known: Mapping[str, T]) -> T:
    if name not in known:
        raise NettopoError(f"unknown {kind} {name!r}; choose from {', '.join(known)}")
    return known[name]


@contextmanager
def unwinding_on_sigterm() -> Iterator[None]:
    """Treat SIGTERM like Ctrl-C, so that renders stop and drafts are removed. A program's own handler stays."""
    if threading.current_thread() is not threading.main_thread() or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield
        return
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)


@contextmanager
def one_line_errors() -> Iterator[None]:
    try:
        with unwinding_on_sigterm():
            yield
    except (NettopoError, OSError) as error:
        sys.exit(f"nettopo: {' '.join(str(error).splitlines())}")
    except KeyboardInterrupt:
        print("nettopo: interrupted", file=sys.stderr)
        sys.exit(130)
