"""Pieces of a video for slides."""

import re
from pathlib import Path
from typing import NamedTuple

from nettopo.files import replacing
from nettopo.media.convert import copy_for_streaming, frames, write_gif
from nettopo.publish.videos import Video

GIF_SECONDS, GIF_WIDTH, GIF_RATE = 9, 640, 15


class Clips(NamedTuple):
    """Paths from the page's folder."""

    chapters: list[tuple[str, str]]  # a clip and a still for each
    gif: str


def cut_clips(video: Video) -> Clips:
    manifest, folder = video.manifest, video.path.parent
    chapters = []
    for number, chapter in enumerate(manifest.chapters, start=1):
        slug = re.sub(r"\W+", "_", chapter.key)
        clip, still = (f"clips/{video.path.stem}.{number}-{slug}{suffix}" for suffix in (".mp4", ".png"))
        copy_for_streaming(video.path, folder / clip, chapter.start, chapter.end)
        with replacing(folder / still) as draft:
            last = next(frames(video.path, chapter.end - 1 / manifest.frame_rate))
            last.to_image().save(draft, "PNG", compress_level=3)
        chapters.append((clip, still))
    gif, end = Path("clips", video.file(".gif")), manifest.highlight or manifest.seconds
    write_gif(video.path, folder / gif, max(0, end - GIF_SECONDS), end, min(GIF_WIDTH, manifest.width), GIF_RATE)
    return Clips(chapters, gif.as_posix())
