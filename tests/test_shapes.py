import numpy as np
import pytest
from helpers import rngs
from hypothesis import given
from hypothesis import strategies as st

from nettopo.data.datasets import DATASETS

shapes = st.sampled_from([shape for dataset in DATASETS.values() for shape in dataset.shapes])


@pytest.mark.parametrize("dataset", DATASETS.values(), ids=DATASETS)
def test_each_shape_holds_its_own_points_and_no_others(dataset):
    for shape in dataset.shapes:
        points = shape.sample(500, np.random.default_rng(0), on_edge=0.3)
        for other in dataset.shapes:
            assert (other.contains(points) == (other is shape)).all()


@given(shapes, rngs)
def test_speeds_bound_how_far_a_point_moves(shape, rng):
    u = rng.random((2000, len(shape.speeds)))
    v = np.clip(u + 0.01 * rng.normal(size=u.shape) * (rng.random(u.shape) < 0.5), 0, 1)
    assert (np.linalg.norm(shape.place(u) - shape.place(v), axis=1) <= np.abs(u - v) @ shape.speeds + 1e-12).all()


def test_sampling_is_uniform_by_area():
    points, labels = DATASETS["disk_ring"].fresh()
    assert np.mean(np.linalg.norm(points[labels == 0], axis=1) < 1 / 6) == pytest.approx(0.25, abs=0.015)
