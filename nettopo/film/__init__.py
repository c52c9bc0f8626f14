"""Everything that a scene is made of. Only this package and the scenes import Manim."""

from nettopo.film import labels, layout, props
from nettopo.film.cuts import LosingCut, Plane, TrialCut
from nettopo.film.episode import Episode
from nettopo.film.labels import ABOVE, BELOW, LEFT, RIGHT, Tag
from nettopo.film.layout import Box
from nettopo.film.lesson import Lesson
from nettopo.film.panels.diagram import Diagram
from nettopo.film.panels.formula import Formula
from nettopo.film.panels.inset import Inset
from nettopo.film.panels.pair import SideBySide, heading_over
from nettopo.film.panels.plots import Columns, Graph, matrix
from nettopo.film.panels.readouts import Score, TrainingMeter, on_a_plane
from nettopo.film.space.camera import Angle
from nettopo.film.space.scenery import Scenery
from nettopo.film.space.space import Space
from nettopo.film.tween import (
    BRISK,
    INSTANT,
    LONG,
    QUICK,
    SLOW,
    STEADY,
    change,
    dim,
    gentle,
    hide,
    in_turn,
    over,
    pause,
    show,
    together,
)
from nettopo.film.walk import Walk
from nettopo.film.words.script import format_value, maths
from nettopo.film.words.text import Words
from nettopo.theme import theme

__all__ = [
    "ABOVE",
    "BELOW",
    "BRISK",
    "INSTANT",
    "LEFT",
    "LONG",
    "QUICK",
    "RIGHT",
    "SLOW",
    "STEADY",
    "Angle",
    "Box",
    "Columns",
    "Diagram",
    "Episode",
    "Formula",
    "Graph",
    "Inset",
    "Lesson",
    "LosingCut",
    "Plane",
    "Scenery",
    "Score",
    "SideBySide",
    "Space",
    "Tag",
    "TrainingMeter",
    "TrialCut",
    "Walk",
    "Words",
    "change",
    "dim",
    "format_value",
    "gentle",
    "heading_over",
    "hide",
    "in_turn",
    "labels",
    "layout",
    "maths",
    "matrix",
    "on_a_plane",
    "over",
    "pause",
    "props",
    "show",
    "theme",
    "together",
]
