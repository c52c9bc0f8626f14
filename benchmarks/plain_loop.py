"""The lesson's training as most people write it, or the same through nettopo: `plain_loop.py plain|batch`.

Prints seconds for each network, without the time to import torch.
"""

import sys
from time import perf_counter

import numpy as np
import torch
from torch import nn

from nettopo.data.datasets import DATASETS
from nettopo.storage.recipe import lesson_recipe
from nettopo.training.results import judge
from nettopo.training.trainer import train

RECIPE, DATASET = lesson_recipe(width=3), DATASETS["disk_ring"]


def plain(networks: int = 4) -> int:
    for seed in range(networks):
        points, labels = (torch.tensor(a).float() for a in DATASET.sample(RECIPE.points, np.random.default_rng(seed)))
        hidden = [module for inputs in (2, 3, 3) for module in (nn.Linear(inputs, 3), nn.Tanh())]
        model = nn.Sequential(*hidden, nn.Linear(3, 1))
        optimiser, loss = torch.optim.Adam(model.parameters(), RECIPE.rate), nn.BCEWithLogitsLoss()
        for _ in range(RECIPE.steps):
            optimiser.zero_grad()
            loss(model(points)[:, 0], labels).backward()
            optimiser.step()
    return networks


def batch(networks: int = 16) -> int:
    return len(judge(train(RECIPE, DATASET, range(networks))))


torch.optim.Adam([torch.zeros(1)])  # the first optimiser imports a second's worth of modules
start = perf_counter()
count = {"plain": plain, "batch": batch}[sys.argv[1]]()
print((perf_counter() - start) / count)
