"""The videos that ship with nettopo."""

from importlib.resources import files
from pathlib import Path

LESSON_ORDER = (
    "three_steps",
    "spirals",
    "homeomorphism",
    "disk_ring",
    "intervals",
    "manifolds",
    "linked_tori",
    "isotopy",
    "threads",
    "vector_field",
    "nearest_neighbours",
)
QUALITIES = {"l": "480p15", "m": "720p30", "h": "1080p60", "p": "1440p60", "k": "2160p60"}


def place_in_lesson(name: str) -> tuple[int, str]:
    return LESSON_ORDER.index(name) if name in LESSON_ORDER else len(LESSON_ORDER), name


def scene_files() -> dict[str, Path]:
    found = {path.stem: path for path in Path(str(files("nettopo.scenes"))).glob("[a-z]*.py")}
    return {name: found[name] for name in sorted(found, key=place_in_lesson)}
