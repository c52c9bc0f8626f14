"""One HTML file that holds every beat's clip, so that it can be carried to any machine."""

from base64 import b64encode
from pathlib import Path

from nettopo.output.templates import template
from nettopo.publish.slides.deck import Deck, Slide


def write(deck: Deck, target: Path) -> None:
    slides = ((slide, b64encode(clip.read_bytes()).decode()) for slide, clip in deck.each(Slide.clip))
    page = template("publish/slides/presenter.html").stream(deck=deck, slides=slides, say=deck.words)
    page.dump(str(target), "utf-8")
