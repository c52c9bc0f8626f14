"""Where an edition's speech comes from: a Piper voice, and the lecturer's own recordings."""

import re
from dataclasses import dataclass
from pathlib import Path

from nettopo.course.settings import ANY_LANGUAGE, FILE, Course
from nettopo.errors import NettopoError
from nettopo.files import digest

# Both are made from recordings in the public domain.
VOICES = {"en": "en_US-ljspeech-medium", "ru": "ru_RU-dmitri-medium"}
VOICE_NAME = re.compile(r"(([a-z]+)_[A-Z]+)-(\w+)-(\w+)")
SOUND_SUFFIXES = (".wav", ".flac", ".mp3", ".m4a", ".aac", ".ogg", ".opus", ".aif", ".aiff", ".webm")


@dataclass(frozen=True)
class Voice:
    """A name in Piper's collection, or the path of a model."""

    name: str

    @classmethod
    def of(cls, course: Course, language: str) -> Voice | None:
        name = course.voice.get(language) or course.voice.get(ANY_LANGUAGE) or VOICES.get(language.split("-")[0])
        if name and not name.endswith(".onnx") and not VOICE_NAME.fullmatch(name):
            raise NettopoError(f"{FILE}: the voice {name!r} must look like {VOICES['en']!r}, or be an .onnx file")
        return cls(name) if name else None

    @property
    def files(self) -> list[str]:
        """The model and its settings: here, or in the collection."""
        if self.name.endswith(".onnx"):
            return [self.name, f"{self.name}.json"]
        region, family, speaker, quality = VOICE_NAME.findall(self.name)[0]
        return [f"{family}/{region}/{speaker}/{quality}/{self.name}.{suffix}" for suffix in ("onnx", "onnx.json")]

    @property
    def identity(self) -> str:
        if not self.name.endswith(".onnx"):
            return self.name
        if missing := [name for name in self.files if not Path(name).is_file()]:
            raise NettopoError(f"{FILE}: the voice's file {missing[0]} is missing; put it there, or name another voice")
        return "".join(digest(Path(name)) for name in self.files)


def recordings_folder(course: Course, language: str, video: str) -> Path:
    return course.recordings / language / video


def recordings_of(course: Course, language: str, video: str) -> dict[str, Path]:
    """By the name of their beat."""
    found: dict[str, Path] = {}
    for path in sorted(recordings_folder(course, language, video).glob("[!.]*")):
        if path.suffix.lower() in SOUND_SUFFIXES and found.setdefault(path.stem.lower(), path) != path:
            raise NettopoError(f"{path} and {found[path.stem.lower()].name} are for one beat; remove one")
    return found


def fingerprint_of(course: Course, language: str, video: str) -> tuple[object, ...]:
    voice = Voice.of(course, language)
    recordings = {beat: digest(path) for beat, path in recordings_of(course, language, video).items()}
    lexicons = digest(Path(__file__).with_name("lexicon.toml")), course.pronounce.get(language)
    return voice and voice.identity, recordings, lexicons
