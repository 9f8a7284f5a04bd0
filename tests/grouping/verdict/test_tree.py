"""The tree of groups, and the levels that cut it."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

import sweepscope as ss
from tests.support import planted


def jaccard(left, right):
    return len(np.intersect1d(left, right)) / len(np.union1d(left, right))


@pytest.fixture(scope="module")
def nested():
    return planted.nested(np.random.default_rng(0))


@pytest.mark.parametrize("method", ["kmeans", "hdbscan", "leiden"])
def test_it_holds_families_and_their_groups_each_once(nested, method):
    rows, truth = nested
    sweep = ss.sweep(rows, method, **({"k": range(2, 14)} if method == "kmeans" else {}))
    tree = sweep.tree()
    members = {node: tree.members(node) for node in tree.groups.index}
    assert tree.groups["size"].tolist() == [len(each) for each in members.values()]
    for node, parent in tree.groups["parent"].items():
        assert parent == -1 or set(members[node]) < set(members[parent])
    wanted = [truth == group for group in range(9)]
    wanted += [truth // 3 == family for family in range(3)] * (method != "leiden")
    for group in wanted:
        assert sum(jaccard(np.flatnonzero(group), each) > 0.85 for each in members.values()) == 1
    assert len(members) <= 16


def test_levels_run_from_coarse_to_fine_and_one_is_recommended(nested):
    rows, truth = nested
    verdict = ss.sweep(rows, "kmeans", k=range(2, 14)).verdict()
    coarse, fine = verdict.levels
    assert (coarse.count, fine.count, verdict.level is fine) == (3, 9, True)
    assert adjusted_rand_score(truth // 3, coarse.labels) == 1 and "k = 3" in coarse.reason


def test_equal_groups_are_one_level_and_a_continuum_has_no_tree():
    rows = 12 * np.eye(4)[np.arange(240) % 4] + np.random.default_rng(0).normal(size=(240, 4))
    assert [each.count for each in ss.sweep(rows, "kmeans").verdict().levels] == [4]
    cloud = ss.sweep(np.random.default_rng(0).random((400, 2)) * [4, 1], "kmeans")
    assert cloud.tree().groups.empty and cloud.verdict().level.count > 1


def test_siblings_are_told_apart_by_what_differs_between_them():
    rng, kind = np.random.default_rng(0), np.arange(300) % 3
    table = pd.DataFrame(rng.normal(size=(300, 2)), columns=["wealth", "age"])
    table += np.array([[0, 0], [40, 0], [40, 9]])[kind]
    nodes = ss.sweep(ss.load(table, scale="none"), "kmeans", k=range(2, 6)).tree().groups
    inner = nodes[nodes["parent"] >= 0]
    assert sorted(inner["set_apart_by"].str.split(",").str[0]) == ["high age", "low age"]
    assert (nodes["separation"] > 0.9).all()


def test_users_set_the_number_of_refits(nested, tmp_path):
    ss.sweep(nested[0], "kmeans", k=[3, 4], refits=3, out=tmp_path / "s")
    assert ss.open_study(tmp_path / "s").rounds[0].stability(4).resamples == 3


def test_a_range_that_was_not_given_widens_past_its_edge(tmp_path):
    rng, truth = np.random.default_rng(0), np.arange(600) % 30
    rows = 14 * np.c_[truth // 6, truth % 6] + rng.normal(size=(600, 2))
    sweep = ss.sweep(rows, "kmeans", n_init=5, refits=2, out=tmp_path / "s")
    (opened,) = ss.open_study(tmp_path / "s").rounds
    assert opened.verdict().setting == 30 and any("widened" in note for note in opened.notes)
    assert opened.settings == sweep.settings == sorted(sweep.settings)
    assert ss.sweep(rows, "kmeans", k=range(2, 9)).settings[-1] == 8


def test_blood_cells_are_offered_their_close_types_apart(shared_data):
    sweep = ss.explore(shared_data / "singlecell" / "pbmc3k_counts.h5ad", map=False).sweep
    table = pd.crosstab(sweep.data.labels, sweep.verdict().levels[-1].labels)
    homes = table.idxmax(axis=1)[["CD8 T", "NK", "CD14+ Mono", "FCGR3A+ Mono"]]
    assert homes.nunique() == 4
