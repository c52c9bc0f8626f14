"""Every scene in scenes/, played through without drawing, in each language."""

import numpy as np
import pytest
from helpers import SCENES

from nettopo.course.languages import BUILT_IN
from nettopo.film import Lesson, Words
from nettopo.film.backend.rehearsal import rehearse
from nettopo.film.backend.run import lesson_in
from nettopo.film.layout import FRAME, Box


@pytest.mark.parametrize("language", BUILT_IN)
@pytest.mark.parametrize("path", SCENES, ids=lambda path: path.stem)
def test_layout_and_pace(path, language, monkeypatch):
    monkeypatch.setenv("NETTOPO_LANG", language)
    rehearsal = rehearse(lesson_in(path))
    assert not rehearsal.faults
    assert 60 <= sum(beat.seconds for beat in rehearsal.beats) <= 180
    assert all(len(beat.text) / beat.seconds <= 15 for beat in rehearsal.beats)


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
