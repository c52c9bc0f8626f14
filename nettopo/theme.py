"""Colours, each with one job."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Theme:
    background: str
    ink: str  # words, and "look here"
    muted: str  # secondary text and outlines
    faint: str  # the parts of a formula that are not lit
    grid: str
    sheet: str  # the plane itself, once it is lifted off the page
    floor: str
    error: str
    raised: str  # far along an axis that the picture does not have
    classes: tuple[str, ...]

    @property
    def neurons(self) -> tuple[str, str, str]:
        """For named neurons and their axes, in a picture of only two classes."""
        return self.classes[2], self.classes[4], self.classes[3]


THEMES = {
    "dark": Theme(
        background="#0E1117",
        ink="#F7F7F4",
        muted="#AEB7C5",
        faint="#8894A8",
        grid="#54719F",
        sheet="#3E4A63",
        floor="#66748A",
        error="#FF4F9E",
        raised="#CFFF4D",
        classes=tuple("#E69F00 #56B4E9 #1FB98A #F0E442 #B99CFF #F0704A #D9DDE3 #4F7DFF #A9D86E #C89B7B".split()),
    ),
    "light": Theme(
        background="#FBFAF6",
        ink="#16191F",
        muted="#566070",
        faint="#7C8696",
        grid="#8A96A8",
        sheet="#CDD2DB",
        floor="#566070",
        error="#D10F6E",
        raised="#3F9E00",
        classes=tuple("#C26F00 #1479BD #00805C #857A00 #7A4FD0 #C8391A #4A505A #2338B0 #5A8A14 #8A5A3A".split()),
    ),
}
_active = THEMES["dark"]


def theme() -> Theme:
    """That of the scene being rendered."""
    return _active


def use_theme(chosen: Theme) -> None:
    global _active
    _active = chosen
