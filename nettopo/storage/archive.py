"""A tree of dataclasses and arrays in one .npz: a JSON header, and the arrays that it names."""

import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np

from nettopo.arrays import Array
from nettopo.errors import NettopoError
from nettopo.files import replacing

FORMAT_VERSION = 2  # adds Trace.samples and three activations to format 1
MAX_UNPACKED_BYTES = 1 << 30
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError)


def pack(file: IO[bytes], tree: Any) -> None:
    arrays: dict[str, Any] = {}

    def describe(node: Any, name: str) -> Any:
        if isinstance(node, np.ndarray):
            arrays[name] = node
            return {"array": name}
        if isinstance(node, tuple | list):
            return [describe(item, f"{name}.{index}") for index, item in enumerate(node)]
        if isinstance(node, dict):
            return {"items": {key: describe(item, f"{name}.{key}") for key, item in node.items()}}
        if is_dataclass(node):
            values = {f.name: describe(getattr(node, f.name), f"{name}.{f.name}") for f in fields(node)}
            return {"kind": type(node).__name__, "fields": values}
        return node.item() if isinstance(node, np.generic) else node

    header = np.frombuffer(json.dumps(describe(tree, "trace")).encode(), np.uint8)
    np.savez_compressed(file, allow_pickle=False, version=FORMAT_VERSION, header=header, **arrays)


def write(path: Path, tree: Any) -> None:
    with replacing(path) as draft, draft.open("wb") as file:
        pack(file, tree)


def fields_of(path: Path) -> dict[str, Any] | None:
    """A trace's header, without its arrays. None for any other file."""
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as arrays:
            header = json.loads(arrays["header"].tobytes())
        return header["fields"] if header["kind"] == "Trace" else None
    except DAMAGE:
        return None


def is_archive(path: Path) -> bool:
    return fields_of(path) is not None


def is_trained_here(path: Path) -> bool:
    """Whether it is a trace that a command of ours trained, and so can train again."""
    fields = fields_of(path)
    return fields is not None and bool(fields["recipe"]["fields"]["dataset"])


def holds_rows(path: Path) -> bool:
    fields = fields_of(path)
    return fields is not None and fields["dataset"]["kind"] == "Table"


def read(file: IO[bytes], name: str, kinds: Mapping[str, type]) -> Any:
    """Rebuild the tree. Only the classes in `kinds` are ever constructed."""

    def build(node: Any, arrays: Mapping[str, Array]) -> Any:
        if isinstance(node, list):
            return tuple(build(item, arrays) for item in node)
        if not isinstance(node, dict):
            return node
        if "array" in node:
            array = arrays[node["array"]]
            array.flags.writeable = False
            return array
        if "items" in node:
            return {key: build(item, arrays) for key, item in node["items"].items()}
        return kinds[node["kind"]](**{key: build(item, arrays) for key, item in node["fields"].items()})

    try:
        with np.lib.npyio.NpzFile(file, allow_pickle=False) as arrays:
            assert arrays.zip is not None
            if sum(member.file_size for member in arrays.zip.infolist()) > MAX_UNPACKED_BYTES:
                raise NettopoError(f"{name} unpacks to more than the limit of 1 GB")
            if (version := int(arrays["version"])) > FORMAT_VERSION:
                raise NettopoError(
                    f"{name} has trace format {version}, newer than this nettopo's {FORMAT_VERSION}; upgrade nettopo"
                )
            return build(json.loads(arrays["header"].tobytes()), arrays)
    except DAMAGE as error:
        raise NettopoError(f"{name} is empty, truncated, damaged or not a nettopo trace; save it again") from error
