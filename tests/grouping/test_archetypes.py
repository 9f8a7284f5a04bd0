import numpy as np
import pandas as pd
import pytest
from sklearn.cluster import HDBSCAN
from sklearn.decomposition import PCA
from sklearn.manifold import trustworthiness
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import StandardScaler, normalize

import sweepscope as ss


def around(centres, rows=60, spread=0.3):
    noise = np.random.default_rng(0).normal(
        scale=spread, size=(len(centres) * rows, len(centres[0]))
    )
    return np.repeat(np.array(centres, float), rows, axis=0) + noise


@pytest.fixture(scope="module")
def sweep():
    centres = np.random.default_rng(1).normal(size=(7, 8))
    return ss.sweep(around(centres, spread=0.6), "kmeans", k=range(3, 17))


def test_archetypes_follow_the_recipe_as_scikit_learn_would(sweep):
    pooled = StandardScaler().fit_transform(pd.concat([each.centres for each in sweep]))
    pooled = normalize(PCA(0.95).fit_transform(pooled))
    expected = HDBSCAN(7, 7, copy=True).fit_predict(pooled)
    found = sweep.archetypes()
    assert found.threshold == 7 and found.count == expected.max() + 1
    assert adjusted_rand_score(expected, found.labels) > 0.95


def test_complete_iterations_lack_nothing(sweep):
    found = sweep.archetypes()
    assert len(found.lacking[3]) >= found.count - 3 > 0 and found.complete
    for setting, labels in found.by_setting.items():
        assert len(labels) == setting
        assert (setting in found.complete) == (set(labels) >= set(range(found.count)))
        assert found.unassigned[setting] == [at for at, label in enumerate(labels) if label < 0]
    table = sweep.archetype_thresholds()
    assert table.index.tolist() == list(range(2, 14)) and table.loc[7, "complete"] == found.complete
    with pytest.raises(ss.InputError, match="from 2 to 13"):
        sweep.archetypes(14)


def test_clusters_in_one_direction_from_the_centre_stay_apart():
    places = around([[10, 10], [30, 30], [-40, -40]])
    found = ss.sweep(places, "dbscan", eps=[1, 1.5, 2, 2.5, 3, 3.5], min_samples=5).archetypes()
    assert found.count == 3 and len(found.complete) == 6


@pytest.mark.parametrize(
    ("k", "columns", "dtype"), [(1, 5, "f8"), (2, 9, "f4"), (6, 2, "f4"), (6, 9, "f8")]
)
def test_identical_iterations_give_k_archetypes(k, columns, dtype):
    centres = 40 * np.random.default_rng(2).normal(size=(k, columns))
    sweep = ss.sweep(around(centres).astype(dtype), "kmeans", k=k, seed=range(12))
    found = sweep.archetypes()
    assert (found.count, found.noise_pct, found.complete) == (k, 0, list(range(12)))
    assert [sorted(family) for family in sweep.families()] == [list(range(12))]


def test_a_sweep_of_nothing_but_noise_has_no_archetypes():
    sweep = ss.sweep(around([[0, 0]]), "dbscan", eps=[1e-6, 2e-6, 3e-6], min_samples=5)
    assert (sweep.archetypes().count, sweep.archetypes().complete) == (0, [])
    assert sweep.colours().empty and sweep.layout().empty


def test_colours_depend_on_neither_threshold_nor_layout(sweep):
    before = sweep.colours(3)
    sweep.layout("tsne")
    assert sweep.colours(9).by_item.equals(before.by_item)
    recurring = sweep.colours().query("archetype >= 0")
    assert (recurring.groupby("archetype").by_archetype.nunique() == 1).all()
    assert recurring.by_archetype.nunique() == sweep.archetypes().count


def test_137_groups_all_get_their_own_colour():
    values = np.random.default_rng(0).normal(size=(1500, 5))
    assert ss.sweep(values, "kmeans", k=[137]).colours().by_item.nunique() == 137


@pytest.mark.parametrize("dimensions", [1, 2])
def test_layouts_are_kept_and_ranked(sweep, dimensions):
    for method in ("tsne", "umap", "localmap"):
        sweep.layout(method, dimensions=dimensions)
    ranked = sweep.layouts(dimensions)
    assert len(ranked) == 4 and ranked.sum(axis=1).is_monotonic_decreasing
    centres = pd.concat([each.centres for each in sweep])
    assert trustworthiness(centres, sweep.layout(dimensions=dimensions)) > 0.85


def test_seeds_fall_into_families_of_similar_solutions():
    square = around([[0, 0], [0, 10], [10, 0], [10, 10]])
    sweep = ss.sweep(square, "kmeans", k=2, seed=range(12))
    families, agreement, order = sweep.families(), sweep.agreement(), sweep.order()
    assert len(families) > 1 and sorted(order) == list(range(12))
    assert agreement.loc[0, 5] == pytest.approx(
        adjusted_rand_score(sweep[0].labels, sweep[5].labels)
    )
    for family in families:
        assert (agreement.loc[family, family] > 0.9).all(axis=None)
        assert np.ptp([order.index(seed) for seed in family]) == len(family) - 1
    assert sweep.metrics.sse[sweep.order("sse")].is_monotonic_increasing
    assert sweep.metrics.silhouette[sweep.order("silhouette")].is_monotonic_decreasing


def test_ieee_vis_has_the_papers_archetypes(shared_data):
    papers = pd.read_csv(shared_data / "text/ieee_vis_papers.csv.gz").query("year <= 2024")
    data = ss.load(papers, text=["title", "abstract"])
    found = ss.sweep(data, "nmf", k=range(5, 26), remove=["<<ETX>>"]).archetypes()
    assert 13 <= found.count <= 18 and found.noise_pct < 20
