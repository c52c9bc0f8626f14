"""The subcommands that make something of rendered videos."""

import argparse
from typing import Any

from nettopo.course.languages import load_language
from nettopo.course.settings import load_course
from nettopo.edition import Edition


def publish(arguments: argparse.Namespace) -> None:
    from nettopo.publish.site import publish

    print(publish(arguments.folder, arguments.base_url, arguments.clips, arguments.out, arguments.explore))


def preview(arguments: argparse.Namespace) -> None:
    from nettopo.publish.preview import preview

    preview(arguments.folder, arguments.port)


def chosen_series(arguments: argparse.Namespace) -> tuple[Any, dict[str, str]]:
    """With the page's words in its language."""
    from nettopo.publish.page import words_in
    from nettopo.publish.videos import series_in

    course, language = load_course(), Edition.chosen(arguments.lang, arguments.theme).language
    wanted = {"theme": arguments.theme, "clean": arguments.clean, "voice": arguments.voice}
    series = series_in(arguments.folder, course.videos, language, arguments.videos, **wanted)
    return series, words_in(load_language(language), course)


def film(arguments: argparse.Namespace) -> None:
    from nettopo.output.manifest import clock
    from nettopo.publish.film import write_film

    series, words = chosen_series(arguments)
    for chapter in write_film(series, arguments.out, words["title"]).chapters:
        print(clock(chapter.start), chapter.text)


def slides(arguments: argparse.Namespace) -> None:
    from nettopo.publish.slides import write_slides

    series, words = chosen_series(arguments)
    write_slides(series, arguments.out, words)
    print(arguments.out)
