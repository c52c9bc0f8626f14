"""Three dimensions cannot unlink two tori; four can."""

from nettopo.data.shapes import Torus
from nettopo.film import Lesson, Scenery, hide, show
from nettopo.film.beats import play_layers
from nettopo.film.cuts import Plane
from nettopo.film.panels.diagram import Diagram
from nettopo.film.space.colouring import errors_of
from nettopo.film.topics.linking import FourthAxis, TrueGap, linking_reading, shadow, soap_film
from nettopo.topology.hand_built import escape
from nettopo.topology.motion import network_steps, smoothly_through
from nettopo.topology.projection import projected_steps, seen_by

UP = (0, 0, 1)
PACE = (1.4, 0.8, 2.6)  # seconds for a layer's three steps
HEIGHT = 0.6  # of the hand-built lift


class LinkedTori(Lesson):
    def construct(self) -> None:
        narrow, wide = self.load("tori_3", "counterexample"), self.load("tori_4", "separated")
        space, tori = Scenery(narrow.regions, tilt=58, azimuth=-20), narrow.regions.parts(Torus)
        letters, diagram = space.letters((-0.9, 0, 0), (0.9, 0, 0)), Diagram(narrow.network)

        self.chapter("three")
        space.orbit(9)
        self.say("classes", space.appear(letters), hold=3.5)
        self.disclose(narrow)
        self.say("question", show(diagram), hold=2)
        space.orbit(0)
        plane, pull = Plane(space, narrow.network), smoothly_through(narrow.network)
        layers = play_layers(space, diagram, network_steps(narrow.network), (1.6, 0.8, 2))
        self.say("pull", hide(letters), *layers, hold=0.1)
        side = space.aim(up=plane.normal, tilt=80), diagram.light(-1)
        self.say("snag", (side, space.recolour(errors_of(narrow.network))), plane.slide_in(1.5), hold=1.5)
        space.orbit(5)
        self.say("stuck", space.aim(tilt=70, seconds=3), accuracy=narrow.accuracy)

        self.chapter("why")
        film, count = soap_film(space, *tori), linking_reading(self, space, tori[0].core, tori[1].core)
        clear = hide(plane.marks), space.recolour(seconds=0.6), diagram.light()
        space.orbit(0)
        home = space.follow(pull.reversed(), 2.5, up=UP, tilt=58, azimuth=20)
        self.say("film", clear, home, show(film), hold=2)
        self.say("count", show(count), space.aim(azimuth=50, seconds=4))
        self.say("invariant", space.follow(pull, 7, up=plane.normal), hold=0.3)
        self.say("no_plane", space.follow(pull.reversed(), 4, up=UP, azimuth=25), hold=0.3)

        self.chapter("fourth_axis")
        self.note("shadow")
        moves, fourth = escape(tori[0], tori[1], HEIGHT), FourthAxis(self, space, tori, HEIGHT)
        self.say("recall", hide(film, count, diagram), space.aim(shadow(moves.slide), seconds=3, azimuth=20, fill=0.95))
        self.say("lift", show(fourth.panel), fourth.follow(moves.lift, 3))
        self.say("pass", fourth.follow(moves.slide, 7), hold=0.2)
        film[0].carried = False  # A stays where it is
        self.say("free", fourth.follow(moves.lower, 2), show(film[0]), hold=1.5)

        self.chapter("four")
        self.note("projected_seed", seed=wide.seed, succeeded=wide.succeeded, tried=wide.tried)
        view, diagram = projected_steps(wide.network, space.subject), Diagram(wide.network)
        plane, gap = Plane(space, wide.network, seen_by(view.basis)), TrueGap(self, space)
        self.say(
            "trained", hide(space, fourth.panel, film), space.restart(azimuth=20), show(space, diagram, gap), hold=1.5
        )
        space.loops = []  # from here on, the projection chooses the view
        space.orbit(4)
        shown, true = play_layers(space, diagram, view.layers, PACE), network_steps(wide.network)
        gaps = [gap.follow(step, seconds) for steps in true for step, seconds in zip(steps, PACE, strict=True)]
        self.say("unlink", *zip(shown, gaps, strict=True), hold=0.1)
        space.orbit(10)
        self.say("split", (space.aim(up=plane.normal, tilt=82), diagram.light(-1)), plane.slide_in(1.8), hold=1.5)
        self.poster()
        self.credit()
