import pickle

import numpy as np
import pytest
from sklearn.decomposition import PCA

from sweepscope.data.arrays.components import principal_components
from sweepscope.data.dataset import Prepared
from sweepscope.embedding.reference import Reference


def fading(rows, columns):
    return np.random.default_rng(0).normal(size=(rows, columns)) * 0.8 ** np.arange(columns) + 5


def prepared(values, metric="euclidean"):
    return Prepared(values, tuple(map(str, range(values.shape[1]))), metric)


@pytest.mark.parametrize("solver", ["full", "randomized"])
@pytest.mark.parametrize("shape", [(300, 40), (20, 60)])
def test_components_equal_scikit_learns(shape, solver):
    values = fading(*shape)
    expected = PCA(5, svd_solver="full").fit_transform(values)
    np.testing.assert_allclose(principal_components(values, 5, solver), expected, atol=1e-6)


def test_wide_features_are_cut_to_100_components_and_copies_stay_copies():
    values = np.random.default_rng(0).normal(size=(301, 150))
    values[-1] = values[0]
    reference = Reference.of(prepared(values))
    assert reference.width == 100
    assert len(reference.distinct) == 300
    assert "100 principal components of the 150" in reference.notes[0]
    assert reference.notes[1].startswith("1 of the rows")


def test_manhattan_features_are_not_rotated():
    values = fading(120, 150)
    assert Reference.of(prepared(values, "manhattan")).values is values


def test_a_slice_of_a_wider_graph_is_the_narrower_graph():
    values = np.random.default_rng(0).integers(0, 3, (400, 5)) * 0.1
    warm = Reference(values)
    warm.neighbors(150, with_room=True)
    for sliced, alone in zip(warm.neighbors(7), Reference(values).neighbors(7), strict=True):
        np.testing.assert_array_equal(sliced, alone)


def test_a_pickled_reference_leaves_its_caches_behind():
    reference = Reference(fading(500, 3), "manhattan")
    size = len(pickle.dumps(reference))
    reference.neighbors(50)
    assert len(pickle.dumps(reference)) == size
    assert pickle.loads(pickle.dumps(reference)).metric == "manhattan"
