"""A network's layers, played on a Space with its diagram."""

from collections.abc import Sequence
from typing import Unpack

import numpy as np

from nettopo.arrays import Array, Map, identity
from nettopo.film.layout import Box
from nettopo.film.panels.diagram import DIAGRAM, Diagram
from nettopo.film.panels.formula import STEPS
from nettopo.film.space.camera import Angle
from nettopo.film.space.space import Space
from nettopo.film.tween import SLOW, STEADY, Rate, Tween, ease, gentle, in_turn, together
from nettopo.network.network import Network
from nettopo.topology.motion import Motion, chain, network_steps, smoothly_through
from nettopo.topology.projection import projected_steps, seen_by

STEP_SHARES = (0.36, 0.2, 0.44)  # of a layer's time


class Walk:
    """Layers wider than three are seen through a projection: `seen`, for the last of them."""

    def __init__(
        self,
        space: Space,
        network: Network,
        box: Box = DIAGRAM,
        first_view: Array | None = None,
        colours: Sequence[str] = (),
    ) -> None:
        self.space, self.network = space, network
        self.diagram = Diagram(network, box, colours)
        self.is_projected = max(network.widths[:-1]) > 3
        self.layers, self.basis = network_steps(network), np.eye(3)
        self.seen: Map = identity
        if self.is_projected:
            self.layers, self.basis = projected_steps(network, space.subject, first_view)
            self.seen = seen_by(self.basis)

    @property
    def motion(self) -> Motion:
        """From the input to the last hidden layer."""
        if self.is_projected:
            return chain(*(step for steps in self.layers for step in steps))
        return smoothly_through(self.network)

    def step(
        self, layer: int, name: str, seconds: float = STEADY, camera: bool = True, **angle: Unpack[Angle]
    ) -> Tween:
        """One of "matrix", "shift" and "bend"."""
        motion = self.layers[layer][STEPS.index(name)]
        return together(self.space.follow(motion, seconds, camera, **angle), self.diagram.light(layer))

    def layer(self, index: int, seconds: float = SLOW, camera: bool = True, **angle: Unpack[Angle]) -> Tween:
        """Its three steps in turn."""
        steps = zip(STEPS, STEP_SHARES, strict=True)
        return in_turn(*(self.step(index, name, share * seconds, camera, **angle) for name, share in steps))

    def glide(self, index: int, seconds: float = SLOW, rate: Rate = ease, **angle: Unpack[Angle]) -> Tween:
        """Its three steps at once."""
        count = len(self.layers)
        motion = self.motion.part(index / count, (index + 1) / count)
        return together(self.space.follow(motion, seconds, rate=rate, **angle), self.diagram.light(index))

    def forwards(self, seconds: float = SLOW, **angle: Unpack[Angle]) -> Tween:
        return self.space.follow(self.motion, seconds, rate=gentle, **angle)

    def back(self, seconds: float = SLOW, **angle: Unpack[Angle]) -> Tween:
        return together(self.space.follow(self.motion.reversed(), seconds, rate=gentle, **angle), self.diagram.light())
