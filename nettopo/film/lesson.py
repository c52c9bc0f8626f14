"""The base Scene: beats, each a caption with its motion, in chapters."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from manim import Mobject, config
from manim.utils.exceptions import EndSceneEarlyException

from nettopo.arrays import Array
from nettopo.course.catalogue import section_of
from nettopo.course.phrasebook import PICTURE, check_own_keys, entries_in, scene_templates
from nettopo.errors import NettopoError, one_line_errors
from nettopo.files import digest
from nettopo.film.backend.excerpt import Excerpt
from nettopo.film.backend.production import Production
from nettopo.film.tween import hide, in_turn, pause, show, together
from nettopo.film.words import overlay
from nettopo.film.words.script import Phrase, Script
from nettopo.output.manifest import Chapter, Span
from nettopo.output.pictures import cropped
from nettopo.topology.certify import certify
from nettopo.trace import SHIPPED, Trace, load, locate
from nettopo.voice.narration import paced

CAPTION_FADE = 0.25  # seconds
TITLE_CARD = 1.5


class Lesson(Production):
    """A scene whose words come from the TOML file beside it, or from `words`."""

    words: ClassVar[dict[str, dict[str, str]]] = {}

    def __init__(self, renderer: object = None) -> None:
        with one_line_errors():
            super().__init__(renderer)
            section = section_of(self.source) if self.source else type(self).__name__
            entries = {**entries_in(self.source.with_suffix(".toml") if self.source else None), **self.words}
            check_own_keys(section, entries, self.course)
            self.script = Script(section, scene_templates(section, entries, self.language, self.course), self.language)
            for key in {"title", "summary"} & self.script.templates.keys():
                setattr(self.manifest, key, " ".join(self.phrase(key).text.split()))
            if self.course.logo:
                self.add(overlay.logo(self.course.logo))
        self.excerpt = Excerpt()
        self.set_caption: Callable[[Phrase], Mobject] = overlay.caption
        self.caption_delay = 0.0  # seconds
        self.caption: Mobject | None = None
        self.slots: dict[str, Mobject | None] = {}  # the words that stay over the picture until they are replaced
        self.arriving: dict[str, Mobject | None] = {}  # with the next caption

    def load(self, name: str | Path, outcome: str | None = None) -> Trace:
        """Open a trace and list it in the manifest. Refuse one that would make the captions false."""
        path = locate(name)
        sha256, trace = digest(path), load(name)
        if outcome:
            # A proof can take a second, and the tests repeat those of the shipped traces.
            verdict = trace.attempt.verdict if path.parent == SHIPPED else certify(trace).verdict
            if verdict != outcome:
                raise NettopoError(f"this video needs {name} to be {outcome!r}, but its trace is {verdict!r}")
        self.cite(str(name), trace, sha256)
        return trace

    def cite(self, name: str, trace: Trace, sha256: str) -> None:
        facts = {"sha256": sha256, "seed": trace.seed, "tried": trace.tried, "succeeded": trace.succeeded}
        self.manifest.traces[Path(name).name] = facts

    def phrase(self, key: str, **values: Any) -> Phrase:
        if values:
            shown = self.manifest.figures.setdefault(key, {})
            shown |= {name: np.asarray(value).tolist() for name, value in values.items()}
        return self.script.phrase(key, values)

    def chapter(self, key: str) -> None:
        """Start a section of the video, to which a player can jump."""
        self.next_section(key)
        heading = self.phrase(key)
        description = self.phrase(key + PICTURE).text if key + PICTURE in self.script.templates else ""
        self.manifest.chapters.append(
            Chapter(key, heading.text.replace("\n", " "), self.seconds_written, 0, description)
        )
        self.announce(heading)

    def announce(self, heading: Phrase) -> None:
        """The title card is on the first frame, so that a paused player shows it. A heading stays for one beat."""
        if len(self.manifest.chapters) == 1:
            self.manifest.chapters[0].start = 0
            if "title" in self.script.templates:
                card = overlay.title_card(self.phrase("title"), self.course.byline(self.language.code))
                self.add(card)
                self.wait(TITLE_CARD)
                self.play(hide(card, seconds=CAPTION_FADE))
        if not self.excerpt.stills:
            self.arriving["heading"] = overlay.heading(heading)

    def note(self, key: str | None, **values: Any) -> None:
        """Tag the picture from the next caption on; None clears the tag."""
        self.arriving["note"] = overlay.tag(self.phrase(key, **values)) if key else None

    def disclose(self, trace: Trace) -> None:
        """Tag the picture with the seed that is shown, and how many succeeded."""
        self.note("seed", seed=trace.seed, succeeded=trace.succeeded, tried=trace.tried)

    def say(self, key: str, *steps: Any, hold: float = 1.0, **values: Any) -> None:
        """One beat: show a caption, play the steps in turn, and wait until it can be read, or has been said."""
        phrase = self.phrase(key, **values)
        name = self.excerpt.enter(key)
        self.renderer.start_beat(is_drawn=self.excerpt.has_begun and not self.excerpt.stills)
        start, began = self.seconds_written, self.time
        motion, needed = in_turn(*steps), len(phrase.text) / self.language.characters_a_second + CAPTION_FADE
        if self.narration:
            needed = self.narration.speak(name, phrase.text, start if self.excerpt.has_begun else None)
            motion.run_time = paced(motion.run_time, needed)
        try:
            self.play(together(self.swap_words(phrase), motion))
            rest = max(hold, needed - (self.time - began))
            if rest > 0:
                self.wait(max(rest, 1 / config.frame_rate))
        finally:
            self.manifest.cues.append(Span(name, phrase.text, start, self.seconds_written))
        self.arriving["heading"] = None
        if self.excerpt.stills and self.excerpt.has_begun:
            self.excerpt.save_still(cropped(self.picture(), self.renderer.camera.background))
        if self.excerpt.is_over:
            raise EndSceneEarlyException

    def swap_words(self, phrase: Phrase) -> Any:
        """The old caption goes at once, so that a beat cut out by itself never shows it."""
        if self.caption:
            self.remove(self.caption)
        has_caption = self.excerpt.has_begun and not (self.edition.clean or self.excerpt.stills)
        self.caption = self.set_caption(phrase) if has_caption else None
        self.renderer.camera.watcher.shades_captions = has_caption
        old = [words for slot in self.arriving if (words := self.slots.get(slot))]
        new = [words for words in self.arriving.values() if words]
        self.slots, self.arriving = self.slots | self.arriving, {}
        delay = [pause(self.caption_delay)] if self.caption_delay else []
        return together(
            in_turn(delay, show([self.caption] if self.caption else [], seconds=CAPTION_FADE)),
            in_turn(hide(old, seconds=CAPTION_FADE), show(new)) if old or new else [],
        )

    def picture(self) -> Array:
        """The frame as it is now, without its caption."""
        self.update_mobjects(0)
        return self.renderer.camera.without_captions(m for m in self.mobjects if m is not self.caption)

    def poster(self) -> None:
        """Use the picture as it is now for the poster."""
        if self.renderer.file_writer.output_spec.is_video and not self.renderer.skip_animations:
            self.poster_frame = self.picture()
            self.manifest.highlight = self.seconds_written

    def credit(self, *steps: Any) -> None:
        self.conclude_chapter()
        self.say("credit", *steps)

    def conclude_chapter(self) -> None:
        """The picture as it is now is the chapter's still, whatever follows in it."""
        for chapter in self.manifest.chapters[-1:]:
            chapter.conclusion = self.seconds_written

    def render_only(self, excerpt: Excerpt) -> None:
        self.excerpt = excerpt
        self.renderer.start_beat(is_drawn=excerpt.has_begun and not excerpt.stills)
        self.render()

    def tear_down(self) -> None:
        self.excerpt.check_met(self.manifest.name)
        if self.narration and not self.excerpt.is_over:
            self.narration.check_all_used(self.excerpt.seen)
