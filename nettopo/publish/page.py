"""The course page: one HTML file beside the videos, which asks nothing of any other site."""

from base64 import b64encode
from pathlib import Path

from nettopo.course.catalogue import EXPLORER, PAGE
from nettopo.course.languages import BUILT_IN, Language, load_language
from nettopo.course.phrasebook import all_words
from nettopo.course.settings import LOGO_TYPES, Course
from nettopo.explorer.page import link_for
from nettopo.output.templates import template
from nettopo.publish.clips import Clips
from nettopo.publish.snippets import snippets
from nettopo.publish.videos import Video
from nettopo.theme import THEMES, Theme


def words_in(language: Language, course: Course) -> dict[str, str]:
    words = all_words(PAGE, language, course)
    title, author = course.byline(language.code)
    return {**words, "title": title or words["title"], "author": author}


def embedded(logo: Path | None) -> str:
    return f"data:{LOGO_TYPES[logo.suffix.lower()]};base64,{b64encode(logo.read_bytes()).decode()}" if logo else ""


def changed_colours(theme: Theme, original: Theme) -> dict[str, str]:
    def variables(each: Theme) -> dict[str, str]:
        warm, link = each.classes[:2]
        return {"page": each.background, "ink": each.ink, "muted": each.muted, "warm": warm, "link": link}

    return {name: colour for name, colour in variables(theme).items() if colour != variables(original)[name]}


def languages_of(videos: list[list[Video]]) -> list[Language]:
    present = {editions[0].manifest.language for editions in videos}
    return [load_language(code) for code in dict.fromkeys([*BUILT_IN, *sorted(present)]) if code in present]


def course_in(language: str, videos: list[list[Video]]) -> list[list[Video]]:
    """Every video: in this language, or else in the first that it has."""
    chosen: dict[str, list[Video]] = {}
    for editions in videos:
        if editions[0].manifest.name not in chosen or editions[0].manifest.language == language:
            chosen[editions[0].manifest.name] = editions
    return list(chosen.values())


def player_of(video: Video, language: Language) -> str:
    return template("publish/player.html").render(video=video, languages={language.code: language.name})


def page_of(
    videos: list[list[Video]], base: str, clips: dict[Path, Clips], course: Course, explorers: list[str]
) -> str:
    """`explorers` names the files of the course's own networks."""
    languages = languages_of(videos)
    names = {language.code: language.name for language in languages}
    return template("publish/page.html").render(
        courses={code: course_in(code, videos) for code in names},
        languages=names,
        words={language.code: words_in(language, course) for language in languages},
        challenges={language.code: all_words(EXPLORER, language, course) for language in languages},
        link_for=link_for,
        explorers=explorers,
        base=base,
        snippets=lambda video: snippets(video, base, names[video.manifest.language]),
        clips=clips,
        colours={name: changed_colours(theme, THEMES[name]) for name, theme in course.colours.items()},
        logo=embedded(course.logo),
    )
