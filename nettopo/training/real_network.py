"""An ordinary convolutional network on MNIST, recorded as a user's own would be."""

from collections import OrderedDict
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from scipy.stats import ortho_group
from torch import Tensor, nn
from torch.nn import functional
from tqdm import tqdm

from nettopo.arrays import Array
from nettopo.data.digits import NAMES, SIDE, load_digits
from nettopo.recording.pooling import compact
from nettopo.recording.recorder import record
from nettopo.storage.recipe import Recipe
from nettopo.storage.samples import Samples
from nettopo.topology.class_views import ClassViews
from nettopo.topology.flat_cuts import main_directions
from nettopo.trace import Trace
from nettopo.training.trainer import batches, one_thread

DIGITS_KEPT = 100
MOST_SHIFT = 2  # pixels, by which each batch is moved
NUDGES = np.arange(1, 31) / 100  # the most that a pixel may change, on a scale from 0 to 1
NUDGE_STEPS = 40
SURE = 0.99
NEAR_A_CLUSTER = 0.13  # in a picture from −1 to 1


def convolutional_network(widths: tuple[int, ...]) -> nn.Sequential:
    first, second, third, dense = widths
    layers = OrderedDict[str, nn.Module](
        conv1=nn.Sequential(nn.Conv2d(1, first, 5), nn.ReLU(), nn.MaxPool2d(2)),
        conv2=nn.Sequential(nn.Conv2d(first, second, 3), nn.ReLU(), nn.MaxPool2d(2)),
        conv3=nn.Sequential(nn.Conv2d(second, third, 3), nn.ReLU(), nn.Flatten()),
        dense=nn.Sequential(nn.Linear(9 * third, dense), nn.ReLU()),
        output=nn.Sequential(nn.Dropout(0.5), nn.Linear(dense, len(NAMES))),
    )
    return nn.Sequential(layers)


def as_images(rows: Array | Tensor) -> Tensor:
    return torch.as_tensor(rows).reshape(-1, 1, SIDE, SIDE)


def trained(recipe: Recipe, rows: Array, labels: Array) -> nn.Sequential:
    model = convolutional_network(recipe.hidden)
    optimiser = torch.optim.Adam(model.parameters(), recipe.rate)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, recipe.steps)
    feed = batches([torch.tensor(rows), torch.tensor(labels)[:, None]], recipe.batch)
    for _ in tqdm(range(recipe.steps), "real_network", unit="step", leave=False):
        pixels, wanted = next(feed)
        shifted = as_images(pixels).roll(torch.randint(-MOST_SHIFT, MOST_SHIFT + 1, (2,)).tolist(), (2, 3))
        optimiser.zero_grad()
        functional.cross_entropy(model(shifted), wanted[:, 0]).backward()
        optimiser.step()
        schedule.step()
    return model.eval()


def nudged(model: nn.Module, images: Tensor, labels: Tensor, reach: float) -> Tensor:
    """Each pixel moves by at most `reach`, the way that raises the loss."""
    moved = images
    for _ in range(NUDGE_STEPS):
        moved = moved.detach().requires_grad_()
        [slope] = torch.autograd.grad(functional.cross_entropy(model(moved), labels, reduction="sum"), moved)
        moved = (moved + reach / 10 * slope.sign()).clamp(images - reach, images + reach).clamp(0, 1)
    return moved.detach()


def least_nudge(model: nn.Sequential, images: Tensor, samples: Samples) -> dict[str, Any]:
    """The first digit that goes from surely right to surely wrong, and in the picture to the wrong class's cluster."""
    views, labels = ClassViews(samples, len(NAMES)), torch.tensor(samples.labels[: len(images)])
    centres = np.array([views.pictures[-1][samples.labels == label].mean(axis=0) for label in range(len(NAMES))])
    before = model(images).detach().softmax(dim=1)
    is_sure = before[range(len(labels)), labels] > SURE
    for reach in NUDGES:
        moved = nudged(model, images, labels, reach)
        after = model(moved).detach().softmax(dim=1)
        for row in torch.where(is_sure & (after.argmax(dim=1) != labels) & (after.amax(dim=1) > SURE))[0].tolist():
            last_layer = model[:-1](moved[[row]]).detach().numpy()
            if (
                np.linalg.norm(centres[after[row].argmax()] - views.place_of(last_layer, int(labels[row])))
                < NEAR_A_CLUSTER
            ):
                chances = np.stack([before[row], after[row]])
                return {
                    "row": row,
                    "reach": reach,
                    "image": moved[row, 0].numpy(),
                    "last_layer": last_layer,
                    "chances": chances,
                }
    return {}


def anonymous(rows: Array) -> Array:
    """Their main directions, turned at random so that all have a like range. The images cannot be read from them."""
    directions = main_directions(rows)
    return compact((directions @ ortho_group.rvs(directions.shape[1], random_state=0)).astype(np.float32))


@one_thread()
def record_real_network(recipe: Recipe, seeds: range, folder: Path | None) -> Trace:
    """One seed, on the digits that training never saw."""
    digits, source = load_digits(folder)
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seeds[0])
        model = trained(recipe, *digits.training_rows())
    rows, labels = digits.fresh()
    trace = record(model, as_images(rows), labels)
    assert trace.samples
    points, labels = trace.points[:DIGITS_KEPT], trace.labels[:DIGITS_KEPT]
    *wide, last = trace.samples.layers
    kept = replace(digits, points=points, labels=labels, held_out=np.ones(len(labels), bool))
    nudge = least_nudge(model, as_images(points), trace.samples)
    maps = model[0](as_images(points[:1]))[0].detach().numpy()
    return replace(
        trace,
        recipe=recipe,
        dataset=kept,
        points=points[:0],
        labels=labels[:0],
        samples=replace(trace.samples, layers=(*map(anonymous, wide), last)),
        extras={**trace.extras, "source": source, "nudge": nudge, "maps": maps},
    )
