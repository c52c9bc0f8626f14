"""What each subcommand does. Each imports what it needs, so that the light ones start at once."""

import argparse
import json
import sys
from dataclasses import asdict

from nettopo.course.catalogue import scene_files
from nettopo.data.datasets import DATASETS
from nettopo.errors import look_up
from nettopo.experiments import EXPERIMENTS
from nettopo.files import require_ours
from nettopo.network.activations import Activation


def list_experiments() -> None:
    width = max(map(len, EXPERIMENTS))
    for name, experiment in EXPERIMENTS.items():
        print(f"{name:{width}}  {experiment.summary}")
    print(f"\ndatasets: {' '.join(DATASETS)}")
    print(f"videos: {' '.join(scene_files())}")


def train(arguments: argparse.Namespace) -> None:
    from nettopo.storage.archive import is_trained_here

    paths = {name: arguments.out / f"{name}.npz" for name in arguments.names or EXPERIMENTS}
    for name, path in paths.items():
        look_up("experiment", name, EXPERIMENTS)
        require_ours(path, is_trained_here)
    from nettopo.training.experiment import run_experiment

    arguments.out.mkdir(parents=True, exist_ok=True)
    for name, path in paths.items():
        trace = run_experiment(name, arguments.seeds, arguments.mnist)
        trace.save(path)
        score = f"{trace.succeeded} of {trace.tried} seeds made no error"
        print(f"{path}: seed {trace.seed}, accuracy {trace.accuracy:g}; {score}")
        if "errors" in trace.extras:
            print("  {source}: {training_digits} training and {test_digits} test digits".format(**trace.extras))
            for head, errors in trace.extras["errors"].items():
                print(f"  {head}: mean error {errors.mean():.2%}, from {errors.min():.2%} to {errors.max():.2%}")
        if folded := [attempt.folds for attempt in trace.attempts if attempt.folds is not None]:
            print(f"  {sum(folded)} of {trace.tried} seeds fold space")


def check(arguments: argparse.Namespace) -> None:
    from nettopo.topology.certify import certify
    from nettopo.trace import load

    trace = load(arguments.trace)
    certificate = certify(trace)
    point = None if certificate.point is None else certificate.point.tolist()
    if arguments.json:
        print(json.dumps({"verdict": certificate.verdict, "accuracy": trace.accuracy, "point": point}))
        return
    meanings = {
        "separated": "proved right on every point of every region",
        "counterexample": f"wrong at {point}",
        "undecided": "no proof about whole regions, and no misclassified point of one",
    }
    print(f"{certificate.verdict}: {meanings[certificate.verdict]}; accuracy {trace.accuracy:g}")


def sweep(arguments: argparse.Namespace) -> None:
    look_up("dataset", arguments.dataset, DATASETS)
    for activation in arguments.activations:
        Activation(activation)
    from nettopo.training import sweep_plot

    sweep_plot.check_target(arguments.plot)
    from nettopo.training import sweep

    grid = sorted(arguments.widths), sorted(arguments.depths), arguments.activations
    rows: list[sweep.Row] = []
    for row in sweep.sweep(arguments.dataset, *grid, arguments.seeds, arguments.steps):
        if not arguments.json:
            print(row if rows else f"{sweep.HEADER}\n{row}", flush=True)
        rows.append(row)
    if arguments.json:
        print(json.dumps([asdict(row) for row in rows]))
    sweep_plot.plot(rows, arguments.dataset, arguments.plot)
    print(f"plot: {arguments.plot}", file=sys.stderr)
