"""Finding the rendered videos in a folder."""

from dataclasses import dataclass
from pathlib import Path

from nettopo.course.catalogue import LESSON_ORDER, place_in
from nettopo.errors import NettopoError
from nettopo.output.delivery import check_whole
from nettopo.output.manifest import Manifest


@dataclass(frozen=True)
class Video:
    path: Path
    manifest: Manifest

    def file(self, suffix: str) -> str:
        return self.path.with_suffix(suffix).name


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
        if name in order or not listed:
            check_whole(video.path, video.manifest)
            groups.setdefault((place_in(order, name), video.manifest.language), []).append(video)
    if not groups:
        whose = " of those that course.toml lists" if listed else ""
        raise NettopoError(f"no rendered videos{whose} in {folder}; `nettopo render --out {folder}` makes them")
    return [sorted(groups[key], key=lambda v: (v.manifest.clean, v.manifest.theme != "dark")) for key in sorted(groups)]
