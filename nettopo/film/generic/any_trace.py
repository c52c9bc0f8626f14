"""The video that `nettopo animate` makes of the trace on its standard input."""

import os
import sys
from hashlib import sha256
from io import BytesIO

from nettopo.data.table import Table
from nettopo.film import (
    BRISK,
    LONG,
    SLOW,
    STEADY,
    Episode,
    Score,
    TrainingMeter,
    gentle,
    hide,
    layout,
    on_a_plane,
    props,
    show,
    together,
)
from nettopo.film.generic.axes import feature_axes
from nettopo.film.generic.exhibit import TILT, Exhibit, angle_for
from nettopo.film.panels.diagram import SYMBOLS
from nettopo.film.panels.legend import legend
from nettopo.film.space.camera import FILL
from nettopo.film.space.decision_field import Field
from nettopo.film.words.script import shortened
from nettopo.topology.certify import certify
from nettopo.topology.motion import compose
from nettopo.trace import read

NAMES_A_CAPTION = 56  # characters
MOST_FEATURES_NAMED = 6
LONGEST_TITLE = 48


def in_groups(names: tuple[str, ...]) -> list[str]:
    groups = [names[0]]
    for name in names[1:]:
        groups[-1:] = [f"{groups[-1]}, {name}"] if len(groups[-1] + name) < NAMES_A_CAPTION else [groups[-1], name]
    return groups


class AnyTrace(Episode):
    def construct(self) -> None:
        packed = sys.stdin.buffer.read()
        self.trace = read(BytesIO(packed), "the trace")
        self.cite("trace.npz", self.trace, sha256(packed).hexdigest())
        self.manifest.title = " ".join(os.environ.get("NETTOPO_TITLE", "").split()) or self.manifest.title
        self.exhibit = Exhibit(self.trace)
        self.space, self.walk = self.exhibit.space, self.exhibit.walk
        self.introduce_data()
        if len(self.trace.steps) > 1:
            self.replay_training()
        if self.walk.layers:
            self.walk_layers()
        self.cut()
        self.go_back()

    def note_view(self, width: int) -> None:
        self.note("projected", width=width) if width > 3 else self.note(None)

    def introduce_data(self) -> None:
        exhibit, data = self.exhibit, self.trace.dataset
        self.chapter("data")
        self.note_view(exhibit.dimension)
        self.space.orbit(6 * (exhibit.dimension > 2))
        self.open_on(self.space, exhibit.marks, title=shortened(self.manifest.title, LONGEST_TITLE))
        label = self.trace.extras.get("label")
        self.say("label", label=label) if label else self.say("task")

        features = data.features if isinstance(data, Table) else ()
        self.axes = []
        if isinstance(data, Table) and exhibit.dimension <= 3:
            names = features or tuple(f"x{axis + 1}" for axis in range(exhibit.dimension))
            self.axes = feature_axes(self.space, names, exhibit.centre, exhibit.scale)
        first, *others = in_groups(data.names)
        self.say("classes", show(self.axes, legend(data.names)), names=first)
        for group in others:
            self.say("more", names=group)
        if features:
            listed = ", ".join(features[:MOST_FEATURES_NAMED]) + ", …" * (len(features) > MOST_FEATURES_NAMED)
            self.say("features", names=listed, count=len(features))
        if far := int(exhibit.is_far.sum()):
            self.say("far", count=far)
        self.space.looks_broadside = True
        self.say("network", show(self.walk.diagram), widths="–".join(map(str, exhibit.network.widths)))

    def replay_training(self) -> None:
        exhibit, space = self.exhibit, self.space
        self.chapter("training")
        meter = TrainingMeter(self.phrase("accuracy"), exhibit.trace)
        if exhibit.dimension <= 2:
            answers = props.answers(space, on_a_plane(exhibit.trace.network_at(0)))
            self.say("boundary_learns", show(meter, answers), meter.run(in_input=answers))
            self.clear_away(hide(meter, answers))
        elif not self.walk.layers:
            self.say("learns", show(meter), meter.run())
            self.clear_away(hide(meter))
        else:
            self.note_view(exhibit.last_width)
            motion, angle = exhibit.training_motion(), angle_for(3 if self.walk.is_projected else exhibit.last_width)
            self.say(
                "layer_learns",
                together(space.morph(motion.at(0), BRISK, **angle), hide(self.axes), show(meter)),
                together(space.follow(motion, LONG, rate=gentle), meter.run()),
            )
            self.clear_away(hide(meter), space.morph(exhibit.seen_input, BRISK, **angle_for(3)))

    def walk_layers(self) -> None:
        space, network = self.space, self.exhibit.network
        self.chapter("layers")
        space.fill = FILL
        seconds = 1.5 * SLOW * min(1, 2.5 / len(self.walk.layers)) ** 0.5
        for index in range(len(self.walk.layers)):
            widest = max(network.widths[index : index + 2])
            self.note_view(widest)
            name = network.dense(index).activation.name
            self.say(
                "layer",
                hide(self.axes) if index == 0 else [],
                space.aim(tilt=TILT, azimuth=25, seconds=BRISK) if widest > 2 and not space.view.tilt else [],
                self.walk.layer(index, seconds),
                hold=0.3,
                number=index + 1,
                activation=SYMBOLS.get(name, name),
            )

    def cut(self) -> None:
        exhibit, space, trace = self.exhibit, self.space, self.trace
        self.chapter("cut")
        self.cuts = exhibit.final_cut()
        is_flat = any(isinstance(mark, Field) for mark in self.cuts)
        space.orbit(0 if is_flat else 8)
        angle = angle_for(2) if is_flat else exhibit.side_view()
        self.say(
            "flat_cuts" if self.cuts else "hidden_cuts",
            together(space.aim(fill=0.8, **angle), self.walk.diagram.light(-1)),
            show(self.cuts),
            hold=2,
            width=exhibit.last_width,
        )
        self.poster()
        score = Score(self.phrase("accuracy"), trace.accuracy, box=layout.LOW_RIGHT)
        self.clear_away(hide(score))
        if not isinstance(trace.dataset, Table):
            return self.say(certify(trace).verdict, show(score), hold=2, accuracy=trace.accuracy)
        errors = exhibit.errors()
        self.cuts += errors
        key = "held_out" if trace.dataset.held_out.any() else "given"
        self.say(key + "_errors" * bool(errors), show(score, errors), hold=2, accuracy=trace.accuracy)
        if baseline := trace.unbeaten_baseline:
            key = "no_better" if trace.accuracy <= baseline.accuracy else "hardly_better"
            self.say(key, hold=2, answer=baseline.answer, accuracy=baseline.accuracy)

    def go_back(self) -> None:
        exhibit, space = self.exhibit, self.space
        self.chapter("back")
        space.orbit(6 * (exhibit.dimension == 3))
        space.fill = 0.8
        home = exhibit.seen_input if exhibit.dimension <= 3 else compose(exhibit.seen_input, lambda x: x[:, :2])
        angle = angle_for(3 if exhibit.dimension == 3 else 2) | {"up": (0, 0, 1)}
        self.note("slice", width=exhibit.dimension) if exhibit.dimension > 3 else self.note(None)
        self.say(
            "in_slice" if exhibit.dimension > 3 else "in_input",
            together(hide(self.cuts), self.walk.diagram.light()),
            space.morph(home, STEADY, **angle),
            show(exhibit.answers_in_input(), self.axes),
            hold=2.5,
        )
        self.close_on("answer", hold=3)
