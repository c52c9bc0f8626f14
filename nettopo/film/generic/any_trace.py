"""The video that `nettopo animate` makes of the trace on its standard input."""

import os
import sys
from hashlib import sha256
from io import BytesIO

from nettopo.data.table import Table
from nettopo.film import Lesson, hide, props, show
from nettopo.film.beats import gentle, on_a_plane, play_layers, training
from nettopo.film.generic.axes import feature_axes
from nettopo.film.generic.exhibit import TILT, Exhibit, angle_for
from nettopo.film.panels.diagram import SYMBOLS, Diagram
from nettopo.film.panels.legend import legend
from nettopo.film.panels.readouts import TrainingMeter
from nettopo.film.space.decision_field import Field
from nettopo.film.tween import Tween
from nettopo.topology.certify import certify
from nettopo.topology.motion import blend, compose, still
from nettopo.trace import read

NAMES_A_CAPTION = 56  # characters
MOST_FEATURES_NAMED = 6


def in_groups(names: tuple[str, ...]) -> list[str]:
    groups = [names[0]]
    for name in names[1:]:
        groups[-1:] = [f"{groups[-1]}, {name}"] if len(groups[-1] + name) < NAMES_A_CAPTION else [groups[-1], name]
    return groups


class AnyTrace(Lesson):
    def construct(self) -> None:
        packed = sys.stdin.buffer.read()
        self.trace = read(BytesIO(packed), "the trace")
        self.cite("trace.npz", self.trace, sha256(packed).hexdigest())
        if title := os.environ.get("NETTOPO_TITLE"):
            self.manifest.title = " ".join(title.split())
        self.exhibit = Exhibit(self.trace)
        self.space, network = self.exhibit.space, self.exhibit.network
        kinds = {network.dense(index).activation.name for index in range(len(network.layers) - 1)}
        self.diagram = Diagram(network, with_formula=len(kinds) == 1)
        self.leftovers: list[Tween] = []  # what the next part has to clear away
        self.introduce_data()
        if len(self.trace.steps) > 1:
            self.replay_training()
        if self.exhibit.layers:
            self.walk_layers()
        self.cut()
        self.go_back()

    def note_view(self, width: int) -> None:
        self.note("projection", width=width) if width > 3 else self.note(None)

    def introduce_data(self) -> None:
        exhibit, data = self.exhibit, self.trace.dataset
        self.chapter("data")
        self.note_view(exhibit.dimension)
        features = data.features if isinstance(data, Table) else ()
        self.axes = []
        if isinstance(data, Table) and exhibit.dimension <= 3:
            names = features or tuple(f"x{axis + 1}" for axis in range(exhibit.dimension))
            self.axes = feature_axes(self.space, names, exhibit.centre, exhibit.scale, self.edition.language)
        self.space.orbit(6 * (exhibit.dimension > 2))
        first, *others = in_groups(data.names)
        picture = show(self.space, exhibit.marks, self.axes, legend(data.names))
        if label := self.trace.extras.get("label"):
            self.say("label", picture, label=label)
            self.say("classes", names=first)
        else:
            self.say("classes", picture, hold=1.5, names=first)
        for group in others:
            self.say("more", names=group)
        if features:
            self.say(
                "features",
                names=", ".join(features[:MOST_FEATURES_NAMED]) + ", …" * (len(features) > MOST_FEATURES_NAMED),
                count=len(features),
            )
        if far := int(exhibit.is_far.sum()):
            self.say("far", count=far)
        self.space.looks_broadside = True
        self.say("network", show(self.diagram), widths="–".join(map(str, exhibit.network.widths)))

    def replay_training(self) -> None:
        exhibit, space, trace = self.exhibit, self.space, self.exhibit.trace
        self.chapter("training")
        meter, is_chosen = TrainingMeter(self, trace), trace.tried > 1
        seeds = {"seed": trace.seed, "tried": trace.tried}
        if exhibit.dimension <= 2 or not exhibit.layers:
            self.note("chosen_seed", **seeds) if is_chosen else self.note(None)
            tint = [props.answers(space, on_a_plane(trace.network_at(0)))] if exhibit.dimension <= 2 else []
            learn = training(trace, 7, meter, *tint)
            self.say("boundary_learns" if tint else "learns", show(meter, tint), learn, hold=0.8)
            self.leftovers = [hide(meter, tint)]
            return
        key = "chosen_seed" + "_projected" * (exhibit.last_width > 3)
        self.note(key, **seeds) if is_chosen else self.note_view(exhibit.last_width)
        motion, angle = exhibit.training_motion(), angle_for(3 if exhibit.is_projected else exhibit.last_width)
        there = space.follow(blend(exhibit.seen_input, motion.at(0)), 1.5, **angle), hide(self.axes), show(meter)
        self.say("layer_learns", there, (space.follow(motion, 7, rate=gentle), training(trace, 7, meter)), hold=0.8)
        self.leftovers = [hide(meter), space.follow(blend(motion.at(1), exhibit.seen_input), 1.5, **angle_for(3))]

    def walk_layers(self) -> None:
        exhibit, space, widths = self.exhibit, self.space, self.exhibit.network.widths
        self.chapter("layers")
        pace = min(1, 2.5 / len(exhibit.layers)) ** 0.5
        for index, steps in enumerate(exhibit.layers):
            self.note_view(max(widths[index : index + 2]))
            before, self.leftovers = [(*self.leftovers, hide(self.axes))] if index == 0 else [], []
            if max(widths[index : index + 2]) > 2 and not space.view.tilt:
                before.append((space.aim(tilt=TILT, azimuth=25, seconds=1.5),))
            name = exhibit.network.dense(index).activation.name
            moves = play_layers(space, self.diagram, [steps], (2.2 * pace, 1.2 * pace, 2.4 * pace), index)
            self.say("layer", *before, *moves, hold=0.3, number=index + 1, activation=SYMBOLS.get(name, name))

    def cut(self) -> None:
        exhibit, space, trace = self.exhibit, self.space, self.trace
        self.chapter("cut")
        self.cuts = exhibit.final_cut()
        is_flat = any(isinstance(mark, Field) for mark in self.cuts)
        space.orbit(0 if is_flat else 8)
        angle = angle_for(2) if is_flat else exhibit.side_view()
        turn = *self.leftovers, space.aim(fill=0.76, **angle), self.diagram.light(-1)
        self.say("flat_cuts" if self.cuts else "hidden_cuts", turn, show(self.cuts), hold=2, width=exhibit.last_width)
        self.poster()
        if isinstance(trace.dataset, Table):
            self.cuts += (errors := exhibit.errors())
            key = "held_out" if trace.dataset.held_out.any() else "given"
            self.say(key + "_errors" * bool(errors), show(errors), hold=2, accuracy=trace.accuracy)
            if baseline := trace.unbeaten_baseline:
                key = "no_better" if trace.accuracy <= baseline.accuracy else "hardly_better"
                self.say(key, hold=2, answer=baseline.answer, accuracy=baseline.accuracy)
        else:
            self.say(certify(trace).verdict, hold=2, accuracy=trace.accuracy)

    def go_back(self) -> None:
        exhibit, space = self.exhibit, self.space
        self.chapter("back")
        space.orbit(6 * (exhibit.dimension == 3))
        home = exhibit.seen_input if exhibit.dimension <= 3 else compose(exhibit.seen_input, lambda x: x[:, :2])
        angle = angle_for(3 if exhibit.dimension == 3 else 2) | {"up": (0, 0, 1)}
        space.fill = 0.76
        rewind = space.follow(blend(space.map, home) if exhibit.layers else still(home), 3, **angle)
        self.note("slice", width=exhibit.dimension) if exhibit.dimension > 3 else self.note(None)
        key = "in_slice" if exhibit.dimension > 3 else "in_input"
        self.say(
            key, (hide(self.cuts), self.diagram.light()), rewind, show(exhibit.answers_in_input(), self.axes), hold=2.5
        )
        self.credit()
