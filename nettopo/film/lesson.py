"""The base Scene: captions, chapters, subtitles and a safe, fast path to the video file."""

import sys
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from manim import Mobject, RendererType, Scene, config, tempconfig
from manim.utils.exceptions import EndSceneEarlyException
from PIL import Image
from threadpoolctl import threadpool_limits

from nettopo.arrays import Array
from nettopo.edition import LANGUAGES, Edition, theme
from nettopo.errors import NettopoError, one_line_errors
from nettopo.files import digest, write_text
from nettopo.film.backend.adapter import Renderer, quiet_progress
from nettopo.film.layout import CAPTION_BAND, CAPTION_SIZE, FOOTNOTE, FRAME, HEADING, NOTE_SIZE
from nettopo.film.tween import Apply, Tween, flatten, hide, show
from nettopo.film.words.script import Phrase, Script
from nettopo.film.words.text import Words
from nettopo.output.delivery import deliver
from nettopo.output.manifest import Manifest, Span
from nettopo.topology.certify import certify
from nettopo.trace import Trace, load, locate

CHARACTERS_A_SECOND = 15
SWAP_SECONDS = 0.4


class Lesson(Scene):
    """A scene whose words come from the TOML file beside it, or from `words`."""

    words: ClassVar[dict[str, dict[str, str]]] = {}
    renderer: Renderer

    def __init__(self, renderer: object = None) -> None:
        with one_line_errors():
            if renderer or config.renderer != RendererType.CAIRO:
                raise NettopoError("nettopo has its own rasteriser; leave out --renderer=opengl")
            self.edition = Edition.current()
            source = getattr(sys.modules.get(type(self).__module__), "__file__", None)
            self.script = Script(Path(source).with_suffix(".toml") if source else None, self.words)
            name = self.video_name(Path(source) if source else None)
            is_fragment = config.from_animation_number > 0 or 0 <= config.upto_animation_number < np.inf
            with tempconfig({"output_file": config.output_file or self.edition.stem(name) + ".part" * is_fragment}):
                super().__init__(renderer=Renderer(self.edition.stem(name)))
        title, summary = (self.phrase(key).text if key in self.script.entries else "" for key in ("title", "summary"))
        self.manifest = Manifest(
            name,
            self.edition.language,
            self.edition.theme,
            self.edition.clean,
            title or name,
            summary,
            config.pixel_width,
            config.pixel_height,
            config.frame_rate,
        )
        self.slots: dict[str, Mobject | None] = {}
        self.arriving: dict[str, Mobject | None] = {}
        self.poster_frame: Array | None = None
        self.renderer.file_writer.deliver = self.deliver

    def video_name(self, source: Path | None) -> str:
        """The file's name, and the class's too where one file holds several scenes."""
        members = vars(sys.modules[type(self).__module__]).values() if source else ()
        scenes = [
            m for m in members if isinstance(m, type) and issubclass(m, Scene) and m.__module__ == self.__module__
        ]
        if source is None:
            return type(self).__name__
        return source.stem if scenes == [type(self)] else f"{source.stem}_{type(self).__name__}"

    @property
    def seconds_written(self) -> float:
        """Manim's own clock also counts the plays that it skips."""
        return self.renderer.file_writer.frames_written / config.frame_rate

    def load(self, name: str, outcome: str | None = None) -> Trace:
        """Open a trace and list it in the manifest. Refuse one that would make the captions false."""
        sha256, trace = digest(locate(name)), load(name)
        if outcome and (verdict := certify(trace).verdict) != outcome:
            raise NettopoError(f"this video needs {name} to be {outcome!r}, but its trace is {verdict!r}")
        self.cite(Path(name).name, trace, sha256)
        return trace

    def cite(self, name: str, trace: Trace, sha256: str) -> None:
        facts = {"sha256": sha256, "seed": trace.seed, "tried": trace.tried, "succeeded": trace.succeeded}
        self.manifest.traces[name] = facts

    def phrase(self, key: str, **values: Any) -> Phrase:
        if values:
            shown = self.manifest.figures.setdefault(key, {})
            shown |= {name: np.asarray(value).tolist() for name, value in values.items()}
        return self.script.phrase(key, self.edition.language, values)

    def title_card(self) -> None:
        """It is there on the first frame, so that a paused player shows it."""
        card = Words(self.manifest.title, FRAME.inset(0.8), 0.95)
        self.add(card)
        self.wait(1.5)
        self.slots["title"], self.arriving["title"] = card, None

    def chapter(self, key: str) -> None:
        """Start a section, the first one with the title card. Its heading appears with the next caption."""
        self.next_section(key)
        if not self.manifest.chapters and "title" in self.script.entries:
            self.title_card()
        heading = self.phrase(key)
        start = self.seconds_written if self.manifest.chapters else 0.0
        self.manifest.chapters.append(Span(key, heading.text.replace("\n", " "), start, 0))
        self.arriving["heading"] = Words(heading, HEADING, 0.42)

    def note(self, key: str | None, **values: Any) -> None:
        """Change the footnote with the next caption; None clears it."""
        phrase = key and self.phrase(key, **values)
        self.arriving["note"] = Words(phrase, FOOTNOTE, NOTE_SIZE, theme().muted) if phrase else None

    def disclose(self, trace: Trace) -> None:
        """Footnote the seed that is shown, and how many succeeded."""
        self.note("seed", seed=trace.seed, succeeded=trace.succeeded, tried=trace.tried)

    def say(self, key: str, *steps: Any, hold: float = 1.0, **values: Any) -> None:
        """Show a caption and play the steps in turn; animations in a tuple or list play together.

        The caption stays long enough to read in any language, so that all editions keep the same time.
        """
        phrase, start, began = self.phrase(key, **values), self.seconds_written, self.time
        spoken = [language for language in LANGUAGES if language in self.script.entries[key]]
        length = max(len(self.script.phrase(key, language, values).text) for language in spoken)
        if not self.edition.clean:
            self.arriving["caption"] = Words(phrase, CAPTION_BAND, CAPTION_SIZE)
        try:
            self.play(self.swap_words())
            for step in steps:
                self.play(*flatten([step]))
            rest = max(hold, length / CHARACTERS_A_SECOND + SWAP_SECONDS / 2 - (self.time - began))
            if rest > 0:
                self.wait(max(rest, 1 / config.frame_rate))
        except EndSceneEarlyException:
            self.cue(key, phrase, start)
            raise
        self.cue(key, phrase, start)

    def cue(self, key: str, phrase: Phrase, start: float) -> None:
        if self.seconds_written > start:
            self.manifest.cues.append(Span(key, phrase.text, start, self.seconds_written))

    def swap_words(self) -> Tween:
        """The old words fade out, then the new ones in, so they never overlap."""
        old = [words for slot in self.arriving if (words := self.slots.get(slot))]
        new = [words for words in self.arriving.values() if words]
        self.slots, self.arriving = self.slots | self.arriving, {}

        def prepare() -> Apply:
            leave, enter = hide(*old).prepare(), show(*new).prepare()

            def apply(t: float) -> None:
                leave(min(1, 2 * t))
                enter(max(0, 2 * t - 1))

            return apply

        return Tween(prepare, SWAP_SECONDS, adds=new, removes=old)

    def poster(self) -> None:
        """Use the picture as it is now for the poster, without its caption."""
        if self.renderer.file_writer.output_spec.is_video:
            self.renderer.camera.paint(m for m in self.mobjects if m is not self.slots.get("caption"))
            self.poster_frame, self.manifest.highlight = self.renderer.get_frame(), self.seconds_written

    def credit(self, *steps: Any) -> None:
        self.arriving["heading"] = None
        self.say("credit", *steps)

    def render(self, preview: bool = False) -> bool:
        # On matrices this small, BLAS threads only spin against the encoder's.
        with one_line_errors(), self.renderer.progress, threadpool_limits(1, user_api="blas"):
            return super().render(preview)

    def add_subcaption(self, content: str, duration: float = 1, offset: float = 0) -> None:
        if not self.renderer.skip_animations:
            start = self.seconds_written + offset
            self.manifest.cues.append(Span("", content, start, start + duration))

    def get_time_progression(self, *arguments: Any, **options: Any) -> Any:
        with quiet_progress():
            return super().get_time_progression(*arguments, **options)

    def deliver(self, made: Path) -> None:
        """Add subtitles, poster and manifest for the frames that were written, and put all in place."""
        self.manifest.close(self.seconds_written)
        write_text(made.with_suffix(".srt"), self.manifest.srt())
        write_text(made.with_suffix(".vtt"), self.manifest.vtt())
        frame = self.renderer.get_frame() if self.poster_frame is None else self.poster_frame
        Image.fromarray(frame).convert("RGB").save(made.with_suffix(".png"), compress_level=3)
        deliver(made, self.renderer.file_writer.target.primary_artifact, self.manifest)
