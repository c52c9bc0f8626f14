"""The rules for every file that nettopo writes.

A reader sees the old file or the new one, never a part. And a file is replaced only if nettopo wrote it.
"""

import hashlib
import os
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from uuid import uuid4

from nettopo.errors import NettopoError

DRAFT_SUFFIX = ".draft"


def require_ours(path: Path, is_ours: Callable[[Path], bool]) -> None:
    """Refuse a path where writing would lose something. `is_ours` recognises one kind of our files."""
    if not os.path.lexists(path):
        return
    if not path.is_file() or (path.stat().st_size and not is_ours(path)):
        raise NettopoError(
            f"{path} is in the way: this command did not write it, or it has changed since; "
            "move it, or write somewhere else"
        )


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path to write to, which replaces `target` if the block succeeds."""
    target.parent.mkdir(parents=True, exist_ok=True)
    # Absolute, or FFmpeg would take a folder with a colon in its name for a protocol.
    draft = target.absolute().with_name(f".{uuid4().hex}{DRAFT_SUFFIX}")
    try:
        yield draft
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def write_text(target: Path, text: str) -> None:
    with replacing(target) as draft:
        draft.write_text(text, encoding="utf-8")


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeError as error:
        raise NettopoError(f"{path} is not UTF-8; save it in that encoding") from error
    except tomllib.TOMLDecodeError as error:
        raise NettopoError(f"{path}: {error}") from error


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def replacing_signed(target: Path) -> Iterator[Path]:
    """For a file with no manifest. A hidden file beside it holds its digest, so one that a user has edited is safe."""
    signature = target.with_name(f".{target.name}.sha256")
    known = signature.read_text(encoding="utf-8").split() if signature.is_file() else []
    require_ours(target, lambda path: digest(path) in known)
    with replacing(target) as draft:
        yield draft
        write_text(signature, "\n".join([digest(draft), *known[:1]]))
