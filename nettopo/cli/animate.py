"""`nettopo animate`: from a table, a dataset's name or a trace to a video."""

import argparse
import json
import sys
from pathlib import Path

from nettopo.data.datasets import DATASETS, Regions
from nettopo.data.table import Table
from nettopo.edition import Edition
from nettopo.errors import NettopoError
from nettopo.experiments import EXPERIMENTS
from nettopo.network.activations import Activation
from nettopo.trace import Trace, load, percent

MAX_LAYERS = 16
DEFAULT_SEEDS = 4


def tell(text: str) -> None:
    print(text, file=sys.stderr)


def read(arguments: argparse.Namespace) -> tuple[Regions | Table, int]:
    """The data, and how many of its rows were skipped."""
    from nettopo.data.tables.reader import read_table

    path = Path(arguments.source)
    if not path.is_file():
        if arguments.source in DATASETS:
            return DATASETS[arguments.source], 0
        raise NettopoError(f"no file or dataset {arguments.source!r}; `nettopo list` shows the datasets")
    table, label, skipped, left_out = read_table(
        path, arguments.label, arguments.columns, arguments.encoding, arguments.sheet, arguments.decimal
    )
    tell(f"{len(table.labels)} rows; skipped {skipped} with missing values")
    tell(f"classes from {label!r}: {', '.join(table.names)}")
    tell(f"features: {', '.join(table.features[:12])}{', …' * (table.dimension > 12)}")
    if left_out:
        tell(f"left out: {', '.join(left_out[:12])}{', …' * (len(left_out) > 12)}")
    return table, skipped


def trained(arguments: argparse.Namespace) -> Trace:
    activation, hidden = Activation(arguments.activation or "tanh").name, arguments.hidden and tuple(arguments.hidden)
    if hidden and len(hidden) > MAX_LAYERS:
        raise NettopoError(f"--hidden names {len(hidden)} layers; the limit is {MAX_LAYERS}")
    if (beside := arguments.out.with_suffix(".npz")).exists():
        load(beside)  # only an earlier trace may be overwritten
    dataset, skipped = read(arguments)
    from nettopo.training.own_data import fit

    trace = fit(dataset, Path(arguments.source).stem, hidden, activation, arguments.seeds or DEFAULT_SEEDS)
    if isinstance(dataset, Table):
        trace.extras.update(rows=len(dataset.labels), skipped=skipped)
    return trace


def run(arguments: argparse.Namespace) -> None:
    from nettopo.output.animation import animate, check_target

    source, out = Path(arguments.source), arguments.out
    Edition(arguments.lang or Edition.current().language, arguments.theme or "dark")
    check_target(out)
    out.parent.mkdir(parents=True, exist_ok=True)
    is_trace = source.suffix.lower() == ".npz" or (arguments.source in EXPERIMENTS and not source.is_file())
    if is_trace and (given := [n for n in ("label", "columns", "hidden", "activation", "seeds") if vars(arguments)[n]]):
        raise NettopoError(f"--{given[0]} is for training, and {source} is a trace, which is already trained")
    trace = load(arguments.source) if is_trace else trained(arguments)
    animate(trace, out, arguments.lang, arguments.quality, arguments.theme, arguments.title or source.stem)
    if not is_trace:
        trace.save(out.with_suffix(".npz"))
    data = trace.dataset
    features = (isinstance(data, Table) and data.features) or [f"x{k + 1}" for k in range(data.dimension)]
    report = {
        "rows": trace.extras.get("rows", len(trace.labels)),
        "skipped": trace.extras.get("skipped", 0),
        "classes": data.names,
        "features": features,
        "accuracy": trace.accuracy,
    }
    print(json.dumps(report) if arguments.json else f"{out}: accuracy {percent(trace.accuracy)}")
