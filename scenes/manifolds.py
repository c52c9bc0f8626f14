"""Is real data like this? Images are points, and a digit's variations are a sheet among them."""

import numpy as np

from nettopo.arrays import Array, lattice
from nettopo.data.datasets import DATASETS
from nettopo.data.digits import SIDE, sheet_of, varied
from nettopo.film import (
    BELOW,
    BRISK,
    LEFT,
    LONG,
    RIGHT,
    SLOW,
    Box,
    Diagram,
    Episode,
    Plane,
    Scenery,
    Score,
    Space,
    Tag,
    Words,
    hide,
    labels,
    layout,
    props,
    show,
    theme,
    together,
)
from nettopo.film.cuts import ZERO_HEIGHT
from nettopo.film.topics.images import Viewer, coordinates_of, ruled_surface, thumbnails
from nettopo.topology.digit_sheets import DigitSheets
from nettopo.topology.motion import compose

VIEWER = Box(-6.9, -1.5, -2.7, 2.7)
CUBE = (labels.CUBE + 1) / 2


class Manifolds(Episode):
    def construct(self) -> None:
        self.flat, self.deep = self.load("digit_sheets_flat"), self.load("digit_sheets")
        self.images = self.deep.extras["images"]
        self.digits = DigitSheets(self.images, self.flat.network, self.deep.network)
        self.viewer = Viewer(VIEWER)
        self.an_image_is_a_point()
        self.a_digit_is_a_sheet()
        self.two_sheets_tangle()

    def shifted(self, digit: int, shift: Array) -> Array:
        return varied(self.images[digit], *shift) / self.images[digit].max()

    def an_image_is_a_point(self) -> None:
        viewer, gallery = self.viewer, Space(props.SQUARE)
        self.chapter("pixels")
        tiles = lattice(*[np.linspace(-0.8, 0.8, 5)] * 2)
        settings = np.random.default_rng(0).random((len(tiles), 3))
        kinds = np.arange(len(tiles)) % 2
        copies = np.array([varied(self.images[k], *at).ravel() for k, at in zip(kinds, settings, strict=True)])
        self.open_on(gallery, thumbnails(gallery, tiles, copies, kinds, radius=0.56))
        self.say("question", hold=2)

        box = Space(CUBE).frame_in(layout.STAGE_RIGHT, 1.12 * CUBE - 0.1)
        edges = [(edge + 1) / 2 for edge in labels.box_edges(3)]
        square = [props.line(box, edge, theme().muted, 0.04) for edge in edges if not edge[:, 2].any()]
        rest = [props.line(box, edge, theme().muted, 0.04) for edge in edges if edge[:, 2].any()]
        names = [
            Tag(
                box,
                self.phrase("pixel", number=axis + 1),
                0.5 * np.eye(3)[axis] + (axis == 2) * np.eye(3)[0],
                side=side,
            )
            for axis, side in enumerate((BELOW, LEFT, RIGHT))
        ]
        point = props.Marker(box, (0.2, 0.2, 0), radius=0.16)
        self.say(
            "two_pixels",
            viewer.switch(lambda at: at[None, :2], (0.2, 0.2, 0), point),
            together(hide(gallery), show(viewer, box, square, names[:2], point)),
            viewer.vary(0.95, 0.2, 0),
            viewer.vary(0.3, 0.9, 0),
        )
        self.say(
            "three_pixels",
            viewer.switch(lambda at: at[None], (0.3, 0.9, 0), point),
            together(box.aim(tilt=66, azimuth=-22, fill=0.85), show(rest, names[2], seconds=BRISK)),
            viewer.vary(0.3, 0.9, 0.65),
        )
        self.clear_away(hide(box, names))

    def a_digit_is_a_sheet(self) -> None:
        viewer, three = self.viewer, compose(self.digits.sheets[0], self.digits.view(0))
        self.chapter("sheet")
        self.note("digits_credit")
        numbers = Words(coordinates_of(self.shifted(0, np.array([0.5, 0.5]))), Box(-2.2, -1.2, 6.8, 0.4), 0.5)
        self.space = space = Space(self.digits.knots, map=self.digits.view(0), tilt=40, azimuth=25)
        space.fill = 0.99
        space.frame_in(layout.STAGE_RIGHT)
        point = props.Marker(space, three(np.array([[0.5, 0.5]]))[0], carried=False, radius=0.15)
        self.say(
            "many_pixels",
            viewer.switch(lambda at: self.shifted(0, at), (0.5, 0.5), point, three),
            show(space, point, numbers),
            hold=3,
            side=SIDE,
            pixels=SIDE**2,
        )
        self.note("projected", width=SIDE**2)
        paths = [
            props.line(space, three(np.column_stack([props.ALONG, 0 * props.ALONG + 0.5])[:, ::order]))
            for order in (1, -1)
        ]
        self.say(
            "slide",
            together(hide(numbers), show(paths[0])),
            viewer.vary(1, 0.5, seconds=BRISK),
            viewer.vary(0, 0.5),
            viewer.vary(0.5, 0.5, seconds=BRISK),
            hold=0.2,
        )
        self.surfaces = [
            ruled_surface(space, sheet, theme().classes[label]) for label, sheet in enumerate(self.digits.sheets)
        ]
        self.say(
            "both_ways",
            show(paths[1]),
            viewer.vary(0.5, 1, seconds=BRISK),
            show(self.surfaces[0], seconds=BRISK),
            viewer.vary(0.15, 0.3),
        )
        corners = lattice(*[np.array([0.22, 0.5, 0.78])] * 2)
        copies = sheet_of(self.images[0], np.column_stack([corners, np.zeros(len(corners))]))
        tiles = thumbnails(space, three(corners), copies, [0] * len(corners), radius=0.45, carried=False)
        self.say("manifold", together(hide(paths, point), show(tiles)), space.aim(azimuth=50, seconds=SLOW))
        self.poster()
        noise = np.random.default_rng(0).random((6, SIDE, SIDE))
        self.say("noise", viewer.switch(lambda at: noise[round(at[0])], [0]), viewer.vary(len(noise) - 1, seconds=SLOW))
        self.say(
            "eight",
            viewer.switch(lambda at: self.shifted(1, at), (0.5, 0.5)),
            together(hide(tiles), show(self.surfaces[1], seconds=BRISK)),
            together(viewer.vary(0.9, 0.2, seconds=SLOW), space.aim(azimuth=15, tilt=100, seconds=SLOW)),
        )

    def two_sheets_tangle(self) -> None:
        space, digits, viewer = self.space, self.digits, self.viewer
        self.chapter("tangle")
        self.say(
            "turns",
            viewer.switch(lambda at: self.shifted(0, at), (0.5, 0.5, 0)),
            together(viewer.vary(0.8, 0.3, 0.6, seconds=SLOW), space.aim(azimuth=50, tilt=80, seconds=SLOW)),
        )
        self.note("by_the_cut")
        planes = [Plane(space, ZERO_HEIGHT, hidden=digits.view(index)(digits.knots)) for index in (1, 2)]
        scores = [Score(self.phrase("on_new"), trace.accuracy) for trace in (self.flat, self.deep)]
        self.say(
            "flat_cut",
            together(hide(viewer), space.aim(box=layout.STAGE._replace(left=-5, right=5), seconds=BRISK)),
            space.morph(digits.view(1), SLOW, tilt=70, azimuth=25),
            show(planes[0], scores[0]),
            hold=2.5,
        )
        diagram = Diagram(self.deep.network, layout.LEFT_DIAGRAM)
        self.say(
            "layer",
            together(hide(scores[0], planes[0]), show(diagram)),
            together(diagram.light(0), space.morph(digits.view(2), LONG, tilt=78)),
            width=self.deep.recipe.hidden[0],
        )
        self.say("cut", show(planes[1], scores[1]), space.aim(azimuth=60, seconds=SLOW))
        self.note("projected", width=SIDE**2)
        self.say(
            "hypothesis", hide(planes[1], scores[1], diagram), space.morph(digits.view(0), LONG, tilt=100, azimuth=15)
        )
        self.note(None)
        chain = Scenery(DATASETS["tori"], tilt=60, azimuth=-20).orbit(4)
        self.close_on("next", together(hide(space), chain.appear()))
