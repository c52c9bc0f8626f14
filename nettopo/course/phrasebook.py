"""The words of one video in one language: ours, then the language's file, then the course's own."""

import re
from collections.abc import Mapping
from pathlib import Path

from nettopo.course.catalogue import COMMON, word_files
from nettopo.course.languages import Language, file_of
from nettopo.course.settings import ANY_LANGUAGE, FILE, Course, Text
from nettopo.errors import NettopoError, check_key
from nettopo.files import read_toml

# A value, a dollar sign, maths, a colour or a line break.
TOKEN = re.compile(r"(\{\w+(?::[^}]*)?\}|\$\$|\$[^$]+\$|</?(?:a|b|hot|error)>|\n)")

PICTURE = "_picture"  # after a chapter's key, it names the description of that chapter's picture
Entries = Mapping[str, Text]


def entries_in(path: Path | None) -> Entries:
    entries = read_toml(path) if path and path.is_file() else {}
    if wrong := [key for key, text in entries.items() if not isinstance(text, dict)]:
        raise NettopoError(f'{path}: {wrong[0]} needs its language, as in {wrong[0]}.en = "…"')
    return entries


def templates(section: str, entries: Entries, language: Language, course: Course) -> dict[str, str]:
    """Nothing in another language is looked at, so nothing there can break this one."""
    code = language.code
    found = {key: text[code] for key, text in entries.items() if code in text}
    found |= {key: text for key, text in language.phrases.get(section, {}).items() if key in entries}
    for key, text in course.words.get(section, {}).items():
        if own := text.get(code, text.get(ANY_LANGUAGE)):
            found[key] = own
    return found


def scene_templates(section: str, entries: Entries, language: Language, course: Course) -> dict[str, str]:
    common = templates(COMMON, entries_in(word_files()[COMMON]), language, course)
    return common | templates(section, entries, language, course)


def check_own_keys(section: str, entries: Entries, course: Course) -> None:
    for key in course.words.get(section, {}):
        check_key(f"{FILE}, [words.{section}]", key, [*entries, "title", "summary"])


def missing_words(section: str, key: str, language: Language) -> NettopoError:
    path = file_of(language.code)
    remedy = f"add it to [{section}] in {path}" if path.is_file() else "add it to the scene's words"
    return NettopoError(f"{section} has no words for {key}.{language.code}; {remedy}")


def all_words(section: str, language: Language, course: Course) -> dict[str, str]:
    """Of one of the pages, which need every phrase."""
    entries = entries_in(word_files()[section])
    words = templates(section, entries, language, course)
    if missing := [key for key in entries if key not in words]:
        raise missing_words(section, missing[0], language)
    return words
