"""A scene's phrases in the language being rendered.

A template may hold `{name}` or `{name:format}` for a value, `$W x$` for maths, and `<a>`, `<b>`, `<hot>` or
`<error>` for the colour of a class, for emphasis or for the colour of errors. Values are only ever text.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

from nettopo.course.languages import BUILT_IN, Language
from nettopo.course.phrasebook import TOKEN, missing_words
from nettopo.errors import NettopoError
from nettopo.film.words.maths import formula_of
from nettopo.film.words.typeset import literal
from nettopo.theme import theme
from nettopo.trace import percent

LONGEST_VALUE = 70  # characters in the picture; subtitles have the whole
_active = BUILT_IN["en"]


class Phrase(NamedTuple):
    text: str  # for subtitles
    markup: str  # for Typst


def use_language(language: Language) -> None:
    global _active
    _active = language


def plain(text: str) -> Phrase:
    return Phrase(text, literal(text))


def shortened(text: str, most: int) -> str:
    """Both ends stay, because long names often differ only at one of them."""
    text = " ".join(text.split())
    tail = most // 3
    return text if len(text) <= most else f"{text[: most - tail - 1].rstrip()}…{text[-tail:].lstrip()}"


def maths(source: str) -> Phrase:
    formula = formula_of(source)
    return Phrase(formula.text, f"${formula.source}$")


def format_value(value: Any, style: str = "") -> str:
    """A number gets the decimal mark of the language being rendered."""
    if isinstance(value, str):
        return " ".join(value.split())
    if style.startswith("×"):
        return "×" + format_value(value, style[1:])
    text = percent(value) if style == "percent" else format(value, style).replace("-", "−")
    return text if _active.decimal == "." else text.replace(",", "\u00a0").replace(".", _active.decimal)


def style_of(tag: str) -> str:
    colours = {"<a>": theme().classes[0], "<b>": theme().classes[1], "<error>": theme().error}
    return f'fill: rgb("{colours[tag]}"), weight: 600' if tag in colours else "weight: 800"


@dataclass(frozen=True)
class Script:
    section: str
    templates: dict[str, str]
    language: Language

    def phrase(self, key: str, values: dict[str, Any]) -> Phrase:
        if key not in self.templates:
            raise missing_words(self.section, key, self.language)
        tokens = TOKEN.split(self.templates[key])
        try:
            pieces = [self.piece(token, values) if place % 2 else plain(token) for place, token in enumerate(tokens)]
            markup = "".join(piece.markup for piece in pieces)
            if sum(token[:2] == "</" for token in tokens[1::2]) != sum(piece.markup[-1] == "[" for piece in pieces):
                raise NettopoError("a tag such as <a> has no </a>, or the reverse")
        except NettopoError as error:
            raise NettopoError(f"{self.section}.{key}.{self.language.code}: {error}") from error
        return Phrase("".join(piece.text for piece in pieces), markup)

    def piece(self, token: str, values: dict[str, Any]) -> Phrase:
        if token.startswith("{"):
            name, _, style = token[1:-1].partition(":")
            if name not in values:
                given = ", ".join(values) or "none"
                raise NettopoError(f"the scene gives no value for {token}; it gives {given}")
            try:
                text = format_value(values[name], style)
            except (TypeError, ValueError) as error:
                raise NettopoError(f"{token} has no such format; try percent or .1f") from error
            return Phrase(text, literal(shortened(text, LONGEST_VALUE)))
        if token.startswith("$"):
            return plain("$") if token == "$$" else maths(token[1:-1])
        if token == "\n":
            return Phrase("\n", "#linebreak();")
        return Phrase("", "];" if token.startswith("</") else f"#text({style_of(token)})[")
