import numpy as np
import pytest
from sklearn.datasets import make_blobs
from sklearn.metrics import silhouette_samples
from sklearn.metrics.pairwise import haversine_distances

from sweepscope.data.arrays.metric import EARTH_RADIUS
from sweepscope.embedding import silhouettes as module
from sweepscope.embedding.silhouettes import silhouettes


def random_labelings(rows, *counts):
    rng = np.random.default_rng(1)
    return [rng.integers(count, size=rows) for count in counts]


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "cosine"])
def test_every_labeling_matches_scikit_learn(metric):
    values, truth = make_blobs(700, 7, centers=5, random_state=0)
    values /= np.linalg.norm(values, axis=1, keepdims=True)
    labelings = [truth, truth // 2, *random_labelings(700, 3, 40)]
    for labels, result in zip(labelings, silhouettes(values, labelings, metric), strict=True):
        expected = silhouette_samples(values, labels, metric=metric)
        np.testing.assert_allclose(result.rows, expected, atol=1e-5)
        assert result.mean == pytest.approx(expected.mean(), abs=1e-5)


def test_places_are_scored_by_great_circle_distance():
    rng = np.random.default_rng(0)
    lat, lon = np.radians(rng.uniform(-80, 80, 400)), np.radians(rng.uniform(-180, 180, 400))
    places = np.column_stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])
    labels = (lon > 0).astype(int) + (lat > 0.5)
    arcs = haversine_distances(np.column_stack([lat, lon]))
    (result,) = silhouettes(EARTH_RADIUS * places, [labels], "great_circle")
    np.testing.assert_allclose(
        result.rows, silhouette_samples(arcs, labels, metric="precomputed"), atol=1e-5
    )


def test_tiny_groups_far_from_the_rest_keep_their_digits():
    near, labels = make_blobs(300, 3, centers=3, random_state=0)
    values, labels = np.vstack([near, near[:50] + 1e8]), np.append(labels, [3] * 50)
    (result,) = silhouettes(values, [labels])
    np.testing.assert_allclose(result.rows[:300], silhouette_samples(near, labels[:300]), atol=1e-5)


def test_noise_duplicates_and_one_row_groups():
    values = np.random.default_rng(0).integers(4, size=(500, 2)).astype(float)
    labels = random_labelings(500, 4)[0] - 1
    labels[0] = 7
    kept = labels >= 0
    scored, one_group, all_noise = silhouettes(values, [labels, labels * 0, labels * 0 - 1])
    np.testing.assert_allclose(
        scored.rows[kept], silhouette_samples(values[kept], labels[kept]), atol=1e-5
    )
    assert np.isnan(scored.rows[~kept]).all()
    assert one_group.mean is None and all_noise.mean is None


def test_sampled_scores_reach_a_tiny_group_and_ignore_other_labelings(monkeypatch):
    values, labels = make_blobs(
        [4000, 2000, 12], 2, centers=[[0, 0], [5, 0], [0, 9]], random_state=0
    )
    exact = silhouette_samples(values, labels)
    monkeypatch.setattr(module, "EXACT_WORK", 0)
    monkeypatch.setattr(module, "SAMPLE_ROWS", 500)
    (alone,) = silhouettes(values, [labels])
    beside, _ = silhouettes(values, [labels, *random_labelings(len(values), 30)])
    np.testing.assert_allclose(alone.rows, beside.rows, atol=1e-5)
    np.testing.assert_allclose(alone.rows[labels == 2], exact[labels == 2], atol=0.02)
    assert alone.error == pytest.approx(np.abs(alone.rows - exact).mean(), rel=0.5)
    assert 0 < alone.error < 0.02
