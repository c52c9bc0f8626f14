"""The videos that ship with nettopo, and the files that hold their words."""

from importlib.resources import files
from pathlib import Path

PACKAGE = Path(__file__).parent.parent
LESSON_ORDER = (
    "three_steps",
    "spirals",
    "homeomorphism",
    "intervals",
    "disk_ring",
    "manifolds",
    "linked_tori",
    "isotopy",
    "threads",
    "vector_field",
    "nearest_neighbours",
    "real_networks",
)
QUALITIES = {"l": "480p15", "m": "720p30", "h": "1080p60", "p": "1440p60", "k": "2160p60"}
COMMON, PAGE, EXPLORER, ANIMATE = "common", "page", "explorer", "animate"
ANY_TRACE = PACKAGE / "film" / "generic" / "any_trace.py"
ANY_LAYERS = ANY_TRACE.with_name("any_layers.py")


def place_in(order: tuple[str, ...], name: str) -> tuple[int, str]:
    return order.index(name) if name in order else len(order), name


def scene_files() -> dict[str, Path]:
    found = {path.stem: path for path in Path(str(files("nettopo.scenes"))).glob("[a-z]*.py")}
    return {name: found[name] for name in sorted(found, key=lambda name: place_in(LESSON_ORDER, name))}


def word_files() -> dict[str, Path]:
    """By the name of their section in course.toml and in a language's file."""
    return {
        COMMON: PACKAGE / "film" / "words" / "words.toml",
        **{name: path.with_suffix(".toml") for name, path in scene_files().items()},
        ANIMATE: ANY_TRACE.with_suffix(".toml"),
        PAGE: PACKAGE / "publish" / "page.toml",
        EXPLORER: PACKAGE / "explorer" / "explorer.toml",
    }


def section_of(scene: Path) -> str:
    return ANIMATE if scene.resolve() == ANY_TRACE.resolve() else scene.stem


def font_folder() -> str:
    return str(files("fontpkg_inter") / "files")
