"""What all three density methods do with defaults, times, new rows and hard inputs."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score

import sweepscope as ss
from sweepscope.grouping.density.space import window_length
from sweepscope.grouping.methods import find_method
from sweepscope.grouping.sweeping import fit_settings, plan_sweep, read_request
from tests.support.density import labelled_set, noisy_blobs

every_method = pytest.mark.parametrize("method", ["dbscan", "hdbscan", "optics"])
ONE_SETTING = {
    "dbscan": {"eps": 1.0, "min_samples": 10},
    "hdbscan": {"min_cluster_size": 60, "min_samples": 10},
    "optics": {"max_eps": 1.5, "min_samples": 10, "min_cluster_size": 80},
}


def only(sweep):
    return sweep[sweep.metrics.index[0]]


def two_bursts():
    """One place, busy on two days a month apart."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(scale=0.4, size=(200, 2)), columns=["x", "y"])
    days = np.repeat([0, 30], 100) + rng.uniform(size=200)
    return table.assign(when=pd.Timestamp("2020-01-01") + pd.to_timedelta(days, unit="D"))


@pytest.mark.parametrize(
    ("name", "least"),
    [
        ("aggregation", {"dbscan": 0.97, "hdbscan": 0.8, "optics": 0.95}),
        ("chainlink", {"dbscan": 0.99, "hdbscan": 0.99, "optics": 0.99}),
        ("chameleon_t4_8k", {"dbscan": 0.94, "hdbscan": 0.93}),
        ("hdbscan", {"dbscan": 0.81, "hdbscan": 0.8, "optics": 0.78}),
        ("s1", {"dbscan": 0.95, "hdbscan": 0.93, "optics": 0.95}),
    ],
)
def test_default_ranges_hold_a_good_setting(shared_data, name, least):
    values, truth = labelled_set(shared_data, name)
    for method, agreement in least.items():
        plan, space = plan_sweep(ss.load(values), read_request(method, {}))
        fits = fit_settings(find_method(method), space, [*map(plan.params, plan.settings)])
        assert max(adjusted_rand_score(truth, fit.labels) for _, fit in fits) >= agreement


def test_the_default_range_finds_a_dense_minority():
    spots, truth = make_blobs(300, 2, centers=3, cluster_std=0.02, random_state=0)
    values = np.vstack([spots, np.random.default_rng(0).uniform(-11, 11, (2700, 2))])
    truth = np.append(truth, [-1] * 2700)
    labelings = ss.sweep(values, "dbscan").labels
    assert max(adjusted_rand_score(truth, labels) for _, labels in labelings.items()) > 0.98


@every_method
def test_a_sweep_of_min_samples_needs_nothing_else(method):
    values, truth = make_blobs(500, 50, centers=4, random_state=0)
    sweep = ss.sweep(values, method, min_samples=[5, 20])
    assert adjusted_rand_score(truth, sweep[5].labels) > 0.9
    assert method == "optics" or any("was given, so it is" in note for note in sweep.notes)


@every_method
def test_groups_are_numbered_by_falling_size_with_noise_last(method):
    groups = only(ss.sweep(noisy_blobs(columns=3), method, **ONE_SETTING[method])).groups
    assert groups.index.tolist() == [*range(len(groups) - 1), -1]
    assert len(groups) > 3 and groups["size"].iloc[:-1].is_monotonic_decreasing


@every_method
def test_only_a_window_makes_time_count(method):
    table = two_bursts()
    table.loc[7, "when"] = pd.NaT
    data = ss.load(table, x="x", y="y", time="when")
    timeless = ss.sweep(data, method, **ONE_SETTING[method])
    np.testing.assert_array_equal(
        timeless.labels,
        ss.sweep(table[["x", "y"]].to_numpy(), method, **ONE_SETTING[method]).labels,
    )
    timed = ss.sweep(data, method, time_window="3d", **ONE_SETTING[method])
    labels = only(timed).labels
    assert adjusted_rand_score(np.arange(200) // 100, labels) > 0.8
    assert labels[7] == -1 and any("1 row can only be noise" in note for note in timed.notes)
    assert timed.metrics.silhouette.iloc[0] > 0.3


@pytest.mark.parametrize(
    ("text", "hours"), [("3d", 72), ("12 h", 12), ("1.5 Hours", 1.5), ("90min", 1.5), ("36s", 0.01)]
)
def test_windows_are_read(text, hours):
    assert window_length(text) == hours * 3_600_000


@pytest.mark.parametrize("text", ["3", "3m", "5ms", "-1d", "soon", ""])
def test_an_unclear_window_is_refused(text):
    with pytest.raises(ss.InputError, match="a number and a unit"):
        window_length(text)


def test_a_window_needs_times():
    with pytest.raises(ss.InputError, match="name their column"):
        ss.sweep(noisy_blobs(), "dbscan", time_window="3d")


@every_method
def test_new_rows_join_the_group_they_are_near(method):
    table = two_bursts()
    data = ss.load(table, x="x", y="y", time="when")
    found = only(ss.sweep(data, method, time_window="3d", **ONE_SETTING[method]))
    np.testing.assert_array_equal(found.predict(table), found.labels)
    days = pd.to_datetime(["2020-01-02", "2020-02-01", "2020-01-15", "2020-01-02", None])
    new = pd.DataFrame({"x": [0, 0, 0, 9, 0], "y": 0, "when": days})
    first, second = (np.median(half) for half in np.split(found.labels, 2))
    assert found.predict(new).tolist() == [first, second, -1, -1, -1]
    assert found.predict(new.iloc[[4]]).tolist() == [-1]


@every_method
@pytest.mark.parametrize("distinct", [1, 7, 300])
def test_copies_share_a_group_and_scores_stay_finite(method, distinct):
    pool = noisy_blobs(300)[:distinct]
    picks = np.append(np.arange(3000 if distinct < 300 else 300) % distinct, [0] * 100)
    sweep = ss.sweep(pool[picks], method)
    assert (sweep.labels.groupby(picks).nunique() == 1).all(axis=None)
    assert not np.isinf(sweep.metrics.to_numpy(float)).any()
    assert distinct != 7 or sweep.metrics.groups.max() == 7
    for setting in sweep.metrics.index:
        for scores in sweep[setting].membership, sweep[setting].outlier:
            assert ((scores >= 0) & (scores <= 1)).all()


@every_method
@pytest.mark.parametrize("shape", [(3, 2), (8, 300), (68, 249)])
def test_tiny_inputs_clamp_and_record(method, shape):
    values = np.random.default_rng(0).normal(size=shape)
    assert len(ss.sweep(values, method).metrics)
    sweep = ss.sweep(values, method, min_samples=[2, 100])
    assert sweep[100].params["min_samples"] == len(values)
    assert any(f"no more than min_samples = {len(values)}" in note for note in sweep.notes)


def test_all_noise_one_group_and_one_row_groups_have_missing_metrics():
    values = noisy_blobs(200)
    noise, whole = ss.sweep(values, "dbscan", eps=[1e-6, 1e6], min_samples=5).metrics.itertuples()
    assert (noise.groups, noise.noise_pct, whole.groups, whole.noise_pct) == (0, 100, 1, 0)
    assert np.isnan([noise.sse, noise.dbcv, noise.silhouette, whole.dbcv, whole.silhouette]).all()
    singles = ss.sweep(values, "dbscan", eps=0.5, min_samples=1)
    assert only(singles).groups["size"].min() == 1 and -1 <= singles.metrics.dbcv[0.5] <= 1


def test_memory_does_not_grow_with_eps():
    values, _ = make_blobs(18_000, 2, centers=6, cluster_std=0.01, random_state=0)
    peaks = []
    for eps in 0.005, 0.005, 0.5:
        tracemalloc.start()
        sweep = ss.sweep(values, "dbscan", eps=eps, min_samples=10)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert sweep.metrics.noise_pct[0.5] == 0
    assert peaks[2] < 1.5 * peaks[1]


@every_method
def test_a_subsample_with_scaled_parameters_finds_the_same_groups(method):
    values, chosen = noisy_blobs(4000, 3, seed=1), find_method(method)
    counts = {"min_samples": 41} | ({} if method == "dbscan" else {"min_cluster_size": 600})
    params = ONE_SETTING[method] | counts
    whole = only(ss.sweep(values, method, **params)).labels
    part = only(ss.sweep(values[:1000], method, **chosen.for_subsample(params, 0.25))).labels
    assert adjusted_rand_score(whole[:1000], part) > 0.9
