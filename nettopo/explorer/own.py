"""`nettopo.explore`: a user's own dense network in the explorer."""

from dataclasses import dataclass, replace
from html import escape
from pathlib import Path
from typing import Any

import numpy as np

from nettopo.course.languages import load_language
from nettopo.course.settings import load_course
from nettopo.data.datasets import Sample
from nettopo.data.outliers import outlying
from nettopo.data.table import Table
from nettopo.edition import Edition
from nettopo.errors import NettopoError
from nettopo.explorer.coding import coded_layers, coded_regions, coded_sample
from nettopo.explorer.page import explorer_page
from nettopo.files import replacing_signed
from nettopo.network.layers import Dense
from nettopo.network.scaling import after_scaling
from nettopo.trace import Trace, load

MOST_WEIGHTS = 300_000
SUMS_A_FRAME = 3e7  # a large network is shown on fewer rows
FEWEST_ROWS = 200


@dataclass(frozen=True)
class Explorer:
    """A page. As the value of a Jupyter cell, it runs there."""

    page: str

    def save(self, path: str | Path) -> None:
        with replacing_signed(Path(path)) as draft:
            draft.write_text(self.page, encoding="utf-8")

    def __repr__(self) -> str:
        return f"<Explorer, {len(self.page):,} characters>"

    def _repr_html_(self) -> str:
        return (
            f'<iframe srcdoc="{escape(self.page)}" title="nettopo" style="width:100%;height:720px;border:0"></iframe>'
        )


def of_table(trace: Trace, table: Table, weights: int) -> dict[str, Any]:
    """With each feature scaled to run from −1 to 1, and the network changed to match."""
    usual = table.points[~outlying(table).any(axis=1)].astype(float)
    low, high = usual.min(axis=0), usual.max(axis=0)
    centre, scale = (low + high) / 2, np.where(high > low, (high - low) / 2, 1)
    scaled = replace(table, points=(table.points - centre) / scale).thinned(
        max(FEWEST_ROWS, int(SUMS_A_FRAME / weights))
    )
    shown = ~scaled.held_out & (np.abs(scaled.points) <= 1 + 1e-6).all(axis=1)
    data: dict[str, Any] = {
        "names": table.names,
        "regions": [],
        "training": coded_sample(Sample(scaled.points[shown], scaled.labels[shown])),
        "test": coded_sample(scaled.fresh()) if scaled.held_out.any() else None,
    }
    return {"data": data, "layers": coded_layers(after_scaling(trace.network, scale, centre))}


def explore(trace: Trace | str | Path, path: str | Path | None = None, language: str | None = None) -> Explorer:
    """The page holds the trace's rows, so share it only as you would share the data."""
    trace = trace if isinstance(trace, Trace) else load(trace)
    if trace.samples or not all(isinstance(layer, Dense) for layer in trace.history.layers):
        raise NettopoError("explore needs an exact trace of dense layers; for any other, use animate")
    if (weights := sum(array.size for array in trace.network.arrays)) > MOST_WEIGHTS:
        raise NettopoError(f"the network has {weights:,} weights, and explore's limit is {MOST_WEIGHTS:,}; use animate")
    if isinstance(trace.dataset, Table):
        own = of_table(trace, trace.dataset, weights)
    else:
        own = {"data": coded_regions(trace.dataset), "layers": coded_layers(trace.network)}
    explorer = Explorer(explorer_page([load_language(Edition.chosen(language).language)], load_course(), own))
    if path is not None:
        explorer.save(path)
    return explorer
