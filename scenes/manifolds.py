"""Is real data like this? Images are points, and a digit's variations are a sheet among them."""

import numpy as np

from nettopo.arrays import Array, lattice, widen
from nettopo.data.datasets import DATASETS
from nettopo.data.digits import SIDE, sheet_of, varied
from nettopo.film import (
    BELOW,
    BRISK,
    INSTANT,
    LEFT,
    LONG,
    QUICK,
    RIGHT,
    SLOW,
    Box,
    Diagram,
    Episode,
    Scenery,
    Score,
    Space,
    Tag,
    Words,
    hide,
    labels,
    layout,
    over,
    props,
    show,
    theme,
    together,
)
from nettopo.film.cuts import ZERO_HEIGHT
from nettopo.film.space.colouring import errors_of, repaint
from nettopo.film.space.marks import Mark
from nettopo.film.space.meshes import Curves
from nettopo.film.topics.images import Stepped, Viewer, coordinates_of, pixel_frames, ruled_surface, thumbnails
from nettopo.topology.digit_sheets import DigitSheets, on_turntable, turned_copies
from nettopo.topology.mesh import polylines
from nettopo.topology.motion import blend, compose

VIEWER = Box(-6.8, -1.3, -2.6, 2.9)
TABLE = Box(-5.4, -2.5, 5.4, 2.4)
UNDER_DIAGRAM = TABLE._replace(left=-3.9, right=5.9, top=2.0)
TILES_A_LOOP = 6
CUBE = (labels.CUBE + 1) / 2


class Manifolds(Episode):
    def construct(self) -> None:
        self.flat, self.deep = self.load("digit_sheets_flat"), self.load("digit_sheets")
        self.images = self.deep.extras["images"]
        self.digits = DigitSheets(self.images)
        self.viewer = Viewer(VIEWER)
        self.an_image_is_a_point()
        self.a_digit_is_a_sheet()
        self.two_loops_tangle()

    def shifted(self, digit: int, shift: Array) -> Array:
        return varied(self.images[digit], *shift) / self.images[digit].max()

    def turned_three(self, turn: Array) -> Array:
        return turned_copies(self.images[0], turn).reshape(SIDE, SIDE) / self.images[0].max()

    def an_image_is_a_point(self) -> None:
        viewer, gallery = self.viewer, Space(props.SQUARE)
        self.chapter("pixels")
        tiles = lattice(*[np.linspace(-0.75, 0.75, 4)] * 2)
        settings = np.random.default_rng(0).normal((0.5, 0.5, 0), (0.12, 0.12, 0.05), (len(tiles), 3))
        kinds = np.indices((4, 4)).sum(axis=0).ravel() % 2
        copies = np.array([varied(self.images[k], *at).ravel() for k, at in zip(kinds, settings, strict=True)])
        self.open_on(gallery, thumbnails(gallery, tiles, copies, kinds, radius=0.68))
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
                theme().neurons[axis],
                side=side,
            )
            for axis, side in enumerate((BELOW, LEFT, RIGHT))
        ]
        point = Stepped(box, (0.2, 0.2, 0), radius=0.16)
        two, three = (pixel_frames(viewer, count) for count in (2, 3))
        self.say(
            "two_pixels",
            viewer.switch(lambda at: at[None, :2], (0.2, 0.2, 0), point),
            together(hide(gallery), show(viewer, two, box, square, names[:2], point)),
            viewer.vary(0.95, 0.2, 0),
            viewer.vary(0.3, 0.9, 0),
        )
        self.say(
            "three_pixels",
            viewer.switch(lambda at: at[None], (0.3, 0.9, 0), point),
            together(box.aim(tilt=66, azimuth=-22, fill=0.85), show(rest, names[2], three), hide(two, seconds=INSTANT)),
            viewer.vary(0.3, 0.9, 0.65),
        )
        self.clear_away(hide(box, names, three))

    def a_digit_is_a_sheet(self) -> None:
        viewer, three = self.viewer, self.digits.sheets[0]
        self.chapter("sheet")
        self.note("digits_credit")
        numbers = Words(coordinates_of(self.shifted(0, np.array([0.5, 0.5]))), Box(-2.2, -1.2, 6.8, 0.4), 0.5)
        self.space = space = Space(self.digits.knots, tilt=40, azimuth=25)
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
        corners = lattice(*[np.array([0.25, 0.5, 0.75])] * 2)
        copies = sheet_of(self.images[0], np.column_stack([corners, np.zeros(len(corners))]))
        tiles = thumbnails(space, three(corners), copies, [0] * len(corners), radius=0.55, carried=False)
        self.say("manifold", together(hide(paths, point), show(tiles)), space.aim(azimuth=30, tilt=25, seconds=SLOW))
        self.poster()
        noise = np.random.default_rng(0).random((6, SIDE, SIDE))
        self.say("noise", viewer.switch(lambda at: noise[round(at[0])], [0]), viewer.vary(len(noise) - 1, seconds=SLOW))
        self.say(
            "eight",
            viewer.switch(lambda at: self.shifted(1, at), (0.5, 0.5)),
            together(hide(tiles), show(self.surfaces[1], seconds=BRISK)),
            together(viewer.vary(0.9, 0.2, seconds=SLOW), space.aim(azimuth=15, tilt=100, seconds=SLOW)),
        )

    def two_loops_tangle(self) -> None:
        viewer = self.viewer
        level, flat, deep = (on_turntable(self.images, each) for each in (None, self.flat.network, self.deep.network))
        self.chapter("tangle")
        self.note("by_angle")
        rows = [np.column_stack([props.ALONG, np.full(len(props.ALONG), digit)]) for digit in (0, 1)]
        table = Space(np.concatenate(rows), tilt=42, map=level)
        table.fill = 0.94
        table.frame_in(layout.STAGE_RIGHT)
        loops = [
            table.put(Curves(polylines([each]), 0.24, is_tube=True, paint=colour))
            for each, colour in zip(rows, theme().classes, strict=False)
        ]
        tiles = [self.turned_tiles(table, digit) for digit in (0, 1)]
        point = props.Marker(table, (0, 0), radius=0.17)
        self.say(
            "turns",
            viewer.switch(self.turned_three, [0], point, lambda at: widen(at, 2)),
            together(hide(self.space), show(table, loops[0], point)),
            together(viewer.vary(1, seconds=LONG), show(tiles[0], seconds=SLOW)),
            hold=0.2,
        )
        self.say(
            "second_loop",
            together(hide(viewer, point), table.aim(box=TABLE, seconds=BRISK)),
            show(loops[1], tiles[1]),
            hold=2,
        )

        self.note("by_the_cut")
        plane = props.glass(table, lambda u: widen(1.15 * u, 3))
        scores = [Score(self.phrase("on_new"), trace.accuracy) for trace in (self.flat, self.deep)]
        self.say("height", together(hide(tiles), table.morph(flat, SLOW, tilt=74), show(plane, seconds=SLOW)))
        errors = errors_of(ZERO_HEIGHT)
        wrong = repaint([(loop, compose(flat, errors(digit))) for digit, loop in enumerate(loops)], QUICK)
        self.say("flat_cut", together(wrong, show(scores[0])), table.aim(azimuth=25, seconds=SLOW))
        diagram, parting = Diagram(self.deep.network, layout.LEFT_DIAGRAM), blend(flat, deep)

        def flag(t: float) -> None:
            for digit, loop in enumerate(loops):
                loop.paint = compose(parting.at(t), errors(digit))

        self.say(
            "layer",
            together(hide(scores[0]), show(diagram), diagram.light(0), table.aim(box=UNDER_DIAGRAM, seconds=QUICK)),
            together(table.follow(parting, LONG, tilt=84), over(LONG, flag)),
            width=self.deep.recipe.hidden[0],
        )
        self.say("cut", show(scores[1]), table.aim(azimuth=60, tilt=86, seconds=SLOW))
        self.note("projected", width=SIDE**2)
        self.say(
            "hypothesis",
            together(hide(table, scores[1], diagram), self.space.aim(box=layout.STAGE, seconds=INSTANT)),
            together(show(self.space), self.space.aim(azimuth=40, tilt=85, seconds=LONG)),
            hold=0.2,
        )
        self.note(None)
        chain = Scenery(DATASETS["tori"], tilt=60, azimuth=5).orbit(3)
        self.clear_away(hide(self.space), chain.appear())
        self.close_on("next", beside=chain)

    def turned_tiles(self, table: Space, digit: int) -> Mark:
        turns = (np.arange(TILES_A_LOOP) + digit / 2) / TILES_A_LOOP
        rows, copies = np.column_stack([turns, np.full(len(turns), digit)]), turned_copies(self.images[digit], turns)
        return thumbnails(table, rows, copies, [digit] * len(turns), radius=0.55)
