"""Which beats of a scene are drawn. The others are stepped over, as Manim's -n does."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from nettopo.arrays import Array
from nettopo.errors import NettopoError, check_key
from nettopo.output.pictures import save_picture


@dataclass
class Excerpt:
    first: str | None = None
    last: str | None = None
    stills: Path | None = None  # how the files of the beats' last frames begin, if those are wanted in place of a video
    saved: list[Path] = field(default_factory=list)
    seen: list[str] = field(default_factory=list)
    uses: Counter[str] = field(default_factory=Counter)

    @classmethod
    def of(cls, beats: str, stills: Path | None = None) -> Excerpt:
        """KEY or KEY..KEY; either end of a range may be left open."""
        first, dots, last = beats.partition("..")
        return cls(first or None, (last if dots else first) or None, stills)

    def enter(self, key: str) -> str:
        """The beat's name: its key, or key-2 if that is said again."""
        self.uses[key] += 1
        self.seen.append(key if self.uses[key] == 1 else f"{key}-{self.uses[key]}")
        return self.seen[-1]

    @property
    def has_begun(self) -> bool:
        return self.first is None or self.first in self.seen

    @property
    def is_over(self) -> bool:
        return self.has_begun and self.seen[-1:] == [self.last]

    def save_still(self, pixels: Array) -> None:
        assert self.stills
        self.saved.append(self.stills.with_name(f"{self.stills.name}.{self.seen[-1]}.png"))
        save_picture(pixels, self.saved[-1])

    def check_met(self, video: str) -> None:
        """When the scene has run to its end."""
        for name in filter(None, (self.first, self.last)):
            check_key(video, name, self.seen, "beat")
        if self.last and not self.is_over:
            raise NettopoError(f"{video}: {self.last} comes before {self.first}; write {self.last}..{self.first}")
