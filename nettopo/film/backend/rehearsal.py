"""Playing a scene without drawing it, to learn its beats and to check that its words fit."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from manim import Mobject, tempconfig

from nettopo.course.catalogue import word_files
from nettopo.course.languages import Language
from nettopo.course.phrasebook import PICTURE, entries_in, templates
from nettopo.course.settings import Course
from nettopo.errors import NettopoError
from nettopo.film.layout import FRAME, LEAST_SIZE, Box
from nettopo.film.lesson import Lesson
from nettopo.film.words import overlay
from nettopo.film.words.script import Script
from nettopo.film.words.text import Readout, Words


class Beat(NamedTuple):
    name: str
    start: float
    seconds: float
    text: str


@dataclass
class Rehearsal:
    beats: list[Beat] = field(default_factory=list)
    faults: dict[str, str] = field(default_factory=dict)  # each with the beat at whose end it first shows


def overlaps(a: Box, b: Box) -> bool:
    return a.left < b.right and b.left < a.right and a.bottom < b.top and b.bottom < a.top


def layout_faults(members: list[Mobject], caption: Mobject | None) -> Iterator[str]:
    texts = [each for each in members if isinstance(each, Words | Readout) and len(each.get_all_points())]
    visible = [each for each in texts if each.family_members_with_points()[0].get_fill_opacity() > 0.5]
    boxes = {words: Box.around(words.get_all_points()) for words in visible}
    for words, box in boxes.items():
        if not (np.array(box) * (1, 1, -1, -1) >= np.array(FRAME) * (1, 1, -1, -1)).all():
            yield f"{words.text!r} leaves the frame"
        least = words.wanted_size * 0.93 if words is caption else min(LEAST_SIZE, words.wanted_size) * 0.97
        if words.size < least:
            yield f"{words.text!r} does not fit; shorten it"
    yield from (f"{a.text!r} overlaps {b.text!r}" for a, b in combinations(visible, 2) if overlaps(boxes[a], boxes[b]))


def rehearse(kind: type[Lesson]) -> Rehearsal:
    rehearsal = Rehearsal()
    with tempconfig({"dry_run": True, "progress_bar": "none", "verbosity": "ERROR", "quality": "low_quality"}):
        scene = kind()
        say = scene.say

        def watched(key: str, *steps: Any, **options: Any) -> None:
            start = scene.time
            say(key, *steps, **options)
            cue = scene.manifest.cues[-1]
            rehearsal.beats.append(Beat(cue.key, start, scene.time - start, cue.text))
            scene.update_mobjects(0)
            for fault in layout_faults(scene.get_mobject_family_members(), scene.caption):
                rehearsal.faults.setdefault(fault, cue.key)

        scene.say = watched  # type: ignore[method-assign]
        scene.renderer.draws_nothing = True
        scene.renderer.start_beat(is_drawn=False)
        scene.render()
    return rehearsal


def captions_that_do_not_fit(section: str, language: Language, course: Course) -> Iterator[str]:
    """For a video whose values come from users' data: each value is taken to be a short number."""
    script = Script(section, templates(section, entries_in(word_files()[section]), language, course), language)
    for key, template in script.templates.items():
        values = {name: 0.5 if style else "100" for name, style in re.findall(r"\{(\w+)(:?)", template)}
        try:
            caption = overlay.caption(script.phrase(key, values))
        except NettopoError as error:
            yield str(error)
        else:
            faults = layout_faults([caption], caption) if not key.endswith(("summary", PICTURE)) else ()
            yield from (f"{section}.{key}: {fault}" for fault in faults)
