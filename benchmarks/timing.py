"""Running a command as a whole process, and reporting what it cost."""

import json
import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple
from uuid import uuid4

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
    words, log = [sys.executable, *map(str, command)], OUT / f"{uuid4()}.log"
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


def nettopo(*arguments: object) -> Cost:
    return measure("-m", "nettopo", *arguments)


def best(run: Callable[..., Cost], *arguments: object, **options: float) -> Cost:
    """Three tries, because short runs are noisy and the first may wait for numba to compile."""
    return min(run(*arguments, **options) for _ in range(3))


def in_turns(*jobs: Callable[[], Cost]) -> list[Cost]:
    """The best of three for each job. They take turns, because a shared machine's speed drifts."""
    rounds = [[job() for job in jobs] for _ in range(3)]
    return [min(costs) for costs in zip(*rounds, strict=True)]


def length_of(video: Path) -> float:
    return json.loads(video.with_suffix(".json").read_text(encoding="utf-8"))["seconds"]


def megabytes_a_minute(video: Path) -> float:
    return video.stat().st_size / 1e6 / length_of(video) * 60


def report(work: str, ours: float, peer: str, theirs: float, extra: str = "") -> None:
    print(f"| {work} | {ours:.2f} | {peer} | {theirs:.2f} | {theirs / ours:.2f}× | {extra} |", flush=True)


def report_cost(work: str, cost: Cost) -> None:
    print(f"| {work} | {cost.seconds:.2f} | | | | {cost.megabytes:.0f} MB RAM |", flush=True)
