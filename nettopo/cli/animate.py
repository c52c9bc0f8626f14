"""`nettopo animate`: from a table, a dataset's name or a trace to a video."""

import argparse
import json
import sys
from collections.abc import Iterable
from pathlib import Path

from nettopo.course.settings import load_course
from nettopo.data.datasets import DATASETS, Regions
from nettopo.data.outliers import outlying
from nettopo.data.table import Table
from nettopo.edition import Edition
from nettopo.errors import NettopoError
from nettopo.experiments import EXPERIMENTS
from nettopo.network.activations import Activation
from nettopo.storage.wishes import Wishes
from nettopo.trace import Trace, load, percent

MOST_LISTED = 12
TRAINING_OPTIONS = ("label", "columns", "hidden", "activation", "seeds", "steps", "rate")


def tell(text: str) -> None:
    print(text, file=sys.stderr)


def some(items: Iterable[object]) -> str:
    texts = list(map(str, items))
    more = f" and {len(texts) - MOST_LISTED} more" if len(texts) > MOST_LISTED else ""
    return ", ".join(texts[:MOST_LISTED]) + more


def read(arguments: argparse.Namespace) -> tuple[Regions | Table, dict[str, object]]:
    """The data, and what a trace should remember of its file."""
    from nettopo.data.tables.reader import read_table

    path = Path(arguments.source)
    if not path.is_file():
        if arguments.source in DATASETS:
            return DATASETS[arguments.source], {}
        raise NettopoError(f"no file or dataset {arguments.source!r}; `nettopo list` shows the datasets")
    reading = read_table(
        path, arguments.label, arguments.columns, arguments.encoding, arguments.sheet, arguments.decimal
    )
    table, skipped = reading.table, reading.skipped
    where = f" in {some(reading.gaps)}: rows {some(skipped)}" if len(skipped) else ""
    tell(f"{len(table.labels)} rows; skipped {len(skipped)} with missing values{where}")
    tell(f"classes from {reading.label!r}: {', '.join(table.names)}")
    if reading.lost_classes:
        tell(f"no complete row is left of the classes {some(reading.lost_classes)}")
    tell(f"features: {some(table.features)}")
    if reading.left_out:
        tell(f"left out: {some(f'{name} ({reason})' for name, reason in reading.left_out.items())}")
    far_rows, far_columns = outlying(table).nonzero()
    if len(far_rows):
        cells = zip(far_rows[:1000], far_columns, strict=False)
        listed = (f"row {reading.rows[row]} ({table.features[at]} = {table.points[row, at]:g})" for row, at in cells)
        tell(f"far from the rest, so kept out of the scaling and the picture: {some(listed)}")
    return table, {"label": reading.label, "skipped": len(skipped)}


def trained(arguments: argparse.Namespace) -> Trace:
    wishes = Wishes(
        name=Path(arguments.source).stem,
        hidden=tuple(arguments.hidden) if arguments.hidden else None,
        activation=Activation(arguments.activation or "tanh").name,
        seeds=arguments.seeds,
        steps=arguments.steps,
        rate=arguments.rate,
    )
    dataset, facts = read(arguments)
    from nettopo.training.own_data import fit_dataset

    trace = fit_dataset(dataset, wishes)
    trace.extras.update(facts)
    tell(f"hidden layers: {','.join(map(str, trace.recipe.hidden))}")
    return trace


def tell_caveats(trace: Trace) -> None:
    if not isinstance(trace.dataset, Table):
        return
    if not trace.dataset.held_out.any():
        tell("nothing was held out, so the accuracy is on the rows that the network was given")
    if baseline := trace.unbeaten_baseline:
        verdict = "no better than" if trace.accuracy <= baseline.accuracy else "hardly better than"
        tell(
            f"the network does {verdict} always answering {baseline.answer!r}, which gets {percent(baseline.accuracy)}"
        )


def report_of(trace: Trace) -> dict[str, object]:
    data = trace.dataset
    features = data.features if isinstance(data, Table) else ()
    return {
        "rows": trace.extras.get("rows", len(trace.labels)),
        "skipped": trace.extras.get("skipped", 0),
        "label": trace.extras.get("label"),
        "classes": data.names,
        "features": features or [f"x{place + 1}" for place in range(data.dimension)],
        "accuracy": trace.accuracy,
    }


def run(arguments: argparse.Namespace) -> None:
    from nettopo.output.animation import check_name, render_trace
    from nettopo.output.delivery import check_target

    source, out = Path(arguments.source), arguments.out
    edition = Edition.chosen(arguments.lang, arguments.theme)
    load_course()  # a slip in course.toml should not wait for the training
    is_trace = source.suffix.lower() == ".npz" or (arguments.source in EXPERIMENTS and not source.is_file())
    if is_trace and (given := [name for name in TRAINING_OPTIONS if vars(arguments)[name]]):
        raise NettopoError(f"--{given[0]} is for training, and {source} is a trace, which is already trained")
    check_name(out)
    check_target(out, with_trace=not is_trace)
    trace = load(arguments.source) if is_trace else trained(arguments)
    tell_caveats(trace)
    render_trace(trace, out, edition, arguments.quality, arguments.title or source.stem, saves_trace=not is_trace)
    print(json.dumps(report_of(trace)) if arguments.json else f"{out}: accuracy {percent(trace.accuracy)}")
