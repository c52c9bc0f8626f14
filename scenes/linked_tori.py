"""Can three neurons unlink a chain? No; but four can."""

import numpy as np

from nettopo.arrays import Array, identity
from nettopo.data.datasets import DATASETS
from nettopo.data.shapes import Annulus, Torus
from nettopo.film import (
    BRISK,
    INSTANT,
    LONG,
    QUICK,
    SLOW,
    STEADY,
    Angle,
    Episode,
    Inset,
    Plane,
    Scenery,
    Score,
    Tag,
    Walk,
    heading_over,
    hide,
    labels,
    layout,
    props,
    show,
    theme,
    together,
)
from nettopo.film.topics.hidden_axis import follow_with_glow, shadow
from nettopo.film.topics.linking import Cords, linking_of, soap_film
from nettopo.network.layers import Dense
from nettopo.network.network import Network
from nettopo.topology.hand_built import escape, hop, tanh_layer
from nettopo.topology.motion import layer_steps, linear, multiply, smoothly_through
from nettopo.topology.projection import completed, opening_view, separating_directions, turned_along, widened, widening

HOME = Angle(up=(0, 0, 1), tilt=60, azimuth=22)
BEND = tanh_layer([[1.3, 0.2, 0.3], [-0.3, 1.4, 0.0], [0.5, 0.2, 1.5]], [0.3, -0.2, 0.3])
FLATTEN = np.array([[1.0, 0, 0], [0, 1, 0.8], [0, 0, 0]])  # aslant, so that both rings stay loops
BETWEEN_CORNERS = layout.CENTRE_STAGE._replace(right=3.7)
BESIDE_FORMULA = layout.CENTRE_STAGE._replace(right=3.4)
HEIGHT = 0.6  # of the hand-built lifts


class LinkedTori(Episode):
    def construct(self) -> None:
        self.narrow = self.load("tori_3", "counterexample")
        self.wide = self.load("tori_4", "separated")
        self.lying, self.standing = self.narrow.regions.parts(Torus)
        self.escape = escape(self.lying, self.standing, HEIGHT)
        self.space = Scenery(self.narrow.regions, tilt=60, azimuth=-15)
        self.space.fill = 1.0
        self.cords = Cords(self.space, self.lying, self.standing)
        self.space.loops = np.split(self.cords.points, 2)
        self.three_neurons_snag()
        self.count_the_piercings()
        self.a_layer_keeps_the_count()
        self.a_cut_needs_zero()
        self.a_disk_hops_its_ring()
        self.a_ring_hops_in_4d()
        self.four_neurons()

    def three_neurons_snag(self) -> None:
        space, cords, network = self.space, self.cords, self.narrow.network
        self.chapter("three")
        space.frame_in(BETWEEN_CORNERS)
        self.open_on(space, space.scenery)
        self.say("question", space.aim(azimuth=22, fill=0.9, seconds=SLOW), hold=0.5)
        walk = Walk(space, network)
        self.inset = Inset(self.narrow.regions, self.phrase("input"), tilt=60, azimuth=22)
        self.say("network", together(self.inset.peel_from(space), show(walk.diagram)), walk.diagram.light(0), hold=2)
        self.say("cords", together(hide(space.regions, seconds=BRISK), show(cords, seconds=BRISK)), hold=1.5)
        self.note("stretched")
        pulling, view = widened(walk.motion, cords.points), self.open_view(network)
        opening = multiply(view @ np.linalg.inv(widening(network.hidden(cords.points)))).after(pulling.at(1))
        self.rewind = turned_along(walk.motion, view).reversed()
        self.say("pull", space.follow(pulling.part(0, 0.5), SLOW), hold=0.5)
        plane = Plane(space, network, linear(view))
        self.say(
            "open_out",
            together(walk.diagram.light(1), space.follow(pulling.part(0.5, 1), STEADY)),
            together(
                space.follow(opening, STEADY, up=plane.normal, tilt=52),
                hide(walk.diagram, self.inset),
            ),
        )
        wrong = [
            Tag(
                space, self.phrase("errors"), cords.worst_point(network), theme().error, offset=(3.4, -2.0), leader=True
            ),
        ]
        self.say(
            "snag",
            plane.slide_in(BRISK),
            together(cords.recolour(network), show(wrong)),
            space.aim(tilt=74, fill=0.95, seconds=STEADY),
            accuracy=self.narrow.accuracy,
        )
        self.clear_away(hide(plane, wrong), cords.recolour())
        self.note(None)

    def open_view(self, network: Network) -> Array:
        """Of the last layer, with both loops open and the cut level."""
        loops = np.stack(np.split(network.hidden(self.cords.points), 2))[:, ::4]
        return opening_view(loops, separating_directions(network)[0])

    def along_the_ring(self, t: float) -> Array:
        """From under the film to above it."""
        return self.standing.core(np.array([[0.72 - 0.36 * t]]))[0]

    def count_the_piercings(self) -> None:
        space, cords, lying, standing = self.space, self.cords, self.lying, self.standing
        self.chapter("why")
        self.film = film = soap_film(space, lying)
        self.say(
            "film",
            space.follow(self.rewind, STEADY, **HOME),
            together(show(film, seconds=BRISK), space.aim(cords.points, box=layout.STAGE, fill=0.95, seconds=BRISK)),
        )
        [self.piercing] = cords.piercings(0, offsets=[(-1.8, -1.7)])
        walker = props.Marker(space, self.along_the_ring(0))
        self.say(
            "pierce",
            show(walker),
            walker.travel(self.along_the_ring, STEADY),
            together(hide(walker), show(self.piercing)),
            hold=2,
        )

        self.note("hand_built")
        piercings = cords.piercings(1, offsets=[(-2.6, 0.9), (-4.3, -0.6), (3.2, 0.3)])
        self.say(
            "pairs",
            together(hide(self.piercing), space.aim(cords.points, azimuth=-68, tilt=66, fill=0.95, seconds=BRISK)),
            cords.wiggle(0, 1, BRISK),
            show(piercings),
            hold=3,
        )
        self.count = Score(
            self.phrase("linking"), lambda: linking_of(lying.core, standing.core, space.map), box=layout.TOP_LEFT
        )
        self.say("sum", show(self.count), space.aim(cords.points, azimuth=-85, fill=0.95, seconds=SLOW), hold=2)
        self.clear_away(hide(piercings), cords.wiggle(1, 0, BRISK), space.aim(seconds=BRISK, **HOME))

    def a_layer_keeps_the_count(self) -> None:
        space, cords, piercing = self.space, self.cords, self.piercing
        formula, steps, cage = self.layer_formula(), layer_steps(BEND), props.cage(space, 0.9, count=2)
        self.say(
            "stretches",
            together(show(piercing, formula, cage), space.aim(0.9 * labels.CUBE, box=BESIDE_FORMULA, seconds=BRISK)),
            together(formula.light("matrix"), space.follow(steps.matrix, STEADY)),
            together(formula.light("shift"), space.follow(steps.shift, BRISK)),
        )
        self.say("invariant", together(formula.light("bend"), space.follow(steps.bend, SLOW)), hold=2)
        collisions = props.spot(space, cords.collisions(linear(FLATTEN)), colour=theme().error, radius=0.42)
        self.say(
            "flatten",
            together(hide(piercing, self.film, self.count, formula, cage), space.morph(identity, BRISK, **HOME)),
            space.aim(box=layout.STAGE, seconds=QUICK),
            space.morph(linear(FLATTEN), STEADY, tilt=35, azimuth=0),
            show(collisions),
            hold=2,
        )
        self.clear_away(hide(space, collisions))

    def a_cut_needs_zero(self) -> None:
        space, lying, standing = self.space, self.lying, self.standing
        apart = shadow(self.escape.lower).at(1)
        wall_at = (lying.centre + apart(standing.core(np.array([[0.25]])))[0, 0]) / 2
        wall = Plane(
            space, Network((Dense(np.array([[1.0, 0, 0]]), np.array([-wall_at])),)), hidden=apart(space.subject)
        )
        still_film = soap_film(space, lying, carried=False)
        self.say(
            "apart",
            space.morph(apart, INSTANT, **HOME),
            space.aim(box=layout.STAGE._replace(left=-4.0, right=6.6), seconds=INSTANT, **HOME),
            show(space, wall, self.count, still_film),
            hold=2,
        )
        linked = Scenery(self.narrow.regions, layout.LEFT_HALF, tilt=60, azimuth=22)
        linked.fill = 0.85
        names = [
            heading_over(layout.LEFT_HALF, self.phrase("have", count=linking_of(lying.core, standing.core))),
            heading_over(layout.RIGHT_HALF, self.phrase("need", count=linking_of(lying.core, standing.core, apart))),
        ]
        self.say(
            "never",
            together(hide(self.count), space.aim(box=layout.RIGHT_HALF, seconds=BRISK)),
            show(linked.frame_in(layout.LEFT_HALF), Cords(linked, lying, standing), soap_film(linked, lying), names),
            hold=3,
        )
        self.clear_away(hide(space, wall, linked, names, still_film, self.cords))

    def a_disk_hops_its_ring(self) -> None:
        self.chapter("glow")
        self.flat = flat = Scenery(DATASETS["disk_ring"], tilt=62, azimuth=15)
        hopping = hop(DATASETS["disk_ring"].parts(Annulus)[0], HEIGHT, distance=1.7)
        whole_hop = np.concatenate([hopping.slide(flat.subject, t) for t in (0, 1)])
        flat.frame_in(layout.STAGE._replace(bottom=-2.0), whole_hop)
        self.say(
            "disk_rises",
            flat.appear(),
            follow_with_glow(flat, hopping.lift, HEIGHT, STEADY),
            hold=2,
        )
        self.raised = Tag(flat, self.phrase("higher"), (0, 0), theme().raised, offset=(4.4, 1.6), leader=True)
        self.say(
            "from_above", show(self.raised), flat.aim(whole_hop[:, :2], tilt=0, azimuth=0, seconds=STEADY), hold=1.5
        )
        self.say(
            "passes_over",
            follow_with_glow(flat, hopping.slide.part(0, 0.5), HEIGHT, STEADY),
            hold=2,
        )

        self.say(
            "disk_is_out",
            follow_with_glow(flat, hopping.slide.part(0.5, 1), HEIGHT, BRISK),
            flat.aim(whole_hop, tilt=62, azimuth=15),
        )

    def a_ring_hops_in_4d(self) -> None:
        space, moves = self.space, self.escape
        raised_arc = Tag(
            space,
            self.phrase("fourth"),
            self.standing.core(np.array([[0.58]])),
            theme().raised,
            offset=(-1.9, 1.2),
            leader=True,
        )
        self.say(
            "lift",
            together(space.morph(identity, INSTANT, camera=False), hide(self.raised)),
            space.aim(shadow(moves.slide), box=layout.STAGE, seconds=INSTANT, **HOME),
            together(hide(self.flat), show(space, space.regions)),
            follow_with_glow(space, moves.lift, HEIGHT, STEADY),
            show(raised_arc),
        )
        self.say("pass", follow_with_glow(space, moves.slide.part(0, 0.5), HEIGHT, SLOW), hold=2)
        self.say(
            "free",
            follow_with_glow(space, moves.slide.part(0.5, 1), HEIGHT, STEADY),
            together(follow_with_glow(space, moves.lower, HEIGHT, BRISK), hide(raised_arc)),
        )

    def four_neurons(self) -> None:
        space, network = self.space, self.wide.network
        self.chapter("four")
        self.note(None)
        walk = Walk(space, network)
        self.say(
            "trained",
            hide(space),
            together(space.morph(identity, INSTANT, **HOME), space.recolour(seconds=INSTANT)),
            space.aim(box=BETWEEN_CORNERS, seconds=INSTANT),
            show(space, walk.diagram, self.inset),
            walk.diagram.light(0),
            hold=2,
        )
        cords, view = self.cords, self.open_view(network)
        plane, motion = Plane(space, network, linear(view)), turned_along(smoothly_through(network), completed(view))
        passing = cords.passing(motion)
        crossing = props.spot(space, passing.points[:1], radius=0.55)
        self.note("glow_is_fourth")
        self.say(
            "unlink",
            together(hide(space.regions, self.inset), show(cords)),
            cords.follow_with_glow(motion.part(0.001, passing.time), passing.levels, LONG),
            hold=0.2,
        )
        self.say("steps_round", together(hide(walk.diagram), show(crossing)), space.aim(box=layout.STAGE, seconds=SLOW))
        space.loops = []  # the view opens them from every side
        self.say(
            "look_round",
            hide(crossing),
            cords.follow_with_glow(motion.part(passing.time, 1), passing.levels, SLOW, up=plane.normal, tilt=72),
        )
        score = Score(self.phrase("accuracy"), self.wide.accuracy)
        self.say(
            "split",
            together(cords.recolour(), plane.slide_in(BRISK)),
            together(show(score), space.aim(tilt=84, seconds=STEADY)),
        )
        self.poster()
        space.orbit(5)
        self.say("answer", hide(score), hold=2)
        self.clear_away(hide(plane))
        self.close_on("next", beside=space)
