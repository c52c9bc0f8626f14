"""Putting a video and its companions in place. The manifest beside them says which files are ours."""

import shutil
from contextlib import ExitStack
from pathlib import Path

from filelock import BaseFileLock, FileLock

from nettopo.errors import NettopoError
from nettopo.files import digest, replacing, require_ours
from nettopo.media.mp4 import is_truncated
from nettopo.output.manifest import Manifest
from nettopo.storage import archive

COMPANIONS = (".vtt", ".srt", ".png")
VIDEO_SUFFIXES = (".mp4", ".gif", ".webm", ".mov")


def lock_for(video: Path) -> BaseFileLock:
    """Two runs that write one video take turns."""
    return FileLock(video.absolute().with_name(f".{video.stem}.lock"), is_singleton=True)


def is_ours(path: Path) -> bool:
    manifest = Manifest.beside(path)
    if manifest is None:
        return False
    if path.suffix == ".npz":  # the manifest also lists a trace that the user brought
        shown = [facts["sha256"] for facts in manifest.traces.values()]
        return archive.is_trained_here(path) and digest(path) in (*shown, *manifest.superseded)
    if path.suffix == ".json" or not manifest.files:  # a manifest without digests stands for its files by name
        return True
    return digest(path) in (*manifest.files.values(), *manifest.superseded) or is_truncated(path)


def check_target(video: Path, with_trace: bool = False) -> None:
    for suffix in (".json", video.suffix, *COMPANIONS, *[".npz"] * with_trace):
        require_ours(video.with_suffix(suffix), is_ours)


def check_whole(video: Path, manifest: Manifest) -> None:
    """Refuse a video whose files are not all from the render that its manifest describes."""
    for suffix in (video.suffix, *COMPANIONS):
        path = video.with_suffix(suffix)
        if not path.is_file():
            raise NettopoError(f"{path} is missing; render that video again")
        differs = bool(manifest.files) and digest(path) != manifest.files.get(suffix)
        if differs or (path == video and (is_truncated(path) or not path.stat().st_size)):
            raise NettopoError(f"{path} is cut short, or differs from its manifest; delete it and render again")


def deliver(made: Path, target: Path, manifest: Manifest, trace: bytes | None = None) -> None:
    """Copy a set of files from a scratch folder, then swap them in.

    Wherever a kill stops it, every file there is still known as ours, and no video has another's subtitles.
    """

    def still_there() -> list[str]:
        paths = [target.with_suffix(suffix) for suffix in (*VIDEO_SUFFIXES, *COMPANIONS, ".npz")]
        return [digest(path) for path in paths if path.is_file() and is_ours(path)]

    with lock_for(target):
        check_target(target, with_trace=trace is not None)
        with ExitStack() as drafts:  # they replace their targets in reverse order, so the video goes first
            manifest.files = {}
            if trace is not None:
                drafts.enter_context(replacing(target.with_suffix(".npz"))).write_bytes(trace)
            for suffix in (*COMPANIONS, target.suffix):
                draft = drafts.enter_context(replacing(target.with_suffix(suffix)))
                shutil.copyfile(made.with_suffix(suffix), draft)
                manifest.files[suffix] = digest(draft)
            manifest.superseded = still_there()
            manifest.save(target.with_suffix(".json"))
            for suffix in COMPANIONS:
                target.with_suffix(suffix).unlink(missing_ok=True)
        manifest.superseded = [known for known in still_there() if known not in manifest.files.values()]
        manifest.save(target.with_suffix(".json"))
