"""Every scene in scenes/, played through without drawing, in each language."""

from dataclasses import replace

import numpy as np
import pytest
from helpers import SCENES
from manim import tempconfig

from nettopo import load
from nettopo.course.languages import BUILT_IN
from nettopo.data.datasets import DATASETS
from nettopo.errors import NettopoError
from nettopo.film import Lesson, Space, Words
from nettopo.film.backend.rehearsal import rehearse
from nettopo.film.backend.run import lesson_in
from nettopo.film.layout import FRAME, Box
from nettopo.topology.linking import linking_number


@pytest.mark.parametrize("language", BUILT_IN)
@pytest.mark.parametrize("path", SCENES, ids=lambda path: path.stem)
def test_layout_and_pace(path, language, monkeypatch):
    monkeypatch.setenv("NETTOPO_LANG", language)
    rehearsal = rehearse(lesson_in(path))
    assert not rehearsal.faults
    assert 60 <= sum(beat.seconds for beat in rehearsal.beats) <= 180
    assert all(len(beat.text) / beat.seconds <= 15 for beat in rehearsal.beats)


def test_linked_loops_never_pass_through_each_other_while_three_neurons_move_them(monkeypatch):
    [path] = [path for path in SCENES if path.stem == "linked_tori"]
    motions, follow, scene = [], Space.follow, lesson_in(path)

    def watched(space, motion, *arguments, **options):
        motions.append(motion)
        return follow(space, motion, *arguments, **options)

    monkeypatch.setattr(Space, "follow", watched)
    for in_four_dimensions in ("a_disk_hops_its_ring", "a_ring_hops_in_4d", "four_neurons"):
        monkeypatch.setattr(scene, in_four_dimensions, lambda _: None)
    rehearse(scene)
    loops = [torus.core for torus in DATASETS["tori"].shapes]
    *shown, set_apart_off_screen = motions
    numbers = {linking_number(*loops, motion.at(t)) for motion in shown for t in np.linspace(0.02, 0.98, 25)}
    assert numbers == {1}
    assert linking_number(*loops, set_apart_off_screen.at(1)) == 0


def test_a_scene_refuses_a_trace_with_another_outcome_whatever_a_users_file_says(tmp_path):
    failed = load("disk_ring_2")
    replace(failed, attempts=(replace(failed.attempt, verdict="separated"),)).save(tmp_path / "mine.npz")
    with tempconfig({"dry_run": True}):
        for name in ("disk_ring_2", tmp_path / "mine.npz"):
            with pytest.raises(NettopoError, match="'counterexample'"):
                Lesson().load(name, "separated")


def test_the_layout_check_can_fail():
    class Crowded(Lesson):
        words = {"long": {"en": "word " * 60}}  # noqa: RUF012

        def construct(self):
            self.add(Words("one", np.zeros(3)), Words("two", np.zeros(3)), Words("off", FRAME.at(1, 1)))
            self.add(Words("squeezed", Box(3, 3, 3.5, 3.5)))
            self.say("long")

    faults = [fault[-24:] for fault in rehearse(Crowded).faults]
    assert sorted(faults) == sorted(
        ["'one' overlaps 'two'", "'off' leaves the frame", *["does not fit; shorten it"] * 2]
    )
