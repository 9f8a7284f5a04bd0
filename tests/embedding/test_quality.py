from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import pdist, squareform
from scipy.stats import ortho_group, spearmanr
from sklearn.datasets import load_digits, make_blobs
from sklearn.decomposition import PCA
from sklearn.manifold import trustworthiness
from sklearn.metrics import silhouette_samples
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, LocalOutlierFactor
from zadu.measures import local_continuity_meta_criteria, trustworthiness_continuity

from sweepscope.embedding.quality import measure, metrics_of, neighborhood_scores, pairs
from sweepscope.embedding.reference import Reference


def mapped(rows, seed=0):
    values, labels = make_blobs(rows, 12, centers=5, cluster_std=5, random_state=seed)
    return values, PCA(2).fit_transform(values), labels


def digits():
    values, labels = load_digits(return_X_y=True)
    return values, PCA(2).fit_transform(values), labels


@pytest.mark.parametrize(
    ("make", "k"), [(lambda: mapped(700), 10), (lambda: mapped(90), 30), (digits, 10)]
)
def test_trustworthiness_and_continuity_equal_zadus(make, k):
    values, drawn, _ = make()
    whole, by_row = trustworthiness_continuity.measure(values, drawn, k, return_local=True)
    quality = measure(Reference(values), drawn, k=k)
    for name in ("trustworthiness", "continuity"):
        assert getattr(quality.metrics, name) == pytest.approx(whole[name], abs=1e-6)
        np.testing.assert_allclose(getattr(quality.rows, name), by_row[f"local_{name}"], atol=2e-4)
    assert neighborhood_scores(Reference(values), drawn, k) == pytest.approx(
        (whole["trustworthiness"], whole["continuity"]), abs=1e-6
    )


def test_recall_is_zadus_lcmc_without_its_chance_term():
    values, drawn, _ = mapped(300)
    expected = local_continuity_meta_criteria.measure(values, drawn, 10)["lcmc"] + 10 / 299
    assert metrics_of(Reference(values), drawn).neighbor_recall == pytest.approx(expected)


@pytest.mark.parametrize(("make", "within"), [(lambda: mapped(500), 1e-6), (digits, 0.005)])
def test_spearman_is_close_to_scipys_on_all_pairs(make, within):
    values, drawn, _ = make()
    quality = measure(Reference(values), drawn)
    expected = spearmanr(pdist(values), pdist(drawn)).statistic
    assert quality.metrics.spearman == pytest.approx(expected, abs=within)
    assert abs(quality.metrics.spearman - expected) < 4 * quality.errors.get("spearman", 1e-6)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_distance_metrics_follow_their_definitions(metric):
    values, drawn, _ = mapped(400)
    high, low = pdist(values, {"manhattan": "cityblock"}.get(metric, metric)), pdist(drawn)
    rescaled = low * (high @ low) / (low @ low)
    metrics = metrics_of(Reference(values, metric), drawn)
    assert metrics.stress == pytest.approx(np.linalg.norm(rescaled - high) / np.linalg.norm(high))
    assert metrics.distance_ratio == pytest.approx(np.mean(low / low.mean() / (high / high.mean())))
    expected = trustworthiness(squareform(high), drawn, n_neighbors=10, metric="precomputed")
    assert metrics.trustworthiness == pytest.approx(expected, abs=1e-6)


def test_scores_on_the_map_equal_scikit_learns_and_skip_unlabelled_rows():
    values, drawn, labels = mapped(150)
    labels[::7] = -1
    known = labels >= 0
    quality = measure(Reference(values), drawn, labels)
    factors = -LocalOutlierFactor().fit(drawn).negative_outlier_factor_
    np.testing.assert_allclose(quality.rows.lof, factors, rtol=1e-5)
    expected = silhouette_samples(drawn[known], labels[known])
    np.testing.assert_allclose(quality.rows.silhouette[known], expected, atol=1e-4)
    assert np.isnan(quality.rows.silhouette[~known]).all()
    votes = cross_val_score(KNeighborsClassifier(10), drawn[known], labels[known], cv=LeaveOneOut())
    assert quality.metrics.label_accuracy == pytest.approx(votes.mean())


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.integers(0, 999), st.integers(2, 3), st.floats(-12, 12), st.floats(-1e4, 1e4))
def test_moving_turning_or_rescaling_a_map_changes_nothing(seed, dimensions, log_scale, shift):
    values, _, labels = mapped(120, seed)
    drawn, reference = values[:, :dimensions], Reference(values)
    moved = (drawn @ ortho_group.rvs(dimensions, random_state=seed) + shift) * 10**log_scale
    before, after = (asdict(metrics_of(reference, each, labels)) for each in (drawn, moved))
    assert after == pytest.approx(before, abs=1e-5)


def test_a_perfect_map_scores_perfectly():
    values = np.random.default_rng(0).normal(size=(300, 2))
    quality = measure(Reference(values), 3 * values)
    found = asdict(quality.metrics)
    for name in ("trustworthiness", "continuity", "neighbor_recall", "spearman", "distance_ratio"):
        assert found[name] == pytest.approx(1)
    assert found["stress"] == pytest.approx(0, abs=1e-6)
    assert not quality.rows.dubious.any()


def test_sampled_scores_lie_within_their_stated_errors(monkeypatch):
    values, drawn, _ = mapped(6_000)
    exact = measure(Reference(values), drawn)
    monkeypatch.setattr(pairs, "EXACT_ROWS", 100)
    sampled = measure(Reference(values), drawn)
    assert set(exact.errors) == {"spearman"}
    assert "sample" in sampled.notes[0]
    for name in ("trustworthiness", "continuity", "stress", "distance_ratio"):
        gap = abs(getattr(sampled.metrics, name) - getattr(exact.metrics, name))
        assert 0 < gap < 3 * sampled.errors[name] < 0.01
    assert np.abs(sampled.rows.reliability - exact.rows.reliability).max() < 0.03


def test_rows_drawn_in_the_wrong_place_are_dubious():
    values = np.random.default_rng(0).uniform(size=(1_000, 2))
    drawn = values.copy()
    corners = np.argsort(values.sum(axis=1))[[0, -1]]
    drawn[corners] = drawn[corners[::-1]]
    rows = measure(Reference(values), drawn).rows
    assert set(np.flatnonzero(rows.dubious)) == set(corners)
    assert rows.reliability[corners].max() < 0.2


def test_one_row_in_100_of_a_shuffled_map_passes_each_test():
    generator = np.random.default_rng(0)
    values = generator.uniform(size=(3_000, 2))
    rows = measure(Reference(values), generator.permutation(values)).rows
    assert rows.dubious.mean() > 0.99
    assert 0.003 < (rows.continuity > rows.reliability[rows.dubious].max()).mean() < 0.03


def test_k_stays_under_half_of_seven_rows():
    for seed in range(20):
        values, drawn = np.random.default_rng(seed).normal(size=(2, 7, 2))
        quality = measure(Reference(values), drawn, k=5)
        assert quality.metrics.k == 3
        assert "k is 3, not 5" in quality.notes[0]
        assert 0 <= quality.rows.reliability.min() <= quality.metrics.trustworthiness <= 1


@pytest.mark.parametrize("distinct", [1, 7])
def test_scores_of_repeated_rows_are_finite(distinct):
    generator = np.random.default_rng(0)
    values = generator.normal(size=(distinct, 2))[generator.integers(0, distinct, 2_000)]
    quality = measure(Reference(values), values)
    assert quality.metrics.trustworthiness == quality.metrics.continuity == 1
    assert quality.metrics.distance_ratio == pytest.approx(1)
    assert 0.5 < quality.rows.lof.min() <= quality.rows.lof.max() < 2


def test_a_map_with_every_row_in_one_place_scores_badly():
    metrics = metrics_of(Reference(mapped(200)[0]), np.zeros((200, 2)))
    assert (metrics.stress, metrics.spearman) == (1, 0)
    assert metrics.trustworthiness < 0.6
