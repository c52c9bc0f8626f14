"""Every hook into Manim's renderer and file writer. Manim is pinned because these change."""

import gc
import json
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from logging import INFO, WARNING
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from manim import Mobject, Scene, config, logger
from manim.renderer.cairo_renderer import CairoRenderer
from manim.scene.scene_file_writer import SceneFileWriter
from tqdm import tqdm

from nettopo.arrays import Array
from nettopo.errors import NettopoError
from nettopo.files import replacing, require_ours
from nettopo.film.backend.painter import Painter
from nettopo.media.convert import copy_for_streaming, write_gif
from nettopo.media.encoder import Encoder
from nettopo.output.delivery import check_target
from nettopo.output.pictures import save_picture
from nettopo.raster.compiling import Clip

# The CLI reads this after it has restored the scene's own config, so a scene is too late to set it.
config.notify_outdated_version = False
# Manim and numba bring over 100,000 objects that never die. Looking them over takes a tenth of a short render.
gc.freeze()


@contextmanager
def quiet_progress() -> Iterator[None]:
    """One bar counts the whole video, in place of Manim's bar for each play."""
    setting, config.progress_bar = config.progress_bar, "none"
    try:
        yield
    finally:
        config.progress_bar = setting


def sections_in(index: Path) -> list[str]:
    """The videos that Manim's index of sections lists. Any other file lists none."""
    try:
        return [section["video"] for section in json.loads(index.read_bytes()) if section["nb_frames"]]
    except OSError, ValueError, KeyError, TypeError:
        return []


class Writer(SceneFileWriter):
    """Encodes in a private folder, and moves only whole files into place."""

    deliver: Callable[[Path], None]  # takes the finished video; the Lesson sets it

    def __init__(self, settings: Any) -> None:
        plan, spec = settings.plan, settings.video_encoder
        self.target = plan = replace(plan, output_stem=Path(str(plan.primary_artifact or "")).stem)
        self.encoder: Encoder | None = None
        self.frames_written = 0
        if spec:
            if "420" in spec.pixel_format and (spec.width % 2 or spec.height % 2):
                raise NettopoError(f"video needs an even width and height, not {spec.width}x{spec.height}")
            check_target(plan.primary_artifact)
            self.scratch = TemporaryDirectory(prefix="nettopo-")
            folder = Path(self.scratch.name)
            plan = replace(
                plan,
                primary_artifact=folder / f"whole{plan.segment_extension}",
                segment_cache_dir=folder,
                concat_manifest=folder / "segments.txt",
                sections_dir=folder / "sections",
                section_index=folder / "sections" / f"{plan.output_stem}.json",
            )
        super().__init__(replace(settings, plan=plan))

    # Manim starts a file for each play. One for each section spares the encoder's start-ups and key frames.
    def add_partial_movie_file(self, hash_animation: str | None) -> None:
        spec = self.video_encoder
        if spec and hash_animation and not self.encoder:
            super().add_partial_movie_file(hash_animation)
            # Manim fills in crf 23 for its own, slower preset; the encoder has its own default.
            options = {key: value for key, value in spec.options if key in config.video_encoder_options}
            path, size = self.output_plan.segment_path(hash_animation), (spec.width, spec.height)
            self.encoder = Encoder(path, size, spec.frame_rate, spec.codec, spec.pixel_format, options)

    def begin_animation(self, allow_write: bool = False, **_: Any) -> None:
        pass

    def end_animation(self, allow_write: bool = False) -> None:
        pass

    def next_section(self, name: str, type_: str, skip_animations: bool) -> None:
        if self.output_spec.save_sections:
            self.close_segment()
        self.force_key_frame()
        super().next_section(name, type_, skip_animations)

    def force_key_frame(self) -> None:
        if self.encoder:
            self.encoder.force_key_frame()

    def write_changes(self, pixels: Array, changed: list[Clip], repeat: int) -> None:
        if self.encoder:
            self.encoder.write(pixels, changed, repeat)
        elif self.output_spec.is_image_sequence:
            for _ in range(repeat):
                self.write_frame(pixels)

    def output_image(self, image: Any) -> None:
        save_picture(np.asarray(image), self.output_plan.image_frame_path(self.frame_count))
        self.frame_count += 1

    def save_image(self, pixels: Array) -> None:
        if self.output_spec.enabled:
            save_picture(pixels, self.image_file_path)
            self.print_file_ready_message(self.image_file_path)

    def close_segment(self) -> None:
        if self.encoder:
            self.encoder.close()
            self.encoder = None

    def abort_encode_jobs(self, reraise_encoder_failures: bool = False) -> None:
        if self.encoder:
            self.encoder.abandon()

    @staticmethod
    def _concat_manifest_bytes(input_files: list[str]) -> bytes:
        return SceneFileWriter._concat_manifest_bytes([name.replace("'", r"'\''") for name in input_files])

    def combine_files(
        self, input_files: list[str], output_file: Path, create_gif: bool = False, includes_sound: bool = False
    ) -> None:
        if len(input_files) == 1:
            output_file.parent.mkdir(exist_ok=True)
            shutil.copyfile(input_files[0], output_file)
        else:
            super().combine_files(input_files, output_file, False, includes_sound)

    def print_file_ready_message(self, file_path: Any) -> None:
        if Path(file_path) == self.target.primary_artifact or not self.output_spec.is_video:
            super().print_file_ready_message(file_path)

    def finish(self) -> None:
        if not self.output_spec.is_video:
            return super().finish()
        if not self.frames_written:
            raise NettopoError("no frame was rendered; -n may name animations that the scene does not have")
        with self.scratch:
            self.close_segment()
            self.combine_to_movie()
            made = self.movie_file_path.with_name(f"made{self.target.primary_artifact.suffix}")
            convert = write_gif if self.output_spec.is_gif else copy_for_streaming
            convert(self.movie_file_path, made)
            if self.output_spec.save_sections:
                self.deliver_sections()
            self.deliver(made)
        self.print_file_ready_message(self.target.primary_artifact)

    def deliver_sections(self) -> None:
        self.combine_to_section_videos()
        made = self.output_plan.section_index
        assert made
        index = self.target.sections_dir / made.name  # Manim's own name for it leaves out the language
        names = sections_in(made)
        listed = {name for path in index.parent.glob("*.json") for name in sections_in(path)}
        require_ours(index, lambda path: bool(sections_in(path)))
        for name in names:
            require_ours(index.parent / name, lambda path: path.name in listed)
        with replacing(index) as draft:
            shutil.copyfile(made, draft)
        for name in names:
            copy_for_streaming(made.parent / name, index.parent / name)


class Renderer(CairoRenderer):
    """Hands the painter's one frame to the writer, with the boxes that changed in it."""

    camera: Painter
    file_writer: Writer
    draws_nothing = False

    def __init__(self, name: str) -> None:
        super().__init__(file_writer_class=Writer, camera_class=Painter)
        is_off = config.progress_bar == "none"
        self.progress = tqdm(desc=name, unit=" frames", leave=False, disable=is_off, delay=0.3, mininterval=0.3)

    def play(self, scene: Scene, *args: Any, **kwargs: Any) -> None:
        # Manim's cache key misses traces and helpers, so a hit could be a stale video.
        config.disable_caching = True
        level = logger.level
        logger.setLevel(WARNING if level == INFO else level)  # or it says so at every play
        try:
            super().play(scene, *args, **kwargs)
        finally:
            logger.setLevel(level)
            self.camera.crew.wait()
        if not self.skip_animations and 0 < scene.last_t < scene.duration:
            # Manim's updaters stop a frame short, so an orbit would differ from one that was stepped over.
            scene.update_mobjects(scene.duration - scene.last_t)

    def start_beat(self, is_drawn: bool) -> None:
        self._original_skipping_status = self.skip_animations = self.draws_nothing or not is_drawn
        self.file_writer.force_key_frame()

    def save_static_frame_data(self, scene: Scene, static_mobjects: Iterable[Mobject]) -> None:
        pass  # the painter finds out for itself what has changed

    def update_frame(self, scene: Scene, *_: Any, **__: Any) -> None:
        if not self.skip_animations or self.file_writer.output_spec.is_still:
            self.camera.paint(scene.mobjects)

    def render(self, scene: Scene, time: float, moving_mobjects: Iterable[Mobject] | None = None) -> None:
        if not self.skip_animations:
            self.camera.paint_ahead(scene.mobjects)
            self.write(1)

    def freeze_current_frame(self, duration: float) -> None:
        if not self.skip_animations:
            self.write(max(1, round(duration * self.camera.frame_rate)))

    def write(self, repeat: int) -> None:
        self.progress.update(repeat)
        self.file_writer.frames_written += repeat
        self.time += repeat / self.camera.frame_rate
        changes, has_vanished = self.camera.watcher.take_changes()

        def hand_over() -> None:
            if has_vanished and self.file_writer.encoder:
                self.file_writer.encoder.clear_ghosts()
            self.file_writer.write_changes(self.camera.pixel_array, changes, repeat)

        self.camera.crew.then(hand_over)
