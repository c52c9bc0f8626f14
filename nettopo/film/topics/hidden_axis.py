"""A coordinate that the picture has no room for, shown as a glow."""

from collections.abc import Callable

from nettopo.arrays import Map
from nettopo.film.space.colouring import ramp
from nettopo.film.space.scenery import Scenery
from nettopo.film.tween import SLOW, Tween, over, together
from nettopo.theme import theme
from nettopo.topology.motion import Motion, compose


def shadow(motion: Motion) -> Motion:
    return motion.seen_through(lambda x: x[:, :3])


def glowing(lifted: Map, height: float) -> Callable[[int], Map]:
    """Each class's colour, turning to the glow as the last coordinate nears `height`."""
    return lambda label: compose(lambda x: lifted(x)[:, -1] / height, ramp(theme().classes[label], theme().raised))


def follow_with_glow(space: Scenery, motion: Motion, height: float, seconds: float = SLOW) -> Tween:
    def apply(t: float) -> None:
        for mark, colours in space.paints(glowing(motion.at(t), height)):
            mark.paint = colours

    return together(space.follow(shadow(motion), seconds, camera=False), over(seconds, apply))
