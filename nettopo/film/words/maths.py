"""Typst's maths as plain text, for subtitles. Typst itself resolves the names, so `alpha <= 1` is α ≤ 1."""

import json
import re
from functools import cache
from typing import Any, NamedTuple

import typst

from nettopo.errors import NettopoError
from nettopo.film.words.typeset import fonts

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


class Formula(NamedTuple):
    source: str  # that Typst accepts
    text: str


@cache
def formula_of(source: str) -> Formula:
    """A name that Typst does not know is set upright, as ReLU should be; two letters, as in Wx, are a product."""
    if len(source) == 1 and source.isalnum():
        return Formula(source, source)
    try:
        tree = typst.query(f"#metadata(${source}$) <m>".encode(), "<m>", "value", True, font_paths=fonts(False))
    except RuntimeError as error:
        if unknown := re.search(r"unknown variable: (\w+)", str(error)):
            name = unknown[1]
            spelled = " ".join(name) if len(name) == 2 else f'op("{name}")'
            mended = re.sub(rf'(?<![^\W_])(?<!["#]){name}(?![^\W_])', spelled, source)
            if mended != source:
                return formula_of(mended)
        raise NettopoError(f"Typst cannot set ${source}$: {str(error).splitlines()[0]}") from error
    return Formula(source, JUXTAPOSED.sub("", " ".join(flattened(json.loads(tree)).split())))
