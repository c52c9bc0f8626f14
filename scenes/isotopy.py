"""A layer is the end of a continuous motion, so a network that separates loops has untangled them."""

from functools import partial

import numpy as np

from nettopo.arrays import Map, identity
from nettopo.data.datasets import DATASETS
from nettopo.data.shapes import Torus
from nettopo.edition import theme
from nettopo.film import Lesson, Scenery, hide, show
from nettopo.film.cuts import Plane
from nettopo.film.layout import DIAGRAM
from nettopo.film.panels.diagram import Diagram
from nettopo.film.panels.readouts import matrix, reading
from nettopo.film.space.camera import Angle
from nettopo.film.topics.letter import LetterSheet
from nettopo.film.topics.linking import FourthAxis, linking_reading, shadow
from nettopo.film.tween import steady
from nettopo.network.activations import Activation
from nettopo.network.layers import Dense
from nettopo.topology.hand_built import escape
from nettopo.topology.motion import blend, layer_steps, linear, multiply, smoothly_through

LAYER = Dense(np.array([[-1.3, 0.3], [0.1, -0.8]]), np.array([0.5, 0.3]), Activation("tanh"))
MIRROR = np.array([[0.3, 1.1], [1.2, -0.2]])
HEIGHT = 0.6


class Isotopy(Lesson):
    def construct(self) -> None:
        tangle = self.load("tangle_3", "separated")
        space, diagram = Scenery(tangle.regions, tilt=62, azimuth=150), Diagram(tangle.network)
        letters = space.letters((0, -0.82, 0), (0, 0, -0.85))
        loops: list[Map] = [shape.place for shape in tangle.regions.shapes]

        self.chapter("tangle")
        self.disclose(tangle)
        self.say("linked", space.appear(letters), space.aim(tilt=55, azimuth=215, seconds=3.5), hold=0.3)
        plane, count = Plane(space, tangle.network), linking_reading(self, space, loops[0], loops[1])
        motion, last = smoothly_through(tangle.network), Angle(up=plane.normal, tilt=68)
        layers = [
            (space.follow(motion.part(k / 3, (k + 1) / 3), 3.2, rate=steady, **angle), diagram.light(k))
            for k, angle in enumerate((Angle(), Angle(), last))
        ]
        self.say("apart", (show(diagram, count), hide(letters)), *layers, diagram.light(-1), hold=0.1)
        space.orbit(8)
        self.say("split", plane.slide_in(1.5), hold=2)
        self.poster()
        self.say("name", hold=2)

        self.chapter("paths")
        self.note("hand_built")
        sheet, steps = LetterSheet(self), layer_steps(LAYER)
        weights, straight = matrix(self, "W", LAYER.weight, ".1f", DIAGRAM), blend(identity, linear(LAYER.weight))
        self.say("why", hide(space, diagram, count), sheet.appear(weights))
        self.say("straight", sheet.trace(straight, 5), hold=0.5)
        self.say("turning", sheet.rewind(), sheet.trace(steps.matrix, 4.5), hold=0.5)
        self.say("shift", sheet.trace(steps.shift, 2), hold=1)
        self.say("bend", sheet.trace(steps.bend, 3.5), hold=1)

        self.chapter("mirror")
        mirrored, swapped = (matrix(self, "W", rows, ".1f", DIAGRAM) for rows in (MIRROR, MIRROR[::-1]))
        flip = sheet.trace(blend(identity, linear(MIRROR)), 4)
        self.say("negative", (sheet.rewind(), hide(weights)), show(mirrored), flip, hold=0.8)
        self.say("swap", (sheet.rewind(), hide(mirrored)), show(swapped), sheet.trace(multiply(MIRROR[::-1]), 3))

        self.chapter("rule")
        self.note("shadow")
        rings, (first, second) = Scenery(DATASETS["rings"], tilt=58, azimuth=20), DATASETS["rings"].parts(Torus)
        moves, fourth = escape(first, second, HEIGHT), FourthAxis(self, rings, [first, second], HEIGHT)
        ready = rings.aim(shadow(moves.slide), seconds=0.1, azimuth=20, fill=0.95), hide(sheet.parts, swapped)
        self.say("true_link", ready, rings.appear(fourth.panel), fourth.follow(moves.lift, 2), hold=0.2)
        self.say("four", fourth.follow(moves.slide, 4), fourth.follow(moves.lower, 1), hold=0.2)
        rings.loops = []
        rule = [reading(self, self.phrase(f"n_{n}"), partial(str, 2 * n + 2), "", n) for n in (1, 2, 3)]
        table = reading(self, self.phrase("dimension"), lambda: "2n + 2", "", colour=theme().accent), rule
        self.say("general", hide(fourth.panel), (show(table), rings.aim(tilt=45, azimuth=-10, seconds=5)), hold=0.2)
        self.credit()
