"""What the two videos of `nettopo animate` share: the trace on their standard input, and how they report on it."""

import os
import sys
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any

from nettopo.course.catalogue import ANY_TRACE
from nettopo.data.table import Table
from nettopo.film import Episode, Space
from nettopo.film.words.script import shortened
from nettopo.topology.certify import certify
from nettopo.trace import read

NAMES_A_CAPTION = 56  # characters
MOST_FEATURES_NAMED = 6
LONGEST_TITLE = 48


def in_groups(names: tuple[str, ...]) -> list[str]:
    groups = [names[0]]
    for name in names[1:]:
        groups[-1:] = [f"{groups[-1]}, {name}"] if len(groups[-1] + name) < NAMES_A_CAPTION else [groups[-1], name]
    return groups


class GivenTrace(Episode):
    @property
    def source(self) -> Path:
        return ANY_TRACE  # both take their words from the file beside it

    def setup(self) -> None:
        packed = sys.stdin.buffer.read()
        self.trace = read(BytesIO(packed), "the trace")
        self.cite("trace.npz", self.trace, sha256(packed).hexdigest())
        self.manifest.title = " ".join(os.environ.get("NETTOPO_TITLE", "").split()) or self.manifest.title

    def note_view(self, width: int, most_drawn: int = 3) -> None:
        self.note("projected", width=width) if width > most_drawn else self.note(None)

    def state_the_task(self, space: Space, marks: Any) -> None:
        self.open_on(space, marks, title=shortened(self.manifest.title, LONGEST_TITLE))
        label = self.trace.extras.get("label")
        self.say("label", label=label) if label else self.say("task")

    def name_the_classes(self, *steps: Any, with_features: bool = True) -> None:
        data = self.trace.dataset
        first, *others = in_groups(data.names)
        self.say("classes", *steps, names=first)
        for group in others:
            self.say("more", names=group)
        if with_features and isinstance(data, Table) and (features := data.features):
            listed = ", ".join(features[:MOST_FEATURES_NAMED]) + ", …" * (len(features) > MOST_FEATURES_NAMED)
            self.say("features", names=listed, count=len(features))

    def state_the_accuracy(self, step: Any, rings_errors: bool) -> None:
        trace = self.trace
        if not isinstance(trace.dataset, Table):
            return self.say(certify(trace).verdict, step, hold=2, accuracy=trace.accuracy)
        key = "held_out" if trace.dataset.held_out.any() else "given"
        self.say(key + "_errors" * rings_errors, step, hold=2, accuracy=trace.accuracy)
        if baseline := trace.unbeaten_baseline:
            key = "no_better" if trace.accuracy <= baseline.accuracy else "hardly_better"
            self.say(key, hold=2, answer=baseline.answer, accuracy=baseline.accuracy)
