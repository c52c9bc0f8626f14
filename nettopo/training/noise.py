"""Training through a vote, on rows whose plain distances are mostly noise."""

from dataclasses import replace

import numpy as np

from nettopo.data.blobs import noisy_blobs
from nettopo.network.neighbours import Neighbours
from nettopo.network.network import Network
from nettopo.storage.recipe import Recipe
from nettopo.trace import Trace
from nettopo.training.results import judge, trace_of
from nettopo.training.trainer import train

LAST_CHECKPOINTS = 10  # one batch's loss is too noisy to choose by


def gather_blobs(recipe: Recipe, seeds: range) -> Trace:
    """The seed is chosen by its training loss, so the held-out rows stay a fair test."""
    table = noisy_blobs(recipe.points)
    run = train(recipe, table, seeds, "neighbours_noise")
    best = run.losses[-LAST_CHECKPOINTS:].mean(axis=0).argmin()
    trace = trace_of(run, judge(run), run.seeds[best])

    known = table.training_rows()
    ballots = np.eye(len(table.names))[known.labels]
    raw_vote = Network((Neighbours(known.points, ballots, power=recipe.vote_power),))
    return replace(trace, extras={**trace.extras, "raw_accuracy": raw_vote.accuracy(*table.fresh())})
