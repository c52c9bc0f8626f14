"""What each subcommand does. Each imports what it needs, so that the light ones start at once."""

import argparse
import json

from nettopo.catalogue import scene_files
from nettopo.edition import Edition
from nettopo.errors import look_up
from nettopo.experiments import EXPERIMENTS


def list_experiments(_: argparse.Namespace) -> None:
    width = max(map(len, EXPERIMENTS))
    for name, experiment in EXPERIMENTS.items():
        print(f"{name:{width}}  {experiment.summary}")
    print(f"\nvideos: {' '.join(scene_files())}")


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


def render(arguments: argparse.Namespace) -> None:
    from nettopo.rendering import Job, render_all

    scenes = scene_files()
    chosen = [look_up("video", name, scenes) for name in arguments.videos or scenes]
    default = Edition.current()
    editions = [
        Edition(language, theme, arguments.clean or default.clean)
        for language in arguments.lang or [default.language]
        for theme in arguments.theme or [default.theme]
    ]
    jobs = [Job(scene, edition, arguments.quality, arguments.out) for scene in chosen for edition in editions]
    render_all(list(dict.fromkeys(jobs)), arguments.jobs)


def publish(arguments: argparse.Namespace) -> None:
    from nettopo.publish.page import publish

    print(publish(arguments.folder, arguments.base_url, arguments.clips))
