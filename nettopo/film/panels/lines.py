"""Polylines as Manim paths."""

import numpy as np
from manim import VMobject

from nettopo.arrays import Array


def strokes(lines: list[Array], colour: str, width: float = 2) -> VMobject:
    """Polylines in frame coordinates, as one path."""
    path = VMobject(stroke_color=colour, stroke_width=width)
    set_lines(path, lines)
    return path


def set_lines(path: VMobject, lines: list[Array]) -> None:
    thirds = np.linspace(0, 1, 4)[:, None]
    curves = [line[:-1, None] * (1 - thirds) + line[1:, None] * thirds for line in map(np.asarray, lines)]
    path.points = np.concatenate(curves).reshape(-1, 3)
