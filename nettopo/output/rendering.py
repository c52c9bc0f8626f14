"""Running Manim on many scenes at once, and only on those that have changed."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Lock

from filelock import BaseFileLock, FileLock
from tqdm import tqdm

from nettopo.edition import Edition
from nettopo.errors import NettopoError
from nettopo.files import digest, replacing
from nettopo.output.manifest import Manifest
from nettopo.trace import locate

PACKAGE = Path(__file__).parent.parent
NOT_IN_THE_PICTURE = {"publish", "training", "scenes", "cli"}
LIBRARIES = ("manim", "av", "typst", "numba", "numpy", "scipy", "pycairo", "contourpy")
COMPANIONS = (".vtt", ".srt", ".png")
PROGRESS = re.compile(r": (\d+) frames")  # as film/adapter.py shows it


def run_manim(
    scene: Path, quality: str, video: Path, environment: Mapping[str, str], on_frames: Callable[[int], object]
) -> None:
    """Render the one scene in a file to `video` in a scratch folder, reporting frames as they come."""
    flags = ["--silent", f"-q{quality}", "--format", "mp4", "--progress_bar", "display", "--verbosity", "ERROR"]
    own_traces = os.environ.get("NETTOPO_TRACES")
    folders = {"NETTOPO_TRACES": str(Path(own_traces).resolve())} if own_traces else {}
    # Manim makes a regular expression of the scene's path, which a bracket in a folder's name would break.
    for source in (scene, scene.with_suffix(".toml")):
        if source.exists():
            shutil.copy(source, video.parent)
    with subprocess.Popen(
        [sys.executable, "-m", "manim", *flags, "--media_dir", video.parent, "-o", video, scene.name],
        cwd=video.parent,
        env={**os.environ, **folders, **environment, "PYTHONIOENCODING": "utf-8", "COLUMNS": "400"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ) as process:
        assert process.stdout
        frames, cause = 0, ""
        try:
            for line in process.stdout:
                if counted := PROGRESS.search(line):
                    on_frames(int(counted[1]) - frames)
                    frames = int(counted[1])
                elif line.strip():
                    cause = line.strip().removeprefix("nettopo: ")
        except BaseException:
            process.terminate()
            raise
    if process.returncode < 0:
        raise NettopoError(f"Manim was stopped by signal {-process.returncode}")
    if process.returncode or not video.exists():
        raise NettopoError(cause if process.returncode else "Manim wrote no video")


def lock_for(video: Path) -> BaseFileLock:
    """Two runs that write one video take turns."""
    return FileLock(video.with_name(f".{video.stem}.lock"))


def deliver(made: Path, target: Path, manifest: Manifest) -> None:
    """Move a video and its companions into place. The manifest goes last, and vouches for the rest."""
    for suffix in (".mp4", *COMPANIONS):
        with replacing(target.with_suffix(suffix)) as draft:
            shutil.copyfile(made.with_suffix(suffix), draft)
            manifest.files[suffix] = digest(draft)
    manifest.save(target.with_suffix(".json"))


@dataclass(frozen=True)
class Job:
    scene: Path
    edition: Edition
    quality: str
    folder: Path

    @property
    def video(self) -> Path:
        return self.folder / f"{self.edition.stem(self.scene.stem)}.mp4"

    def fingerprint(self) -> str:
        """Of all that shapes the video, but for its traces, which the manifest lists by themselves."""
        sources = [path for pattern in ("*.py", "*.toml") for path in sorted(PACKAGE.rglob(pattern))]
        shared = [path for path in sources if path.relative_to(PACKAGE).parts[0] not in NOT_IN_THE_PICTURE]
        own = [self.scene, self.scene.with_suffix(".toml"), Path.home() / ".config/manim/manim.cfg"]
        parts = [digest(path) for path in (*shared, *own) if path.exists()]
        return hashlib.sha256(repr((parts, self.edition, self.quality, *map(version, LIBRARIES))).encode()).hexdigest()

    def is_current(self, fingerprint: str) -> bool:
        try:
            manifest = Manifest.load(self.video.with_suffix(".json"))
            return (
                manifest.fingerprint == fingerprint
                and all(digest(locate(name)) == facts["sha256"] for name, facts in manifest.traces.items())
                and all(digest(self.video.with_suffix(suffix)) == known for suffix, known in manifest.files.items())
            )
        except (NettopoError, OSError):
            return False

    def run(self, on_frames: Callable[[int], object]) -> bool:
        """Whether the video had to be rendered."""
        with lock_for(self.video), TemporaryDirectory(prefix="nettopo-") as scratch:
            if self.is_current(fingerprint := self.fingerprint()):
                return False
            made = Path(scratch) / self.video.name
            run_manim(self.scene, self.quality, made, self.edition.environment, on_frames)
            manifest = Manifest.load(made.with_suffix(".json"))
            manifest.fingerprint = fingerprint
            deliver(made, self.video, manifest)
            return True


def render_all(jobs: list[Job], workers: int) -> None:
    """Finish every job that can be finished, then raise one error that names the others."""
    failures, counting, interrupted = [], Lock(), Event()
    bar = tqdm(total=len(jobs), bar_format="{n}/{total} videos |{bar}| {elapsed}{postfix}", leave=False)
    frames = 0

    def on_frames(count: int) -> None:
        nonlocal frames
        if interrupted.is_set():
            raise KeyboardInterrupt
        with counting:
            frames += count
            bar.set_postfix_str(f"{frames} frames")

    def work(job: Job) -> None:
        try:
            bar.write(f"{job.video}: {'rendered' if job.run(on_frames) else 'up to date'}")
        except (NettopoError, OSError) as error:
            failures.append(f"{job.video.stem} failed: {error}")
        bar.update()

    with bar, ThreadPoolExecutor(workers) as pool:
        try:
            list(pool.map(work, jobs))
        finally:
            interrupted.set()
    if failures:
        raise NettopoError("; ".join(failures))
