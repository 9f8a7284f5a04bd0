"""Scales, categories and Jaccard: against outside references, for new rows and when reopened."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.spatial.distance import cdist, pdist, squareform
from scipy.stats import zscore
from scipy.stats.contingency import association, crosstab
from sklearn.cluster import DBSCAN
from sklearn.metrics import adjusted_rand_score, silhouette_score
from sklearn.preprocessing import RobustScaler

import sweepscope as ss
from sweepscope.data.prepare import baskets
from sweepscope.data.prepare.weights import associations
from sweepscope.errors import InputError

GROUPS = np.arange(300) % 3


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture
def amounts(rng):
    logs = np.array([[3, 3, 6, 3], [6, 3, 3, 3], [3, 6, 3, 6]])[GROUPS]
    return pd.DataFrame(rng.lognormal(logs, 0.7), columns=["food", "fuel", "toys", "rent"])


@pytest.fixture
def mixed(rng, amounts):
    def telling(names):
        return np.array(names)[np.where(rng.random(300) < 0.8, GROUPS, rng.integers(3, size=300))]

    return amounts.assign(
        plan=telling(["free", "pro", "team"]),
        member=telling([0, 1, 1]),
        desk=rng.choice(["north", "south"], 300),
        label=np.array(list("xyz"))[GROUPS],
        email=[f"{at}@example.org" for at in range(300)],
    )


@pytest.fixture
def bought(rng):
    held = rng.random((300, 24)) < np.where(np.arange(24) % 3 == GROUPS[:, None], 0.7, 0.04)
    held[7] = False
    return held


def agreement(data, method="kmeans", **setting):
    (iteration,) = ss.sweep(data, method, **setting or {"k": [3]})
    return adjusted_rand_score(GROUPS, iteration.labels)


def test_scales_match_their_definitions(amounts):
    np.testing.assert_allclose(
        ss.load(amounts, scale="log").features, zscore(np.log(amounts)), atol=1e-9
    )
    robust = RobustScaler().fit_transform(amounts)
    np.testing.assert_allclose(ss.load(amounts, scale="robust").features, robust)
    np.testing.assert_allclose(
        ss.load(amounts, scale="standard").features, zscore(amounts), atol=1e-9
    )
    signed = ss.load({"v": [-500, -3, 0, 2, 40, 9e6]}, scale="log").features[:, 0]
    assert np.isfinite(signed).all() and (np.diff(signed) > 0).all()


def test_skewed_amounts_are_logged_and_described_in_their_units(amounts):
    data = ss.load(amounts)
    assert agreement(data) > 0.95
    np.testing.assert_allclose(data.features, zscore(np.log(amounts)), atol=1e-9)
    assert "log scale" in data.prepared.notes[1] and "food, fuel" in data.prepared.notes[1]
    np.testing.assert_array_equal(data.profile_matrix()[1], amounts)


def test_amounts_with_no_groups_give_usable_segments(rng):
    table = pd.DataFrame(rng.lognormal(4, 1.5, (1000, 4)), columns=list("abcd"))
    assert np.bincount(ss.sweep(table, "kmeans", k=[2])[2].labels).min() > 400


def test_a_small_far_group_is_no_reason_for_logs(rng):
    table = {"v": np.abs(rng.normal(np.repeat([4, 20], [270, 30]))), "w": rng.normal(9, 1, 300)}
    assert not ss.load(table).prepared.transform.logged


def test_columns_in_one_range_keep_their_relative_spreads(rng):
    pixels = pd.DataFrame(rng.integers(17, size=(300, 4)), columns=list("abcd"))
    pixels["edge"] = (np.arange(300) == 0) * 1
    ratios = ss.load(pixels).features.std(axis=0) / pixels.std(ddof=0)
    np.testing.assert_allclose(ratios, ratios.iloc[0])


def test_categories_count_as_far_as_they_go_with_other_columns(mixed):
    data = ss.load(mixed)
    assert data.prepared.names[4:] == ("plan=free", "plan=pro", "plan=team", "member")
    assert "only describe the groups: desk" in " ".join(data.prepared.notes)
    assert "desk=north" in data.profile_matrix()[0]
    assert "desk=north" in ss.load(mixed, columns="food,desk").prepared.names
    worded = ss.load(mixed.assign(member=mixed.member.map({0: "no", 1: "yes"})))
    np.testing.assert_allclose(pdist(worded.features), pdist(data.features), atol=0.05)


def test_categories_find_groups_that_numbers_do_not_show(rng):
    table = pd.DataFrame(rng.normal(size=(300, 2)), columns=["age", "height"])
    for name in "uvwx":
        picks = np.where(rng.random(300) < 0.85, GROUPS, rng.integers(3, size=300))
        table[name] = np.array(list("abc"))[picks]
    assert agreement(ss.load(table)) > 0.85


def test_a_category_does_not_cut_groups_into_pieces(mixed):
    assert agreement(ss.load(mixed), "leiden", resolution=[0.2]) > 0.95


def test_association_is_cramers_v(mixed):
    indicators = pd.get_dummies(mixed[["plan", "label"]]).to_numpy(float)
    expected = association(crosstab(mixed.plan, mixed.label).count)
    assert associations(indicators, np.repeat([0, 1], 3)) == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize(
    "options", [{}, {"scale": "log"}, {"scale": "robust"}, {"metric": "jaccard"}]
)
def test_new_rows_and_reopened_studies_are_prepared_alike(mixed, tmp_path, options):
    data = ss.load(mixed, **options)
    labels = ss.sweep(data, "kmeans", k=[3], out=tmp_path / "s")[3].labels
    (reopened,) = ss.open_study(tmp_path / "s").rounds
    np.testing.assert_allclose(
        reopened.data.like(mixed[5:9]).features, data.features[5:9], atol=1e-9
    )
    np.testing.assert_array_equal(reopened[3].predict(mixed[5:9]), labels[5:9])
    assert np.isfinite(data.like(mixed[:2].assign(food=0, plan="new")).features).all()


@pytest.mark.parametrize("form", [np.array, sparse.csr_array, pd.DataFrame])
def test_jaccard_matches_scipy(bought, form):
    data = ss.load(form(bought[:200]), metric="jaccard")
    ours = cdist(data.like(form(bought)).features, data.features, "sqeuclidean") / 2
    np.testing.assert_allclose(ours, cdist(bought, bought[:200], "jaccard"), atol=1e-9)
    assert "1 row (id 7)" in data.notes[0]


def test_methods_under_jaccard(bought):
    data, distances = ss.load(bought, metric="jaccard"), squareform(pdist(bought, "jaccard"))
    expected = DBSCAN(0.25, min_samples=4, metric="precomputed").fit(distances).labels_
    found = ss.sweep(data, "dbscan", eps=[0.25], min_samples=4)[0.25].labels
    np.testing.assert_array_equal(found < 0, expected < 0)
    sweep = ss.sweep(data, "kmeans", k=[3])
    silhouette = silhouette_score(distances, sweep[3].labels, metric="precomputed")
    assert sweep.metrics.silhouette[3] == pytest.approx(silhouette, abs=1e-4)
    assert adjusted_rand_score(GROUPS, sweep[3].labels) > 0.95
    assert agreement(data, "leiden", resolution=[0.3]) > 0.95


def test_many_baskets_are_estimated_within_the_stated_error(bought, monkeypatch):
    monkeypatch.setattr(baskets, "MOST_EXACT", 100)
    data = ss.load(bought, metric="jaccard")
    errors = pdist(data.features, "sqeuclidean") / 2 - pdist(bought, "jaccard")
    assert 0 < np.sqrt(np.mean(errors**2)) < 0.05 and "MinHash" in data.prepared.notes[1]
    np.testing.assert_array_equal(data.like(bought[:9]).features, data.features[:9])


def test_jaccard_refuses_measurements(amounts):
    for table, message in ((amounts, "no value is 0"), (amounts - 50, "negative")):
        with pytest.raises(InputError, match=message):
            _ = ss.load(table, metric="jaccard").features
    with pytest.raises(InputError, match="--scale"):
        ss.load(amounts, metric="jaccard", scale="log")


def test_the_command_line_takes_scales_and_jaccard(cli, amounts, bought):
    amounts.to_csv("amounts.csv", index=False)
    pd.DataFrame(np.where(bought, "yes", "no")).add_prefix("item ").to_csv("b.csv", index=False)
    assert "log scale" in cli("check amounts.csv")[1]
    assert "interquartile" in cli("sweep amounts.csv kmeans --k 3 --scale robust -o a.study")[1]
    assert "(id 7)" in cli("check b.csv --metric jaccard")[1]


def test_the_check_names_outliers_and_spares_a_column_with_few_gaps(amounts, rng):
    assert not ss.check(amounts)
    table = amounts.assign(age=rng.normal(40, 9, 300).round()).rename(index="r{}".format)
    table.loc["r17", "age"], table.loc[["r1", "r2", "r3"], "fuel"] = 4100, np.nan
    gaps, outliers = ss.check(table)
    assert "3 rows" in gaps.message and not gaps.options and "exclude" not in str(gaps)
    assert "age is extreme in 1 row (id r17): 4100" in outliers.message
    assert [each.kind for each in ss.check(ss.load(table, **outliers.options))] == ["missing"] * 2
