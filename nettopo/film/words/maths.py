"""Typst's maths as plain text, for subtitles. Typst itself resolves the names, so `alpha <= 1` is α ≤ 1."""

import json
import re
from functools import cache
from typing import Any

import typst

from nettopo.errors import NettopoError

RAISED = dict(zip("0123456789+−=()nikT⊤", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵏᵀᵀ", strict=True))
LOWERED = dict(zip("0123456789+−=()aehijklmnoprstx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜₓ", strict=True))
JUXTAPOSED = re.compile(r"(?<![^\W\d]{2})(?<=[^\W\d]) (?=[^\W\d](?![^\W\d]))")  # W x is written Wx


def grouped(text: str) -> str:
    return f"({text})" if re.search(r"[ +−/]", text) else text


def script(node: Any, small: dict[str, str], sign: str) -> str:
    text = flattened(node)
    if set(text) <= set(small):
        return "".join(map(small.__getitem__, text))
    return text if text in "′″‴" else sign + grouped(text)


def flattened(node: Any) -> str:
    if node is None or isinstance(node, str):
        return node or ""
    if isinstance(node, list):
        return "".join(map(flattened, node))
    part = node.get
    match part("func"):
        case "space" | "h" | "linebreak":
            return " "
        case "attach":
            lowered = script([part("b"), part("br")], LOWERED, "_")
            return flattened(part("base")) + lowered + script([part("tr"), part("t")], RAISED, "^")
        case "frac":
            return f"{grouped(flattened(part('num')))}/{grouped(flattened(part('denom')))}"
        case "root":
            return f"{script(part('index'), RAISED, '')}√{grouped(flattened(part('radicand')))}"
        case "primes":
            return "′" * part("count")
        case "accent":
            return flattened(part("base")) + part("accent")
        case "mat":
            return f"[{'; '.join(', '.join(map(flattened, row)) for row in part('rows'))}]"
        case "vec" | "cases":
            return f"({', '.join(map(flattened, part('children')))})"
    return flattened([part("text"), part("body"), part("child"), part("children")])


@cache
def plain_maths(source: str) -> str:
    if len(source) == 1:
        return source
    try:
        tree = typst.query(f"#metadata(${source}$) <m>".encode(), "<m>", "value", True, ignore_system_fonts=True)
    except RuntimeError as error:
        raise NettopoError(f"Typst cannot set ${source}$: {str(error).splitlines()[0]}") from error
    return JUXTAPOSED.sub("", " ".join(flattened(json.loads(tree)).split()))
