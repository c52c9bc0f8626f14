"""Running Manim on many scenes at once, and only on those that have changed."""

import hashlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Lock

from tqdm import tqdm

from nettopo.edition import Edition
from nettopo.errors import NettopoError
from nettopo.files import digest
from nettopo.output.delivery import check_target, check_whole, deliver, lock_for
from nettopo.output.manifest import Manifest
from nettopo.output.process import run_scene
from nettopo.trace import locate

PACKAGE = Path(__file__).parent.parent
NOT_IN_THE_PICTURE = {"publish", "training", "scenes", "cli"}
LIBRARIES = ("manim", "av", "typst", "numba", "numpy", "scipy", "pycairo", "contourpy")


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
        own = [self.scene, self.scene.with_suffix(".toml")]
        parts = [digest(path) for path in (*shared, *own) if path.exists()]
        return hashlib.sha256(repr((parts, self.edition, self.quality, *map(version, LIBRARIES))).encode()).hexdigest()

    def is_current(self, fingerprint: str) -> bool:
        try:
            manifest = Manifest.load(self.video.with_suffix(".json"))
            check_whole(self.video, manifest)
            traces_match = (digest(locate(name)) == facts["sha256"] for name, facts in manifest.traces.items())
            return manifest.fingerprint == fingerprint and all(traces_match)
        except (NettopoError, OSError):
            return False

    def run(self, on_frames: Callable[[int], object]) -> bool:
        """Whether the video had to be rendered."""
        with lock_for(self.video), TemporaryDirectory(prefix="nettopo-") as scratch:
            if self.is_current(fingerprint := self.fingerprint()):
                return False
            check_target(self.video)
            made = Path(scratch) / self.video.name
            run_scene(self.scene, self.quality, made, self.edition.environment, on_frames)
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
