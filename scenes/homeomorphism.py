"""A layer may stretch space but not glue it, and what that means for narrow networks."""

import numpy as np
from manim import Wait

from nettopo.arrays import identity
from nettopo.data.shapes import polar
from nettopo.edition import theme
from nettopo.film import Lesson, Scenery, hide, labels, props, show
from nettopo.film.layout import FORMULA
from nettopo.film.panels.plots import SeedPlot
from nettopo.film.panels.readouts import Graph, matrix
from nettopo.film.tween import fade
from nettopo.film.words.text import Words
from nettopo.network.activations import Activation
from nettopo.topology.motion import blend, multiply

INVERTIBLE, SINGULAR = np.array([[2.0, 1], [1, 1]]), np.array([[1.0, 2], [2, 4]])
PAIR = np.array([[2.0, -1], [0, 0]])  # the singular matrix sends both to the origin


class Homeomorphism(Lesson):
    def construct(self) -> None:
        relu = self.load("narrow_relu_3", "counterexample")
        deep = [self.load(f"narrow_tanh_{depth}", "counterexample") for depth in range(1, 7)]
        space = Scenery(relu.regions, reach=2.4, outline=0.04)
        letters, square = space.letters((0, 0), (0.59, 0.59)), labels.unit_box(space, 2)

        self.chapter("matrices")
        self.note("hand_built")
        stretch, weights = multiply(INVERTIBLE), matrix(self, "W", INVERTIBLE, "g", with_determinant=True)
        self.say("rubber", space.appear(letters, square), space.aim(stretch, fill=0.7), hold=1)
        self.say("stretch", show(weights), space.follow(stretch, 3, camera=False))
        self.say("undo", space.follow(stretch.reversed(), 3, camera=False), hold=1.5)
        pins = props.pins(space, PAIR, theme().accent)
        names = [
            labels.Tag(space, text, point, offset=(0, y))
            for text, point, y in zip(("(2, −1)", "(0, 0)"), PAIR, (-0.4, 0.5), strict=True)
        ]
        flatten, flat_weights = multiply(SINGULAR), matrix(self, "W", SINGULAR, "g", with_determinant=True)
        self.say(
            "singular", hide(weights, letters), (show(flat_weights, pins, names), fade(space.regions, 0.5)), hold=2
        )
        self.say("merge", space.follow(flatten, 4.5, camera=False), hold=1.2)
        self.say("lost", space.zoom(PAIR[1], 1.6, seconds=4))

        self.chapter("activations")
        restore = space.follow(flatten.reversed(), 1.5), hide(pins, names, flat_weights), show(space.regions)
        self.say("and_activation", restore, space.aim(np.array([[-1.15, -1.15], [1.4, 1.4]]), fill=0.95, seconds=1))
        for name in ("tanh", "sigmoid", "softplus"):
            bend, panel = blend(identity, Activation(name)), self.graph_of(name)
            there, back = space.follow(bend, 2, camera=False), space.follow(bend.reversed(), 1.5, camera=False)
            self.say(name, (show(panel), there), Wait(0.7), (back, hide(panel, seconds=1.5)), hold=0)
        glue, corner = blend(identity, Activation("relu")), props.pins(space, -props.SQUARE[1], theme().accent)
        quarter, panel = (
            props.shade(space, lambda u: polar(2.4 * u[:, 1], np.pi * (1 + u[:, 0] / 2))),
            self.graph_of("relu"),
        )
        self.say("relu", show(panel, quarter), Wait(1.5), space.follow(glue, 4, camera=False), show(corner), hold=0.3)
        self.poster()
        self.say("glued", space.aim(fill=0.7, seconds=4))

        self.chapter("exercises")
        unglue = space.follow(glue.reversed(), 1.5), hide(corner, quarter, panel, square)
        self.say("surrounded", unglue, space.follow(stretch, 2), space.follow(stretch.reversed(), 2))
        self.note("each_dot", seeds=relu.tried)
        runs = [(self.phrase("relu_column", depth=len(relu.recipe.hidden)), relu)]
        runs += [(self.phrase("tanh_column", depth=len(trace.recipe.hidden)), trace) for trace in deep]
        plot = SeedPlot(self, [(name, [attempt.accuracy for attempt in trace.attempts]) for name, trace in runs])
        self.say("glue_helps", hide(space), show(plot.frame), hold=1)
        self.say("no_relu", show(plot.columns[0]), hold=3, best=max(attempt.accuracy for attempt in relu.attempts))
        self.say("depth", *(show(column, seconds=0.8) for column in plot.columns[1:]), hold=0.5)
        best = max(attempt.accuracy for trace in deep for attempt in trace.attempts)
        self.say("never", hold=3, best=best)
        self.note(None)
        self.credit(hide(plot.frame, plot.columns), show(space))

    def graph_of(self, name: str) -> list[Graph | Words]:
        return [Graph(Activation(name)), Words(self.phrase(f"{name}_name"), FORMULA, 0.48)]
