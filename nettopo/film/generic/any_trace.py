"""The video that `nettopo animate` makes of a dense network with few classes: each layer's three steps."""

from nettopo.data.table import Table
from nettopo.film import (
    BRISK,
    LONG,
    SLOW,
    STEADY,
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
from nettopo.film.generic.given_trace import GivenTrace
from nettopo.film.panels.legend import legend
from nettopo.film.space.camera import FILL
from nettopo.film.space.decision_field import Field
from nettopo.network.activations import SYMBOLS
from nettopo.topology.motion import compose


class AnyTrace(GivenTrace):
    def construct(self) -> None:
        self.exhibit = Exhibit(self.trace)
        self.space, self.walk = self.exhibit.space, self.exhibit.walk
        self.introduce_data()
        if len(self.trace.steps) > 1:
            self.replay_training()
        if self.walk.layers:
            self.walk_layers()
        self.cut()
        self.go_back()

    def introduce_data(self) -> None:
        exhibit, data = self.exhibit, self.trace.dataset
        self.chapter("data")
        self.note_view(exhibit.dimension)
        self.space.orbit(6 * (exhibit.dimension > 2))
        self.state_the_task(self.space, exhibit.marks)
        features = data.features if isinstance(data, Table) else ()
        self.axes = []
        if isinstance(data, Table) and exhibit.dimension <= 3:
            names = features or tuple(f"x{axis + 1}" for axis in range(exhibit.dimension))
            self.axes = feature_axes(self.space, names, exhibit.centre, exhibit.scale)
        self.name_the_classes(show(self.axes, legend(data.names)))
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
        errors = exhibit.errors() if isinstance(trace.dataset, Table) else []
        self.cuts += errors
        self.state_the_accuracy(show(score, errors), rings_errors=bool(errors))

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
