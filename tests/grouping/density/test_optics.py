import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import OPTICS
from sklearn.metrics import adjusted_rand_score

import sweepscope as ss
from tests.support.density import LABELLED_SETS, labelled_set, noisy_blobs, same_partition


def test_labelled_sets_agree_with_scikit_learn(shared_data):
    agreement = []
    for name in LABELLED_SETS:
        values = np.random.default_rng(0).permutation(labelled_set(shared_data, name)[0])[:350]
        reach = [float(f"{share * np.ptp(values):.3g}") for share in (0.06, 0.3)]
        for max_eps, labels in ss.sweep(
            values, "optics", max_eps=reach, min_samples=8
        ).labels.items():
            expected = OPTICS(min_samples=8, max_eps=max_eps).fit_predict(values)
            agreement.append(adjusted_rand_score(expected, labels))
    assert np.median(agreement) >= 0.99
    assert min(agreement) >= 0.9


@pytest.mark.parametrize(("columns", "metric"), [(2, "euclidean"), (50, "manhattan")])
def test_min_samples_is_swept_with_no_limit_on_distance(columns, metric):
    values = noisy_blobs(300, columns)
    sweep = ss.sweep(ss.load(values, metric=metric), "optics", min_samples=[5, 15], xi=0.08)
    # Left to compute distances itself, scikit-learn breaks ties by its rounding errors.
    distances = cdist(values, values, metric.replace("manhattan", "cityblock"))
    for min_samples, labels in sweep.labels.items():
        model = OPTICS(min_samples=min_samples, xi=0.08, metric="precomputed")
        assert labels.max() >= 2
        assert same_partition(model.fit_predict(distances), labels.to_numpy())


def test_copies_count_as_rows():
    values = noisy_blobs(120, 3).repeat(3, axis=0)
    sweep = ss.sweep(values, "optics", max_eps=5, min_samples=20, min_cluster_size=60)
    expected = OPTICS(max_eps=5, min_samples=20, min_cluster_size=60).fit_predict(values)
    assert expected.max() == 3
    assert adjusted_rand_score(expected, sweep[5].labels) > 0.97
