"""Pieces of a video for slides."""

import re
from pathlib import Path
from typing import NamedTuple

from nettopo.publish.videos import Video

GIF_SECONDS, GIF_WIDTH, GIF_RATE = 9, 640, 15


class Clips(NamedTuple):
    """Paths from the page's folder."""

    chapters: list[tuple[str, str]]  # a clip and a still for each
    gif: str

    @property
    def names(self) -> list[str]:
        return [self.gif, *(name for pair in self.chapters for name in pair)]


def clips_of(video: Video) -> Clips:
    chapters = []
    for number, chapter in enumerate(video.manifest.chapters, start=1):
        slug = re.sub(r"\W+", "_", chapter.key)
        stem = f"clips/{video.path.stem}.{number}-{slug}"
        chapters.append((f"{stem}.mp4", f"{stem}.png"))
    return Clips(chapters, f"clips/{video.file('.gif')}")


def cut_clips(video: Video, folder: Path) -> None:
    from nettopo.media.convert import copy_for_streaming, frame_at, write_gif

    manifest, clips = video.manifest, clips_of(video)
    for chapter, (clip, still) in zip(manifest.chapters, clips.chapters, strict=True):
        copy_for_streaming(video.path, folder / clip, chapter.start, chapter.end)
        concluded = chapter.conclusion if chapter.conclusion > chapter.start else chapter.end
        frame_at(video.path, concluded - 1 / manifest.frame_rate).save(folder / still, compress_level=3)
    end = manifest.highlight or manifest.seconds
    write_gif(video.path, folder / clips.gif, max(0, end - GIF_SECONDS), end, min(GIF_WIDTH, manifest.width), GIF_RATE)
