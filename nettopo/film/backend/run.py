"""Running a scene's file without Manim's command line. As a script: SCENE_FILE QUALITY VIDEO."""

import os
import sys
from configparser import ConfigParser
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from manim import config
from manim._config.utils import ManimConfig, config_file_paths
from manim.constants import QUALITIES

from nettopo.course.catalogue import PACKAGE, scene_files
from nettopo.edition import Edition
from nettopo.errors import NettopoError, one_line_errors
from nettopo.files import digest
from nettopo.film.backend.excerpt import Excerpt
from nettopo.film.lesson import Lesson
from nettopo.output.manifest import Manifest


def configure(quality: str, video: Path | None, size: tuple[int, int] | None = None) -> None:
    """Start from Manim's own defaults, because a user's manim.cfg could cut the video short."""
    defaults = ConfigParser()
    defaults.read(config_file_paths()[0])
    config.update(ManimConfig().digest_parser(defaults))
    config.quality = next(name for name, facts in QUALITIES.items() if facts["flag"] == quality)
    config.verbosity = "ERROR"
    if size:
        config.pixel_width, config.pixel_height = size
    if video:
        config.format = "mp4"
        config.output_file = str(video.absolute())
    else:
        config.dry_run = True


def lesson_in(path: Path) -> type[Lesson]:
    """Manim's own loader makes a regular expression of the path, which a bracket would break."""
    spec = spec_from_file_location(f"scene_{path.stem}", path)
    assert spec and spec.loader
    module = sys.modules[spec.name] = module_from_spec(spec)
    sys.path.append(str(path.parent))  # for the scene's own helpers
    spec.loader.exec_module(module)
    classes = [value for value in vars(module).values() if isinstance(value, type) and value.__module__ == spec.name]
    lessons = [each for each in classes if issubclass(each, Lesson) and not each.__subclasses__()]
    if len(lessons) != 1:
        raise NettopoError(f"{path} has {len(lessons)} subclasses of Lesson; keep exactly one in a file")
    return lessons[0]


def render_excerpt(
    scene: Path, edition: Edition, quality: str, size: tuple[int, int] | None, beats: str, as_stills: bool, folder: Path
) -> list[Path]:
    """In this process, because an author is waiting. Returns the files."""
    os.environ.update(edition.environment)
    stem = edition.stem(scene.stem)
    video = None if as_stills else folder / "beats" / f"{stem}.{beats.replace('..', '--')}.mp4"
    excerpt = Excerpt.of(beats, folder / "stills" / stem if as_stills else None)
    configure(quality, video, size)
    lesson_in(scene)().render_only(excerpt)
    return [video] if video else excerpt.saved


def watch_reads() -> set[str]:
    """From now on, the set gains each file that Python opens."""
    opened: set[str] = set()

    def hook(event: str, arguments: tuple[object, ...]) -> None:
        if event == "open" and isinstance(arguments[0], str | os.PathLike):
            opened.add(str(arguments[0]))

    sys.addaudithook(hook)
    return opened


def own_inputs(scene: Path, opened: set[str], scratch: Path) -> dict[str, str]:
    """The user's helpers, traces and pictures that a scene has read. Words are fingerprinted by language."""
    modules = [getattr(module, "__file__", None) for module in list(sys.modules.values())]
    homes = (Path.cwd(), scene.resolve().parent)
    elsewhere = [Path(path).resolve() for path in (sys.prefix, sys.base_prefix, PACKAGE, scratch)]
    inputs = {}
    for path in {Path(name).resolve() for name in (*opened, *modules) if isinstance(name, str)}:
        is_own = path.suffix == ".npz" or any(map(path.is_relative_to, homes))
        is_noise = path.suffix in (".pyc", ".nbi", ".nbc", ".cfg") or any(map(path.is_relative_to, elsewhere))
        is_words = path.suffix == ".toml" and (path.parent == homes[0] or path.stem == scene.stem)
        if is_own and not is_noise and not is_words and path.is_file():
            inputs[os.path.relpath(path)] = digest(path)
    return inputs


def main(scene: Path, quality: str, video: Path) -> None:
    opened = watch_reads()
    configure(quality, video)
    lesson_in(scene)().render()
    if not scene.resolve().is_relative_to(PACKAGE) and scene not in scene_files().values():
        manifest = Manifest.load(video.with_suffix(".json"))
        manifest.inputs = own_inputs(scene, opened.copy(), video.parent)
        manifest.save(video.with_suffix(".json"))


if __name__ == "__main__":
    with one_line_errors():
        main(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]))
