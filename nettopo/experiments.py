"""Named recipes, each with the outcome that its trace must have."""

from dataclasses import dataclass, replace

from nettopo.recipe import Recipe


@dataclass(frozen=True)
class Experiment:
    summary: str
    outcome: str  # the verdict of certify
    recipe: Recipe
    seeds: int = 32


THREAD = Recipe("disk_ring", (2, 2, 2), steps=6000, points=150, isometry=0.0002, saturation=0.002)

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
}
