"""Animations that set state and copy nothing, and ways to combine them with Manim's own."""

from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import Any

from manim import Animation, Mobject, Scene
from manim.animation.animation import prepare_animation

Apply = Callable[[float], None]
Rate = Callable[[float], float]

# Paces, in seconds.
INSTANT, QUICK, BRISK, STEADY, SLOW, LONG = 0.001, 0.6, 1.3, 2.5, 4.0, 7.0
DIMMED = 0.3


def ease(t: float) -> float:
    return t * t * (3 - 2 * t)


def steady(t: float) -> float:
    return t


def gentle(t: float) -> float:
    """Steady, but for a soft start and stop: for long motions."""
    ramp = 0.12
    eased = min(t, ramp) ** 2 / (2 * ramp) + max(t - ramp, 0) - max(t - 1 + ramp, 0) ** 2 / (2 * ramp)
    return min(eased / (1 - ramp), 1.0) if t < 1 else 1.0


class Prop:
    """Several marks or mobjects that `show` and `hide` take as one."""

    parts: list[Any]


def flatten(things: Iterable[Any]) -> list[Any]:
    flat = []
    for thing in things:
        inner = thing.parts if isinstance(thing, Prop) else thing
        flat += flatten(inner) if isinstance(inner, list | tuple) else [inner]
    return flat


class Tween(Animation):
    """Calls `prepare()` when it begins, then what that returned with each time from 0 to 1."""

    def __init__(self, prepare: Callable[[], Apply], seconds: float, rate: Rate = ease) -> None:
        super().__init__(None, run_time=seconds, rate_func=rate, introducer=True)
        self.prepare = prepare

    def _setup_scene(self, scene: Scene) -> None:
        self.scene = scene

    def begin(self) -> None:
        self.apply = self.prepare()
        self.interpolate(0)

    def interpolate(self, alpha: float) -> None:
        self.apply(self.rate_func(min(max(alpha, 0), 1)))

    def update_mobjects(self, dt: float) -> None:
        pass

    def clean_up_from_scene(self, scene: Scene) -> None:
        pass


class Timeline(Tween):
    """Animations that each begin and end at their own time."""

    def __init__(self, animations: list[Animation], starts: Iterable[float]) -> None:
        self.schedule = list(zip(starts, animations, strict=False))
        self.length = max((start + animation.run_time for start, animation in self.schedule), default=INSTANT)
        super().__init__(self.restart, self.length, steady)

    def restart(self) -> Apply:
        self.waiting, self.running = list(self.schedule), list[tuple[float, Animation]]()
        return self.advance

    def advance(self, t: float) -> None:
        now = t * self.length
        while self.waiting and self.waiting[0][0] <= now + 1e-9:
            start, animation = self.waiting.pop(0)
            self.finish_those_due(start)
            self.scene.add_mobjects_from_animations([animation])
            animation._setup_scene(self.scene)
            animation.begin()
            self.running.append((start, animation))
        self.finish_those_due(now)
        for start, animation in self.running:
            animation.interpolate((now - start) / animation.run_time)

    def finish_those_due(self, now: float) -> None:
        due = [(start, animation) for start, animation in self.running if start + animation.run_time <= now + 1e-9]
        for start, animation in sorted(due, key=lambda entry: entry[0] + entry[1].run_time):
            self.running.remove((start, animation))
            animation.finish()
            animation.clean_up_from_scene(self.scene)

    def update_mobjects(self, dt: float) -> None:
        for _, animation in self.running:
            animation.update_mobjects(dt)


def together(*steps: Any) -> Timeline:
    """All begin at once, and each keeps its own pace."""
    animations: list[Any] = list(map(prepare_animation, flatten(steps)))
    return Timeline(animations, [0] * len(animations))


def in_turn(*steps: Any) -> Timeline:
    """Each begins when the last has ended. A tuple or list among them plays together."""
    animations: list[Any] = [together(step) for step in steps if flatten([step])]
    return Timeline(animations, accumulate((animation.run_time for animation in animations), initial=0))


def over(seconds: float, apply: Apply, rate: Rate = ease) -> Tween:
    return Tween(lambda: apply, seconds, rate)


def pause(seconds: float = BRISK) -> Tween:
    return over(seconds, lambda t: None)


def tween(get: Callable[[], Any], put: Callable[[Any], object], to: Any, seconds: float, rate: Rate = ease) -> Tween:
    """Take a number or an array from wherever it is when its turn comes."""

    def prepare() -> Apply:
        start = get()

        def apply(t: float) -> None:
            put((1 - t) * start + t * to)

        return apply

    return Tween(prepare, seconds, rate)


def change(thing: Any, name: str, to: Any, seconds: float = STEADY, rate: Rate = ease) -> Tween:
    return tween(lambda: getattr(thing, name), lambda value: setattr(thing, name, value), to, seconds, rate)


def presence(thing: Any) -> float:
    """How far `show` has faded a mobject in. It is kept apart from colours, which updaters may set."""
    return vars(thing).get("presence", 1.0)


class Fade(Tween):
    """Brings mobjects, marks and props to a presence from 0 to 1."""

    def __init__(self, things: Iterable[Any], level: float, seconds: float) -> None:
        super().__init__(self.start, seconds)
        self.things, self.level = flatten(things), level
        self.mobjects = [thing for thing in self.things if isinstance(thing, Mobject)]

    def start(self) -> Apply:
        staged = set(self.scene.get_mobject_family_members())
        starts = {thing: thing.presence for thing in self.things if not isinstance(thing, Mobject)}
        for mobject in self.mobjects:
            starts |= {part: presence(part) if part in staged else 0 for part in mobject.get_family()}
            if self.level and mobject not in staged:
                self.scene.add(mobject)

        def apply(t: float) -> None:
            for part, start in starts.items():
                part.presence = self.level if start == self.level else (1 - t) * start + t * self.level

        return apply

    def clean_up_from_scene(self, scene: Scene) -> None:
        """What has left the scene is whole again, for whatever adds it next."""
        for mobject in self.mobjects if not self.level else ():
            scene.remove(*mobject.get_family())
            for part in mobject.get_family():
                vars(part).pop("presence", None)


def show(*things: Any, seconds: float = QUICK) -> Tween:
    return Fade(things, 1.0, seconds)


def hide(*things: Any, seconds: float = QUICK) -> Tween:
    return Fade(things, 0.0, seconds)


def dim(*things: Any, to: float = DIMMED, seconds: float = QUICK) -> Tween:
    return Fade(things, to, seconds)
