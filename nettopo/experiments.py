"""Named recipes, each with the outcome that its trace must have."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from nettopo.data.datasets import Regions
from nettopo.data.shapes import Circle, Dumbbell
from nettopo.storage.recipe import Recipe, lesson_recipe


@dataclass(frozen=True)
class Experiment:
    summary: str
    outcome: str  # the verdict of certify
    recipe: Recipe
    seeds: int = 32
    folds: bool | None = None  # whether its flow layers must fold space
    grown_from: Regions | None = None  # easier regions, which grow into the dataset during training

    def is_met_by(self, verdict: str, folds: bool | None) -> bool:
        return verdict == self.outcome and self.folds in (None, folds)


# Isometry, not saturation, keeps these S-curves gentle: saturation would draw both switches towards 0.
INTERVALS = Recipe("intervals", (1,), steps=3000, isometry=0.01, decay=0.0003)
DISK_RING = Recipe("disk_ring", (2,), steps=4000, rate=0.03, isometry=0.06, saturation=0.03, decay=0.002)
TORI = Recipe("tori", (3, 3), steps=3000, rate=0.1, points=512, on_edge=0.8, isometry=0.03, saturation=0.02)
THREAD = Recipe("disk_ring", (2, 2, 2), steps=6000, points=150, isometry=0.0002, saturation=0.002)
SPIRALS = Recipe("loose_spirals", (2, 2, 2, 2), isometry=0.001, saturation=0.003, on_edge=0.5)
TIGHT_SPIRALS = replace(SPIRALS, dataset="tight_spirals")
TANGLE = Recipe("dumbbell", (3, 3, 3), steps=4000, isometry=0.005, saturation=0.005)
BEAD_IN_A_CIRCLE = Regions((Circle(0.3), Dumbbell(0.1, flare=0.0, height=0.2)))
FIELD = Recipe("disk_ring", (16,), steps=1500, kind="field", on_edge=0.5, decay=0.002)
ODE = Recipe("disk_ring", (16,), steps=1500, kind="residual", substeps=10, lipschitz=0.9, decay=0.001, on_edge=0.5)
SHEETS = Recipe("digit_sheets", (16,), steps=6000, rate=0.01, points=5000, batch=128, decay=0.0001)
# Only the five voters get a gradient, so the batch is small: its voters then lie far enough away to show a trend.
NOISE = Recipe("noisy_blobs", (2,), rate=0.01, points=150, batch=9, neighbours=5, saturation=0.2, decay=0.003)

EXPERIMENTS = {
    "curves_2": Experiment(
        "one layer straightens the way between two curves",
        "separated",
        Recipe("curves", (2,), rate=0.03, isometry=0.02, decay=0.0005, on_edge=0.5),
    ),
    "intervals_1": Experiment("one tanh neuron cannot free the middle of a line", "counterexample", INTERVALS),
    "intervals_2": Experiment("two neurons bend the line into an arc", "separated", replace(INTERVALS, hidden=(2,))),
    "intervals_gelu": Experiment("one GELU neuron folds the line", "separated", replace(INTERVALS, activation="gelu")),
    "disk_ring_2": Experiment("two neurons cannot free the disk from the ring", "counterexample", DISK_RING),
    "disk_ring_3": Experiment(
        "three neurons lift the disk out of the ring", "separated", replace(DISK_RING, hidden=(3,))
    ),
    "tori_3": Experiment("three neurons a layer snag two linked tori", "counterexample", TORI),
    "tori_4": Experiment("four neurons a layer unlink them", "separated", replace(TORI, hidden=(4, 4))),
    "threads_2": Experiment("a narrow network hides its errors in a thread", "counterexample", THREAD),
    "threads_2_calm": Experiment(
        "a contractive penalty lowers the stretch and keeps the snag",
        "counterexample",
        replace(THREAD, contraction=0.002),
    ),
    "threads_3": Experiment("one more neuron needs no thread", "separated", replace(THREAD, hidden=(3, 3, 3))),
    "threads_link": Experiment(
        "two linked rings, pulled apart but for a thread",
        "counterexample",
        Recipe("rings", (3, 3, 3), steps=3000, points=512, isometry=0.005, saturation=0.01, decay=0.001),
        seeds=16,
    ),
    "spirals_loose": Experiment("four layers of two unwind loose spirals", "separated", SPIRALS, 16),
    "spirals_shallow": Experiment("one layer of two does not", "counterexample", replace(SPIRALS, hidden=(2,)), 16),
    "spirals_tight": Experiment("four layers of two fail on tight ones", "counterexample", TIGHT_SPIRALS, 16),
    "spirals_wide": Experiment(
        "four layers of eight do not", "separated", replace(TIGHT_SPIRALS, hidden=(8, 8, 8, 8)), 16
    ),
    **{
        f"narrow_{activation}_{depth}": Experiment(
            f"the lesson's exercise at width 2: {activation}, depth {depth}",
            "counterexample",
            lesson_recipe(2, depth, activation),
            16,
        )
        for activation, depth in [("relu", 3), *(("tanh", depth) for depth in range(1, 7))]
    },
    "tangle_3": Experiment(
        "loops that only look linked come apart at width 3", "separated", TANGLE, 16, grown_from=BEAD_IN_A_CIRCLE
    ),
    "tangle_3_direct": Experiment("but training snags if it starts on the full lobes", "counterexample", TANGLE, 16),
    "field_spirals": Experiment(
        "a vector field in small steps unwinds spirals",
        "undecided",
        Recipe("spirals", (16,), steps=1000, rate=0.03, kind="field", substeps=8, on_edge=0.5, decay=0.0003),
        8,
        folds=False,
    ),
    "field_ring": Experiment("one big step frees the disk by folding space", "undecided", FIELD, 16, folds=True),
    "field_ring_small": Experiment(
        "the same field in small steps cannot", "counterexample", replace(FIELD, substeps=16), 16, folds=False
    ),
    "residual_ring": Experiment(
        "six small residual blocks cannot", "counterexample", replace(ODE, hidden=(16,) * 6, substeps=1), 8, folds=False
    ),
    "ode_ring": Experiment("nor can an ODE in the plane", "counterexample", ODE, 8, folds=False),
    "ode_ring_3": Experiment(
        "an ODE with an extra dimension can", "undecided", replace(ODE, extra_dimension=True), 8, folds=False
    ),
    "neighbours_spirals": Experiment(
        "training through a vote draws each class together",
        "undecided",
        Recipe("spirals", (16, 16, 2), steps=600, rate=0.012, points=150, batch=40, neighbours=15, on_edge=0.5),
        8,
    ),
    "neighbours_noise": Experiment("training through a vote finds the two features that matter", "undecided", NOISE, 8),
    "digit_sheets": Experiment("a network parts the sheets of a 3 and an 8 (needs digits)", "undecided", SHEETS, 4),
    "digit_sheets_flat": Experiment(
        "a flat cut through the pixels does not (needs digits)", "undecided", replace(SHEETS, hidden=()), 4
    ),
    "digits": Experiment(
        "softmax against nearest neighbours on MNIST (needs digits)",
        "undecided",
        Recipe("digits", (16, 32, 64), "relu", steps=1000, rate=0.003, batch=100, kind="convolution"),
        5,
    ),
    "real_network": Experiment(
        "a convolutional network gathers digits by class (needs digits)",
        "undecided",
        Recipe("real_digits", (16, 32, 64, 64), "relu", steps=2500, rate=0.003, batch=64, kind="convolution"),
        1,
    ),
}


class Comparison(NamedTuple):
    """Two experiments that may be shown side by side, because they differ in one thing."""

    first: str
    second: str
    differs_in: str  # a field of Recipe or, for "grown_from", of Experiment


COMPARISONS = (
    Comparison("intervals_1", "intervals_2", "hidden"),
    Comparison("intervals_1", "intervals_gelu", "activation"),
    Comparison("disk_ring_2", "disk_ring_3", "hidden"),
    Comparison("tori_3", "tori_4", "hidden"),
    Comparison("threads_2", "threads_3", "hidden"),
    Comparison("threads_2", "threads_2_calm", "contraction"),
    Comparison("spirals_shallow", "spirals_loose", "hidden"),
    Comparison("spirals_loose", "spirals_tight", "dataset"),
    Comparison("spirals_tight", "spirals_wide", "hidden"),
    Comparison("tangle_3_direct", "tangle_3", "grown_from"),
    Comparison("field_ring", "field_ring_small", "substeps"),
    Comparison("ode_ring", "ode_ring_3", "extra_dimension"),
    Comparison("digit_sheets_flat", "digit_sheets", "hidden"),
)
