"""How a narrow network scores 99%: it stretches its errors into a thread."""

from math import dist

from manim import Wait

from nettopo.edition import theme
from nettopo.film import Lesson, Scenery, hide, props, show
from nettopo.film.cuts import Plane
from nettopo.film.panels.diagram import Diagram
from nettopo.film.panels.readouts import ColourScale, reading, zoom_reading
from nettopo.film.space.colouring import errors_of, heat, stretch_of
from nettopo.film.tween import fade, steady
from nettopo.topology.certify import misclassified_point
from nettopo.topology.motion import smoothly_through
from nettopo.topology.stretch import find_thread, greatest_stretch

MOST_STRETCH = 100


class Threads(Lesson):
    def construct(self) -> None:
        cheat, calm = self.load("threads_2", "counterexample"), self.load("threads_2_calm", "counterexample")
        link, wide = self.load("threads_link", "counterexample"), self.load("threads_3", "separated")
        network, pull = cheat.network, smoothly_through(cheat.network)
        space, diagram = Scenery(cheat.regions, outline=0.04), Diagram(network)
        dots, cut = props.samples(space, cheat.points, cheat.labels, 0.065), props.answers(space, network.readout, 1)
        crossing, deepest, twins = find_thread(network, cheat.regions.shapes[1], label=1)

        self.chapter("too_good")
        self.note("picked", seed=cheat.seed, tried=cheat.tried)
        self.say("sample", show(space, space.grid, dots, diagram), hold=1.5)
        own = network.accuracy(cheat.points, cheat.labels)
        self.say("trained", hide(space.grid), space.follow(pull, 6.5, rate=steady), show(cut), hold=1, own=own)
        self.say("question", space.aim(fill=0.93, seconds=3), accuracy=cheat.accuracy)

        self.chapter("thread")
        mark = props.spot(space, crossing)
        self.say("whole", (show(space.regions, seconds=1.5), hide(dots)), show(mark), hold=1.5)
        zoom = zoom_reading(self, space)
        self.say("zoom", show(zoom), space.zoom(crossing, 10, seconds=3.5), hold=1.8)
        self.disclose(cheat)
        self.say("around", space.recolour(errors_of(network), 0.6), space.aim(seconds=2.5), hide(zoom, mark), hold=2)
        self.poster()
        self.say("channel", hide(cut), space.follow(pull.reversed(), 3.5, rate=steady), hold=1.5)
        self.say("between", (fade(space.regions, 0.45), show(dots)), space.zoom(deepest, 3.5, seconds=2.5), hold=1.5)

        self.chapter("stretch")
        scale = ColourScale(self.phrase("stretch_by"), heat(), {0: "×1", 0.5: "×10", 1: f"×{MOST_STRETCH}"}, row=1.5)
        colour = space.recolour(stretch_of(network, MOST_STRETCH)), show(scale)
        most = greatest_stretch(network, cheat.regions)
        self.say("colour", (hide(dots), show(space.regions)), colour, hold=2.5, most=most)
        pins = props.pins(space, twins, theme().classes[1])
        apart = reading(self, self.phrase("distance"), lambda: dist(*space.map(twins)), ".2f")
        self.say("neighbours", show(pins, apart), hold=2)
        self.say("fly", space.aim(seconds=1), space.follow(pull, 4, rate=steady), show(cut), hold=1)
        self.say("adversarial", space.zoom(crossing, 1.8, seconds=5))

        self.chapter("in_3d")
        self.disclose(link)
        rings = Scenery(link.regions, tilt=60, azimuth=20)
        plane, deep = Plane(rings, link.network), Diagram(link.network)
        apart_3d = rings.follow(smoothly_through(link.network), 5, rate=steady, up=plane.normal, tilt=78)
        self.say("rings", hide(space, scale, apart, diagram), rings.appear(deep), Wait(0.8), apart_3d, hold=0.1)
        rings.orbit(6)
        glow = plane.slide_in(1.5), rings.recolour(errors_of(link.network))
        self.say("ring_snag", glow, rings.zoom(misclassified_point(link), 2.6, 2.5), hold=2, accuracy=link.accuracy)

        self.chapter("cure")
        self.disclose(cheat)
        reset = hide(rings, deep, pins, cut), space.restart(stretch_of(network, MOST_STRETCH))
        edges = [space.boundary(trace.network) for trace in (cheat, calm, wide)]
        self.say("penalty", *reset, show(space, scale, diagram, edges[0]), hold=1.5)
        swap = space.recolour(stretch_of(calm.network, MOST_STRETCH), 1.5), hide(edges[0]), show(edges[1], seconds=1.5)
        self.disclose(calm)
        self.say("calmer", swap, hold=2, before=most, after=greatest_stretch(calm.network, calm.regions))
        self.disclose(wide)
        grow = space.recolour(stretch_of(wide.network, MOST_STRETCH), 1.5), show(edges[2], Diagram(wide.network))
        self.say("wider", hide(edges[1], diagram), grow, hold=2, most=greatest_stretch(wide.network, wide.regions))
        self.credit((space.recolour(), hide(scale)))
