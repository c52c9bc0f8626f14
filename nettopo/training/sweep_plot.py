"""A sweep's plot."""

from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from nettopo.errors import look_up
from nettopo.files import replacing, require_ours

if TYPE_CHECKING:
    from nettopo.training.sweep import Row

HEIGHT = 4.2  # inches
DPI = 150
# How each format records that height. With Matplotlib's name, it tells our plot from the user's own.
SIGNATURES = {
    ".png": round(HEIGHT * DPI).to_bytes(4) + b"\x08\x06\x00\x00\x00",
    ".svg": f'height="{72 * HEIGHT:g}pt"'.encode(),
    ".pdf": f" {72 * HEIGHT:g} ]".encode(),
}


def is_ours(path: Path) -> bool:
    contents = path.read_bytes()
    return b"Matplotlib" in contents and SIGNATURES[path.suffix.lower()] in contents


def check_target(path: Path) -> None:
    look_up("plot format", path.suffix.lower(), SIGNATURES)
    require_ours(path, is_ours)


def plot(rows: list[Row], dataset: str, path: Path) -> None:
    """A panel for each activation: every seed's accuracy by depth, and a line of medians for each width."""
    from matplotlib.figure import Figure

    activations, widths = (list(dict.fromkeys(getattr(row, name) for row in rows)) for name in ("activation", "width"))
    figure = Figure((1 + 4.5 * len(activations), HEIGHT), layout="constrained")
    panels = figure.subplots(1, len(activations), sharey=True, squeeze=False)[0]
    for panel, activation in zip(panels, activations, strict=True):
        for number, width in enumerate(widths):
            line = [row for row in rows if (row.activation, row.width) == (activation, width)]
            xs = np.array([row.depth for row in line]) + 0.4 * ((number + 0.5) / len(widths) - 0.5)
            panel.plot(xs, [100 * row.median for row in line], f"C{number}_-", label=f"width {width}")
            panel.plot(xs, 100 * np.array([row.accuracies for row in line]), f"C{number}o", alpha=0.35)
        panel.set(title=f"{dataset}, {activation}", xlabel="hidden layers", xticks=sorted({row.depth for row in rows}))
        panel.grid(axis="y", alpha=0.3)
    panels[0].set_ylabel("accuracy on fresh points, %")
    panels[-1].legend()
    with replacing(path) as draft:
        figure.savefig(draft, format=path.suffix[1:], dpi=DPI)
