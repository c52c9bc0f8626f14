"""Videos beat by beat, for the lecture hall: as a presenter in HTML, a PowerPoint deck or a handout."""

from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from nettopo.errors import look_up
from nettopo.files import replacing_signed
from nettopo.publish.slides.deck import Deck
from nettopo.publish.videos import Video

WRITERS = {".html": "presenter", ".pptx": "powerpoint", ".pdf": "handout"}


def write_slides(series: list[list[Video]], target: Path, words: dict[str, str]) -> None:
    """Of each video's editions the plainest is taken, but for paper a light one."""
    writer = import_module(f"{__name__}.{look_up('kind of slides', target.suffix.lower(), WRITERS)}")
    theme = "light" if target.suffix.lower() == ".pdf" else "dark"
    videos = [min(editions, key=lambda video: video.manifest.theme != theme) for editions in series]
    with replacing_signed(target) as draft, TemporaryDirectory(prefix="nettopo-") as scratch:
        writer.write(Deck(videos, words, Path(scratch)), draft)
