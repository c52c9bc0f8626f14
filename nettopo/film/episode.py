"""A Lesson in the manner of the series: it opens on a picture, and keeps its lab notes for the end."""

from typing import Any

from manim import Mobject

from nettopo.film.layout import STAGE, Box
from nettopo.film.lesson import Lesson
from nettopo.film.space.space import Space
from nettopo.film.tween import BRISK, flatten, together
from nettopo.film.words import overlay
from nettopo.film.words.script import Phrase

TITLE = Box(-6.7, -2.3, -0.6, 3.6)
BESIDE_TITLE = STAGE._replace(left=-0.4)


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
        self.slots["heading"] = words = overlay.title(title or self.phrase("title"), byline, TITLE, align=-1)
        self.add(words)

    def clear_away(self, *steps: Any) -> None:
        """Play these together as the next beat begins, so that a chapter tidies up after itself."""
        self.leftover = together(steps)

    def say(self, key: str, *steps: Any, hold: float = 1.0, **values: Any) -> None:
        if self.leftover and self.excerpt.seen:
            steps, self.leftover = (self.leftover, *steps), None
        super().say(key, *steps, hold=hold, **values)

    def close_on(self, key: str, *steps: Any, hold: float = 4.0, **values: Any) -> None:
        """The last beat: a caption of one line, over the credit and the seeds that were chosen."""
        chosen = [facts for facts in self.manifest.traces.values() if facts["tried"] > 1]
        lines = [self.phrase("credit")]
        if chosen:
            seeds = ", ".join(str(facts["seed"]) for facts in chosen)
            lines.append(self.phrase("chosen_seeds", seeds=seeds, tried=max(facts["tried"] for facts in chosen)))
        text, markup = "\n".join(line.text for line in lines), "#linebreak();".join(line.markup for line in lines)
        self.arriving["credit"] = overlay.small_print(Phrase(text, markup))
        self.caption_box = overlay.LAST_CAPTION
        self.conclude_chapter()
        self.say(key, *steps, hold=hold, **values)
