"""Named recipes, each with the outcome that its trace must have."""

from dataclasses import dataclass, replace

from nettopo.storage.recipe import Recipe, lesson_recipe


@dataclass(frozen=True)
class Experiment:
    summary: str
    outcome: str  # the verdict of certify
    recipe: Recipe
    seeds: int = 32
    folds: bool | None = None  # whether its flow layers must fold space

    def is_met_by(self, verdict: str, folds: bool | None) -> bool:
        return verdict == self.outcome and self.folds in (None, folds)


THREAD = Recipe("disk_ring", (2, 2, 2), steps=6000, points=150, isometry=0.0002, saturation=0.002)
SPIRALS = Recipe("spirals", (2, 2, 2, 2), isometry=0.003, saturation=0.01, on_edge=0.5)
ODE = Recipe("disk_ring", (16,), steps=1500, kind="residual", substeps=10, lipschitz=0.9, decay=0.001, on_edge=0.5)

EXPERIMENTS = {
    "curves_2": Experiment(
        "one layer straightens the way between two curves",
        "separated",
        Recipe("curves", (2,), rate=0.03, isometry=0.02, decay=0.0005, on_edge=0.5),
    ),
    "intervals_1": Experiment(
        "layers of one neuron cannot free the middle of a line",
        "counterexample",
        Recipe("intervals", (1, 1), steps=2000, isometry=0.15, saturation=0.05, decay=0.002),
    ),
    "intervals_2": Experiment(
        "two neurons bend the line into an arc",
        "separated",
        Recipe("intervals", (2,), steps=3000, saturation=0.03, decay=0.0003),
    ),
    "disk_ring_2": Experiment(
        "two neurons cannot free the disk from the ring",
        "counterexample",
        Recipe("disk_ring", (2,), steps=4000, rate=0.03, isometry=0.06, saturation=0.03, decay=0.002),
    ),
    "disk_ring_3": Experiment(
        "three neurons lift the disk out of the ring",
        "separated",
        Recipe("disk_ring", (3,), rate=0.03, isometry=0.004, decay=0.0002, on_edge=0.5),
    ),
    "tori_3": Experiment(
        "three neurons a layer snag two linked tori",
        "counterexample",
        Recipe("tori", (3, 3), steps=2000, points=512, on_edge=0.8, isometry=0.05, saturation=0.05, decay=0.002),
        seeds=16,
    ),
    "tori_4": Experiment(
        "four neurons a layer unlink them",
        "separated",
        Recipe("tori", (4, 4), points=512, on_edge=0.8, isometry=0.001, saturation=0.003),
    ),
    "threads_2": Experiment("a narrow network hides its errors in a thread", "counterexample", THREAD),
    "threads_2_calm": Experiment(
        "a contractive penalty lowers the stretch and keeps the snag",
        "counterexample",
        replace(THREAD, contraction=0.02),
    ),
    "threads_3": Experiment(
        "one more neuron needs no thread", "separated", replace(THREAD, hidden=(3, 3, 3), isometry=0.003, on_edge=0.5)
    ),
    "threads_link": Experiment(
        "two linked rings, pulled apart but for a thread",
        "counterexample",
        Recipe("rings", (3, 3, 3), steps=3000, points=512, isometry=0.005, saturation=0.01, decay=0.001),
        seeds=16,
    ),
    "spirals_loose": Experiment("four layers of two unwind loose spirals", "separated", SPIRALS, 16),
    "spirals_tight": Experiment(
        "the same network fails on tight ones", "counterexample", replace(SPIRALS, dataset="tight_spirals"), 16
    ),
    "spirals_wide": Experiment(
        "a wide network does not",
        "separated",
        Recipe("tight_spirals", (16, 16), steps=3000, rate=0.02, start="torch", points=1024, on_edge=0.5, decay=1e-5),
        8,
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
        "loops that only look linked come apart at width 3",
        "separated",
        Recipe("tangle", (3, 3, 3), steps=4000, isometry=0.002, saturation=0.005),
    ),
    "field_spirals": Experiment(
        "a vector field in small steps unwinds spirals",
        "undecided",
        Recipe("spirals", (16,), steps=1000, rate=0.03, kind="field", substeps=8, on_edge=0.5, decay=0.0003),
        8,
        folds=False,
    ),
    "field_ring": Experiment(
        "one big step frees the disk by folding space",
        "undecided",
        Recipe("disk_ring", (16,), steps=1500, kind="field", on_edge=0.5, decay=0.002),
        16,
        folds=True,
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
    "digit_sheets": Experiment(
        "a network parts the sheets of a 3 and an 8 (needs digits)",
        "undecided",
        Recipe("digit_sheets", (16,), steps=300, rate=0.003, points=600, decay=0.03),
        4,
    ),
    "digits": Experiment(
        "softmax against nearest neighbours on MNIST (needs digits)",
        "undecided",
        Recipe("digits", (16, 32, 64), "relu", steps=1000, rate=0.003, batch=100, kind="convolution"),
        5,
    ),
}
