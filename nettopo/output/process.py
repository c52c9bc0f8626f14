"""Rendering one scene in a process of its own."""

import os
import re
import subprocess
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import IO

from nettopo.errors import NettopoError

PROGRESS = re.compile(r": (\d+) frames")  # as film/backend/adapter.py shows it


def run_scene(
    scene: Path,
    quality: str,
    video: Path,
    environment: Mapping[str, str],
    on_frames: Callable[[int], object],
    stdin: IO[bytes] | None = None,
) -> None:
    """Render the one scene in a file to `video`, reporting frames as they come.

    All that the process writes goes to the video's folder, so nothing is left when the caller removes that.
    """
    # -P keeps a user's numbers.py or random.py from standing in for the standard library's.
    command = [sys.executable, "-P", "-m", "nettopo.film.backend.run", str(scene), quality, str(video)]
    with subprocess.Popen(
        command,
        env={**os.environ, **environment, "PYTHONIOENCODING": "utf-8", "TMPDIR": str(video.parent)},
        stdin=stdin or subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        assert process.stdout
        frames, said = 0, []
        try:
            for line in process.stdout:
                if counted := PROGRESS.search(line):
                    on_frames(int(counted[1]) - frames)
                    frames = int(counted[1])
                elif line.strip():
                    said.append(line.rstrip())
        except BaseException:
            process.kill()
            process.wait()
            raise
    if process.returncode < 0:
        raise NettopoError(f"Manim was stopped by signal {-process.returncode}")
    if process.returncode:
        *before, cause = said or ["the scene stopped without a word"]
        if not cause.strip().startswith("nettopo: "):  # a fault in the scene's code, which its author must see
            print("\n".join([*before, cause]), file=sys.stderr)
        raise NettopoError(cause.strip().removeprefix("nettopo: "))
    if not video.exists():
        raise NettopoError("Manim wrote no video")
