"""A tree of dataclasses and arrays in one .npz: a JSON header, and the arrays that it names."""

import json
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

import numpy as np

from nettopo.arrays import Array
from nettopo.errors import NettopoError
from nettopo.files import replacing

FORMAT_VERSION = 1
MAX_UNPACKED_BYTES = 1 << 30


def write(path: Path, tree: Any) -> None:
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
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, version=FORMAT_VERSION, header=header, **arrays)


def read(path: Path, kinds: Mapping[str, type]) -> Any:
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
        with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as arrays:
            assert arrays.zip is not None
            if sum(member.file_size for member in arrays.zip.infolist()) > MAX_UNPACKED_BYTES:
                raise NettopoError(f"{path} unpacks to more than the limit of 1 GB")
            if (version := int(arrays["version"])) > FORMAT_VERSION:
                raise NettopoError(
                    f"{path} has trace format {version}, newer than this nettopo's {FORMAT_VERSION}; upgrade nettopo"
                )
            return build(json.loads(arrays["header"].tobytes()), arrays)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError) as error:
        raise NettopoError(f"{path} is truncated, damaged or not a nettopo trace") from error
