"""What `animate` trains when it is given only a table."""

import numpy as np
import pytest
import torch
from helpers import CASES

from nettopo.data.datasets import DATASETS
from nettopo.data.table import Table, hold_out
from nettopo.data.tables.reader import read_table
from nettopo.training import trainer
from nettopo.training.own_data import Wishes, fit_dataset


def fitted(table):
    return fit_dataset(read_table(CASES / table).table if isinstance(table, str) else table, Wishes("table"))


def table_of(points, labels):
    return Table(points, labels, hold_out(labels), ("a", "b"))


def test_four_rows_are_all_trained_on():
    trace = fitted("xor.csv")
    assert len(trace.labels) == 4 and trace.accuracy == 1 and trace.unbeaten_baseline is None


def test_noise_earns_no_wider_network():
    assert fitted("noisy_disk.csv").recipe.hidden == (3, 3)


@pytest.mark.parametrize(("shape", "rows"), [("rings", 600), ("tori", 2000)])
def test_linked_rings_get_their_fourth_neuron(shape, rows):
    trace = fitted(table_of(*DATASETS[shape].sample(rows // 2, np.random.default_rng(7))))
    assert trace.recipe.hidden == (4, 4) and trace.accuracy > 0.99


def test_an_intricate_boundary_gets_a_wide_network():
    points = np.random.default_rng(0).uniform(-1, 1, (800, 2))
    trace = fitted(table_of(points, (np.sin(5 * points).prod(axis=1) > 0).astype(int)))
    assert min(trace.recipe.hidden) >= 8 and trace.accuracy > 0.85


def test_the_reported_rows_decide_nothing():
    table = read_table(CASES / "noisy_disk.csv").table
    spoiled = Table(np.where(table.held_out[:, None], 1e6, table.points), table.labels, table.held_out, table.names)
    assert np.allclose(fitted(table).network(table.points), fitted(spoiled).network(table.points))


@pytest.mark.parametrize("name", ["outlier.csv", "rare_class.csv"])
def test_far_rows_spoil_nothing(name):
    assert fitted(name).accuracy >= 0.975


def test_a_rare_class_is_answered_and_the_baseline_is_known():
    trace = fitted("imbalance.csv")
    rare = trace.points[trace.labels == 1]
    assert trace.network.predict(rare).any() and trace.unbeaten_baseline == ("common", 0.99, 200)


def test_training_takes_one_thread_and_gives_the_others_back(monkeypatch):
    seen, penalties, before = set(), trainer.penalties, torch.get_num_threads()
    monkeypatch.setattr(trainer, "penalties", lambda *given: seen.add(torch.get_num_threads()) or penalties(*given))
    torch.set_num_threads(3)
    fitted("xor.csv")
    after = torch.get_num_threads()
    torch.set_num_threads(before)
    assert (seen, after) == ({1}, 3)
