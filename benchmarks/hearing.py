"""The share of words that Whisper's base model mishears in voiced English videos: `hearing.py DIR`."""

import re
import sys
from pathlib import Path

import jiwer
from scipy.signal import resample_poly
from transformers import WhisperForConditionalGeneration, WhisperProcessor

from nettopo.media.sound import RATE, read_sound
from nettopo.output.manifest import Manifest
from nettopo.voice.spoken import spoken

MODEL, MODEL_RATE = "openai/whisper-base", 16_000
# Other spellings of the same sounds. "tan" is not among them.
SPELLINGS = {
    r"disc(s?)": r"disk\1",
    r"(neighb|col)our(s?)": r"\1or\2",
    "centre": "center",
    r"tanc?h|tansh": "tanch",
    "eigh": "a",
    r"re ?lu|ray l(oo|ou|u|ew)": "relu",
    r"g?j?ell? ?(oo|u)": "gelu",
    "can not": "cannot",
}


def plain(text: str) -> str:
    """Both sides as spoken words, without case, punctuation and apostrophes."""
    words = re.sub(r"[^a-z]+", " ", re.sub("['’]", "", spoken(text, "en").lower()))
    for spelling, word in SPELLINGS.items():
        words = re.sub(rf"\b(?:{spelling})\b", word, words)
    return words.strip()


processor, model = WhisperProcessor.from_pretrained(MODEL), WhisperForConditionalGeneration.from_pretrained(MODEL)
said, heard = [], []
for video in sorted(Path(sys.argv[1]).glob("*.en.voice.mp4")):
    sound, cues = resample_poly(read_sound(video), MODEL_RATE, RATE), Manifest.load(video.with_suffix(".json")).cues
    beats = [sound[round(cue.start * MODEL_RATE) : round(cue.end * MODEL_RATE)] for cue in cues]
    features = processor(beats, sampling_rate=MODEL_RATE, return_tensors="pt").input_features
    heard += processor.batch_decode(
        model.generate(features, language="en", max_new_tokens=80), skip_special_tokens=True
    )
    said += [cue.text for cue in cues]
comparison = jiwer.process_words(list(map(plain, said)), list(map(plain, heard)))
print(jiwer.visualize_error_counts(comparison, top_k=40))
print(f"{comparison.wer:.1%} of {sum(map(len, comparison.references))} words")
