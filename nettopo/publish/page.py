"""The course page: one HTML file beside the videos, which asks nothing of any other site."""

import tomllib
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from tqdm import tqdm

from nettopo.edition import LANGUAGES
from nettopo.files import write_text
from nettopo.publish.snippets import checked_base, snippets
from nettopo.publish.videos import find_videos

HERE = Path(__file__).parent


def clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def publish(folder: Path, base_url: str = "", with_clips: bool = False) -> Path:
    base, videos = checked_base(base_url), find_videos(folder)
    clips = {}
    if with_clips:
        from nettopo.publish.clips import cut_clips

        clips = {editions[0].path: cut_clips(editions[0]) for editions in tqdm(videos, "clips", leave=False)}
    by_language = {code: [each for each in videos if each[0].manifest.language == code] for code in LANGUAGES}
    templates = Environment(
        loader=FileSystemLoader(HERE), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    templates.filters["clock"] = clock
    page = templates.get_template("page.html").render(
        courses={code: course for code, course in by_language.items() if course},
        languages=LANGUAGES,
        words=tomllib.loads((HERE / "page.toml").read_text(encoding="utf-8")),
        snippets=lambda video: snippets(video, base),
        clips=clips,
    )
    write_text(folder / "index.html", page)
    return folder / "index.html"
