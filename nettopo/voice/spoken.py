"""A caption as the words that a voice must be given. Read as typed, tanh comes out as "tan", and a sign is lost."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path

from num2words import num2words

from nettopo.files import read_toml
from nettopo.voice import russian

LEXICON = Path(__file__).with_name("lexicon.toml")
APPLIED = re.compile(r"(?<![^\W\d])([A-Za-z]|tanh)\(([^()]+)\)")  # f(x)
LOWERED = re.compile("[₀-₉ₐ-ₜᵢⱼ]+")
OF = {"en": "of", "ru": "от"}
# The article is the A that starts a sentence and has a word after it.
LETTER_A = re.compile(r"(?<=[\w,] )A\b|\bA\b(?! +[^\W_])")
ENGLISH_NUMBER = re.compile(r"(?<![\d.])(\d{1,3}(?:,\d{3})+|\d{1,15})(?:\.(\d+))?(?!\d)")


def by_lexicon(text: str, lexicon: Mapping[str, str]) -> str:
    """A name is replaced only where it stands alone, and a sign anywhere."""

    def pattern(entry: str) -> str:
        is_name = entry[0].isalpha() and entry[0] != "ᵀ"
        return rf"(?<![^\W\d]){re.escape(entry)}(?![^\W\d²³ᵀ])" if is_name else re.escape(entry)

    entries = re.compile("|".join(map(pattern, sorted(lexicon, key=len, reverse=True))))
    return entries.sub(lambda found: f" {lexicon[found[0]]} ", text)


def english_number(found: re.Match[str]) -> str:
    whole = num2words(int(found[1].replace(",", ""))).replace(",", "")
    digits = (found[2] or "").rstrip("0")
    return " ".join(["", whole, *["point"] * bool(digits), *(num2words(int(digit)) for digit in digits), ""])


def spoken(text: str, language: str, own: Mapping[str, str] | None = None) -> str:
    """`own` is the course's lexicon. In other languages than ours, numbers are left to the voice."""
    family, lexicons = language.split("-")[0], read_toml(LEXICON)
    text = APPLIED.sub(rf"\1 {OF.get(family, '')} \2", " ".join(text.split()))
    text = LOWERED.sub(lambda found: f" {unicodedata.normalize('NFKC', found[0])} ", text)
    text = re.sub(r"(?<=\d)–(?=\d)", ", ", text)
    text = re.sub(r"[\[\]_]", " ", text)  # Piper would take [[…]] for phonemes
    text = by_lexicon(text, {**lexicons.get(family, lexicons["any"]), **(own or {})})
    if family == "en":
        text = ENGLISH_NUMBER.sub(english_number, LETTER_A.sub("eigh", text))
    if family == "ru":
        text = russian.in_words(" ".join(text.split()))
    text = re.sub(r" (?=[.,;:?!)»”’]|-\w)|(?<=[(«“]) ", "", " ".join(text.split()))
    return re.sub(
        r"(^|[.?!] )\w", lambda found: found[0].upper(), text
    )  # a voice ends a sentence only before a capital
