"""course.toml in the working folder: a course's own title, look, videos and words."""

import re
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from nettopo.course.catalogue import scene_files, word_files
from nettopo.course.languages import CODE, known_codes
from nettopo.errors import NettopoError, check_key
from nettopo.files import read_toml
from nettopo.theme import THEMES, Theme

FILE = Path("course.toml")
COLOUR = re.compile(r"#[0-9A-Fa-f]{6}")
LOGO_TYPES = {".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg"}
ANY_LANGUAGE = ""

Text = dict[str, str]  # by language


@dataclass(frozen=True)
class Course:
    title: Text = field(default_factory=dict)
    author: Text = field(default_factory=dict)
    logo: Path | None = None
    videos: tuple[str, ...] = ()  # names, or paths of scenes and of finished videos
    colours: dict[str, Theme] = field(default_factory=lambda: THEMES)
    words: dict[str, dict[str, Text]] = field(default_factory=dict)  # by section and key
    voice: Text = field(default_factory=dict)
    recordings: Path = Path("recordings")
    pronounce: dict[str, dict[str, str]] = field(default_factory=dict)  # by language

    def byline(self, language: str) -> tuple[str, str]:
        """The title and the author."""
        title, author = (text.get(language) or text.get(ANY_LANGUAGE, "") for text in (self.title, self.author))
        return title, author

    @property
    def scenes(self) -> dict[str, Path]:
        """Those that `nettopo render` makes when it is given none."""
        shipped = scene_files()
        listed = [entry for entry in self.videos or shipped if not entry.endswith(".mp4")]
        return {Path(entry).stem: shipped.get(entry, Path(entry)) for entry in listed}


def expect(value: Any, kind: type, where: str, example: str) -> Any:
    if not isinstance(value, kind):
        raise NettopoError(f"{FILE}: {where} must look like {example}")
    return value


def text_of(value: Any, where: str) -> Text:
    if isinstance(value, str):
        return {ANY_LANGUAGE: value}
    for code, text in expect(value, dict, where, f'{where}.en = "…"').items():
        # A language may be taken away for a while, so only what cannot be one is a slip of the pen.
        if not CODE.fullmatch(code) or (len(code) == 3 and code[:2] in known_codes()):
            check_key(f"{FILE}, {where}", code, known_codes(), "language")
        expect(text, str, f"{where}.{code}", '"text in quotes"')
    return value


def logo_of(value: Any) -> Path:
    path = Path(expect(value, str, "logo", '"logo.png"'))
    if path.suffix.lower() not in LOGO_TYPES or not path.is_file():
        raise NettopoError(f"{FILE}: logo must name a PNG or JPEG file, and {value!r} is none")
    return path


def folder_of(value: Any) -> Path:
    if not (path := Path(expect(value, str, "recordings", '"recordings"'))).is_dir():
        raise NettopoError(f"{FILE}: recordings must name a folder, and {value!r} is none")
    return path


def lexicons_of(value: Any) -> dict[str, dict[str, str]]:
    for code, lexicon in expect(value, dict, "pronounce", "[pronounce.en]").items():
        for written, said in expect(lexicon, dict, "pronounce", "[pronounce.en]").items():
            expect((written and said) or None, str, f"pronounce.{code}", 'tanh = "tan H"')
    return value


def videos_of(value: Any) -> tuple[str, ...]:
    example = '["intervals", "mine.py", "penguins.mp4"]'
    for entry in expect(value, list, "videos", example):
        if not expect(entry, str, "videos", example).endswith((".py", ".mp4")):
            check_key(f"{FILE}, videos", entry, scene_files(), "video")
    return tuple(dict.fromkeys(value))


def recoloured(theme: Theme, table: dict[str, Any], where: str) -> Theme:
    """A short list of classes replaces only the first colours."""
    changes: dict[str, Any] = {}
    for name, value in table.items():
        check_key(f"{FILE}, [{where}]", name, [*(each.name for each in fields(Theme)), *THEMES])
        colours = expect(value, list, name, '["#E69F00", "#56B4E9"]') if name == "classes" else [value]
        if wrong := [colour for colour in colours if not COLOUR.fullmatch(str(colour))]:
            raise NettopoError(f'{FILE}, [{where}]: {wrong[0]!r} is no colour; write it as in "#E69F00"')
        changes[name] = (*colours, *theme.classes[len(colours) :]) if name == "classes" else value
    return replace(theme, **changes)


def colours_of(value: Any) -> dict[str, Theme]:
    """[colours] is for the default theme; [colours.light] and [colours.dark] name theirs."""
    table = expect(value, dict, "colours", "[colours]")
    general = {name: colour for name, colour in table.items() if name not in THEMES}
    themes = {**THEMES, "dark": recoloured(THEMES["dark"], general, "colours")}
    for name, theme in themes.items():
        own = expect(table.get(name, {}), dict, f"colours.{name}", f"[colours.{name}]")
        themes[name] = recoloured(theme, own, f"colours.{name}")
    return themes


def words_of(value: Any, videos: tuple[str, ...]) -> dict[str, dict[str, Text]]:
    shipped, words = word_files(), {}
    listed = [Path(entry) for entry in videos if entry not in shipped]
    own_scenes = [path.stem for path in (*listed, *Path().glob("*.py"), *Path().glob("*/*.py"))]
    for section, table in expect(value, dict, "words", "[words.intervals]").items():
        check_key(f"{FILE}, [words]", section, [*shipped, *own_scenes], "video")
        where = f"words.{section}"
        words[section] = {key: text_of(text, key) for key, text in expect(table, dict, where, f"[{where}]").items()}
        if section in shipped and section not in own_scenes:  # a user's scene checks its own keys
            for key in table:
                check_key(f"{FILE}, [{where}]", key, read_toml(shipped[section]))
    return words


def load_course() -> Course:
    if not FILE.is_file():
        return Course()
    contents = read_toml(FILE)
    for key in contents:
        check_key(FILE, key, [each.name for each in fields(Course)])
    videos = videos_of(contents.get("videos", []))
    return Course(
        title=text_of(contents.get("title", {}), "title"),
        author=text_of(contents.get("author", {}), "author"),
        logo=logo_of(contents["logo"]) if "logo" in contents else None,
        videos=videos,
        colours=colours_of(contents.get("colours", {})),
        words=words_of(contents.get("words", {}), videos),
        voice=text_of(contents.get("voice", {}), "voice"),
        recordings=folder_of(contents["recordings"]) if "recordings" in contents else Course.recordings,
        pronounce=lexicons_of(contents.get("pronounce", {})),
    )
