"""The subcommands that run scenes: render, list and words."""

import argparse
import gc
import os
import sys
from pathlib import Path
from typing import Any

from nettopo.cli.commands import list_experiments
from nettopo.course.catalogue import ANIMATE, scene_files
from nettopo.course.languages import Language, load_language
from nettopo.course.settings import Course, load_course
from nettopo.edition import Edition
from nettopo.errors import NettopoError, look_up


def scene_named(name: str, course: Course) -> Path:
    path = Path(name) if name.endswith(".py") else look_up("video", name, scene_files() | course.scenes)
    if not path.is_file():
        raise NettopoError(f"there is no scene {path}; check its path")
    return path


def render(arguments: argparse.Namespace) -> None:
    course = load_course()
    scenes = [scene_named(name, course) for name in arguments.videos or course.scenes]
    if twins := [scene for scene in scenes if any(other.stem == scene.stem and other != scene for other in scenes)]:
        raise NettopoError(f"two scenes are named {twins[0].stem}, and would write one file; rename one")
    editions = [
        Edition.chosen(language, theme, arguments.clean, arguments.voice)
        for language in arguments.lang or [None]
        for theme in arguments.theme or [None]
    ]
    if arguments.beat is not None or arguments.still:
        return render_beats(arguments, scenes, editions)
    if arguments.size:
        raise NettopoError("--size is for --beat and --still; for a whole video use -q, or manim -r")
    from nettopo.output.rendering import Job, render_all

    jobs = [Job(scene, edition, arguments.quality, arguments.out) for scene in scenes for edition in editions]
    render_all(list(dict.fromkeys(jobs)), arguments.jobs)


def render_beats(arguments: argparse.Namespace, scenes: list[Path], editions: list[Edition]) -> None:
    if len(scenes) != 1:
        raise NettopoError("--beat and --still take one video, as in: nettopo render disk_ring --beat hill")
    gc.disable()  # while an author waits, it would search Manim's and numba's modules again and again
    from nettopo.film.backend.run import render_excerpt

    gc.freeze()
    gc.enable()
    for edition in editions:
        options = (arguments.quality, arguments.size, arguments.beat or "..", arguments.still, arguments.out)
        print(*render_excerpt(scenes[0], edition, *options), sep="\n")


def beats_of(scene: Path, edition: Edition) -> list[Any]:
    os.environ.update(edition.environment)
    from nettopo.film.backend.rehearsal import rehearse
    from nettopo.film.backend.run import lesson_in

    return rehearse(lesson_in(scene)).beats


def list_things(arguments: argparse.Namespace) -> None:
    if not arguments.video:
        return list_experiments()
    scene = scene_named(arguments.video, load_course())
    beats = beats_of(scene, Edition.chosen(arguments.lang))
    from nettopo.output.manifest import clock

    width = max((len(beat.name) for beat in beats), default=0)
    for name, start, _, text in beats:
        print(f"{name:{width}}  {clock(start)}  {' '.join(text.split())}")


def fitting_faults(language: Language, course: Course) -> list[str]:
    """Each video is played through, so that labels are checked where they stand."""
    from tqdm import tqdm

    from nettopo.film.backend.rehearsal import captions_that_do_not_fit, rehearse
    from nettopo.film.backend.run import lesson_in

    os.environ.update(Edition(language.code).environment)
    faults = list(captions_that_do_not_fit(ANIMATE, language, course))
    for name, scene in tqdm(course.scenes.items(), "checking", leave=False, disable=None):
        try:
            faults += [f"{name}.{beat}: {fault}" for fault, beat in rehearse(lesson_in(scene)).faults.items()]
        except SystemExit as stop:
            faults.append(str(stop).removeprefix("nettopo: "))
    return faults


def print_script(language: str, course: Course) -> None:
    from nettopo.voice.sources import recordings_folder

    for video, scene in course.scenes.items():
        for beat in beats_of(scene, Edition(language)):
            print(
                f"{recordings_folder(course, language, video) / beat.name}.wav\n{' '.join(beat.text.split())}\n",
                flush=True,
            )


def words(arguments: argparse.Namespace) -> None:
    from nettopo.course.translation import untranslated, wording_faults, write_template

    course = load_course()
    if arguments.script:
        return print_script(arguments.language, course)
    if not arguments.check:
        path = write_template(arguments.language, course)
        return print(f"{path}: translate it, then run: nettopo words {arguments.language} --check")
    language = load_language(arguments.language)
    faults = [*wording_faults(language, course), *fitting_faults(language, course)]
    if english := untranslated(language, course):
        print(f"still in English: {len(english)} phrases, such as {', '.join(english[:5])}", file=sys.stderr)
    if faults:
        print(*faults, sep="\n")
        raise NettopoError(f"{len(faults)} faults in the words of {language.code}; mend those above")
    print(f"{language.code}: every phrase is there, and fits")
