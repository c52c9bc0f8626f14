"""Class names beside their dots, down the left of the stage."""

import numpy as np
from manim import Mobject

from nettopo.film import props
from nettopo.film.layout import OVER_GEOMETRY, STAGE, Box
from nettopo.film.panels.lines import card
from nettopo.film.space.camera import View
from nettopo.film.space.space import Space
from nettopo.film.words.script import shortened
from nettopo.film.words.text import Words

LEGEND = Box(STAGE.left, -1.7, STAGE.left + 2.9, 3.8)
LONGEST_NAME = 13  # characters on one line


def legend(names: tuple[str, ...]) -> list[Mobject]:
    pitch = min(0.85, (LEGEND.height - 0.3) / len(names))
    box = LEGEND._replace(bottom=LEGEND.top - pitch * len(names) - 0.3)
    heights = pitch * ((len(names) - 1) / 2 - np.arange(len(names)))
    points = np.column_stack([np.zeros(len(names)), heights])
    dots = Space(points, box._replace(right=box.left + 0.66)).set_z_index(OVER_GEOMETRY)
    dots.view = View()
    props.samples(dots, points, np.arange(len(names)), 0.12).presence = 1
    longest = LONGEST_NAME * (2 if pitch > 0.8 else 1)
    boxes = [Box(box.left + 0.62, y - pitch / 2, box.right - 0.05, y + pitch / 2) for y in box.at(0, 0.5)[1] + heights]
    words = (Words(shortened(name, longest), place, 0.38, align=-1) for name, place in zip(names, boxes, strict=True))
    return [card(box), dots, *words]
