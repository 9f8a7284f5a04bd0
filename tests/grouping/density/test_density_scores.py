import numpy as np
import pandas as pd
import pytest
from hdbscan.validity import validity_index
from scipy.spatial.distance import cdist
from sklearn import metrics
from sklearn.datasets import make_blobs

import sweepscope as ss
from sweepscope.embedding import silhouettes
from sweepscope.grouping import cluster_scores
from sweepscope.grouping.density import members
from tests.support.density import noisy_blobs


@pytest.mark.parametrize(
    ("columns", "metric"),
    [(1, "euclidean"), (2, "euclidean"), (3, "euclidean"), (50, "euclidean"), (5, "manhattan")],
)
def test_dbcv_matches_the_hdbscan_library(columns, metric):
    values = noisy_blobs(400, columns)
    sweep = ss.sweep(ss.load(values, metric=metric), "hdbscan", min_cluster_size=[8, 30])
    name = metric.replace("manhattan", "cityblock")
    for size in 8, 30:
        labels = sweep[size].labels
        expected, by_group = validity_index(values, labels, name, per_cluster_scores=True)
        assert sweep.metrics.dbcv[size] == pytest.approx(expected, abs=1e-4)
        np.testing.assert_allclose(sweep[size].groups.dbcv[: len(by_group)], by_group, atol=1e-4)


def test_scores_leave_noise_out_and_are_about_medoids():
    values = noisy_blobs()
    values = np.vstack([values, values[:5].repeat(30, axis=0)])
    sweep = ss.sweep(values, "dbscan", eps=0.6, min_samples=8)
    found, row = sweep[0.6], sweep.metrics.loc[0.6]
    kept = found.labels >= 0
    grouped = values[kept], found.labels[kept]
    assert row.noise_pct == pytest.approx(100 * (~kept).mean())
    assert row.calinski_harabasz == pytest.approx(metrics.calinski_harabasz_score(*grouped))
    assert row.davies_bouldin == pytest.approx(metrics.davies_bouldin_score(*grouped))
    expected = (metrics.silhouette_samples(*grouped) + 1) / 2
    np.testing.assert_allclose(found.membership[kept], expected, atol=1e-5)
    for group in range(found.labels.max() + 1):
        distances = cdist(*[values[found.labels == group]] * 2)
        to_medoid = distances[distances.sum(axis=1).argmin()]
        expected = to_medoid / (to_medoid.max() or 1)
        np.testing.assert_allclose(found.outlier[found.labels == group], expected, atol=1e-6)


@pytest.mark.parametrize("columns", [2, 20])
def test_estimates_are_within_their_stated_errors(columns, monkeypatch):
    values = noisy_blobs(4000, columns, seed=2)
    exact = ss.sweep(values, "hdbscan", min_cluster_size=100)
    monkeypatch.setattr(members, "PAIR_WORK", 4e5 * (columns + 8))
    estimated = ss.sweep(values, "hdbscan", min_cluster_size=100)
    assert not any("DBCV" in note for note in exact.notes)
    assert any("DBCV within 0.1" in note for note in estimated.notes)
    assert 0 < abs(estimated.metrics.dbcv[100] - exact.metrics.dbcv[100]) < 0.1
    ratios = (estimated[100].groups.mean_distance / exact[100].groups.mean_distance).dropna()
    assert ratios.between(1 - 1e-9, 1.01).all()


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "cosine"])
def test_many_groups_are_scored_from_their_neighbours(metric, monkeypatch):
    values, labels = make_blobs([900, 1, *[12] * 150], 3, cluster_std=0.7, random_state=0)
    values = ss.load(np.vstack([values, values[:200]]), metric=metric).features
    labels = np.append(labels, labels[:200])
    labels[np.flatnonzero(labels == 0)[::9]] = -1
    (exact,) = silhouettes.silhouettes(values, [labels], metric)
    monkeypatch.setattr(silhouettes, "EXACT_WORK", 0)
    few, nearby = silhouettes.silhouettes(values, [labels % 2, labels], metric)
    assert np.isfinite(few.rows).all()
    np.testing.assert_array_equal(np.isnan(nearby.rows), labels < 0)
    assert nearby.error == pytest.approx(np.nanmean(np.abs(nearby.rows - exact.rows)), rel=0.5)
    assert 0 < nearby.error < 0.02


def test_davies_bouldin_of_many_groups_is_exact(monkeypatch):
    spreads = np.geomspace(0.01, 3, 300)
    values, labels = make_blobs([5] * 300, 2, cluster_std=spreads, random_state=0)
    monkeypatch.setattr(cluster_scores, "ALL_PAIRS_OF_GROUPS", 0)
    (scores,) = cluster_scores.cluster_scores(values, [labels])
    expected = metrics.davies_bouldin_score(values, labels)
    assert scores.metrics["davies_bouldin"] == pytest.approx(expected)


@pytest.mark.parametrize("degrees", [4, 60])
@pytest.mark.parametrize("exact_work", [0, 1e11])
def test_silhouettes_of_places_follow_the_curve_of_the_earth(degrees, exact_work, monkeypatch):
    places = np.random.default_rng(0).uniform(-degrees, degrees, (600, 2))
    data = ss.load(pd.DataFrame(places, columns=["lat", "lon"]), lon="lon", lat="lat")
    labels = np.arange(600) % 120
    monkeypatch.setattr(silhouettes, "EXACT_WORK", exact_work)
    (found,) = silhouettes.silhouettes(data.features, [labels], "great_circle")
    expected = metrics.silhouette_samples(np.radians(places), labels, metric="haversine")
    np.testing.assert_allclose(found.rows, expected, atol=1e-5)
