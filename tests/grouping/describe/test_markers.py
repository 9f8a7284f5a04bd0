import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from sweepscope.grouping.describe.cross_table import cross_table
from sweepscope.grouping.describe.markers import contrast, markers

NAMES = list("abcdef")


def cohens_d(inside, outside):
    return (inside.mean(0) - outside.mean(0)) / np.sqrt((inside.var(0) + outside.var(0)) / 2)


@pytest.fixture
def counts():
    rng = np.random.default_rng(0)
    labels = rng.integers(-1, 3, 300)
    return rng.poisson(rng.uniform(0.2, 3, (4, 6))[labels]).astype(float), labels


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array, lambda values: values + 1e9])
def test_effects_are_cohens_d(counts, form):
    values, labels = counts
    table = markers(form(values), NAMES, labels, None)
    assert table.group.unique().tolist() == [0, 1, 2, -1]
    for group, rows in table.groupby("group"):
        expected = cohens_d(values[labels == group], values[labels != group])
        np.testing.assert_allclose(rows.effect, sorted(expected, key=abs, reverse=True))
        assert rows["rank"].tolist() == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_a_contrast_leaves_out_all_other_rows(counts, form):
    values, labels = counts
    rows, others = np.flatnonzero(labels == 0), np.flatnonzero(labels == 2)
    table = contrast(form(values), NAMES, rows, others).set_index("name").loc[NAMES]
    np.testing.assert_allclose(table.effect, cohens_d(values[rows], values[others]))
    np.testing.assert_allclose(table.mean_out, values[others].mean(0))
    np.testing.assert_allclose(table.share_in, (values[rows] != 0).mean(0))
    assert contrast(form(values), NAMES, rows, others[:0]).empty


def test_a_perfect_marker_is_finite_and_a_constant_is_none():
    labels = np.repeat([0, 1], [1, 30])
    table = markers(np.c_[labels, np.full(31, 0.1)], ["perfect", "constant"], labels)
    assert table.name.tolist() == ["perfect"] * 2 and np.isfinite(table.effect).all()
    assert markers(np.eye(3), NAMES[:3], np.zeros(3, int)).empty


def flagged(*groups):
    labels = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    return cross_table(
        labels, pd.Categorical(list("".join(groups))), "b", batches=True
    ).single_batch


def test_a_single_batch_is_flagged_only_where_it_is_surprising():
    mixed = "xy" * 100
    assert flagged(mixed, "x" * 49 + "y") == {1: "x"}
    assert flagged(mixed, "x" * 4) == {}
    assert flagged("x" * 900, "x" * 50 + "y" * 50) == {}
    assert flagged("x" * 100, "x" * 100) == {}
