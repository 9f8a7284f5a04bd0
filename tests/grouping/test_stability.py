import numpy as np
import pandas as pd
import pytest

import sweepscope as ss
from sweepscope.grouping.stability import trust
from tests.support import planted


def test_a_real_group_comes_back_and_an_arbitrary_cut_does_not():
    rng = np.random.default_rng(0)
    rows = np.r_[rng.normal(size=(600, 10)), rng.normal(12, 0.3, (100, 10))]
    sweep = ss.sweep(rows, "kmeans", k=[2, 4])
    found, labels = sweep.stability(4), sweep[4].labels
    real = labels[-1]
    assert found.jaccard[real] == 1 and (np.delete(found.jaccard, real) < 0.6).all()
    assert np.nanmin(found.consistency[600:]) == 1 > 0.8 > np.nanmean(found.consistency[:600])
    assert (found.resamples, found.rows) == (10, 467)


def test_density_counts_shrink_with_the_subsample():
    # Two thirds of a group of 50 could never reach the unscaled 45.
    rows, _ = planted.blobs(np.random.default_rng(0), [50] * 4, gap=40)
    sweep = ss.sweep(rows, "dbscan", eps=[8], min_samples=45)
    assert len(sweep.stability(8).jaccard) == 4 and sweep.stability(8).jaccard.mean() > 0.7


@pytest.mark.parametrize(
    ("jaccard", "words"),
    [(0.59, "not to be trusted"), (0.6, "doubtful"), (0.75, "stable"), (0.85, "highly stable")],
)
def test_jaccard_in_plain_words(jaccard, words):
    assert trust(jaccard) == words


def test_imported_labels_cannot_be_resampled():
    sweep = ss.sweep(pd.DataFrame({"r1": [0, 0, 1, 1], "r2": [0, 1, 2, 2]}), "labels", prefix="r")
    with pytest.raises(ss.InputError, match="cannot be refitted"):
        sweep.stability(1)
