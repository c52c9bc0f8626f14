"""Class names beside their dots, down the left of the stage."""

import numpy as np
from manim import Mobject

from nettopo.film import props
from nettopo.film.layout import STAGE, Box
from nettopo.film.space.camera import View
from nettopo.film.space.space import Space
from nettopo.film.words.script import shortened
from nettopo.film.words.text import Words

LEGEND = Box(STAGE.left, STAGE.bottom, STAGE.left + 2.5, STAGE.top)
BESIDE_LEGEND = STAGE._replace(left=LEGEND.right + 0.05)


def legend(names: tuple[str, ...]) -> list[Mobject]:
    pitch = min(0.9, (LEGEND.height - 0.3) / len(names))
    heights = pitch * ((len(names) - 1) / 2 - np.arange(len(names)))
    points = np.column_stack([np.zeros(len(names)), heights])
    dots = Space(points, LEGEND._replace(right=LEGEND.left + 0.6))
    dots.view = View()
    props.samples(dots, points, np.arange(len(names)), 0.11).presence = 1
    middles = LEGEND.at(0, 0.5)[1] + heights
    boxes = [Box(LEGEND.left + 0.6, y - pitch / 2, LEGEND.right, y + pitch / 2) for y in middles]
    return [dots, *(Words(shortened(name, 24), box, align=-1) for name, box in zip(names, boxes, strict=True))]
