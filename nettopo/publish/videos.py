"""Finding the rendered videos in a folder."""

from dataclasses import dataclass
from pathlib import Path

from nettopo.errors import NettopoError
from nettopo.output.catalogue import place_in_lesson
from nettopo.output.delivery import check_whole
from nettopo.output.manifest import Manifest


@dataclass(frozen=True)
class Video:
    path: Path
    manifest: Manifest

    def file(self, suffix: str) -> str:
        return self.path.with_suffix(suffix).name


def find_videos(folder: Path) -> list[list[Video]]:
    """In the lesson's order, the editions of each video in one language; the one to play comes first."""
    groups: dict[tuple[tuple[int, str], str], list[Video]] = {}
    for path in sorted(folder.glob("*.json")):
        if not path.with_suffix(".mp4").exists():
            continue
        video = Video(path.with_suffix(".mp4"), Manifest.load(path))
        check_whole(video.path, video.manifest)
        groups.setdefault((place_in_lesson(video.manifest.name), video.manifest.language), []).append(video)
    if not groups:
        raise NettopoError(f"no rendered videos in {folder}; `nettopo render --out {folder}` makes them")
    return [sorted(groups[key], key=lambda v: (v.manifest.clean, v.manifest.theme != "dark")) for key in sorted(groups)]
