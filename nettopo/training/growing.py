"""Training while easy regions grow into hard ones, for a solution that plain descent does not reach.

The trainer's data is fixed for a whole run, so this has a loop of its own. It takes two classes and all points at once.
"""

from collections.abc import Sequence
from math import cos, pi

import numpy as np
import torch
from tqdm import tqdm

from nettopo.arrays import Array
from nettopo.data.datasets import Regions
from nettopo.network.network import Network, stack
from nettopo.storage.recipe import Recipe
from nettopo.training.adam import Adam
from nettopo.training.penalties import penalties
from nettopo.training.start import starting_network
from nettopo.training.trainer import (
    CHECKPOINTS,
    Run,
    checkpoint_steps,
    cross_entropy,
    cross_entropy_gradient,
    one_thread,
)

GROWTH = (0.15, 0.7)  # the shares of the steps at which growing starts and ends


def points_of(regions: Regions, recipe: Recipe, seeds: Sequence[int]) -> Array:
    """(seeds, n, d). A seed draws the same parameters on any two loops, so their points correspond."""
    return np.stack([regions.sample(recipe.points, np.random.default_rng(seed)).points for seed in seeds])


@one_thread()
def train_growing(recipe: Recipe, easy: Regions, hard: Regions, seeds: Sequence[int], title: str) -> Run:
    """Each loss is of the points as they were at that step. The run's dataset and points are the hard ones."""
    first = points_of(easy, recipe, seeds)
    last = points_of(hard, recipe, seeds)
    labels = np.repeat(hard.labels, recipe.points)
    targets = torch.tensor(labels[:, None]).float()
    starts = [starting_network(recipe, first[0], len(hard.names), np.random.default_rng(seed)) for seed in seeds]
    network = stack(starts).map(lambda array: torch.tensor(array, dtype=torch.float32))
    trained = [array.requires_grad_() for array in network.arrays]
    optimiser = Adam(trained, recipe.decay)

    steps = checkpoint_steps(recipe.steps, CHECKPOINTS)
    history: list[Network] = []
    losses = []
    for step in tqdm(range(recipe.steps + 1), f"{title}, {len(seeds)} seeds", unit="step", leave=False):
        progress = step / recipe.steps
        grown = np.interp(progress, GROWTH, (0, 1))
        activations = network.activations(torch.tensor(first + grown * (last - first)).float())
        logits = activations[-1]
        if step == steps[len(history)]:
            history.append(network.map(lambda tensor: tensor.detach().numpy().copy()))
            losses.append(cross_entropy(logits.detach(), targets).mean(dim=(-1, -2)).numpy())
        rate = recipe.rate * ((1 + cos(pi * progress)) / 2 if recipe.schedule == "cosine" else 1)
        terms = penalties(recipe, network, activations)
        gradient = cross_entropy_gradient(logits.detach(), targets)
        optimiser.step(torch.autograd.grad([logits, *terms], trained, [gradient, *map(torch.ones_like, terms)]), rate)
    return Run(recipe, hard, tuple(seeds), steps, stack(history), np.array(losses), last, labels)
