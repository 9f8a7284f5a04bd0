import subprocess
import sys

import hdbscan
import numpy as np
import pytest
from sklearn.cluster import HDBSCAN
from sklearn.metrics import adjusted_rand_score

import sweepscope as ss
from sweepscope.grouping.density import hierarchy
from sweepscope.grouping.density.excess_of_mass import hdbscan_at_thresholds
from tests.support.density import LABELLED_SETS, labelled_set, noisy_blobs, same_partition


def test_labelled_sets_agree_with_scikit_learn(shared_data):
    agreement = []
    for name in LABELLED_SETS:
        values = np.random.default_rng(0).permutation(labelled_set(shared_data, name)[0])[:2500]
        sweep = ss.sweep(values, "hdbscan", min_cluster_size=[10, 25, 60])
        for size, labels in sweep.labels.items():
            expected = HDBSCAN(size, 5, copy=True).fit_predict(values)
            agreement.append(adjusted_rand_score(expected, labels))
    assert np.median(agreement) >= 0.99
    assert np.quantile(agreement, 0.1) >= 0.95


@pytest.mark.parametrize("columns", [2, 50])
def test_membership_and_glosh_match_the_hdbscan_library(columns):
    values = noisy_blobs(columns=columns, seed=1)
    sweep = ss.sweep(values, "hdbscan", min_cluster_size=30, min_samples=[3, 6, 12])
    for min_samples in 3, 6, 12:
        ours = sweep[min_samples]
        peer = hdbscan.HDBSCAN(30, min_samples - 1, approx_min_span_tree=False).fit(values)
        assert adjusted_rand_score(peer.labels_, ours.labels) > 0.98
        both = (ours.labels >= 0) & (peer.labels_ >= 0)
        np.testing.assert_allclose(ours.membership[both], peer.probabilities_[both], atol=1e-5)
        np.testing.assert_allclose(ours.outlier[both], peer.outlier_scores_[both], atol=1e-5)
        means = [ours.outlier[ours.labels == group].mean() for group in ours.groups.index]
        np.testing.assert_allclose(ours.groups["outlier"], means, atol=1e-5)


@pytest.mark.parametrize("columns", [2, 12])
def test_tied_distances_give_the_same_groups_in_any_row_order_and_any_sweep(columns, monkeypatch):
    values = noisy_blobs(columns=columns).round()
    order = np.random.default_rng(0).permutation(len(values))
    thresholds = [2, 5, 9, 30]
    together = hdbscan_at_thresholds(values, thresholds)
    monkeypatch.setattr(hierarchy, "SHARED_ENTRIES", 0)
    apart = hdbscan_at_thresholds(values[order], thresholds)
    for (labels, membership), (shuffled, theirs) in zip(together, apart, strict=True):
        assert labels.max() >= 2
        assert same_partition(labels[order], shuffled)
        np.testing.assert_array_equal(membership[order], theirs)


def test_thresholds_agree_with_scikit_learn():
    values = noisy_blobs(columns=10)
    for threshold, (labels, _) in zip([4, 20], hdbscan_at_thresholds(values, [4, 20]), strict=True):
        expected = HDBSCAN(threshold, copy=True).fit_predict(values)
        assert adjusted_rand_score(expected, labels) > 0.98


def test_each_stack_of_copies_is_one_cluster_until_the_threshold_passes_it():
    values = np.tile(np.eye(6), (10, 1))
    *found, (beyond, _) = hdbscan_at_thresholds(values, [2, 5, 10, 11])
    for labels, membership in found:
        np.testing.assert_array_equal(labels, np.tile(np.arange(6), 10))
        assert (membership == 1).all()
    assert (beyond == -1).all()


def test_a_single_cluster_forms_only_if_allowed_and_nothing_splits():
    lone = np.vstack([np.zeros((8, 3)), [[5, 5, 5]]])
    assert (hdbscan_at_thresholds(lone, [4])[0][0] == -1).all()
    assert hdbscan_at_thresholds(lone, [4], allow_single=True)[0][0].tolist() == [0] * 8 + [-1]
    assert hdbscan_at_thresholds(noisy_blobs(columns=8), [20], allow_single=True)[0][0].max() == 3


def test_dbscan_and_hdbscan_do_not_import_scikit_learn():
    script = (
        "import sys, numpy, sweepscope as ss\n"
        "for name in 'dbscan', 'hdbscan': ss.sweep(numpy.random.rand(99, 2), name).metrics\n"
        "sys.exit('sklearn' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
