"""The explorer as one HTML file."""

from dataclasses import asdict
from typing import Any
from urllib.parse import urlencode

from nettopo.course.catalogue import EXPLORER
from nettopo.course.languages import Language
from nettopo.course.phrasebook import all_words
from nettopo.course.settings import Course
from nettopo.explorer.coding import SHAPES, coded_regions
from nettopo.network.activations import SYMBOLS, VALUE_AND_SLOPE
from nettopo.output.templates import template

FILE = "explore.html"
ROWS_MARKER = '<meta name="nettopo" content="this page holds rows of a table">'
MODULES = (
    "maths/network maths/matrices session stage camera meshes content picture address handling readouts app".split()
)
DEFAULTS = {"data": "disk_ring", "width": 3, "depth": 1, "activation": "tanh", "rate": 0.05, "seed": 0}
ISOMETRY = 0.001  # the weight of that penalty of training/penalties.py
SET_UPS = {
    "three_steps": {"data": "curves", "width": 2},
    "spirals": {"data": "spirals", "width": 2, "depth": 4, "rate": 0.01},
    "homeomorphism": {"data": "xor", "width": 2, "depth": 2},
    "intervals": {"data": "intervals", "width": 1},
    "disk_ring": {"data": "disk_ring", "width": 2},
    "linked_tori": {"data": "tori", "width": 3, "depth": 2, "rate": 0.02},
    "threads": {"data": "disk_ring", "width": 2, "depth": 3, "rate": 0.03},
}


def link_for(video: str, language: str) -> str:
    """To the video's own experiment, if it has one."""
    set_up = {**SET_UPS[video], "video": video} if video in SET_UPS else {}
    return f"{FILE}#{urlencode({**set_up, 'lang': language})}"


def explorer_page(languages: list[Language], course: Course, own: dict[str, Any] | None = None) -> str:
    """`own` holds a user's `data` and `layers`, which take the place of the choices."""
    data = {"own": own["data"]} if own else {name: coded_regions(regions) for name, regions in SHAPES.items()}
    content = {
        "words": {language.code: all_words(EXPLORER, language, course) for language in languages},
        "themes": {name: asdict(theme) for name, theme in course.colours.items()},
        "data": data,
        "isometry": 0 if own else ISOMETRY,
        "own": own and own["layers"],
    }
    choices = {
        "data": dict.fromkeys(data if own else [*data, "drawn"], ""),
        "width": {width: width for width in range(1, 9)},
        "depth": {depth: depth for depth in range(1, 7)},
        "activation": {name: SYMBOLS[name] if "elu" in name else name for name in VALUE_AND_SLOPE},
    }
    return template("explorer/explorer.html").render(
        content=content,
        choices=choices,
        defaults=DEFAULTS | ({"data": "own", "rate": 0.001} if own else {}),
        languages={language.code: language.name for language in languages},
        is_own=bool(own),
        rows_marker=ROWS_MARKER,
        modules=[f"explorer/{name}" for name in MODULES],
    )
