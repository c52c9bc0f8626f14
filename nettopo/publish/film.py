"""The series as one film."""

import shutil
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from nettopo.errors import NettopoError
from nettopo.media.join import join
from nettopo.output.delivery import check_target, deliver
from nettopo.output.manifest import Chapter, Manifest
from nettopo.publish.videos import Video


def manifest_of(videos: list[Video], starts: list[float], name: str, title: str) -> Manifest:
    parts = list(zip((video.manifest for video in videos), starts, starts[1:], strict=False))
    return replace(
        videos[0].manifest,
        name=name,
        title=title,
        summary="",
        is_film=True,
        voice=any(part.voice for part, _, _ in parts),
        seconds=starts[-1],
        chapters=[Chapter(part.name, part.title, start, end) for part, start, end in parts],
        cues=[
            replace(cue, start=start + cue.start, end=start + cue.end) for part, start, _ in parts for cue in part.cues
        ],
        figures={},
        traces={key: facts for part, _, _ in parts for key, facts in part.traces.items()},
        fingerprint="",
        inputs={},
    )


def write_film(series: list[list[Video]], target: Path, title: str) -> Manifest:
    """Of each video's editions, a voiced one is taken if there is one."""
    if target.suffix != ".mp4":
        raise NettopoError(f"the film's name must end in .mp4, not {target}")
    if (earlier := Manifest.beside(target)) and not earlier.is_film:
        raise NettopoError(f"{target} is a rendered video, which the film would replace; choose another name")
    check_target(target)
    videos = [min(editions, key=lambda video: not video.manifest.voice) for editions in series]
    with TemporaryDirectory(prefix="nettopo-") as scratch:
        made = Path(scratch, "film.mp4")
        starts = join([video.path for video in videos], [video.manifest.title for video in videos], made)
        manifest = manifest_of(videos, starts, target.stem, title)
        manifest.write_subtitles(made)
        shutil.copyfile(videos[0].path.with_suffix(".png"), made.with_suffix(".png"))
        deliver(made, target, manifest)
    return manifest
