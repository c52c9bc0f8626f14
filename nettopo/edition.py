"""Which version of a video to render: its language and look. Manim scenes get it from the environment."""

import os
from dataclasses import dataclass

from nettopo.errors import look_up

LANGUAGES = {"en": "English", "ru": "Русский"}


@dataclass(frozen=True)
class Theme:
    background: str
    ink: str
    muted: str  # secondary text and outlines
    grid: str
    sheet: str
    accent: str  # "look here"
    raised: str  # the far end of a fourth axis
    heat: tuple[str, ...]  # from no stretch to the most
    classes: tuple[str, ...]


THEMES = {
    "dark": Theme(
        "#0E1117",
        "#F2F2EE",
        "#A3ACB9",
        "#66748A",
        "#2B3444",
        "#FF5FA8",
        "#FFFFFF",
        ("#56637C", "#1FB98A", "#FFF36B"),
        ("#E69F00", "#56B4E9", "#1FB98A", "#F0E442", "#B99CFF", "#F0704A", "#D9DDE3", "#4F7DFF", "#A9D86E", "#C89B7B"),
    ),
    "light": Theme(
        "#FBFAF6",
        "#16191F",
        "#566070",
        "#8A96A8",
        "#E4E7EC",
        "#D10F6E",
        "#8A1FD8",
        ("#A9B2C0", "#19A374", "#14215C"),
        ("#C26F00", "#1479BD", "#00805C", "#857A00", "#7A4FD0", "#C8391A", "#4A505A", "#2338B0", "#5A8A14", "#8A5A3A"),
    ),
}


@dataclass(frozen=True)
class Edition:
    language: str = "en"
    theme: str = "dark"
    clean: bool = False  # no captions in the picture

    def __post_init__(self) -> None:
        look_up("language", self.language, LANGUAGES)
        look_up("theme", self.theme, THEMES)

    @classmethod
    def current(cls) -> "Edition":
        clean = look_up("NETTOPO_CLEAN", os.environ.get("NETTOPO_CLEAN") or "0", {"0": False, "1": True})
        return cls(os.environ.get("NETTOPO_LANG") or "en", os.environ.get("NETTOPO_THEME") or "dark", clean)

    def changed(self, language: str | None = None, theme: str | None = None, clean: bool = False) -> "Edition":
        return Edition(language or self.language, theme or self.theme, clean or self.clean)

    @property
    def environment(self) -> dict[str, str]:
        return {"NETTOPO_LANG": self.language, "NETTOPO_THEME": self.theme, "NETTOPO_CLEAN": str(int(self.clean))}

    def stem(self, name: str) -> str:
        """A file name that no other edition shares."""
        suffixes = [self.theme] * (self.theme != "dark") + ["clean"] * self.clean
        return ".".join([name, self.language, *suffixes])


def theme() -> Theme:
    return THEMES[Edition.current().theme]
