"""Many classes in many dimensions: a trace's rows, layer by layer, with what flat cuts can do in each."""

from itertools import pairwise

import numpy as np
from manim import Rectangle, VGroup

from nettopo.arrays import Array, Map, lattice
from nettopo.film import props
from nettopo.film.labels import Tag
from nettopo.film.layout import OVER_GEOMETRY, SMALL_SIZE, STAGE, Box
from nettopo.film.panels.lines import card
from nettopo.film.space.marks import Mark
from nettopo.film.space.space import Space
from nettopo.film.topics.images import thumbnails
from nettopo.film.tween import SLOW, Prop, Tween, dim, show, together
from nettopo.film.words.script import Phrase, format_value, shortened
from nettopo.film.words.text import Words
from nettopo.theme import theme
from nettopo.topology.class_views import ClassViews
from nettopo.topology.motion import Motion, blend, chain
from nettopo.trace import Trace

GALLERY = Box(-6.5, -2.1, 2.7, 3.45)
CHART = Box(3.2, STAGE.bottom, 6.85, 3.75)
HALF_SIZE = np.array([GALLERY.width / GALLERY.height, 1])
WALL = (10, 10)  # thumbnails across and down
TILE_RADIUS = 0.27
LONGEST_NAME = 14  # characters


def standing_at(picture: Array, width: float = 1) -> Map:
    """A gallery's points are row numbers, so that any picture of the rows is a map. The last two frame it."""
    places = np.vstack([picture, props.SQUARE * (width, 1)]) * HALF_SIZE
    return lambda rows: places[rows[:, 0].astype(int)]


def middle_one(points: Array) -> Array:
    """One of the points, because the middle of a curved class is not on it."""
    return points[np.linalg.norm(points - np.median(points, axis=0), axis=1).argmin()]


def pushed_apart(places: Array, gaps: Array) -> Array:
    """Moved up or down until no two are nearer than `gaps` on both axes."""
    places = places.copy()
    for index in (order := np.argsort(places[:, 1])):
        for other in order[: np.flatnonzero(order == index)[0]]:
            if (np.abs(places[index] - places[other]) < gaps).all():
                places[index, 1] = places[other, 1] + gaps[1]
    return places - (0, max(places[:, 1].max() - 1, 0))


class Gallery(Space):
    """`few` are the rows that training was watched on, and `tiles` the thumbnails of some of them."""

    def __init__(self, trace: Trace) -> None:
        self.trace, self.samples = trace, trace.representations
        self.views = ClassViews(self.samples, len(trace.dataset.names), has_all_layers=bool(trace.samples))
        labels, watched = self.samples.labels, self.samples.training.shape[1]
        self.rows = rows = np.arange(len(labels), dtype=float)[:, None]
        super().__init__([[-2], [-1]], map=self.layer(0))
        self.frame_in(GALLERY)
        radius = float(np.clip(2 / np.sqrt(len(rows)), 0.05, 0.11))
        self.others = props.samples(self, rows[watched:], labels[watched:], radius)
        self.few: list[Mark] = [props.samples(self, rows[:watched], labels[:watched], radius)]
        self.tiles = None
        if (images := trace.images) is not None:
            count = min(len(images), WALL[0] * WALL[1])
            self.tiles = thumbnails(self, rows[:count], images[:count], labels[:count], TILE_RADIUS)
            for dots in (self.others, *self.few):
                dots.opacity = 0.65

    def examples(self, each: int) -> Mark:
        """Larger thumbnails, of the first few of each class."""
        images = self.trace.images
        assert images is not None
        labels = self.samples.labels[: len(images)]
        chosen = np.concatenate([np.flatnonzero(labels == label)[:each] for label in np.unique(labels)])
        return thumbnails(self, self.rows[chosen], images[chosen], labels[chosen], 1.3 * TILE_RADIUS)

    def layer(self, index: int) -> Map:
        return standing_at(self.views.pictures[index])

    @property
    def wall(self) -> Map:
        """The thumbnails in a square block."""
        across, down = np.linspace(-0.9, 0.9, WALL[0]) / HALF_SIZE[0], np.linspace(0.9, -0.9, WALL[1])
        return standing_at(np.resize(lattice(down, across)[:, ::-1], (len(self.rows), 2)), 1 / HALF_SIZE[0])

    def move_to_layer(self, index: int, seconds: float = SLOW) -> Tween:
        return self.morph(self.layer(index), seconds, camera=False)

    def training(self) -> Motion:
        pictures = [np.resize(picture, (len(self.rows), 2)) for picture in self.views.in_training()]
        return chain(*(blend(standing_at(a), standing_at(b)) for a, b in pairwise(pictures)))

    def class_names(self, index: int) -> list[Tag]:
        """Each on its cluster in one layer."""
        labels, picture = self.samples.labels, self.views.pictures[index]
        present = np.unique(labels)
        names = [shortened(self.trace.dataset.names[label], LONGEST_NAME) for label in present]
        longest = max(map(len, names))
        size = 0.85 if longest <= 2 else 0.46
        centres = HALF_SIZE * np.array([middle_one(picture[labels == label]) for label in present])
        places = pushed_apart(centres, size * np.array([0.7 * longest, 1.15]) / self.view.scale)
        return [
            Tag(self, name, place, size=size, carried=False, held=True)
            for name, place in zip(names, places, strict=True)
        ]

    def errors(self) -> list[Mark]:
        """Rings on the rows that the accuracy is measured on and the model gets wrong."""
        counted = self.samples.held_out | ~self.samples.held_out.any()
        wrong = self.rows[counted & (self.samples.answers != self.samples.labels)]
        return [props.spot(self, wrong, colour=theme().error, radius=0.17)] if len(wrong) else []


class LayerChart(Prop):
    """A bar for each layer, as long as its best flat cuts are accurate. The rest has the colour of errors."""

    def __init__(self, heading: Phrase, names: list[Phrase], scores: list[float], box: Box = CHART) -> None:
        plot = box.inset(0.15)._replace(top=box.top - 1.0)
        pitch = min(1.05, plot.height / len(scores))
        size, bar = min(0.42, 0.56 * pitch), 0.26 * pitch
        self.frame = [
            card(box._replace(bottom=plot.top - pitch * len(scores))),
            Words(heading, box._replace(bottom=plot.top), SMALL_SIZE),
        ]
        self.bars = []
        for place, (name, score) in enumerate(zip(names, scores, strict=True)):
            top = plot.top - pitch * place
            line = Box(plot.left, top - 0.66 * pitch, plot.right - 3.7 * size, top)
            split = plot.left + score * plot.width
            pieces = [
                Rectangle(width=max(right - left, 1e-3), height=bar, stroke_width=0, z_index=OVER_GEOMETRY)
                .set_fill(colour, 1)
                .move_to(np.array([(left + right) / 2, line.bottom - bar / 2, 0]))
                for left, right, colour in ((plot.left, split, theme().floor), (split, plot.right, theme().error))
            ]
            figure = Words(
                format_value(score, "percent"), line._replace(right=plot.right).at(1, 0.5), size, align=1, bold=True
            )
            self.bars.append(VGroup(Words(name, line, min(size, SMALL_SIZE), align=-1), figure, *pieces))
        self.parts = [self.frame, self.bars]

    def reveal(self, index: int) -> Tween:
        return together(show(self.frame, self.bars[index]), dim(self.bars[:index], to=0.7))
