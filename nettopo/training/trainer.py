"""The one trainer: Adam on many seeds at once, as a batch."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, pi

import numpy as np
import torch
from torch.nn import functional
from tqdm import tqdm

from nettopo.arrays import Array
from nettopo.data.datasets import Regions
from nettopo.errors import NettopoError
from nettopo.network.network import Network, stack
from nettopo.recipe import Recipe
from nettopo.training.penalties import penalties
from nettopo.training.start import starting_network

CHECKPOINTS = 120


@dataclass(frozen=True)
class Run:
    recipe: Recipe
    dataset: Regions
    seeds: tuple[int, ...]
    steps: Array  # (checkpoints,)
    history: Network  # leading axes (checkpoints, seeds)
    losses: Array  # (checkpoints, seeds)
    points: Array  # (seeds, n, d)
    labels: Array  # (n,)


def checkpoint_steps(steps: int) -> Array:
    """Denser early, when the weights move fastest."""
    ease = max(1, steps / 100)
    return np.unique(np.round(np.geomspace(ease, steps + ease, CHECKPOINTS) - ease).astype(int))


def cross_entropy(logits: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    """The mean loss of each seed, for targets of the logits' own shape."""
    if logits.shape[-1] == 1:
        return (functional.softplus(logits) - targets * logits).mean(dim=(-1, -2))
    return -(targets * logits.log_softmax(dim=-1)).sum(dim=-1).mean(dim=-1)


def cross_entropy_gradient(logits: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    """Its closed form spares each step the loss's own logarithms."""
    chances = logits.sigmoid() if logits.shape[-1] == 1 else logits.mT.softmax(dim=-2).mT
    return chances.sub_(targets).div_(logits.shape[-2])


def as_tensor(points: Array) -> torch.Tensor:
    """Laid out with the points along the fast axis, as Dense.affine wants them."""
    return torch.tensor(points, dtype=torch.float32).mT.contiguous().mT


def train(recipe: Recipe, dataset: Regions, seeds: Sequence[int], title: str = "training") -> Run:
    if not seeds:
        raise NettopoError("training needs at least one seed")
    rngs = [np.random.default_rng(seed) for seed in seeds]
    samples = [dataset.sample(recipe.points, rng, recipe.on_edge) for rng in rngs]
    points, labels = np.stack([sample.points for sample in samples]), samples[0].labels
    classes = len(dataset.names)
    starts = [starting_network(recipe, x, classes, rng) for x, rng in zip(points, rngs, strict=True)]
    network = stack(starts).map(lambda array: torch.tensor(array, dtype=torch.float32, requires_grad=True))
    inputs = as_tensor(points)
    targets = as_tensor(labels[:, None] if classes == 2 else np.eye(classes)[labels])
    optimiser = torch.optim.Adam(network.arrays, recipe.rate, weight_decay=recipe.decay, fused=True)

    steps = checkpoint_steps(recipe.steps)
    history: list[Network] = []
    losses = []
    for step in tqdm(range(recipe.steps + 1), f"{title}, {len(seeds)} seeds", unit="step", leave=False):
        activations = network.activations(inputs)
        logits = activations[-1]
        if step == steps[len(history)]:
            history.append(network.map(lambda tensor: tensor.detach().numpy().copy()))
            losses.append(cross_entropy(logits.detach(), targets).numpy())
            if not all(np.isfinite(array).all() for array in (losses[-1], *history[-1].arrays)):
                raise NettopoError(f"{title} diverged by step {step}; lower the learning rate {recipe.rate:g}")
        if recipe.schedule == "cosine":
            optimiser.param_groups[0]["lr"] = recipe.rate * (1 + cos(pi * step / recipe.steps)) / 2
        terms = penalties(recipe, network, activations)
        optimiser.zero_grad()
        gradient = cross_entropy_gradient(logits.detach(), targets)
        torch.autograd.backward([logits, *terms], [gradient, *map(torch.ones_like, terms)])
        optimiser.step()
    return Run(recipe, dataset, tuple(seeds), steps, stack(history), np.array(losses), points, labels)
