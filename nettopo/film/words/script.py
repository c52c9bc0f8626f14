"""A scene's words in each language, from the TOML file beside it.

A template may hold `{name}` or `{name:format}` for a value, `$W x$` for maths, and `<a>…</a>`,
`<b>…</b>` or `<hot>…</hot>` for the colour of class A, class B or the accent. Values are only ever text.
"""

import re
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from nettopo.edition import theme
from nettopo.errors import NettopoError
from nettopo.film.words.maths import plain_maths
from nettopo.film.words.typeset import literal
from nettopo.trace import percent

COMMON = Path(__file__).with_name("words.toml")
TOKEN = re.compile(r"(\{\w+(?::[^}]*)?\}|\$[^$]+\$|</?(?:a|b|hot)>|\n)")


LONGEST_VALUE = 60  # characters in the picture; subtitles have the whole


class Phrase(NamedTuple):
    text: str  # for subtitles
    markup: str  # for Typst


def plain(text: str) -> Phrase:
    return Phrase(text, literal(text))


def shortened(text: str, most: int) -> str:
    """Both ends stay, because long names often differ only at one of them."""
    text = " ".join(text.split())
    tail = most // 3
    return text if len(text) <= most else f"{text[: most - tail - 1].rstrip()}…{text[-tail:].lstrip()}"


def maths(source: str) -> Phrase:
    return Phrase(plain_maths(source), f"${source}$")


def format_value(value: Any, style: str, language: str) -> str:
    if isinstance(value, str):
        return " ".join(value.split())
    text = percent(value) if style == "percent" else format(value, style).replace("-", "−")
    return text.replace(",", "\u00a0").replace(".", ",") if language == "ru" else text


class Script:
    def __init__(self, path: Path | None, own: dict[str, dict[str, str]]) -> None:
        self.path = path
        self.entries: dict[str, dict[str, str]] = {}
        for file in (COMMON, path) if path and path.exists() else (COMMON,):
            try:
                self.entries |= tomllib.loads(file.read_text(encoding="utf-8"))
            except tomllib.TOMLDecodeError as error:
                raise NettopoError(f"{file}: {error}") from error
        self.entries |= own

    def phrase(self, key: str, language: str, values: dict[str, Any]) -> Phrase:
        template = self.entries.get(key, {}).get(language)
        if template is None:
            raise NettopoError(f"{self.path or 'the scene'} has no words for {key}.{language}")
        colours = {"<a>": theme().classes[0], "<b>": theme().classes[1], "<hot>": theme().accent}
        pieces = []
        for position, token in enumerate(TOKEN.split(template)):
            if position % 2 == 0:
                pieces.append(plain(token))
            elif token.startswith("{"):
                name, _, style = token[1:-1].partition(":")
                if name not in values:
                    raise NettopoError(f"{key}.{language} shows {token}, but the scene gives no such value")
                value = format_value(values[name], style, language)
                pieces.append(Phrase(value, literal(shortened(value, LONGEST_VALUE))))
            elif token.startswith("$"):
                pieces.append(maths(token[1:-1]))
            elif token == "\n":
                pieces.append(Phrase("\n", "#linebreak();"))
            else:
                pieces.append(Phrase("", f'#text(rgb("{colours[token]}"))[' if token in colours else "];"))
        return Phrase("".join(piece.text for piece in pieces), "".join(piece.markup for piece in pieces))
