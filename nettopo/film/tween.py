"""Animations that set state and copy nothing."""

from collections.abc import Callable, Iterable
from typing import Any

from manim import Animation, Mobject, Scene

Apply = Callable[[float], None]
Rate = Callable[[float], float]
FADE_SECONDS = 0.6


def ease(t: float) -> float:
    return t * t * (3 - 2 * t)


def steady(t: float) -> float:
    return t


class Tween(Animation):
    """Calls `prepare()` when it begins, then what that returned with each time from 0 to 1."""

    def __init__(
        self,
        prepare: Callable[[], Apply],
        seconds: float,
        rate: Rate = ease,
        adds: Iterable[Mobject] = (),
        removes: Iterable[Mobject] = (),
    ) -> None:
        super().__init__(None, run_time=seconds, rate_func=rate, introducer=True)
        self.prepare, self.adds, self.removes = prepare, list(adds), list(removes)

    def _setup_scene(self, scene: Scene) -> None:
        if scene is not None:
            scene.add(*(mobject for mobject in self.adds if mobject not in scene.mobjects))

    def begin(self) -> None:
        self.apply = self.prepare()
        self.interpolate(0)

    def interpolate(self, alpha: float) -> None:
        self.apply(self.rate_func(min(max(alpha, 0), 1)))

    def update_mobjects(self, dt: float) -> None:
        pass

    def clean_up_from_scene(self, scene: Scene) -> None:
        scene.remove(*self.removes)


def over(seconds: float, apply: Apply, rate: Rate = ease) -> Tween:
    return Tween(lambda: apply, seconds, rate)


def flatten(things: Iterable[Any]) -> list[Any]:
    return [x for thing in things for x in (flatten(thing) if isinstance(thing, list | tuple) else [thing])]


def fade(things: Iterable[Any], level: float, seconds: float = FADE_SECONDS) -> Tween:
    """Bring mobjects, marks or lists of them to a presence from 0 to 1."""
    things = flatten(things)
    mobjects = [thing for thing in things if isinstance(thing, Mobject)]

    def prepare() -> Apply:
        parts = [part for thing in things for part in (thing.get_family() if thing in mobjects else [thing])]
        starts = [vars(part).get("presence", float(level == 0)) for part in parts]

        def apply(t: float) -> None:
            for part, start in zip(parts, starts, strict=True):
                part.presence = (1 - t) * start + t * level if start != level else level

        return apply

    return Tween(prepare, seconds, adds=mobjects if level else (), removes=() if level else mobjects)


def show(*things: Any, seconds: float = FADE_SECONDS) -> Tween:
    return fade(things, 1.0, seconds)


def hide(*things: Any, seconds: float = FADE_SECONDS) -> Tween:
    return fade(things, 0.0, seconds)
