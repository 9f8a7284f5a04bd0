import numpy as np
import pytest
from scipy.spatial.distance import cdist

from sweepscope.embedding import inverted_lists, neighbors
from sweepscope.embedding.neighbors import nearest
from sweepscope.execution import using


def by_sorting(values, k, metric="euclidean"):
    distances = cdist(values, values, {"manhattan": "cityblock"}.get(metric, metric))
    np.fill_diagonal(distances, np.inf)
    indices = np.argsort(distances, axis=1, kind="stable")[:, :k]
    return indices, np.take_along_axis(distances, indices, axis=1)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize(("rows", "columns", "k"), [(2, 1, 1), (700, 2, 20), (600, 23, 300)])
def test_neighbours_are_exact(rows, columns, k, metric):
    values = np.random.default_rng(0).normal(size=(rows, columns))
    indices, distances = by_sorting(values, k, metric)
    found = nearest(values, k, metric)
    np.testing.assert_array_equal(found.indices, indices)
    np.testing.assert_allclose(found.distances, distances)


def test_ties_go_to_the_earlier_row():
    values = np.random.default_rng(0).integers(0, 4, (900, 3)).astype(float)
    np.testing.assert_array_equal(nearest(values, 40).indices, by_sorting(values, 40)[0])


@pytest.mark.parametrize(("apart", "dtype"), [(0, np.float32), (1e9, np.float64)])
def test_large_data_drops_to_float32_only_where_that_tells_rows_apart(monkeypatch, apart, dtype):
    monkeypatch.setattr(neighbors, "EXACT_ROWS", 100)
    values = np.random.default_rng(0).normal(size=(600, 6))
    values[::2] += apart
    assert neighbors.ScaledRows(values).values.dtype == dtype
    np.testing.assert_array_equal(nearest(values, 5).indices, by_sorting(values, 5)[0])


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_many_wide_rows_find_nearly_all_neighbours_on_any_cores(monkeypatch, metric):
    rng = np.random.default_rng(0)
    themes = rng.normal(size=(40, 30))
    values = themes[rng.integers(40, size=(2, 5_000))].mean(axis=0) + rng.normal(
        0, 0.3, (5_000, 30)
    )
    exact = by_sorting(values, 15, metric)[0]
    monkeypatch.setattr(neighbors, "SEARCHED_TILES", 4)
    monkeypatch.setattr(inverted_lists, "FEWEST_LISTED", 50)
    found = nearest(values, 15, metric).indices
    assert 0.98 < (found[:, :, None] == exact[:, None, :]).any(axis=2).mean() < 1
    with using(1):
        np.testing.assert_array_equal(nearest(values, 40, metric).first(15).indices, found)
