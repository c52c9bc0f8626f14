"""Every scene in scenes/, checked for layout after each play, in each language."""

from importlib import import_module
from itertools import combinations

import numpy as np
import pytest
from helpers import SCENES
from manim import tempconfig

from nettopo.edition import LANGUAGES
from nettopo.film import Lesson, Space
from nettopo.film.layout import CAPTION_BAND, CAPTION_SIZE, FRAME, Box
from nettopo.film.words.text import Readout, Words


def overlaps(a, b):
    return a.left < b.right and b.left < a.right and a.bottom < b.top and b.bottom < a.top


def layout_faults(scene):
    members = scene.get_mobject_family_members()
    texts = [m for m in members if isinstance(m, Words | Readout) and len(m.get_all_points())]
    visible = [m for m in texts if m.family_members_with_points()[0].get_fill_opacity() > 0.5]
    boxes = {m: Box.around(m.get_all_points()) for m in visible}
    for words, box in boxes.items():
        if not (np.array(box) * (1, 1, -1, -1) >= np.array(FRAME) * (1, 1, -1, -1)).all():
            yield f"{words.text!r} leaves the frame"
        if words.size < FRAME.height / 30:
            yield f"{words.text!r} is too small"
    yield from (f"{a.text!r} overlaps {b.text!r}" for a, b in combinations(visible, 2) if overlaps(boxes[a], boxes[b]))
    if caption := scene.slots.get("caption"):
        lines = caption.text.split("\n")
        if len(lines) > 2 or max(map(len, lines)) > 47 or caption.size < CAPTION_SIZE:
            yield f"{caption.text!r} is too long"
    yield from (
        "a panel covers the captions" for m in members if isinstance(m, Space) and overlaps(m.box, CAPTION_BAND)
    )


def checked(scene_class):
    """Play a scene without drawing it. Returns its faults, its length and each caption's time on screen."""
    faults, readings = set(), []

    class Checked(scene_class):
        __module__ = scene_class.__module__

        def play(self, *arguments, **options):
            super().play(*arguments, **options)
            self.update_mobjects(0)
            faults.update(layout_faults(self))

        def say(self, *arguments, **options):
            start = self.time
            super().say(*arguments, **options)
            readings.append((self.slots["caption"].text, self.time - start))

    with tempconfig({"dry_run": True, "progress_bar": "none", "verbosity": "ERROR", "quality": "low_quality"}):
        scene = Checked()
        scene.renderer._original_skipping_status = True
        scene.render()
    return faults, scene.time, readings


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("path", SCENES, ids=lambda path: path.stem)
def test_layout_and_pace(path, language, monkeypatch):
    monkeypatch.setenv("NETTOPO_LANG", language)
    module = import_module(f"nettopo.scenes.{path.stem}")
    [scene] = [c for c in vars(module).values() if isinstance(c, type) and Lesson in c.__bases__]
    faults, seconds, readings = checked(scene)
    assert not faults
    assert 60 <= seconds <= 120
    assert all(len(text) / shown <= 15 for text, shown in readings)
    assert "2014" in readings[-1][0]


def test_the_layout_check_can_fail():
    class Crowded(Lesson):
        def construct(self):
            self.add(Words("one", np.zeros(3)), Words("two", np.zeros(3)), Words("off", FRAME.at(1, 1), 0.1))
            self.wait()

    assert checked(Crowded)[0] == {"'one' overlaps 'two'", "'off' leaves the frame", "'off' is too small"}
