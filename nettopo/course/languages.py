"""The built-in languages, and any other from CODE.toml in the working folder."""

import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from nettopo.errors import NettopoError, check_key
from nettopo.files import read_toml

CODE = re.compile(r"[a-z]{2,3}(?:-[A-Za-z0-9]{2,8})*")
SETTINGS = ("name", "decimal", "characters_a_second")


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    decimal: str = "."
    characters_a_second: float = 15
    phrases: dict[str, dict[str, str]] = field(default_factory=dict)  # from its own file, by section


BUILT_IN = {"en": Language("en", "English"), "ru": Language("ru", "Русский", decimal=",")}


def file_of(code: str) -> Path:
    if not CODE.fullmatch(code):
        raise NettopoError(f"unknown language {code!r}; give a code such as en, ru, de or pt-BR")
    return Path(f"{code}.toml")


def known_codes() -> list[str]:
    own = sorted(path.stem for path in Path().glob("*.toml") if CODE.fullmatch(path.stem))
    return list(dict.fromkeys([*BUILT_IN, *own]))


def checked_setting(path: Path, key: str, value: Any) -> Any:
    check_key(path, key, SETTINGS)
    if key == "characters_a_second":
        if not (isinstance(value, int | float) and 1 <= value <= 100):
            raise NettopoError(f"{path}: {key} must be a number from 1 to 100")
    elif not (isinstance(value, str) and value):
        raise NettopoError(f"{path}: {key} must be text in quotes")
    return value


def load_language(code: str) -> Language:
    path = file_of(code)
    if not path.is_file():
        if code not in BUILT_IN:
            known = ", ".join(known_codes())
            raise NettopoError(
                f"unknown language {code!r}; choose from {known}, or start it with: nettopo words {code}"
            )
        return BUILT_IN[code]
    contents = read_toml(path)
    phrases = {section: table for section, table in contents.items() if isinstance(table, dict)}
    for section, table in phrases.items():
        if wrong := [key for key, text in table.items() if not isinstance(text, str)]:
            raise NettopoError(f"{path}: {section}.{wrong[0]} must be text in quotes")
    settings = {key: checked_setting(path, key, value) for key, value in contents.items() if key not in phrases}
    return replace(BUILT_IN.get(code, Language(code, code)), phrases=phrases, **settings)
