"""One beat's speech, at the series' loudness. Each clip is made once and kept."""

import hashlib
import logging
import wave
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import av
import numpy as np
from platformdirs import user_cache_path

from nettopo.arrays import Array
from nettopo.errors import NettopoError
from nettopo.files import digest, replacing
from nettopo.media.sound import RATE, frame_of, limited, read_sound, samples_of
from nettopo.voice.sources import Voice

COLLECTION = "rhasspy/piper-voices"
LOUDNESS = -16.0  # LUFS
CEILING = 0.75  # of a peak, which leaves room for what AAC adds
FADE = 0.01  # seconds at each end
SENTENCE_GAP = 0.28
QUIET = 0.02  # of the peak, below which the ends of a clip count as silence
MARGIN = 0.12  # seconds of that silence that stay
LONGEST_RECORDING = 300
STYLE: dict[str, Any] = {
    "length_scale": 1.08,
    "noise_scale": 0.4,
    "noise_w_scale": 0.5,
}  # a little slower and steadier than Piper's own


def mastered(samples: Array) -> Array:
    import pyloudnorm

    loud, margin = np.flatnonzero(np.abs(samples) >= QUIET * np.abs(samples).max()), round(MARGIN * RATE)
    samples = samples[max(loud[0] - margin, 0) : loud[-1] + margin]
    ends = np.minimum(np.arange(len(samples)), np.arange(len(samples))[::-1])
    samples = np.pad(
        (samples - samples.mean()) * np.minimum(ends / (FADE * RATE), 1), (0, max(RATE // 2 - len(samples), 0))
    )
    samples /= np.abs(samples).max()
    for _ in range(2):  # the limiter takes some loudness away again
        gain = 10 ** ((LOUDNESS - pyloudnorm.Meter(RATE).integrated_loudness(samples)) / 20)
        samples = limited(gain * samples, CEILING)
    return samples


def kept(key: tuple[object, ...], make: Callable[[], Array]) -> Array:
    name = hashlib.sha256(repr((key, digest(Path(__file__)))).encode()).hexdigest()
    path = user_cache_path("nettopo") / "speech" / f"{name}.wav"
    if not path.is_file():
        with replacing(path) as draft, wave.open(str(draft), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(np.round(32767 * mastered(make())).astype("<i2").tobytes())
    with wave.open(str(path)) as file:
        return np.frombuffer(file.readframes(file.getnframes()), "<i2") / np.float32(32767)


def fetched(voice: Voice) -> list[str]:
    """From the cache of Hugging Face's client if it is there, so that only the first use needs the network."""
    if voice.name.endswith(".onnx"):
        return voice.files
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    known = [try_to_load_from_cache(COLLECTION, name) for name in voice.files]
    try:
        return [
            path if isinstance(path, str) else hf_hub_download(COLLECTION, name)
            for path, name in zip(known, voice.files, strict=True)
        ]
    except Exception as error:  # the client's errors, and those of its HTTP library, share no base
        raise NettopoError(
            f"the voice {voice.name} could not be fetched from Hugging Face ({COLLECTION}); "
            "check its name and the network, or name its .onnx file as the voice in course.toml"
        ) from error


@cache
def speaker(voice: Voice) -> Any:
    from piper_tts import PiperVoice

    model, settings = fetched(voice)
    try:
        return PiperVoice.load(model, settings)
    except Exception as error:  # ONNX Runtime's errors share no base either
        raise NettopoError(f"{model} is not a whole Piper voice; fetch it again") from error


def synthesised(words: str, voice: Voice, identity: str) -> Array:
    def speak() -> Array:
        from piper_tts import SynthesisConfig

        sentences = speaker(voice).synthesize(words, SynthesisConfig(**STYLE))
        sounds = [samples_of([frame_of(each.audio_float_array, each.sample_rate)]) for each in sentences]
        return np.concatenate([np.pad(sound, (0, round(SENTENCE_GAP * RATE))) for sound in sounds])

    return kept((words, identity), speak) if any(map(str.isalnum, words)) else np.zeros(0, np.float32)


def recorded(path: Path) -> Array:
    def read() -> Array:
        try:
            samples = read_sound(path)
        except av.FFmpegError as error:
            raise NettopoError(f"{path} cannot be read as sound; save it again, as WAV") from error
        if not len(samples) or not np.ptp(samples):
            raise NettopoError(f"{path} is silent; record it again, or remove it")
        if len(samples) > LONGEST_RECORDING * RATE:
            raise NettopoError(f"{path} is longer than the limit of {LONGEST_RECORDING} s for one beat; cut it")
        return samples

    return kept((digest(path),), read)
