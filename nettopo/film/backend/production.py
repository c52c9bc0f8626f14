"""A Scene on nettopo's renderer: its edition, its course, its manifest and the files that it leaves."""

import sys
from pathlib import Path
from typing import Any

import numpy as np
from manim import RendererType, Scene, config, tempconfig
from PIL import Image
from threadpoolctl import threadpool_limits

from nettopo.arrays import Array
from nettopo.course.languages import load_language
from nettopo.course.settings import load_course
from nettopo.edition import Edition
from nettopo.errors import NettopoError, one_line_errors
from nettopo.film.backend.adapter import Renderer, quiet_progress
from nettopo.film.words.script import use_language
from nettopo.media.sound import copy_with_sound, read_sound
from nettopo.output.delivery import deliver
from nettopo.output.manifest import Manifest, Span
from nettopo.theme import use_theme
from nettopo.voice.narration import Narration


class Production(Scene):
    renderer: Renderer

    def __init__(self, renderer: object = None) -> None:
        if renderer or config.renderer != RendererType.CAIRO:
            raise NettopoError("nettopo has its own rasteriser; leave out --renderer=opengl")
        self.edition = edition = Edition.chosen()
        self.course = load_course()
        self.language = load_language(edition.language)
        use_language(self.language)
        use_theme(self.course.colours[edition.theme])
        name = self.video_name()
        self.narration = Narration(self.course, edition.language, name) if edition.voice else None
        if edition.voice and (
            config.save_sections or config.transparent or config.format in ("gif", "webm", "png-sequence")
        ):
            raise NettopoError("a voiced edition is one whole MP4; leave out --format, -t and --save_sections")
        is_fragment = config.from_animation_number > 0 or 0 <= config.upto_animation_number < np.inf
        with tempconfig({"output_file": config.output_file or edition.stem(name) + ".part" * is_fragment}):
            super().__init__(renderer=Renderer(edition.stem(name)))
        self.renderer.file_writer.deliver = self.deliver
        self.poster_frame: Array | None = None
        self.manifest = Manifest(
            name=name,
            language=edition.language,
            theme=edition.theme,
            clean=edition.clean,
            voice=edition.voice,
            title=name,
            summary="",
            width=config.pixel_width,
            height=config.pixel_height,
            frame_rate=config.frame_rate,
        )

    @property
    def source(self) -> Path | None:
        """The scene's file. A scene in a notebook has none."""
        path = getattr(sys.modules.get(type(self).__module__), "__file__", None)
        return Path(path) if path else None

    def video_name(self) -> str:
        """The file's name, and the class's too where one file holds several scenes."""
        kind = type(self)
        if self.source is None:
            return kind.__name__
        classes = [member for member in vars(sys.modules[kind.__module__]).values() if isinstance(member, type)]
        scenes = [each for each in classes if issubclass(each, Scene) and each.__module__ == kind.__module__]
        return self.source.stem if scenes == [kind] else f"{self.source.stem}_{kind.__name__}"

    @property
    def seconds_written(self) -> float:
        """Manim's own clock also counts the plays that it skips."""
        return self.renderer.file_writer.frames_written / config.frame_rate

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

    def get_moving_and_static_mobjects(self, animations: Any) -> tuple[list[Any], list[Any]]:
        return [], []  # the painter finds out for itself what has changed

    def deliver(self, made: Path) -> None:
        """Add subtitles, poster and manifest for the frames that were written, and put all in place."""
        self.manifest.close(self.seconds_written)
        if self.narration:
            copy_with_sound(made, made, self.narration.track(self.seconds_written, under=read_sound(made)))
        self.manifest.write_subtitles(made)
        frame = self.renderer.get_frame() if self.poster_frame is None else self.poster_frame
        Image.fromarray(frame).convert("RGB").save(made.with_suffix(".png"), compress_level=1)
        deliver(made, self.renderer.file_writer.target.primary_artifact, self.manifest)
