"""Everything that a scene is made of. Only this package and the scenes import Manim."""

from nettopo.film.lesson import Lesson
from nettopo.film.space.scenery import Scenery
from nettopo.film.space.space import Space
from nettopo.film.tween import hide, over, show

__all__ = ["Lesson", "Scenery", "Space", "hide", "over", "show"]
