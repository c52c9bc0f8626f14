"""A thread drawn so that it cannot be taken for an outline."""

import numpy as np

from nettopo.data.shapes import polar
from nettopo.film import props
from nettopo.film.space.marks import Mark
from nettopo.film.space.space import Space
from nettopo.network.network import Network
from nettopo.theme import theme
from nettopo.topology.stretch import Thread

BEADS = 15


def beaded_thread(space: Space, network: Network, thread: Thread) -> list[Mark]:
    """The misclassified arc of a ring's middle line as a cord, with beads evenly along its image."""
    angles = np.arctan2(*thread.deepest[::-1]) + np.linspace(-0.5, 0.5, 4001)
    arc = polar(np.hypot(*thread.deepest), angles)
    arc = arc[network.predict(arc) != network.predict(arc[:1])]
    lengths = np.cumsum(np.linalg.norm(np.diff(network.hidden(arc), axis=0, prepend=network.hidden(arc[:1])), axis=1))
    beads = arc[np.searchsorted(lengths, np.linspace(0, lengths[-1], BEADS))]
    casing = props.line(space, arc[::4], theme().background, width=0.2, carried=True)
    cord = props.line(space, arc[::4], theme().error, width=0.09, carried=True)
    return [casing, cord, props.pins(space, beads, theme().error, radius=0.12)]
