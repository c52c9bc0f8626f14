import os
import subprocess
import sys
from itertools import islice, pairwise
from pathlib import Path

import av
import numpy as np
from hypothesis import strategies as st

from nettopo.network.activations import VALUE_AND_SLOPE, Activation
from nettopo.network.layers import Dense
from nettopo.network.network import Network

ROOT = Path(__file__).parent.parent
SCENES = sorted((ROOT / "scenes").glob("[a-z]*.py"))

rngs = st.integers(0, 2**32 - 1).map(np.random.default_rng)
activations = st.sampled_from(sorted(VALUE_AND_SLOPE))


def random_network(rng, widths, activation="tanh", gain=1.0):
    shapes = list(pairwise(widths))
    names = [activation] * (len(shapes) - 1) + ["identity"]
    return Network(
        tuple(
            Dense(gain * rng.normal(size=(outputs, inputs)), rng.normal(size=outputs), Activation(name))
            for (inputs, outputs), name in zip(shapes, names, strict=True)
        )
    )


CASES = ROOT / "tests" / "cases"


def run(*arguments, cwd, **environment):
    command = [sys.executable, "-m", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, env={**os.environ, **environment}, capture_output=True, text=True)


def assert_refused(result, *words):
    assert result.returncode != 0
    [line] = result.stderr.strip().splitlines()
    assert all(word in line for word in words), line


def decode(video, count=None):
    """RGB frames, by the colour matrix that the file itself names."""
    with av.open(str(video)) as container:
        return [frame.to_ndarray(format="rgb24").astype(np.int16) for frame in islice(container.decode(video=0), count)]


def rgb(colour):
    return np.array(list(bytes.fromhex(colour[1:])), np.int16)


def share_of(colour, frame, tolerance=12):
    return np.mean(np.abs(frame - rgb(colour)).max(axis=-1) <= tolerance)


TINY_SCENE = """
from nettopo.film import Lesson, Scenery
from nettopo.topology.motion import replay

class Tiny(Lesson):
    words = {key: {"en": key, "ru": "Да " + key} for key in ("one", "two")}

    def construct(self):
        trace = self.load("disk_ring_2")
        space = Scenery(trace.dataset)
        self.chapter("one")
        self.say("one", space.appear(seconds=0.3), hold=0.3)
        self.chapter("two")
        self.say("two", space.follow(replay(trace), 0.5), hold=0.3)
"""
