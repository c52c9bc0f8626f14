"""The course page: one HTML file beside the videos, which asks nothing of any other site."""

import tomllib
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from nettopo.edition import LANGUAGES
from nettopo.publish.clips import Clips
from nettopo.publish.snippets import snippets
from nettopo.publish.videos import Video

HERE = Path(__file__).parent


def clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def page_of(videos: list[list[Video]], base: str, clips: dict[Path, Clips]) -> str:
    by_language = {code: [each for each in videos if each[0].manifest.language == code] for code in LANGUAGES}
    templates = Environment(
        loader=FileSystemLoader(HERE), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    templates.filters["clock"] = clock
    return templates.get_template("page.html").render(
        courses={code: course for code, course in by_language.items() if course},
        languages=LANGUAGES,
        words=tomllib.loads((HERE / "page.toml").read_text(encoding="utf-8")),
        snippets=lambda video: snippets(video, base),
        clips=clips,
    )
