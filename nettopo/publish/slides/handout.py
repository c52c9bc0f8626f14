"""A handout with the last frame and the words of each beat."""

import json
import shutil
from pathlib import Path

import typst

from nettopo.course.catalogue import font_folder
from nettopo.publish.slides.deck import Deck, Slide

STILL_WIDTH = 900  # pixels
ABOVE_CAPTIONS = 0.84  # of the frame's height


def still_of(slide: Slide) -> Path:
    """Without the caption, since the words stand under it."""
    picture, manifest = slide.last_frame(), slide.video.manifest
    if not manifest.clean and abs(manifest.width / manifest.height - 16 / 9) < 0.01:
        picture = picture.crop((0, 0, picture.width, round(ABOVE_CAPTIONS * picture.height)))
    picture.thumbnail((STILL_WIDTH, STILL_WIDTH))
    return slide.saved(picture)


def write(deck: Deck, target: Path) -> None:
    """The words reach Typst as data, so that they stay text."""
    videos: list[dict] = []
    for slide, still in deck.each(still_of):
        manifest = slide.video.manifest
        if not slide.beat.start:
            videos.append({"title": manifest.title, "summary": manifest.summary, "beats": []})
        videos[-1]["beats"].append({"still": still.name, "words": slide.words})
    contents = {**deck.words, "title": deck.title, "language": deck.language.split("-")[0], "videos": videos}
    (deck.scratch / "handout.json").write_text(json.dumps(contents), encoding="utf-8")
    source = shutil.copy(Path(__file__).with_suffix(".typ"), deck.scratch)
    target.write_bytes(typst.compile(str(source), font_paths=[font_folder()]))
