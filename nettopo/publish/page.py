"""The course page: one HTML file beside the videos, which asks nothing of any other site."""

from base64 import b64encode
from pathlib import Path

from nettopo.course.catalogue import PAGE, word_files
from nettopo.course.languages import BUILT_IN, Language, load_language
from nettopo.course.phrasebook import entries_in, missing_words, templates
from nettopo.course.settings import LOGO_TYPES, Course
from nettopo.publish.clips import Clips
from nettopo.publish.snippets import snippets
from nettopo.publish.templates import template
from nettopo.publish.videos import Video
from nettopo.theme import THEMES, Theme


def words_in(language: Language, course: Course) -> dict[str, str]:
    entries = entries_in(word_files()[PAGE])
    words = templates(PAGE, entries, language, course)
    if missing := [key for key in entries if key not in words]:
        raise missing_words(PAGE, missing[0], language)
    title, author = course.byline(language.code)
    return {**words, "title": title or words["title"], "author": author}


def embedded(logo: Path | None) -> str:
    return f"data:{LOGO_TYPES[logo.suffix.lower()]};base64,{b64encode(logo.read_bytes()).decode()}" if logo else ""


def changed_colours(theme: Theme, original: Theme) -> dict[str, str]:
    def variables(each: Theme) -> dict[str, str]:
        warm, link = each.classes[:2]
        return {"page": each.background, "ink": each.ink, "muted": each.muted, "warm": warm, "link": link}

    return {name: colour for name, colour in variables(theme).items() if colour != variables(original)[name]}


def page_of(videos: list[list[Video]], base: str, clips: dict[Path, Clips], course: Course) -> str:
    present = {editions[0].manifest.language for editions in videos}
    languages = [load_language(code) for code in dict.fromkeys([*BUILT_IN, *sorted(present)]) if code in present]
    names = {language.code: language.name for language in languages}
    return template("page.html").render(
        courses={code: [editions for editions in videos if editions[0].manifest.language == code] for code in names},
        languages=names,
        words={language.code: words_in(language, course) for language in languages},
        snippets=lambda video: snippets(video, base, names[video.manifest.language]),
        clips=clips,
        colours={name: changed_colours(theme, THEMES[name]) for name, theme in course.colours.items()},
        logo=embedded(course.logo),
    )
