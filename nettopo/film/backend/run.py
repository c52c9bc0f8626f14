"""The process behind `nettopo render` and `animate`: SCENE_FILE QUALITY VIDEO."""

import sys
from configparser import ConfigParser
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from manim import config
from manim._config.utils import ManimConfig, config_file_paths
from manim.constants import QUALITIES

from nettopo.errors import NettopoError, one_line_errors
from nettopo.film.lesson import Lesson


def configure(quality: str, video: Path) -> None:
    """Start from Manim's own defaults, because a user's manim.cfg could cut the video short."""
    defaults = ConfigParser()
    defaults.read(config_file_paths()[0])
    config.update(ManimConfig().digest_parser(defaults))
    config.quality = next(name for name, facts in QUALITIES.items() if facts["flag"] == quality)
    config.verbosity = "ERROR"
    config.format = "mp4"
    config.media_dir = str(video.parent)
    config.output_file = str(video)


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


if __name__ == "__main__":
    scene, quality, video = sys.argv[1:]
    with one_line_errors():
        configure(quality, Path(video))
        lesson_in(Path(scene))().render()
