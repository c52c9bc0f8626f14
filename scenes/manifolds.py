"""Real images lie on thin sheets inside pixel space, and a classifier has to pull the sheets apart."""

import numpy as np

from nettopo.data.digits import SIDE, varied
from nettopo.edition import theme
from nettopo.film import Lesson, Space, hide, props, show
from nettopo.film.cuts import Plane
from nettopo.film.layout import STAGE
from nettopo.film.panels.diagram import Diagram
from nettopo.film.space.meshes import Curves
from nettopo.film.topics.images import PICTURE_PANEL, Viewer, ruled_surface
from nettopo.topology.digit_sheets import DigitSheets, klein_bottle, light_patch
from nettopo.topology.mesh import patch, polylines


class Manifolds(Lesson):
    def construct(self) -> None:
        trace = self.load("digit_sheets")
        images, colours = trace.extras["images"], theme().classes
        sheets, viewer = DigitSheets(images, trace.network), Viewer(STAGE)
        three, eight = sheets.place(0), sheets.place(1)

        self.chapter("pixel_space")
        self.note("digits_credit")
        noise = np.random.default_rng(0).random((6, SIDE, SIDE))
        pictures = np.array([images[0], *noise, images[0]])
        viewer.watch(lambda at: pictures[round(at[0])], np.zeros(1))
        self.say("point", show(viewer), hold=3, side=SIDE, pixels=SIDE**2)
        self.say("noise", viewer.vary(len(noise), seconds=4.5), hold=0.5)
        self.say("rare", viewer.vary(len(noise) + 1, seconds=0.5), hold=2)

        self.chapter("sheet")
        self.note("pixels_projected", width=SIDE**2)
        space = Space(patch(three, 12, 12).points, tilt=40, azimuth=30, map=sheets.layer(0))
        pin, surface = props.spot(space, space.subject[0]), ruled_surface(space, three, colours[0])
        lines = [np.column_stack([props.ALONG, np.full_like(props.ALONG, 0.5)])[:, ::order] for order in (1, -1)]
        paths = [space.put(Curves(polylines([u], three), 0.07, paint=theme().ink, lift=0.1)) for u in lines]

        def digit(at: np.ndarray) -> np.ndarray:
            return varied(images[0], *at)

        start = viewer.switch(digit, (0.5, 0.5, 0), pin, sheets.thickened)
        space.orbit(4)
        shift = viewer.vary(1, 0.5, 0, seconds=1.2), viewer.vary(0, 0.5, 0), viewer.vary(0.5, 0.5, 0, seconds=1.2)
        self.say("shift", viewer.aim(box=PICTURE_PANEL, seconds=1), start, show(space, pin, paths[0]), *shift, hold=0.1)
        turn = viewer.vary(0.5, 1, 0, seconds=1.2), viewer.vary(0.5, 0, 0), viewer.vary(0.5, 0.5, 0, seconds=1.2)
        self.say("turn", show(paths[1]), *turn, hold=0.1)
        self.say("both", show(surface, seconds=1.5), viewer.vary(0.9, 0.9, 0), viewer.vary(0.2, 0.7, 0), hold=0.1)
        thick = polylines([np.linspace([0.2, 0.7, 0], [0.2, 0.7, 1], 2)], sheets.thickened)
        paths.append(space.put(Curves(thick, 0.07, paint=theme().accent, lift=props.ON_TOP)))
        self.say("thicken", show(paths[2]), viewer.vary(0.2, 0.7, 1), viewer.vary(0.2, 0.7, 0), hold=0.5)
        self.say("hypothesis", viewer.vary(0.7, 0.2, 0, seconds=4))

        self.chapter("two_digits")
        other = ruled_surface(space, eight, colours[1])
        grow = viewer.switch(lambda at: varied(images[1], *at), (0.7, 0.2), pin, eight)
        space.subject = sheets.points
        self.say(
            "eight", hide(paths, pin), grow, (show(other, pin), space.aim()), viewer.vary(0.3, 0.7, seconds=3), hold=0.2
        )
        self.poster()
        self.note("layers_projected", seed=trace.seed, succeeded=trace.succeeded, tried=trace.tried)
        diagram, plane = Diagram(trace.network), Plane(space, trace.network, sheets.views[-1], sheets.last_layer)
        pull = space.follow(sheets.motion(0), 7, up=plane.normal, tilt=73), diagram.light(0)
        self.say("pull", hide(viewer, pin), show(diagram), pull, hold=0.3)
        self.say("cut", (*plane.slide_in(1.8), diagram.light(-1)), hold=2.5)

        self.chapter("klein")
        self.note("illustration")
        bottle = Space(patch(klein_bottle, 24, 8).points, tilt=20, azimuth=-20).orbit(2.5)
        bottle.view = bottle.view.fitted(bottle.subject, STAGE, 1.05)
        glass = ruled_surface(bottle, klein_bottle, colours[2], (128, 32), 25, solid=False)
        spot = props.spot(bottle, np.zeros(3))
        patches = viewer.switch(light_patch, (0.2, 0), spot, klein_bottle), viewer.aim(box=STAGE, seconds=0.1)
        self.say("patches", hide(space, diagram), patches, show(viewer), viewer.vary(0.3, 0.75, seconds=3.5), hold=0.3)
        self.say(
            "one_each",
            viewer.aim(box=PICTURE_PANEL, seconds=0.8),
            show(bottle, glass, spot),
            viewer.vary(0.2, 1.2, seconds=4),
            hold=0.3,
        )
        self.say("bottle", viewer.vary(0.95, 1.25, seconds=5), hold=0.3)
        self.credit()
