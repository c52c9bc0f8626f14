"""What a render wrote, for subtitles and course pages."""

import json
from dataclasses import asdict, dataclass, field
from html import escape
from itertools import pairwise
from pathlib import Path
from typing import Any

from nettopo.errors import NettopoError
from nettopo.files import write_text


@dataclass
class Span:
    """A caption or a chapter, in seconds of the written video."""

    key: str
    text: str
    start: float
    end: float

    @property
    def lines(self) -> str:
        """The text without blank lines, which would end a cue."""
        return "\n".join(line for line in self.text.splitlines() if line.strip())


@dataclass
class Chapter(Span):
    description: str = ""  # of its picture, for those who cannot see it
    conclusion: float = 0.0  # when that is on screen, if not at its end


@dataclass
class Manifest:
    name: str
    language: str
    theme: str
    clean: bool
    title: str
    summary: str
    width: int
    height: int
    frame_rate: float
    voice: bool = False
    is_film: bool = False  # of several videos
    seconds: float = 0.0
    highlight: float = 0.0  # the moment of the poster
    chapters: list[Chapter] = field(default_factory=list)
    cues: list[Span] = field(default_factory=list)
    figures: dict[str, dict[str, Any]] = field(default_factory=dict)  # the values in each caption or label
    traces: dict[str, dict[str, Any]] = field(default_factory=dict)
    fingerprint: str = ""  # of all that shaped it, if `nettopo render` made it
    inputs: dict[str, str] = field(default_factory=dict)  # digests of the files that a user's scene read
    files: dict[str, str] = field(default_factory=dict)  # the digest of the video and of each companion, by suffix
    superseded: list[str] = field(default_factory=list)  # digests of earlier renders' files that may still be there

    @property
    def transcript(self) -> str:
        lines = (f"[{span.description}]" if isinstance(span, Chapter) else span.lines for span in self.told)
        return "\n".join(line.replace("\n", " ") for line in lines)

    @property
    def told(self) -> list[Span]:
        """The cues, with each chapter that has a description before its own."""
        return sorted([*(each for each in self.chapters if each.description), *self.cues], key=lambda span: span.start)

    @property
    def beats(self) -> list[Span]:
        """The whole video in pieces that each start on a key frame."""
        named = [cue for cue in self.cues if cue.key] or [Span("", self.title, 0, 0)]
        starts = [0, *(cue.start for cue in named[1:]), self.seconds]
        return [Span(cue.key, cue.text, *ends) for cue, ends in zip(named, pairwise(starts), strict=True)]

    def close(self, seconds: float) -> None:
        """End each chapter where the next begins, put the cues in order, and drop what has no frame."""
        for cue in self.cues:
            cue.start, cue.end = max(cue.start, 0), min(cue.end, seconds)
        self.cues = sorted((cue for cue in self.cues if cue.end > cue.start and cue.lines), key=lambda cue: cue.start)
        self.seconds = end = seconds
        for chapter in reversed(self.chapters):
            chapter.end, end = end, chapter.start
        self.chapters = [chapter for chapter in self.chapters if chapter.end > chapter.start]

    def save(self, path: Path) -> None:
        record = {**asdict(self), "transcript": self.transcript}
        write_text(path, json.dumps(record, ensure_ascii=False, indent=1) + "\n")

    @classmethod
    def load(cls, path: Path) -> Manifest:
        try:
            record = json.loads(path.read_text(encoding="utf-8"))
            del record["transcript"]
            spans = {
                key: [kind(**span) for span in record[key]] for key, kind in (("chapters", Chapter), ("cues", Span))
            }
            return cls(**{**record, **spans})
        except (ValueError, KeyError, TypeError) as error:
            raise NettopoError(f"{path} is not a nettopo manifest") from error

    @classmethod
    def beside(cls, path: Path) -> Manifest | None:
        """That of a video or of one of its companions, if it has one."""
        try:
            return cls.load(path.with_suffix(".json"))
        except NettopoError, OSError:
            return None

    def write_subtitles(self, video: Path) -> None:
        write_text(video.with_suffix(".srt"), self.srt())
        write_text(video.with_suffix(".vtt"), self.vtt())

    def vtt(self) -> str:
        cues = (f"{timing(cue, '.')}\n{escape(cue.lines, quote=False)}\n" for cue in self.cues)
        return "\n".join(["WEBVTT\n", *cues])

    def srt(self) -> str:
        return "\n".join(f"{n}\n{timing(cue, ',')}\n{cue.lines}\n" for n, cue in enumerate(self.cues, start=1))


def timing(span: Span, decimal_mark: str) -> str:
    def stamp(seconds: float) -> str:
        whole, milliseconds = divmod(round(1000 * seconds), 1000)
        return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{decimal_mark}{milliseconds:03}"

    return f"{stamp(span.start)} --> {stamp(span.end)}"


def clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
