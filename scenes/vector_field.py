"""A layer that pushes points along learned arrows, and when it folds space."""

import numpy as np

from nettopo.film import Lesson, Scenery, Space, hide, props, show
from nettopo.film.beats import gentle
from nettopo.film.cuts import Plane
from nettopo.film.space.colouring import errors_of
from nettopo.film.topics.vector_field import FieldProps, StepCounter, light_folds, pleat, push_formula
from nettopo.network.flows import VectorField
from nettopo.topology.motion import along_flows

TWO_ANCHORS = VectorField(
    np.array([[-0.6, -0.2], [0.55, 0.25]]), np.array([[0.2, 0.7], [0.3, -0.6]]), np.log([0.4, 0.4])
)


class VectorFieldLayer(Lesson):
    def construct(self) -> None:
        spirals, big = self.load("field_spirals", "undecided"), self.load("field_ring", "undecided")
        blocks, ode = self.load("residual_ring", "counterexample"), self.load("ode_ring", "counterexample")
        lifted = self.load("ode_ring_3", "undecided")

        self.chapter("anchors")
        self.note("hand_built")
        plane = Space(1.05 * props.SQUARE)
        grid, field, formula = props.grid(plane, 1.6, 0.1), FieldProps(plane, TWO_ANCHORS), push_formula()
        self.say("idea", show(plane, grid), show(field.anchors, field.vectors), hold=2)
        self.say("bells", show(field.bells, seconds=1.5), hold=2)
        self.say("average", (show(field.arrows, formula, seconds=1.5), hide(field.bells)), hold=2.5)
        push = along_flows([TWO_ANCHORS])
        self.say("push", plane.follow(push, 3, camera=False), hide(field.arrows, field.vectors), hold=1.5)

        self.chapter("learned")
        self.disclose(spirals)
        space, steps = Scenery(spirals.regions, outline=0.04), StepCounter(self, spirals)
        flow, field = along_flows(spirals.network.hidden.layers), FieldProps(space, spirals.network.layers[0], 2.4, 0.3)
        arrive = (
            hide(plane, formula[1]),
            space.appear(steps),
            space.aim(flow, seconds=1.5),
            show(field.arrows, field.anchors),
        )
        self.say("train", *arrive, anchors=spirals.recipe.hidden[0])
        unwind = space.follow(flow, 6, camera=False, rate=gentle), steps.count(6)
        reveal = show(props.answers(space, spirals.network.readout, cell=1)), hide(field.arrows, field.anchors)
        self.say("unwind", unwind, reveal, hold=3, steps=steps.total)

        self.chapter("one_step")
        self.disclose(big)
        clear, ring, steps = hide(space, steps), Scenery(big.regions), StepCounter(self, big)
        ring.marks.sort(key=lambda mark: mark in ring.regions[0])  # the disk passes over the ring
        jump, cut = along_flows(big.network.hidden.layers), props.answers(ring, big.network.readout, cell=1)
        self.say("ring", clear, ring.appear(steps), (ring.follow(jump, 4.5), steps.count(4.5)), show(cut), hold=1.5)
        self.note("height_added")
        part = ring.follow(pleat(big.network), 4, tilt=76, azimuth=50), show(ring.sheet)
        self.say("layers", hide(cut), part, hold=0.5)
        self.say("fold", light_folds(ring, big.network), ring.aim(tilt=88, azimuth=15, seconds=4))

        self.chapter("small_steps")
        for key, trace in (("blocks", blocks), ("ode", ode)):
            self.disclose(trace)
            clear, ring, steps = hide(ring, steps), Scenery(trace.regions, outline=0.04), StepCounter(self, trace)
            flows = ring.follow(along_flows(trace.network.hidden.layers), 5, rate=gentle), steps.count(5)
            self.say(key, clear, ring.appear(steps, seconds=0.6), flows, hold=0.1, steps=steps.total)
            verdict = show(props.answers(ring, trace.network.readout, cell=1)), ring.recolour(errors_of(trace.network))
            self.say(f"{key}_fail", verdict, hold=2, accuracy=trace.accuracy)

        self.chapter("one_more")
        self.disclose(lifted)
        clear, ring, steps = hide(ring, steps), Scenery(lifted.regions, tilt=60, azimuth=20), StepCounter(self, lifted)
        glass, rise = Plane(ring, lifted.network), along_flows(lifted.network.hidden.layers)
        lift = ring.follow(rise, 6, rate=gentle, up=glass.normal, tilt=74), steps.count(6)
        self.say("lift", clear, ring.appear(ring.sheet, steps, seconds=0.6), lift, hold=0.1)
        ring.orbit(8)
        self.say("free", glass.slide_in(1.8), hold=2)
        self.poster()
        self.credit()
