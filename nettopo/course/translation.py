"""A language's file: writing it for a translator, and finding what is wrong in it."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from nettopo.course.catalogue import word_files
from nettopo.course.languages import BUILT_IN, Language, file_of
from nettopo.course.phrasebook import TOKEN, Entries, entries_in, templates
from nettopo.course.settings import Course
from nettopo.errors import NettopoError, check_key
from nettopo.files import require_ours, write_text

ADVICE = """\
# Translate the text in quotes. Keep each {value}, $maths$ and <tag>…</tag>; you may move them.
# `nettopo words CODE --check` lists what is missing, is wrong or does not fit.
"""
BRACES = re.compile(r"\{[^{}]*\}?|\}")


def all_entries(course: Course) -> dict[str, Entries]:
    """Of nettopo's words, and of the TOML files beside the course's own scenes."""
    paths = word_files() | {name: scene.with_suffix(".toml") for name, scene in course.scenes.items()}
    return {section: entries for section, path in paths.items() if (entries := entries_in(path))}


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)  # a JSON string is a TOML string


def write_template(code: str, course: Course) -> Path:
    path = file_of(code)
    language = BUILT_IN.get(code, Language(code, code))
    source = BUILT_IN.get(code, BUILT_IN["en"])
    lines = [
        ADVICE.replace("CODE", code),
        f"name = {quoted(language.name)}  # as its speakers write it",
        f"decimal = {quoted(language.decimal)}",
        f"characters_a_second = {language.characters_a_second}  # how fast captions are read",
    ]
    for section, entries in all_entries(course).items():
        lines.append(f"\n[{section if section.isascii() and section.isidentifier() else quoted(section)}]")
        lines += [f"{key} = {quoted(text)}" for key, text in templates(section, entries, source, course).items()]
    text = "\n".join(lines) + "\n"
    require_ours(path, lambda _: path.read_text(encoding="utf-8", errors="replace") == text)
    write_text(path, text)
    return path


def values_in(template: str) -> set[str]:
    outside_maths = "".join(piece for piece in TOKEN.split(template) if not piece.startswith("$"))
    return set(BRACES.findall(outside_maths))


def wording_faults(language: Language, course: Course) -> Iterator[str]:
    """Keys that are missing or unknown, and values that differ from the English."""
    sections = all_entries(course)
    for section, table in language.phrases.items():
        try:
            check_key(f"[{section}]", section, sections, "section")
        except NettopoError as error:
            yield str(error)
            continue
        for key in table:
            try:
                check_key(f"[{section}]", key, sections[section])
            except NettopoError as error:
                yield str(error)
    for section, entries in sections.items():
        translated = templates(section, entries, language, course)
        for key, english in templates(section, entries, BUILT_IN["en"], Course()).items():
            if not translated.get(key, "").strip():
                yield f"{section}.{key}: missing; in English it is {quoted(english)}"
            elif (found := values_in(translated[key])) != (wanted := values_in(english)):
                has, needs = (" ".join(sorted(values)) or "none" for values in (found, wanted))
                yield f"{section}.{key}: has the placeholders {has}, and needs {needs}"


def untranslated(language: Language, course: Course) -> list[str]:
    """Sentences that still read as in English."""
    return [
        f"{section}.{key}"
        for section, entries in all_entries(course).items()
        for key, text in templates(section, entries, language, course).items()
        if language.code != "en" and text == entries.get(key, {}).get("en") and len(text.split()) > 2
    ]
