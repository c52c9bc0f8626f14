"""The one trainer: Adam on many seeds at once, as a batch."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import repeat
from math import cos, pi

import numpy as np
import torch
from threadpoolctl import threadpool_limits
from torch.nn import functional
from tqdm import tqdm

from nettopo.arrays import Array
from nettopo.data.datasets import Regions, Sample
from nettopo.data.table import Table
from nettopo.errors import NettopoError
from nettopo.network.neighbours import Neighbours, vote
from nettopo.network.network import Network, stack
from nettopo.storage.recipe import Recipe
from nettopo.training.adam import Adam
from nettopo.training.penalties import penalties
from nettopo.training.start import starting_network

CHECKPOINTS = 120


@dataclass(frozen=True)
class Run:
    recipe: Recipe
    dataset: Regions | Table
    seeds: tuple[int, ...]
    steps: Array  # (checkpoints,)
    history: Network  # leading axes (checkpoints, seeds)
    losses: Array  # (checkpoints, seeds)
    points: Array  # (seeds, n, d) of regions, or (1, n, d) of a table
    labels: Array  # (n,)

    def sample(self, index: int) -> Sample:
        return Sample(self.points[index % len(self.points)], self.labels)

    def first(self, count: int) -> Run:
        """Only its first seeds."""
        return replace(self, seeds=self.seeds[:count], history=self.history[:, :count], losses=self.losses[:, :count])

    def networks(self, index: int, checkpoints: list[int]) -> Network:
        """One seed at some checkpoints. A network trained by voting remembers its training points."""
        history = self.history[checkpoints, index]
        if not self.recipe.neighbours:
            return history
        memory = history.forward(self.sample(index).points)
        ballots = np.tile(np.eye(len(self.dataset.names))[self.labels], (len(checkpoints), 1, 1))
        return Network((*history.layers, Neighbours(memory, ballots, power=self.recipe.vote_power)))


@contextmanager
def one_thread() -> Iterator[None]:
    """On arrays this small, idle threads spin between steps, and two runs at once starve each other."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with threadpool_limits(1, user_api="blas"):
            yield
    finally:
        torch.set_num_threads(threads)


def checkpoint_steps(steps: int, count: int) -> Array:
    """Denser early, when the weights move fastest."""
    ease = max(1, steps / 100)
    return np.unique(np.round(np.geomspace(ease, steps + ease, count) - ease).astype(int))


def cross_entropy(logits: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    """The loss of each row, for targets of the logits' own shape."""
    if logits.shape[-1] == 1:
        return functional.softplus(logits) - targets * logits
    return -(targets * logits.log_softmax(dim=-1)).sum(dim=-1, keepdim=True)


def cross_entropy_gradient(logits: torch.Tensor, targets: torch.Tensor) -> torch.Tensor:
    """Of the mean loss. Its closed form spares each step the loss's own logarithms."""
    chances = logits.sigmoid() if logits.shape[-1] == 1 else logits.mT.softmax(dim=-2).mT
    return chances.sub_(targets).div_(logits.shape[-2])


def votes_within(features: torch.Tensor, ballots: torch.Tensor, recipe: Recipe) -> torch.Tensor:
    """The kNN layer in training: each point of the batch is classified by the others."""
    count = features.shape[-2]
    squares = features.square().sum(dim=-1, keepdim=True)
    distances = (squares + squares.mT - 2 * features @ features.mT).clamp(min=0) + torch.full(
        (count,), torch.inf
    ).diag()
    nearest = distances.topk(min(recipe.neighbours or count, count - 1), largest=False, sorted=False)
    return vote(nearest.values, ballots[nearest.indices], recipe.vote_power)


def batches(tensors: list[torch.Tensor], size: int | None) -> Iterator[list[torch.Tensor]]:
    """Without end, of tensors (..., rows, columns). All seeds see the rows in the same order."""
    generator = torch.Generator().manual_seed(0)
    count = tensors[0].shape[-2]
    while size and size < count:
        for rows in torch.randperm(count, generator=generator).split(size)[: count // size]:
            yield [tensor[..., rows, :] for tensor in tensors]
    yield from repeat([tensor.mT.contiguous().mT for tensor in tensors])  # the layout that Dense.affine wants


@one_thread()
def train(
    recipe: Recipe,
    dataset: Regions | Table,
    seeds: Sequence[int],
    title: str = "training",
    checkpoints: int = CHECKPOINTS,
    row_weights: Array | None = None,
) -> Run:
    """`row_weights` (seeds, rows) says how much each training row counts for each seed."""
    if not seeds:
        raise NettopoError("training needs at least one seed")
    rngs = [np.random.default_rng(seed) for seed in seeds]
    if isinstance(dataset, Table):
        rows, labels = dataset.training_rows()
        points = rows[None]
    else:
        samples = [dataset.sample(recipe.points, rng, recipe.on_edge) for rng in rngs]
        points, labels = np.stack([sample.points for sample in samples]), samples[0].labels
    classes = len(dataset.names)
    starts = [starting_network(recipe, points[k % len(points)], classes, rng) for k, rng in enumerate(rngs)]
    network = stack(starts).map(lambda array: torch.tensor(array, dtype=torch.float32))
    trained = [
        getattr(layer, name).requires_grad_()
        for layer in network.layers
        for name in layer.array_names
        if name not in layer.fixed_names
    ]
    optimiser = Adam(trained, recipe.decay)
    wanted = labels[:, None] if classes == 2 and not recipe.neighbours else np.eye(classes)[labels]
    weighting = np.ones((1, len(labels))) if row_weights is None else row_weights
    feed = batches([torch.as_tensor(array).float() for array in (points, wanted, weighting[..., None])], recipe.batch)

    steps = checkpoint_steps(recipe.steps, checkpoints)
    history: list[Network] = []
    losses = []
    for step in tqdm(range(recipe.steps + 1), f"{title}, {len(set(seeds))} seeds", unit="step", leave=False):
        inputs, targets, weights = next(feed)
        activations = network.activations(inputs)
        logits = votes_within(activations[-1], targets, recipe) if recipe.neighbours else activations[-1]
        if step == steps[len(history)]:
            history.append(network.map(lambda tensor: tensor.detach().numpy().copy()))
            losses.append((weights * cross_entropy(logits.detach(), targets)).mean(dim=(-1, -2)).numpy())
            if not all(np.isfinite(array).all() for array in (losses[-1], *history[-1].arrays)):
                raise NettopoError(f"{title} diverged by step {step}; lower the learning rate {recipe.rate:g}")
        rate = recipe.rate * ((1 + cos(pi * step / recipe.steps)) / 2 if recipe.schedule == "cosine" else 1)
        terms = penalties(recipe, network, activations)
        gradient = cross_entropy_gradient(logits.detach(), targets).mul_(weights)
        optimiser.step(torch.autograd.grad([logits, *terms], trained, [gradient, *map(torch.ones_like, terms)]), rate)
    return Run(recipe, dataset, tuple(seeds), steps, stack(history), np.array(losses), points, labels)
