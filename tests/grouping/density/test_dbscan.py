import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import DBSCAN
from sklearn.metrics.pairwise import haversine_distances

import sweepscope as ss
from sweepscope.data.arrays.metric import EARTH_RADIUS
from sweepscope.grouping.methods import find_method
from sweepscope.grouping.sweeping import fit_settings, plan_sweep, read_request
from tests.support.density import LABELLED_SETS, labelled_set, noisy_blobs, same_partition


def fits(data, **options):
    plan, space = plan_sweep(ss.load(data), read_request("dbscan", options))
    settings = [plan.params(setting) for setting in plan.settings]
    return [fit for _, fit in fit_settings(find_method("dbscan"), space, settings)]


def assert_equals_scikit_learn(fit, values, metric="precomputed"):
    model = DBSCAN(fit.params["eps"], min_samples=fit.params["min_samples"], metric=metric)
    expected, core = model.fit_predict(values), model.core_sample_indices_
    np.testing.assert_array_equal(np.flatnonzero(fit.arrays["core"]), core)
    np.testing.assert_array_equal(fit.labels < 0, expected < 0)
    assert same_partition(fit.labels[core], expected[core])
    if metric == "precomputed":
        for row in np.flatnonzero((fit.labels >= 0) & ~fit.arrays["core"]):
            assert fit.labels[row] in fit.labels[core[values[row, core] <= model.eps]]


@pytest.mark.parametrize("columns", [1, 2, 5, 50])
@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_both_sweeps_equal_scikit_learn(columns, metric):
    values = noisy_blobs(columns=columns)
    values = np.vstack([values, values[:80], values[:10]])
    distances = cdist(values, values, metric.replace("manhattan", "cityblock"))
    eps = np.quantile(distances[distances > 0], [0.005, 0.02, 0.1, 0.3]) * 1.0001
    data = ss.load(values, metric=metric)
    for fit in fits(data, eps=eps, min_samples=8) + fits(data, eps=eps[1], min_samples=[1, 3, 20]):
        assert_equals_scikit_learn(fit, distances)


def test_cosine_eps_is_a_cosine_distance():
    values = noisy_blobs(columns=6)
    for fit in fits(ss.load(values, metric="cosine"), eps=[0.002, 0.01, 0.05], min_samples=6):
        assert_equals_scikit_learn(fit, np.abs(cdist(values, values, "cosine")))


def test_rows_exactly_eps_apart_are_neighbours():
    values = np.random.default_rng(0).integers(40, size=(700, 2)).astype(float)
    for fit in fits(values, eps=[1, 2, 3, 5], min_samples=5):
        assert_equals_scikit_learn(fit, cdist(values, values))


@pytest.mark.parametrize("name", LABELLED_SETS)
def test_labelled_sets_equal_scikit_learn(shared_data, name):
    values, _ = labelled_set(shared_data, name)
    for fit in fits(values)[::8]:
        assert_equals_scikit_learn(fit, values, "euclidean")


def test_places_across_the_180th_meridian_are_in_metres():
    rng = np.random.default_rng(0)
    lon, lat = (rng.normal(180, 0.01, 400) + 180) % 360 - 180, rng.normal(-17, 0.01, 400)
    data = ss.load(pd.DataFrame({"lon": lon, "lat": lat}), lon="lon", lat="lat")
    metres = EARTH_RADIUS * haversine_distances(np.radians(np.column_stack([lat, lon])))
    for fit in fits(data, eps=[250, 400, 800], min_samples=6):
        assert_equals_scikit_learn(fit, metres)
        assert set(np.sign(lon[fit.labels == 0])) == {-1, 1}


def test_a_time_window_bars_neighbours_that_are_far_apart_in_time():
    values = noisy_blobs(900)
    hours = np.random.default_rng(0).integers(24 * 30, size=len(values))
    table = pd.DataFrame(values, columns=["x", "y"])
    table["when"] = pd.Timestamp("2020-01-01") + pd.to_timedelta(hours, unit="h")
    data = ss.load(table, x="x", y="y", time="when")
    distances = np.where(np.abs(hours[:, None] - hours) <= 36, cdist(values, values), 1e9)
    for fit in fits(data, eps=[0.5, 1, 50], min_samples=5, time_window="1.5d"):
        assert_equals_scikit_learn(fit, distances)


def test_london_has_the_known_counts(shared_data):
    path = shared_data / "spacetime" / "london_crimes.parquet"
    data = ss.load(path, lon="longitude", lat="latitude")
    found = fits(data, eps=[25, 100, 250, 500], min_samples=150)
    counts = {fit.params["eps"]: fit.labels.max() + 1 for fit in found}
    assert counts == {25: 273, 100: 439, 250: 339, 500: 18}
