"""The beats of some videos, each with its clip and its pictures."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from PIL.Image import Image
from tqdm import tqdm

from nettopo.media.convert import copy_for_streaming, frame_at
from nettopo.output.manifest import Chapter, Span
from nettopo.publish.videos import Video


@dataclass(frozen=True)
class Slide:
    video: Video
    beat: Span
    stem: Path  # of its scratch files

    @property
    def words(self) -> str:
        return " ".join(self.beat.text.split())

    @property
    def opens(self) -> Chapter | None:
        """The chapter that begins with it."""
        return next(
            (each for each in self.video.manifest.chapters if self.beat.start <= each.start < self.beat.end), None
        )

    def clip(self) -> Path:
        copy_for_streaming(self.video.path, self.stem.with_suffix(".mp4"), self.beat.start, self.beat.end)
        return self.stem.with_suffix(".mp4")

    def first_frame(self) -> Image:
        return frame_at(self.video.path, self.beat.start)

    def last_frame(self) -> Image:
        return frame_at(self.video.path, self.beat.end - 1 / self.video.manifest.frame_rate)

    def saved(self, picture: Image) -> Path:
        picture.save(self.stem.with_suffix(".jpg"), quality=88, subsampling=0)
        return self.stem.with_suffix(".jpg")


class Deck:
    def __init__(self, videos: list[Video], words: dict[str, str], scratch: Path) -> None:
        self.words, self.scratch, self.language = words, scratch, videos[0].manifest.language
        self.title = videos[0].manifest.title if len(videos) == 1 else words["title"]
        beats = [(video, beat) for video in videos for beat in video.manifest.beats]
        self.slides = [Slide(video, beat, scratch / str(number)) for number, (video, beat) in enumerate(beats)]

    def each[T](self, prepare: Callable[[Slide], T]) -> Iterator[tuple[Slide, T]]:
        with ThreadPoolExecutor(4) as pool:
            prepared = tqdm(pool.map(prepare, self.slides), "slides", len(self.slides), leave=False, delay=0.5)
            yield from zip(self.slides, prepared, strict=True)
