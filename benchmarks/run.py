"""Time nettopo beside its peers, whole process, at 1080p60: `make bench`, or `make bench ONLY="peers training"`."""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

HERE = Path(__file__).parent.resolve()
PEERS, SCENES = HERE / "peers", HERE.parent / "scenes"
SCRATCH = TemporaryDirectory()
OUT = Path(SCRATCH.name)
PEER_SECONDS = float(os.environ.get("PEER_SECONDS", "6"))


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # peak memory
    output: str


def measure(*command: object, seconds: float = PEER_SECONDS) -> Cost:
    words, log = [sys.executable, *map(str, command)], OUT / "log"
    environment = {**os.environ, "PEER_SECONDS": str(seconds), "TQDM_DISABLE": "1"}
    start = perf_counter()
    with log.open("w") as file:
        process = subprocess.Popen(words, cwd=OUT, env=environment, stdout=file, stderr=file)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(words)} failed:\n{log.read_text()[-2000:]}")
    return Cost(perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), log.read_text())


def manim(file: Path, *arguments: object, seconds: float = PEER_SECONDS) -> Cost:
    flags = ("--silent", "-qh", "--disable_caching", "--progress_bar", "none")
    return measure("-m", "manim", *flags, file, *arguments, seconds=seconds)


def report(work: str, ours: float, peer: str, theirs: float, extra: str = "") -> None:
    print(f"| {work} | {ours:.2f} | {peer} | {theirs:.2f} | {theirs / ours:.2f}× | {extra} |", flush=True)


@cache
def reference(scene: str) -> Cost:
    manim(HERE / "reference.py", scene, seconds=0.1)  # numba compiles once for each installation
    return min(manim(HERE / "reference.py", scene) for _ in range(3))


def peers() -> None:
    matplotlib = measure(PEERS / "stock_matplotlib.py", "sheet", "sheet.mp4")
    report("Sheet", reference("Sheet").seconds, "Matplotlib", matplotlib.seconds)
    opengl = manim(PEERS / "stock_manim_opengl.py", "Tori", "--renderer", "opengl", "--format", "mp4")
    report("Tori", reference("Tori").seconds, "Manim OpenGL", opengl.seconds)


def stock() -> None:
    report("Tori", reference("Tori").seconds, "stock Manim", manim(PEERS / "stock_manim.py", "Tori").seconds)


def videos() -> None:
    for scene in sorted(SCENES.glob("[a-z]*.py")):
        if not (named := [word for word in sys.argv[1:] if word not in SUITES]) or scene.stem in named:
            ours = manim(scene)
            video = next(OUT.rglob(f"{scene.stem}.en.mp4"))
            length = json.loads(video.with_suffix(".json").read_text(encoding="utf-8"))["seconds"]
            floor = manim(PEERS / "stock_manim.py", "Floor", seconds=length)
            size = f"{length:.0f} s, {video.stat().st_size / 1e6 / length * 60:.1f} MB/min, {ours.megabytes:.0f} MB RAM"
            report(scene.stem, ours.seconds, "Floor", floor.seconds, size)


def training() -> None:
    plain, batch = (float(measure(HERE / "plain_loop.py", way).output.split()[-1]) for way in ("plain", "batch"))
    report("one network of 16", batch, "plain torch loop", plain)


SUITES: dict[str, Callable[[], None]] = {suite.__name__: suite for suite in (peers, training, videos, stock)}

if __name__ == "__main__":
    print("| Work | Seconds | Against | Seconds | Ratio | |\n|---|---|---|---|---|---|")
    with SCRATCH:
        for name in [word for word in sys.argv[1:] if word in SUITES] or SUITES:
            SUITES[name]()
