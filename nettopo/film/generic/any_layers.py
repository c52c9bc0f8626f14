"""The video that `nettopo animate` makes of images, of many classes, and of a model that was recorded by hooks."""

from nettopo.film import BRISK, LONG, SLOW, STEADY, TrainingMeter, gentle, hide, layout, show, together
from nettopo.film.generic.given_trace import GivenTrace
from nettopo.film.topics.gallery import Gallery, LayerChart
from nettopo.film.words.script import Phrase, plain
from nettopo.storage.samples import INPUT

LONGEST_LAYER_NAME = 11  # characters


class AnyLayers(GivenTrace):
    def construct(self) -> None:
        self.gallery = Gallery(self.trace)
        self.samples, self.views = self.gallery.samples, self.gallery.views
        self.tiles = [self.gallery.tiles] if self.gallery.tiles else []
        self.introduce_data()
        if len(self.trace.steps) > 1 and self.samples.names[-1] != INPUT:
            self.replay_training()
        self.go_through_the_layers()
        self.conclude()

    def note_layer(self, index: int) -> None:
        self.note_view(self.samples.widths[self.views.layers[index]], most_drawn=2)

    def name_of(self, layer: int, is_short: bool = True) -> Phrase:
        """A module's name is told from its fellows' by its end."""
        name = self.samples.names[layer]
        if name == INPUT:
            return self.phrase("input")
        if not self.trace.samples:
            return self.phrase("numbered_layer", name=name)
        if name[0].isdigit():
            return self.phrase("numbered_module", name=name)
        is_cut = is_short and len(name) > LONGEST_LAYER_NAME
        return plain(f"…{name[1 - LONGEST_LAYER_NAME :]}" if is_cut else name)

    def introduce_data(self) -> None:
        gallery = self.gallery
        self.chapter("data")
        if self.tiles:
            gallery.map = gallery.wall
            self.state_the_task(gallery, self.tiles)
            self.name_the_classes(with_features=False)
        else:
            self.note_layer(0)
            self.state_the_task(gallery, [gallery.few, gallery.others])
            names = gallery.class_names(0)
            self.name_the_classes(show(names))
            self.clear_away(hide(names))

    def replay_training(self) -> None:
        gallery, motion = self.gallery, self.gallery.training()
        self.chapter("training")
        self.note_layer(-1)
        meter = TrainingMeter(self.phrase("accuracy"), self.trace, layout.TOP_RIGHT)
        self.say(
            "layer_learns",
            together(hide(gallery.others), gallery.morph(motion.at(0), BRISK, camera=False), show(meter, gallery.few)),
            together(gallery.follow(motion, LONG, camera=False, rate=gentle), meter.run()),
        )
        self.clear_away(hide(meter))

    def go_through_the_layers(self) -> None:
        gallery, layers, scores = self.gallery, self.views.layers, self.views.scores
        self.chapter("layers")
        self.note_layer(0)
        self.chart = LayerChart(self.phrase("best_cut"), list(map(self.name_of, layers)), scores)
        self.say(
            "as_given" if self.samples.names[0] == INPUT else "first_layer",
            gallery.move_to_layer(0, STEADY),
            show(gallery.few, gallery.others),
        )
        self.say("cuts_tried", self.chart.reveal(0), hold=2, accuracy=scores[0])
        for index in range(1, len(layers)):
            self.note_layer(index)
            self.say(
                "straight" if index == 1 else "next_layer",
                gallery.move_to_layer(index, SLOW if len(layers) < 5 else STEADY),
                self.chart.reveal(index),
                name=self.name_of(layers[index], is_short=False).text,
                accuracy=scores[index],
            )

    def conclude(self) -> None:
        gallery = self.gallery
        self.chapter("cut")
        self.say("clusters", show(gallery.class_names(-1), self.chart), hold=2)
        self.poster()
        errors = gallery.errors()
        self.state_the_accuracy(show(errors), rings_errors=bool(errors))
        self.close_on("no_proof", hold=3)
