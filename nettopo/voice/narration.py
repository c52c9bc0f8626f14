"""The sound of one video, beat by beat."""

from importlib.util import find_spec

import numpy as np

from nettopo.arrays import Array
from nettopo.course.settings import FILE, Course
from nettopo.errors import NettopoError, check_key
from nettopo.media.sound import RATE
from nettopo.voice.sources import Voice, recordings_folder, recordings_of

LEAD_IN = 0.2  # seconds, while the caption fades in
BREATH = 0.5  # after the last word
SLOWEST, QUICKEST = 1.25, 0.75  # how far a beat's motion may be stretched to last as long as its words
NEEDED = ("piper_tts", "huggingface_hub", "num2words", "pyloudnorm", "platformdirs")


def paced(motion: float, speech: float) -> float:
    """The seconds that a motion takes under its words."""
    return float(np.clip(speech, QUICKEST * motion, SLOWEST * motion))


class Narration:
    def __init__(self, course: Course, language: str, video: str) -> None:
        if missing := [name for name in NEEDED if not find_spec(name)]:
            raise NettopoError(f"a voice needs {missing[0]}; install nettopo again with the extra [voice]")
        self.course, self.language = course, language
        self.folder, self.recordings = (
            recordings_folder(course, language, video),
            recordings_of(course, language, video),
        )
        self.voice = Voice.of(course, language)
        self.identity = self.voice.identity if self.voice else ""
        self.placed: list[tuple[float, Array]] = []

    def clip(self, beat: str, caption: str) -> Array:
        from nettopo.voice.clips import recorded, synthesised

        if path := self.recordings.get(beat.lower()):
            return recorded(path)
        if not self.voice:
            raise NettopoError(
                f"there is no voice for {self.language}; name one as voice.{self.language} in {FILE}, "
                f"or record {self.folder / beat}.wav"
            )
        from nettopo.voice.spoken import spoken

        words = spoken(caption, self.language, self.course.pronounce.get(self.language))
        return synthesised(words, self.voice, self.identity)

    def speak(self, beat: str, caption: str, start: float | None) -> float:
        """Returns how long the beat must last. A beat that is not drawn has no start."""
        clip = self.clip(beat, caption)
        if start is not None:
            self.placed.append((start + LEAD_IN, clip))
        return LEAD_IN + len(clip) / RATE + BREATH

    def check_all_used(self, beats: list[str]) -> None:
        for name in self.recordings:
            check_key(self.folder, name, map(str.lower, beats), "beat")

    def track(self, seconds: float, under: Array) -> Array:
        """`under` is the scene's own sound."""
        if not any(len(clip) for _, clip in self.placed):
            raise NettopoError(
                "this scene says nothing, so it has no voiced edition; give it beats, or leave out the voice"
            )
        track = np.zeros(round(seconds * RATE), np.float32)
        for start, clip in [(0.0, under), *self.placed]:
            place = track[round(start * RATE) :][: len(clip)]
            place += clip[: len(place)]
        return track.clip(-1, 1)
