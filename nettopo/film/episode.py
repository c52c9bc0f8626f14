"""A Lesson in the manner of the series: it opens on a picture, and keeps its lab notes for the end."""

from functools import partial
from typing import Any

from manim import Mobject, VGroup

from nettopo.film.layout import CAPTION_BAND, Box
from nettopo.film.lesson import Lesson
from nettopo.film.panels.formula import STEPS, Formula
from nettopo.film.panels.lines import card
from nettopo.film.space.decision_field import Field
from nettopo.film.space.space import Space
from nettopo.film.tween import BRISK, flatten, together
from nettopo.film.words import overlay
from nettopo.film.words.script import Phrase

TITLE = Box(-6.5, -2.3, -1.0, 3.6)
BESIDE_TITLE = Box(-0.7, -2.45, 6.6, 3.6)


def clear_of(space: Space, words: VGroup) -> Mobject:
    """Over a flat picture, words get a card, so that no grid runs through them."""
    if space.view.tilt:
        return words
    return VGroup(card(Box.around(words.get_all_points()).inset(-0.25)), words)


class Episode(Lesson):
    leftover: Any = None  # what the next beat plays first

    def announce(self, heading: Phrase) -> None:
        """Chapters are for the player: on screen, a heading would give the answer away."""

    def open_on(self, space: Space, *parts: Any, title: str | None = None) -> None:
        """The first frame: the picture beside the title, which stays for one beat."""
        self.leftover = space.aim(box=space.box, seconds=BRISK)
        space.frame_in(BESIDE_TITLE)
        for part in flatten([space, *parts]):
            part.presence = 1.0
            if isinstance(part, Mobject):
                self.add(part)
        byline = self.course.byline(self.language.code)
        words = clear_of(space, overlay.title(title or self.phrase("title"), byline, TITLE, align=-1))
        self.slots["heading"] = words
        self.add(words)

    def clear_away(self, *steps: Any) -> None:
        """Play these together as the next beat begins, so that a chapter tidies up after itself."""
        self.leftover = together(steps)

    def say(self, key: str, *steps: Any, hold: float = 1.0, **values: Any) -> None:
        if self.leftover and self.excerpt.seen:
            steps, self.leftover = (self.leftover, *steps), None
        super().say(key, *steps, hold=hold, **values)

    def close_on(self, key: str, *steps: Any, beside: Space | None = None, hold: float = 4.0, **values: Any) -> None:
        """The last beat, over the credit: a caption of one line, or large words `beside` a picture."""
        if beside is None:
            self.set_caption = partial(overlay.caption, box=overlay.LAST_CAPTION)
            self.arriving["credit"] = overlay.small_print(self.lab_notes(), overlay.UNDER_LAST_CAPTION)
        else:
            is_tinted = any(isinstance(mark, Field) and mark.presence for mark in beside.marks)  # a cut runs on and on
            self.clear_away(
                self.leftover or [], beside.aim(box=BESIDE_TITLE, enclosed=is_tinted or None, fill=0.9, seconds=BRISK)
            )
            self.set_caption = lambda phrase: clear_of(beside, overlay.last_word(phrase, TITLE))
            self.caption_delay = BRISK
            self.arriving["credit"] = overlay.small_print(self.lab_notes(), CAPTION_BAND)
        self.conclude_chapter()
        self.say(key, *steps, hold=hold, **values)

    def lab_notes(self) -> Phrase:
        """The credit, and the seeds that were chosen."""
        chosen = [facts for facts in self.manifest.traces.values() if facts["tried"] > 1]
        lines = [self.phrase("credit")]
        if chosen:
            seeds = ", ".join(dict.fromkeys(str(facts["seed"]) for facts in chosen))
            lines.append(self.phrase("chosen_seeds", seeds=seeds, tried=max(facts["tried"] for facts in chosen)))
        return Phrase("\n".join(line.text for line in lines), "#linebreak();".join(line.markup for line in lines))

    def neuron_names(self, count: int) -> list[Phrase]:
        return [self.phrase("neuron", number=number + 1) for number in range(count)]

    def layer_formula(self) -> Formula:
        return Formula("tanh", names=[self.phrase(f"{step}_does") for step in STEPS])
