"""Named recipes, each with the outcome that its trace must have."""

from dataclasses import dataclass

from nettopo.recipe import Recipe


@dataclass(frozen=True)
class Experiment:
    summary: str
    outcome: str  # the verdict of certify
    recipe: Recipe
    seeds: int = 32


EXPERIMENTS = {
    "disk_ring_2": Experiment(
        "two neurons cannot free the disk from the ring",
        "counterexample",
        Recipe("disk_ring", (2,), steps=4000, rate=0.03, isometry=0.06, saturation=0.03, decay=0.002),
    ),
    "disk_ring_3": Experiment(
        "three neurons lift the disk out of the ring",
        "separated",
        Recipe("disk_ring", (3,), rate=0.03, isometry=0.001, decay=0.0003, on_edge=0.5),
    ),
}
