"""The `nettopo` command. Each subcommand imports what it needs, so that the light ones start at once."""

import argparse
import json
import sys
from collections.abc import Callable
from pathlib import Path

from nettopo.errors import NettopoError, look_up
from nettopo.experiments import EXPERIMENTS

MAX_SEEDS = 1024


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> None:  # type: ignore[override]
        self.exit(2, f"{self.prog}: {message}\n")


def whole_number(most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.strip().isdecimal() and 1 <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"expected a whole number from 1 to {most}, got {text!r}")
        return int(text)

    return parse


def list_experiments(_: argparse.Namespace) -> None:
    width = max(map(len, EXPERIMENTS))
    for name, experiment in EXPERIMENTS.items():
        print(f"{name:{width}}  {experiment.summary}")


def train(arguments: argparse.Namespace) -> None:
    for name in arguments.names:
        look_up("experiment", name, EXPERIMENTS)
    from nettopo.training.results import run_experiment

    arguments.out.mkdir(parents=True, exist_ok=True)
    for name in arguments.names or EXPERIMENTS:
        trace, path = run_experiment(name, arguments.seeds), arguments.out / f"{name}.npz"
        trace.save(path)
        score = f"{trace.succeeded} of {trace.tried} seeds succeeded"
        print(f"{path}: seed {trace.seed}, accuracy {trace.accuracy:g}; {score}")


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
        "undecided": "no proof and no misclassified point was found",
    }
    print(f"{certificate.verdict}: {meanings[certificate.verdict]}; accuracy on fresh points {trace.accuracy:g}")


def parser() -> Parser:
    root = Parser(prog="nettopo", description="Videos of how neural networks deform space.")
    commands = root.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: Callable[[argparse.Namespace], None], summary: str) -> Callable[..., object]:
        subcommand = commands.add_parser(name, help=summary, description=summary)
        subcommand.set_defaults(run=run)
        return subcommand.add_argument

    command("list", list_experiments, "name the experiments")

    option = command("train", train, "train experiments and save their traces")
    option("names", nargs="*", metavar="NAME", help="default: all")
    option("--seeds", type=whole_number(MAX_SEEDS), metavar="N", help="how many seeds to try")
    option("--out", type=Path, default=Path("runs"), metavar="DIR", help="default: runs")

    option = command("check", check, "prove a trace's network right on its regions, or find an error")
    option("trace", metavar="NAME_OR_PATH")
    option("--json", action="store_true", help="print verdict, accuracy and point")
    return root


def main(argv: list[str] | None = None) -> None:
    arguments = parser().parse_args(argv)
    try:
        arguments.run(arguments)
    except (NettopoError, OSError) as error:
        sys.exit(f"nettopo: {error}")
    except ModuleNotFoundError as error:
        sys.exit(f"nettopo: this command needs the {error.name} package; see the README for the extras")
    except KeyboardInterrupt:
        sys.exit(130)
