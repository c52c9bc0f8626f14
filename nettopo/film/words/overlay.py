"""The words that lie over the picture: caption, heading, tag, title and small print."""

import re
from pathlib import Path

import numpy as np
from manim import ImageMobject, Mobject, VGroup
from PIL import Image

from nettopo.errors import NettopoError
from nettopo.film.layout import CAPTION_BAND, CAPTION_SIZE, FINE_PRINT, LEAST_SIZE, SMALL_SIZE, STAGE, Box
from nettopo.film.panels.lines import card
from nettopo.film.words.script import Phrase
from nettopo.film.words.text import Words
from nettopo.theme import theme

ABOVE_ALL = 10
HEADING = Box(-6.85, 3.25, 0, 3.9)
TAG = Box(-6.65, -2.5, -3.3, -1.55)
LAST_CAPTION = CAPTION_BAND._replace(bottom=-3.36, top=-2.7)
UNDER_LAST_CAPTION = CAPTION_BAND._replace(bottom=-3.98, top=-3.36)
LOGO = Box(5.6, -2.6, 6.9, -2.0)
LOGO_PIXELS = 800
LINE = 60  # characters, about
SENTENCE_END = re.compile(r"[.?!] ")


def broken_between_sentences(phrase: Phrase) -> Phrase:
    """At the full stop nearest to the middle, if there is one that leaves two lines that fit."""
    in_text, in_markup = (list(SENTENCE_END.finditer(each)) for each in phrase)
    if "\n" in phrase.text or len(phrase.text) <= LINE or len(in_text) != len(in_markup):
        return phrase
    longer_lines = [max(stop.start(), len(phrase.text) - stop.end()) for stop in in_text]
    if min(longer_lines, default=LINE + 1) > LINE:
        return phrase
    stop = in_markup[int(np.argmin(longer_lines))]
    return phrase._replace(markup=f"{phrase.markup[: stop.start() + 1]}\\n{phrase.markup[stop.end() :]}")


def caption(phrase: Phrase, box: Box = CAPTION_BAND) -> Mobject:
    choices = [
        Words(each, box, CAPTION_SIZE, halo=False) for each in dict.fromkeys([broken_between_sentences(phrase), phrase])
    ]
    return max(choices, key=lambda words: words.size).set_z_index(ABOVE_ALL)


def heading(phrase: Phrase) -> Mobject:
    return Words(phrase, HEADING, 0.45, align=-1, bold=True)


def tag(phrase: Phrase) -> Mobject:
    """A remark on the picture, such as "hand-built"."""
    words = Words(phrase, TAG, SMALL_SIZE, theme().muted, align=-1, halo=False)
    words.shift(np.array([0, TAG.bottom + 0.1 - words.get_bottom()[1], 0]))
    return VGroup(card(Box.around(words.get_all_points()).inset(-0.13)).set_stroke(theme().grid, 1.5), words)


def title(name: Phrase | str, byline: tuple[str, str], box: Box, align: int) -> VGroup:
    """With the course's title above it and the author below."""
    words = Words(name, box._replace(bottom=box.bottom + 0.9, top=box.top - 0.9), 0.78, align=align, bold=True)
    extent = Box.around(words.get_all_points())
    above = box._replace(bottom=extent.top + 0.2, top=extent.top + 1.1)
    below = box._replace(bottom=extent.bottom - 1.1, top=extent.bottom - 0.2)
    lines = [(text, place) for text, place in zip(byline, (above, below), strict=True) if text]
    return VGroup(words, *(Words(text, place, SMALL_SIZE, theme().muted, align) for text, place in lines))


def title_card(name: Phrase | str, byline: tuple[str, str]) -> Mobject:
    return title(name, byline, STAGE._replace(top=-STAGE.bottom).inset(0.3), align=0)


def last_word(phrase: Phrase, box: Box) -> VGroup:
    """A caption that stands where the title stood."""
    return Words(phrase, box, 0.62, align=-1, bold=True).set_z_index(ABOVE_ALL)


def small_print(phrase: Phrase, box: Box) -> Mobject:
    size = LEAST_SIZE if box == CAPTION_BAND else FINE_PRINT
    return Words(phrase, box, size, theme().muted, halo=False).set_z_index(ABOVE_ALL)


def logo(path: Path) -> Mobject:
    try:
        with Image.open(path) as file:
            file.thumbnail((LOGO_PIXELS, LOGO_PIXELS))
            image = ImageMobject(np.array(file.convert("RGBA")))
    except OSError as error:
        raise NettopoError(f"the logo {path} cannot be read; save it again as PNG") from error
    image.scale(min(LOGO.width / image.width, LOGO.height / image.height))
    return image.move_to(LOGO.at(1, 0), aligned_edge=np.array([1, -1, 0])).set_z_index(ABOVE_ALL)
