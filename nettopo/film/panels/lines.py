"""Polylines and cards as Manim paths."""

import numpy as np
from manim import CapStyleType, LineJointType, RoundedRectangle, VMobject

from nettopo.arrays import Array
from nettopo.film.layout import OVER_GEOMETRY, Box
from nettopo.film.space.marks import rgb
from nettopo.film.tween import Tween, tween
from nettopo.theme import theme

SWITCH_SECONDS = 0.3


def strokes(lines: list[Array], colour: str, width: float = 2) -> VMobject:
    """Polylines in frame coordinates, as one path."""
    path = VMobject(stroke_color=colour, stroke_width=width, z_index=OVER_GEOMETRY)
    path.joint_type, path.cap_style = LineJointType.ROUND, CapStyleType.ROUND
    set_lines(path, lines)
    return path


def set_lines(path: VMobject, lines: list[Array]) -> None:
    thirds = np.linspace(0, 1, 4)[:, None]
    curves = [line[:-1, None] * (1 - thirds) + line[1:, None] * thirds for line in map(np.asarray, lines)]
    path.points = np.concatenate(curves).reshape(-1, 3)


def card(box: Box, opacity: float = 0.86) -> VMobject:
    """A backing that keeps the grid from running through a panel."""
    shape = RoundedRectangle(
        width=box.width, height=box.height, corner_radius=min(0.3, box.height / 3), z_index=OVER_GEOMETRY - 1
    )
    shape.set_fill(theme().background, opacity).set_stroke(width=0)
    return shape.move_to(box.at(0.5, 0.5))


def tint(rgbas: Array, colour: str, opacity: float = 1.0) -> Tween:
    """Switch a path's fill or stroke to another colour."""

    def put(channels: Array) -> None:
        rgbas[:] = channels

    return tween(rgbas.copy, put, np.append(rgb(colour) / 255, opacity), SWITCH_SECONDS)
