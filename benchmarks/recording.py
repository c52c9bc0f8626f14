"""What recording costs beside the user's own work.

Each job prints its seconds: `train EPOCHS`, `forward` or `record FILE`.
"""

import sys
from itertools import pairwise, starmap
from time import perf_counter

import torch
from torch import Tensor, nn

import nettopo

BATCH = 64


class Block(nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        stride = outputs // inputs
        first = nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)
        self.branch = nn.Sequential(*first, nn.Conv2d(outputs, outputs, 3, 1, 1, bias=False), nn.BatchNorm2d(outputs))
        self.skip = nn.Conv2d(inputs, outputs, 1, stride) if stride > 1 else nn.Identity()

    def forward(self, x: Tensor) -> Tensor:
        return (self.skip(x) + self.branch(x)).relu()


def resnet_18() -> nn.Module:
    stem = nn.Conv2d(3, 64, 7, 2, 3, bias=False), nn.BatchNorm2d(64), nn.ReLU(inplace=True), nn.MaxPool2d(3, 2, 1)
    widths = (64, 64, 64, 128, 128, 256, 256, 512, 512)
    return nn.Sequential(
        *stem, *starmap(Block, pairwise(widths)), nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(512, 10)
    )


def train(epochs: int) -> tuple[float, float]:
    """A small CNN on 5,000 images of MNIST's size: the seconds of training, and those inside a Recorder's calls."""
    images, labels = torch.rand(5000, 1, 28, 28), torch.arange(5000) % 10
    body = nn.Conv2d(1, 16, 3), nn.ReLU(), nn.MaxPool2d(2), nn.Conv2d(16, 32, 3), nn.ReLU(), nn.MaxPool2d(2)
    model = nn.Sequential(*body, nn.Flatten(), nn.Linear(800, 64), nn.ReLU(), nn.Linear(64, 10))
    optimiser = torch.optim.Adam(model.parameters())
    start, training = perf_counter(), 0.0
    recorder = nettopo.Recorder(model, images, labels)
    for rows in torch.arange(5000).split(BATCH) * epochs:
        before = perf_counter()
        optimiser.zero_grad()
        nn.functional.cross_entropy(model(images[rows]), labels[rows]).backward()
        optimiser.step()
        training += perf_counter() - before
        recorder.step()
    recorder.trace()
    return training, perf_counter() - start - training


def on_resnet(saved_as: str | None) -> float:
    model, images = resnet_18().eval(), torch.rand(2000, 3, 32, 32)
    start = perf_counter()
    if saved_as:
        nettopo.record(model, images, torch.arange(2000) % 10).save(saved_as)
    else:
        with torch.no_grad():
            list(map(model, images.split(128)))
    return perf_counter() - start


if __name__ == "__main__":
    nettopo.record(nn.Conv1d(1, 1, 2), torch.rand(2, 1, 3), [0, 1])  # imports, which a notebook pays for once
    torch.ones(8_000_000)  # once a large block is freed, glibc serves others faster; both sides get that gain
    job, *rest = sys.argv[1:]
    print(*train(int(rest[0])) if job == "train" else [on_resnet(*rest or [None])])
