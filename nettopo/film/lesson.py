"""The base Scene: captions, chapters, subtitles and a safe, fast path to the video file."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from manim import Mobject, RendererType, Scene, config, tempconfig
from manim.utils.exceptions import EndSceneEarlyException
from PIL import Image

from nettopo.arrays import Array
from nettopo.edition import LANGUAGES, Edition, theme
from nettopo.errors import NettopoError
from nettopo.files import digest, replacing, write_text
from nettopo.film.backend.adapter import Renderer, quiet_progress
from nettopo.film.layout import CAPTION_BAND, CAPTION_SIZE, FOOTNOTE, FRAME, HEADING, NOTE_SIZE
from nettopo.film.tween import Apply, Tween, flatten, hide, show
from nettopo.film.words.script import Phrase, Script
from nettopo.film.words.text import Words
from nettopo.output.manifest import Manifest, Span
from nettopo.topology.certify import certify
from nettopo.trace import Trace, load, locate

CHARACTERS_A_SECOND = 15
SWAP_SECONDS = 0.4


@contextmanager
def one_line_errors() -> Iterator[None]:
    """Manim's command line would bury the message under a traceback."""
    try:
        yield
    except (NettopoError, OSError) as error:
        sys.exit(f"nettopo: {error}")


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
        facts = {"sha256": sha256, "seed": trace.seed, "tried": trace.tried, "succeeded": trace.succeeded}
        self.manifest.traces[Path(name).name] = facts
        return trace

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
        with one_line_errors(), self.renderer.progress:
            rerun = super().render(preview)
            if self.renderer.file_writer.output_spec.is_video and self.seconds_written:
                self.write_companions(self.renderer.file_writer.target.primary_artifact)
            return rerun

    def get_time_progression(self, *arguments: Any, **options: Any) -> Any:
        with quiet_progress():
            return super().get_time_progression(*arguments, **options)

    def write_companions(self, video: Path) -> None:
        """Subtitles, poster and manifest, for the frames that were written."""
        for cue in self.renderer.file_writer.subcaptions:  # from Manim's own add_subcaption
            self.manifest.cues.append(Span("", cue.content, cue.start.total_seconds(), cue.end.total_seconds()))
        self.manifest.close(self.seconds_written)
        write_text(video.with_suffix(".srt"), self.manifest.srt())
        write_text(video.with_suffix(".vtt"), self.manifest.vtt())
        with replacing(video.with_suffix(".png")) as draft:
            frame = self.renderer.get_frame() if self.poster_frame is None else self.poster_frame
            Image.fromarray(frame).convert("RGB").save(draft, "PNG", compress_level=3)
        self.manifest.save(video.with_suffix(".json"))
