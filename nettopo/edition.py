"""Which version of a video to render: its language, look and voice. Manim scenes get it from the environment."""

import os
from dataclasses import dataclass

from nettopo.course.languages import load_language
from nettopo.errors import look_up
from nettopo.theme import THEMES


def is_set(variable: str) -> bool:
    return look_up(variable, os.environ.get(variable) or "0", {"0": False, "1": True})


@dataclass(frozen=True)
class Edition:
    language: str = "en"
    theme: str = "dark"
    clean: bool = False  # no captions in the picture
    voice: bool = False

    def __post_init__(self) -> None:
        load_language(self.language)
        look_up("theme", self.theme, THEMES)

    @classmethod
    def chosen(
        cls, language: str | None = None, theme: str | None = None, clean: bool = False, voice: bool = False
    ) -> Edition:
        """What is not given comes from the environment."""
        return cls(
            language=language or os.environ.get("NETTOPO_LANG") or "en",
            theme=theme or os.environ.get("NETTOPO_THEME") or "dark",
            clean=is_set("NETTOPO_CLEAN") or clean,
            voice=is_set("NETTOPO_VOICE") or voice,
        )

    @property
    def environment(self) -> dict[str, str]:
        return {
            "NETTOPO_LANG": self.language,
            "NETTOPO_THEME": self.theme,
            "NETTOPO_CLEAN": str(int(self.clean)),
            "NETTOPO_VOICE": str(int(self.voice)),
        }

    def stem(self, name: str) -> str:
        """A file name that no other edition shares."""
        suffixes = [self.theme] * (self.theme != "dark") + ["clean"] * self.clean + ["voice"] * self.voice
        return ".".join([name, self.language, *suffixes])
