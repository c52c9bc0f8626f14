"""Time nettopo beside its peers, whole process, at 1080p60: `make bench`, or `make bench ONLY="peers training"`."""

import os
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from time import perf_counter

import numpy as np
from timing import (
    HERE,
    OUT,
    PEER_SECONDS,
    PEERS,
    SCENES,
    SCRATCH,
    Cost,
    best,
    in_turns,
    length_of,
    manim,
    measure,
    megabytes_a_minute,
    nettopo,
    report,
    report_cost,
)

from nettopo.data.tables.sheet import MAX_CELLS, MAX_COLUMNS
from nettopo.media.encoder import TUNING


@cache
def reference(scene: str) -> Cost:
    return best(manim, HERE / "reference.py", scene)


def peers() -> None:
    """Each workload against its fastest peer, as the peer comes and then on our encoder settings."""
    tuning = TUNING["libx264"]
    for_ffmpeg = [word for name, value in tuning.items() for word in (f"-{name}", value)]
    # Manim sets crf, which x264 prefers to qp unless it is negative.
    for_manim = [f"--encoder-option={name}={value}" for name, value in {**tuning, "crf": "-1"}.items()]
    matplotlib = partial(measure, PEERS / "stock_matplotlib.py", "sheet", "sheet.mp4")
    opengl = partial(manim, PEERS / "stock_manim_opengl.py", "Tori", "--renderer", "opengl", "--format", "mp4")
    for scene, name, peer, settings in (
        ("Sheet", "Matplotlib", matplotlib, for_ffmpeg),
        ("Tori", "Manim OpenGL", opengl, for_manim),
    ):
        ours, plain, tuned = in_turns(partial(manim, HERE / "reference.py", scene), peer, partial(peer, *settings))
        report(scene, ours.seconds, name, plain.seconds)
        report(scene, ours.seconds, f"{name}, our x264 settings", tuned.seconds)


def scaling() -> None:
    for scene, what in (("Sheet", "points"), ("Tori", "triangles")):
        report(scene, reference(scene).seconds, f"ten times the {what}", reference(f"{scene}TimesTen").seconds)
    short, long = reference("Sheet"), best(manim, HERE / "reference.py", "Sheet", seconds=10 * PEER_SECONDS)
    report(
        "Sheet",
        short.seconds,
        "ten times the length",
        long.seconds,
        f"{short.megabytes:.0f} and {long.megabytes:.0f} MB RAM",
    )


def start_up() -> None:
    importing = best(measure, "-c", "import manim")
    for option in ("--help", "list"):
        report(f"nettopo {option}", best(nettopo, option).seconds, "import manim", importing.seconds)


def beats() -> None:
    """A light beat, a late one, and the two that draw the most."""
    budget = 2 * best(measure, "-c", "import manim").seconds + 1
    for video, beat in (
        ("disk_ring", "question"),
        ("intervals", "answer"),
        ("disk_ring", "train"),
        ("linked_tori", "answer"),
    ):
        cost = best(nettopo, "render", video, "--beat", beat, "-q", "l")
        report(f"{video} --beat {beat}", cost.seconds, "twice import manim, and a second", budget)


def table(rows: int, columns: int) -> Path:
    """Three classes in noisy shells, so that a narrow and a wide network are both trained."""
    rng, path = np.random.default_rng(rows), OUT / f"{rows}x{columns}.csv"
    points = rng.normal(size=(rows, columns))
    labels = np.digitize(np.hypot(*points.T[:2]) + rng.normal(0, 0.1, rows), [0.9, 1.5])
    header = ",".join([*(f"x{k}" for k in range(columns)), "label"])
    np.savetxt(path, np.column_stack([points, labels]), "%.5g", ",", header=header, comments="")
    return path


def animate() -> None:
    for columns in (2, 20):
        small = nettopo("animate", table(1000, columns), "--out", "small.mp4")
        render = nettopo("animate", "small.npz", "--out", "again.mp4")
        report(f"training on 1,000 × {columns}", small.seconds - render.seconds, "its 720p30 render", render.seconds)
        large = nettopo("animate", table(100_000, columns), "--out", "large.mp4")
        report(
            f"animate 1,000 × {columns}", small.seconds, "100,000 rows", large.seconds, f"{large.megabytes:.0f} MB RAM"
        )


def two_at_once() -> None:
    source = table(1000, 2)
    alone = best(nettopo, "animate", source, "--out", "alone.mp4")
    start = perf_counter()
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda name: nettopo("animate", source, "--out", name), ("first.mp4", "second.mp4")))
    report("one animate", alone.seconds, "two at once", perf_counter() - start)


def largest_table() -> None:
    for columns in (49, MAX_COLUMNS - 1):
        rows = MAX_CELLS // (columns + 1)
        cost = nettopo("animate", table(rows, columns), "--out", "largest.mp4", "-q", "l")
        report_cost(f"animate {rows:,} × {columns + 1}", cost)


def commands() -> None:
    """Plain times of what users type."""
    for command in (
        "train disk_ring_3",
        "check tori_4",
        "sweep --widths 3 --depths 3 --activations tanh",
        "render intervals -q l --out l",
        "render intervals -q k --out k",
        "render -q m --out m",
        "render -q m --out m",
        "publish m",
        "publish m --clips",
        "film m --out film.mp4",
        *(f"slides m --out slides.{kind}" for kind in ("html", "pptx", "pdf")),
    ):
        cost = nettopo(*command.split())
        report_cost(f"nettopo {command}", cost)
    print(f"| largest at 720p30 | | | | | {max(map(megabytes_a_minute, OUT.glob('m/*.mp4'))):.1f} MB/min |")


def quality() -> None:
    for scene in ("disk_ring", "vector_field"):
        print(f"| {scene} | | | | | {measure(HERE / 'quality.py', scene).output.splitlines()[-1]} |", flush=True)


def stock() -> None:
    for ours, theirs in (("Sheet", "SheetTuned"), ("Tori", "Tori")):
        report(ours, reference(ours).seconds, "stock Manim", manim(PEERS / "stock_manim.py", theirs).seconds)


def videos() -> None:
    """`Floor` costs the same for each frame, so it is timed for one minute, between the videos, and scaled."""
    start, minute = best(measure, "-c", "import manim").seconds, 0.0
    named = [word for word in sys.argv[1:] if word not in SUITES]
    scenes = [scene for scene in sorted(SCENES.glob("[a-z]*.py")) if not named or scene.stem in named]
    for number, scene in enumerate(scenes):
        if number % 4 == 0:
            minute = manim(PEERS / "stock_manim.py", "Floor", seconds=60).seconds - start
        ours = manim(scene)
        video = OUT / f"media/videos/{scene.stem}/1080p60/{scene.stem}.en.mp4"
        length = length_of(video)
        size = f"{length:.0f} s, {megabytes_a_minute(video):.1f} MB/min, {ours.megabytes:.0f} MB RAM"
        report(scene.stem, ours.seconds, "Floor", start + minute * length / 60, size)


def cores() -> None:
    """Without the encoder. It needs Linux, where a process can be held to some of the cores."""
    allowed, seconds = os.sched_getaffinity(0), []
    for count in (2, 1):
        os.sched_setaffinity(0, sorted(allowed)[:count])
        seconds.append(manim(SCENES / "linked_tori.py", "--dry_run").seconds)
    os.sched_setaffinity(0, allowed)
    report("linked_tori on two cores", seconds[0], "on one", seconds[1])


def deep() -> None:
    source = table(300, 4)
    usual = nettopo("animate", source, "--out", "usual.mp4")
    large = nettopo("animate", source, "--hidden", ",".join(["128"] * 16), "--out", "deep.mp4")
    report("animate 300 × 4", usual.seconds, "16 layers of 128", large.seconds, f"{large.megabytes:.0f} MB RAM")


def training() -> None:
    plain, batch = (float(best(measure, HERE / "plain_loop.py", way).output.split()[-1]) for way in ("plain", "batch"))
    report("one network of 16", batch, "plain torch loop", plain)


def recording() -> None:
    def by_its_own_clock(*job: str) -> Cost:
        cost = measure(HERE / "recording.py", *job)
        return cost._replace(seconds=float(cost.output.split()[-1]))

    for epochs in (5, 15):
        runs = [measure(HERE / "recording.py", "train", epochs).output.split()[-2:] for _ in range(5)]
        alone, added = np.median(np.array(runs, float), axis=0)
        report(f"a small CNN, {epochs} epochs", alone, "with a Recorder", alone + added)
    plain, recorded = in_turns(partial(by_its_own_clock, "forward"), partial(by_its_own_clock, "record", "resnet.npz"))
    size = f"{recorded.megabytes:.0f} MB RAM, {(OUT / 'resnet.npz').stat().st_size / 1e6:.1f} MB saved"
    report("one pass of ResNet-18", plain.seconds, "record and save", recorded.seconds, size)


def voice() -> None:
    nettopo("render", "intervals", "-q", "l", "--voice", "--out", "timed")  # fills the cache of clips
    silent = nettopo("render", "intervals", "-q", "h", "--out", "timed").seconds
    voiced = nettopo("render", "intervals", "-q", "h", "--voice", "--out", "timed").seconds
    silent /= length_of(OUT / "timed/intervals.en.mp4")
    voiced /= length_of(OUT / "timed/intervals.en.voice.mp4")
    report("intervals, 100 s of silent video", 100 * silent, "voiced", 100 * voiced)


def hearing() -> None:
    nettopo("render", "-q", "l", "--voice", "--out", "heard")
    print(f"| misheard by Whisper | | | | | {measure(HERE / 'hearing.py', 'heard').output.splitlines()[-1]} |")


def explorer() -> None:
    timings = subprocess.run(["node", HERE / "explorer.js"], capture_output=True, text=True, check=True).stdout
    for hidden, ours, theirs in map(str.split, timings.splitlines()):
        report(f"a million samples, layers {hidden}", float(ours), "ConvNetJS", float(theirs))


SUITES: dict[str, Callable[[], None]] = {
    suite.__name__: suite
    for suite in (
        peers,
        training,
        recording,
        voice,
        hearing,
        explorer,
        start_up,
        beats,
        scaling,
        cores,
        animate,
        deep,
        two_at_once,
        largest_table,
        commands,
        quality,
        videos,
        stock,
    )
}

if __name__ == "__main__":
    print("| Work | Seconds | Against | Seconds | Ratio | |\n|---|---|---|---|---|---|")
    with SCRATCH:
        for name in [word for word in sys.argv[1:] if word in SUITES] or SUITES:
            SUITES[name]()
