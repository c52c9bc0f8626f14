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
from nettopo.data.table import Table
from nettopo.recording.pooling import compact
from nettopo.recording.recorder import record
from nettopo.storage.recipe import Recipe
from nettopo.topology.class_views import across_the_cut
from nettopo.topology.flat_cuts import main_directions
from nettopo.trace import Trace
from nettopo.training.trainer import batches, one_thread

DIGITS_KEPT = 100
MOST_SHIFT = 2  # pixels, by which each batch is moved
REACH = 0.12  # the most that a pixel may change, on a scale from 0 to 1
NUDGE_STEPS = 40
SURE = 0.99
NUDGED_FROM, NUDGED_TO = 7, 2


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


def as_images(rows: Array) -> Tensor:
    return torch.tensor(rows).reshape(-1, 1, SIDE, SIDE)


def trained(recipe: Recipe, rows: Array, labels: Array) -> nn.Sequential:
    model = convolutional_network(recipe.hidden)
    optimiser = torch.optim.Adam(model.parameters(), recipe.rate)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, recipe.steps)
    feed = batches([torch.tensor(rows), torch.tensor(labels)[:, None]], recipe.batch)
    for _ in tqdm(range(recipe.steps), "real_network", unit="step", leave=False):
        pixels, wanted = next(feed)
        shifted = pixels.reshape(-1, 1, SIDE, SIDE).roll(
            torch.randint(-MOST_SHIFT, MOST_SHIFT + 1, (2,)).tolist(), (2, 3)
        )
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


def telling_nudge(model: nn.Sequential, digits: Table, kept: Table) -> dict[str, Any]:
    """Of the kept digits that a nudge takes from one chosen class to the other, the one that was surest."""
    images = as_images(kept.points)
    moved = nudged(model, images, torch.tensor(kept.labels), REACH)
    before, after = (model(each).detach().double().softmax(dim=1).numpy() for each in (images, moved))
    is_flipped = (kept.labels == NUDGED_FROM) & (after[:, NUDGED_TO] > SURE)
    if not is_flipped.any():
        return {}
    row = int(np.argmax(is_flipped * before[:, NUDGED_FROM]))
    rows, labels = digits.fresh()
    changed = as_images(rows)
    changed[np.abs(rows - kept.points[row]).sum(axis=1).argmin()] = moved[row]
    samples = record(model, changed, labels).representations
    rivals = np.flatnonzero(np.isin(samples.labels, (NUDGED_FROM, NUDGED_TO)))
    sides = (samples.labels[rivals] == NUDGED_TO).astype(int)
    across = np.array([across_the_cut(layer[rivals], sides) for layer in samples.layers])
    return {
        "row": row,
        "reach": REACH,
        "image": moved[row, 0].numpy(),
        "across": across[:, np.searchsorted(rivals, row)],
        "chances": np.stack([before[row], after[row]]),
    }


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
    nudge = telling_nudge(model, digits, kept)
    detectors = model.get_submodule("conv1.0")
    maps = detectors(as_images(points[[nudge.get("row", 0)]]))[0].relu().detach().numpy()
    kernels = model.state_dict()["conv1.0.weight"][:, 0].numpy()
    return replace(
        trace,
        recipe=recipe,
        dataset=kept,
        points=points[:0],
        labels=labels[:0],
        samples=replace(trace.samples, layers=(*map(anonymous, wide), last)),
        extras={**trace.extras, "source": source, "nudge": nudge, "maps": maps, "kernels": kernels},
    )
