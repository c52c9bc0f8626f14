"""What a user asks of training, by the command or from Python, and its limits."""

from dataclasses import dataclass
from itertools import pairwise
from numbers import Integral, Real

from nettopo.errors import NettopoError

MAX_WIDTH, MAX_DEPTH, MAX_SEEDS, MAX_STEPS, MAX_RATE = 128, 16, 32, 1_000_000, 10
SEEDS = 8
LARGE = 10_000  # weights between hidden layers; such a network does not get stuck, so one seed will do


def check_whole(name: str, value: object, most: int) -> None:
    if not (isinstance(value, Integral) and 1 <= int(value) <= most):
        raise NettopoError(f"{name} must be a whole number from 1 to {most:,}, not {value!r}")


@dataclass(frozen=True)
class Wishes:
    """What is None is chosen for the user."""

    name: str
    hidden: tuple[int, ...] | None = None
    activation: str = "tanh"
    seeds: int | None = None
    steps: int | None = None
    rate: float | None = None

    def __post_init__(self) -> None:
        if len(self.hidden or ()) > MAX_DEPTH:
            raise NettopoError(f"hidden names {len(self.hidden or ())} layers; the limit is {MAX_DEPTH}")
        for width in self.hidden or ():
            check_whole("each width in hidden", width, MAX_WIDTH)
        if self.seeds is not None:
            check_whole("seeds", self.seeds, MAX_SEEDS)
        if self.steps is not None:
            check_whole("steps", self.steps, MAX_STEPS)
        if self.rate is not None and not (isinstance(self.rate, Real) and 0 < self.rate <= MAX_RATE):
            raise NettopoError(f"rate must be a number above 0 and at most {MAX_RATE}, not {self.rate!r}")

    @property
    def seed_count(self) -> int:
        is_large = sum(inputs * outputs for inputs, outputs in pairwise(self.hidden or ())) > LARGE
        return self.seeds or (1 if is_large else SEEDS)
