"""The dip of an activation that is not monotone, drawn large."""

import numpy as np
from scipy.optimize import brentq

from nettopo.arrays import Array
from nettopo.film import props
from nettopo.film.labels import LEFT, Tag
from nettopo.film.space.space import Space
from nettopo.film.tween import SLOW, Tween, over
from nettopo.film.words.script import Phrase
from nettopo.network.activations import LOWEST_AT, Activation
from nettopo.theme import theme

INPUTS = np.linspace([-3.0], [0.5], 141)
TALLER = 3.0  # than it is wide, or the dip would hardly show


class Dip(Space):
    """A line that `bend`s into the activation's graph, with two points that it sends to one height."""

    def __init__(self, activation: Activation, name: Phrase, left: float = -1.7) -> None:
        self.activation = activation
        super().__init__(self.lifted(INPUTS))
        level = activation(np.array(left))
        right = brentq(lambda x: activation(np.array(x)) - level, LOWEST_AT[activation.name], 0)
        pair = np.array([[left], [right]])
        self.line = [
            props.line(self, INPUTS, theme().neurons[0], 0.14, carried=True),
            props.Marker(self, pair[0]),
            props.Marker(self, pair[1]),
        ]
        self.axis = props.line(self, INPUTS[[0, -1]], theme().grid)
        self.map = lambda x: self.lifted(x, 0)
        self.level = [
            props.dashes(self, self.lifted(pair), colour=theme().ink),
            Tag(self, name, INPUTS[-8], size=0.6, side=LEFT),
        ]

    def lifted(self, x: Array, share: float = 1) -> Array:
        return np.column_stack([x[:, 0], share * TALLER * self.activation(x[:, 0])])

    def bend(self) -> Tween:
        return over(SLOW, lambda t: setattr(self, "map", lambda x: self.lifted(x, t)))
