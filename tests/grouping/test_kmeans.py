import numpy as np
import pytest
from sklearn import metrics
from sklearn.cluster import KMeans
from sklearn.datasets import load_digits
from threadpoolctl import threadpool_limits

import sweepscope as ss
from sweepscope.grouping.lloyd import Centred, settle


@pytest.fixture(scope="module")
def digits():
    return load_digits().data


@pytest.fixture(scope="module")
def sweep(digits):
    return ss.sweep(digits, "kmeans", k=[2, 7, 10, 30], seed=3)


@pytest.mark.parametrize("k", [2, 7, 10, 30])
def test_labels_and_scores_match_scikit_learn(digits, sweep, k):
    with threadpool_limits(1):
        labels = KMeans(k, n_init=1, random_state=3).fit_predict(digits)
    np.testing.assert_array_equal(sweep[k].labels, labels)

    silhouettes = metrics.silhouette_samples(digits, labels)
    np.testing.assert_allclose(2 * sweep[k].membership - 1, silhouettes, atol=1e-4)
    centres = np.array([digits[labels == group].mean(axis=0) for group in range(k)])
    distances = np.linalg.norm(digits - centres[labels], axis=1)
    radii = np.array([distances[labels == group].max() for group in range(k)])
    np.testing.assert_allclose(sweep[k].outlier, distances / radii[labels], atol=1e-6)
    np.testing.assert_allclose(sweep[k].centres, centres, atol=1e-9)

    sse = np.square(distances).sum()
    assert sweep.metrics.loc[k].to_dict() == pytest.approx(
        {
            "groups": k,
            "sse": sse,
            "variance_explained_pct": 100 * (1 - sse / (digits.var(axis=0).sum() * len(digits))),
            "silhouette": silhouettes.mean(),
            "calinski_harabasz": metrics.calinski_harabasz_score(digits, labels),
            "davies_bouldin": metrics.davies_bouldin_score(digits, labels),
        },
        abs=1e-4,
    )
    groups = sweep[k].groups
    assert groups["size"].tolist() == np.bincount(labels).tolist()
    assert groups.silhouette[0] == pytest.approx(silhouettes[labels == 0].mean(), abs=1e-4)
    np.testing.assert_allclose(groups.max_distance, radii)


def test_seeds_can_be_swept(digits):
    sweep = ss.sweep(digits, "kmeans", k=10, seed=range(1, 5))
    assert (sweep.parameter, sweep.settings, sweep.params["k"]) == ("seed", [1, 2, 3, 4], 10)
    assert sweep.metrics.sse.nunique() > 1


def test_k_is_clamped_to_the_distinct_rows_and_recorded():
    values = np.random.default_rng(0).normal(size=(7, 3))[np.arange(3000) % 7]
    sweep = ss.sweep(values, "kmeans", k=[1, 5, 12])
    assert sweep[12].params["k"] == 7
    assert any("k = 7" in note for note in sweep.notes)
    assert (sweep[12].labels[:7] == sweep[12].labels[7:14]).all()
    assert (sweep[12].outlier == 0).all() and (sweep[12].membership == 1).all()
    assert sweep.metrics.loc[1, ["silhouette", "calinski_harabasz", "davies_bouldin"]].isna().all()


def test_without_a_range_one_is_chosen_and_stated(digits):
    sweep = ss.sweep(digits[:200], "kmeans")
    assert sweep.settings == list(range(2, 15))
    assert any("2 to 14" in note for note in sweep.notes)


def stock_labels(values, k, **options):
    with threadpool_limits(1):
        return KMeans(k, **{"n_init": 1, "random_state": 0} | options).fit_predict(values)


@pytest.mark.parametrize("options", [{}, {"n_init": 4}, {"max_iter": 2}])
@pytest.mark.parametrize("kind", ["cloud", "answers on a scale"])
def test_shared_starts_and_skipped_rows_change_no_label(kind, options):
    rng = np.random.default_rng(0)
    values = rng.normal(size=(3000, 6)) if kind == "cloud" else rng.integers(1, 6, (3000, 4)) * 1.0
    sweep = ss.sweep(values, "kmeans", k=[3, 6, 8, 15, 22, 25], **options)
    for each in sweep:
        np.testing.assert_array_equal(each.labels, stock_labels(values, each.setting, **options))


def test_float32_differs_from_scikit_learn_by_rounding_alone():
    values = np.random.default_rng(0).normal(size=(3000, 10)).astype(np.float32)
    for each in ss.sweep(values, "kmeans", k=range(2, 12)):
        assert np.mean(each.labels == stock_labels(values, each.setting)) > 0.95


def test_a_group_that_empties_restarts_at_the_farthest_row():
    values = np.random.default_rng(0).normal(size=(200, 2))
    start = np.array([0, 0, 1, 2])
    labels, _ = settle(Centred.of(values), start, 300)
    np.testing.assert_array_equal(labels, stock_labels(values, 4, init=values[start]))
    assert len(set(labels)) == 4
