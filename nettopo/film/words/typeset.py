"""Typst source to outlines, in memory. System fonts are looked at only for scripts that our own lack."""

import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
import svgelements
import typst

from nettopo.arrays import Array
from nettopo.course.catalogue import font_folder
from nettopo.errors import NettopoError

POINTS_TO_AN_EM = 10
PREAMBLE = f"""#set page(width: auto, height: auto, margin: 0pt, fill: none)
#set text(size: {POINTS_TO_AN_EM}pt, font: ("Inter", "Libertinus Serif"), weight: 500, hyphenate: false)
#show math.equation: set text(size: 1.2em, weight: 500)
#set par(leading: 0.55em)
"""
SVG, XLINK = "{http://www.w3.org/2000/svg}", "{http://www.w3.org/1999/xlink}"


class Setting(NamedTuple):
    """Lengths are in ems, from the middle of the box between cap height and last baseline."""

    outlines: dict[str, Array]  # for each fill colour, the control points of cubic curves
    width: float
    height: float


def literal(text: str) -> str:
    """Markup that shows `text` exactly, whatever it holds."""
    shown = "".join(c if not is_foreign(c) or has_glyph(c) else f"[U+{ord(c):04X}]" for c in text)
    return '#"' + shown.replace("\\", "\\\\").replace('"', '\\"') + '";'


def is_foreign(character: str) -> bool:
    """Whether it is outside the Latin, Greek, Cyrillic and signs that our own fonts cover."""
    return "\u052f" < character < "\u1e00" or character > "\u22ff"


@cache
def has_glyph(character: str) -> bool:
    """Without one Typst draws the same empty box for every character, and two names would look alike."""
    drawn, box = (list(typeset(f'#"{each}"').outlines.values()) for each in (character, "\U0010fffd"))
    is_invisible = unicodedata.category(character) in ("Cf", "Mn", "Mc", "Zs")
    return is_invisible or (any(map(len, drawn)) and not np.array_equal(drawn, box))


@cache
def fonts(with_system_fonts: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=with_system_fonts, font_paths=[font_folder()])


@cache
def compiler(with_system_fonts: bool) -> typst.Compiler:
    return typst.Compiler(font_paths=fonts(with_system_fonts))


@cache
def cubics(path: str) -> Array:
    """An SVG path as complex control points, four to a curve."""
    points: list[complex] = []
    for segment in svgelements.Path(path):
        if isinstance(segment, svgelements.Move):
            continue
        a, b = complex(segment.start), complex(segment.end)
        if isinstance(segment, svgelements.CubicBezier):
            points += [a, complex(segment.control1), complex(segment.control2), b]
        elif isinstance(segment, svgelements.QuadraticBezier):
            points += [a, (a + 2 * complex(segment.control)) / 3, (b + 2 * complex(segment.control)) / 3, b]
        elif a != b:
            points += [a, (2 * a + b) / 3, (a + 2 * b) / 3, b]
    return np.array(points, complex)


def rule(path: str, thickness: float) -> Array:
    """A horizontal stroke, such as a fraction bar, as a filled shape that scales with the text."""
    start, end = cubics(path)[[0, -1]]
    return cubics(f"M {start.real} {start.imag - thickness / 2} H {end.real} v {thickness} H {start.real} Z")


@lru_cache(maxsize=512)
def typeset(markup: str) -> Setting:
    try:
        svg = compiler(any(map(is_foreign, markup))).compile(input=(PREAMBLE + markup).encode(), format="svg")
    except typst.TypstError as error:
        raise NettopoError(f"Typst cannot set {markup!r}: {error.message}") from error
    assert isinstance(svg, bytes)
    root = ElementTree.fromstring(svg)
    glyphs = {f"#{symbol.get('id')}": symbol[0].get("d", "") for symbol in root.iter(f"{SVG}symbol")}
    width, height = map(float, root.attrib["viewBox"].split()[2:])
    pieces: dict[str, list[Array]] = {}

    def collect(element: ElementTree.Element, outer: svgelements.Matrix) -> None:
        m, fill = svgelements.Matrix(element.get("transform", "")) * outer, element.get("fill", "none")
        if element.tag == f"{SVG}use":
            offset = complex(float(element.get("x", 0)), float(element.get("y", 0)))
            z = cubics(glyphs[element.attrib[f"{XLINK}href"]]) + offset
        elif element.tag == f"{SVG}path" and "stroke" in element.attrib:
            z, fill = (rule(element.attrib["d"], float(element.attrib["stroke-width"])), element.attrib["stroke"])
        else:
            for child in element if element.tag != f"{SVG}defs" else ():
                collect(child, m)
            return
        x, y = m.a * z.real + m.c * z.imag + m.e, m.b * z.real + m.d * z.imag + m.f
        pieces.setdefault(fill, []).append(np.stack([x - width / 2, height / 2 - y, 0 * x], axis=1))

    collect(root, svgelements.Matrix())
    outlines = {fill: np.concatenate(parts) / POINTS_TO_AN_EM for fill, parts in pieces.items()}
    # A word too long for its block sticks out of the page.
    width = max([width, *(2 * POINTS_TO_AN_EM * np.abs(p[:, 0]).max(initial=0) - 2 for p in outlines.values())])
    return Setting(outlines, width / POINTS_TO_AN_EM, height / POINTS_TO_AN_EM)
