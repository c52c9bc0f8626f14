"""Finding the rendered videos in a folder."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from nettopo.course.catalogue import LESSON_ORDER, place_in
from nettopo.errors import NettopoError, check_key
from nettopo.output.delivery import check_whole
from nettopo.output.manifest import Manifest


@dataclass(frozen=True)
class Video:
    path: Path
    manifest: Manifest

    def file(self, suffix: str) -> str:
        return self.path.with_suffix(suffix).name

    @property
    def traits(self) -> list[str]:
        """Keys of the page's words."""
        return [self.manifest.theme, *["clean"] * self.manifest.clean, *["voice"] * self.manifest.voice]

    @property
    def edition(self) -> str:
        return ".".join(self.traits)

    def name_in(self, words: dict[str, str]) -> str:
        return ", ".join(words[trait] for trait in self.traits)


def plainness(video: Video) -> tuple[bool, ...]:
    return video.manifest.clean, video.manifest.theme != "dark", video.manifest.voice


def find_videos(folder: Path, listed: tuple[str, ...] = ()) -> list[list[Video]]:
    """In order, the editions of each video in one language; the one to play comes first.

    With a course's list, only those on it. A finished video may be listed by its file's name.
    """
    order = tuple(Path(entry).stem for entry in listed) or LESSON_ORDER
    groups: dict[tuple[tuple[int, str], str], list[Video]] = {}
    for path in sorted(folder.glob("*.json")):
        if not path.with_suffix(".mp4").exists():
            continue
        video = Video(path.with_suffix(".mp4"), Manifest.load(path))
        name = path.stem if path.stem in order else video.manifest.name
        if (name in order or not listed) and not video.manifest.is_film:
            check_whole(video.path, video.manifest)
            groups.setdefault((place_in(order, name), video.manifest.language), []).append(video)
    if not groups:
        whose = " of those that course.toml lists" if listed else ""
        raise NettopoError(f"no rendered videos{whose} in {folder}; `nettopo render --out {folder}` makes them")
    return [sorted(groups[key], key=plainness) for key in sorted(groups)]


def series_in(
    folder: Path, listed: tuple[str, ...], language: str, names: list[str], **wanted: Any
) -> list[list[Video]]:
    """The editions of the named videos, or of all, in one language. `wanted` holds what each edition must be."""
    groups = find_videos(folder, () if names else listed)
    found = {editions[0].manifest.name: editions for editions in groups if editions[0].manifest.language == language}
    everything = list(dict.fromkeys(editions[0].manifest.name for editions in groups))
    wanted = {fact: value for fact, value in wanted.items() if value}
    series = []
    for name in names or everything:
        check_key(folder, name, everything, "video")
        series.append([each for each in found.get(name, ()) if wanted.items() <= vars(each.manifest).items()])
        if not series[-1]:
            options = "".join(f" --{fact}" if value is True else f" --{fact} {value}" for fact, value in wanted.items())
            raise NettopoError(f"{folder} lacks that edition of {name}; render it with --lang {language}{options}")
    return series
