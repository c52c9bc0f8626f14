"""Running Manim on many scenes at once, and only on those that have changed."""

import hashlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Lock

from tqdm import tqdm

from nettopo.course.catalogue import PACKAGE, section_of
from nettopo.course.languages import load_language
from nettopo.course.phrasebook import entries_in, scene_templates
from nettopo.course.settings import load_course
from nettopo.edition import Edition
from nettopo.errors import NettopoError
from nettopo.files import digest
from nettopo.output.delivery import check_target, check_whole, deliver, lock_for
from nettopo.output.manifest import Manifest
from nettopo.output.process import run_scene
from nettopo.trace import locate
from nettopo.voice.sources import fingerprint_of

NOT_IN_THE_PICTURE = {"publish", "explorer", "training", "recording", "scenes", "cli"}
LIBRARIES = ("manim", "av", "typst", "numba", "numpy", "scipy", "pycairo", "contourpy", "fontpkg-inter")


@dataclass(frozen=True)
class Job:
    scene: Path
    edition: Edition
    quality: str
    folder: Path

    @property
    def video(self) -> Path:
        return self.folder / f"{self.edition.stem(self.scene.stem)}.mp4"

    def look_and_words(self) -> tuple[object, ...]:
        """Only what this edition takes from the course and the language, so that no other change redraws it."""
        course, language, section = load_course(), load_language(self.edition.language), section_of(self.scene)
        return (
            scene_templates(section, entries_in(self.scene.with_suffix(".toml")), language, course),
            replace(language, name="", phrases={section: language.phrases.get(section, {})}),
            course.byline(language.code),
            course.colours[self.edition.theme],
            course.logo and digest(course.logo),
            self.edition.voice and fingerprint_of(course, language.code, self.scene.stem),
        )

    def fingerprint(self) -> str:
        """Of all that shapes the video, but for its traces and inputs, which the manifest lists by themselves."""
        sources = [
            path
            for path in sorted(PACKAGE.rglob("*.py"))
            if path.relative_to(PACKAGE).parts[0] not in NOT_IN_THE_PICTURE
        ]
        code = [*map(digest, (*sources, self.scene)), *map(version, LIBRARIES)]
        return hashlib.sha256(repr((code, self.look_and_words(), self.edition, self.quality)).encode()).hexdigest()

    def is_current(self, fingerprint: str) -> bool:
        try:
            manifest = Manifest.load(self.video.with_suffix(".json"))
            check_whole(self.video, manifest)
            named = {locate(name): facts["sha256"] for name, facts in manifest.traces.items() if name.isidentifier()}
            read = named | {Path(name): known for name, known in manifest.inputs.items()}
            return manifest.fingerprint == fingerprint and all(digest(path) == known for path, known in read.items())
        except NettopoError, OSError:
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
