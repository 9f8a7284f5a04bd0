"""Levels and nodes of the tree as final groups."""

import shutil

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

import sweepscope as ss

KIND = np.repeat(np.arange(6), 40)


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """Three far pairs of near groups."""
    centres = np.array([[0, 0], [7, 0], [60, 0], [60, 7], [30, 50], [36, 54]])
    rows = centres[KIND] + np.random.default_rng(0).normal(0, 0.7, (len(KIND), 2))
    data = ss.load(pd.DataFrame(rows, columns=["u", "v"]), scale="none")
    sweep = ss.sweep(data, "kmeans", k=range(2, 8), out=tmp_path_factory.mktemp("levels") / "s")
    sweep.verdict()
    return sweep.path


@pytest.fixture
def sweep(stored, tmp_path):
    return ss.open_study(shutil.copytree(stored, tmp_path / "s")).round(1)


def test_each_level_can_be_chosen_by_itself_or_its_name(sweep, cli):
    levels = sweep.verdict().levels
    assert {3, 6} <= {each.count for each in levels}
    np.testing.assert_array_equal(sweep.final.labels, sweep.verdict().level.labels)
    for level in levels:
        sweep.choose(level)
        np.testing.assert_array_equal(sweep.final.labels, level.labels)
    for level in levels:
        assert cli(f"choose s {level.name}")[1].startswith(f"{level.count} groups")
    code, _, error = cli("choose s fien")
    assert code == 2 and "Did you mean 'fine'" in error


def test_a_node_is_taken_whole_and_a_merge_that_makes_one_has_its_trust(sweep, cli):
    sweep.choose(3)
    tree = sweep.tree()
    nodes = tree.groups
    node = nodes.index[nodes["size"] == 40][0]
    parent = sweep.final.labels[tree.members(node)[0]]
    sweep.rename({parent: "pair"})
    assert f"{node}  40 rows" in cli("tree s")[1]
    assert cli(f"take s {node} --name half")[0] == 0
    final = sweep.final
    assert final.members("half").tolist() == tree.members(node).tolist()
    by_name = final.groups.set_index("name")
    assert by_name.loc["half", "jaccard"] == nodes.loc[node, "jaccard"]
    assert by_name.loc["pair", ["size", "trust"]].tolist() == [40, "highly stable"]

    again = sweep.merge(["half", "pair"])
    assert again.groups.loc[parent, "jaccard"] == nodes.loc[nodes.loc[node, "parent"], "jaccard"]
    finest = sweep.take(nodes.index[nodes["size"] == 40])
    assert adjusted_rand_score(KIND, finest.labels) == 1
    far = sweep.merge([finest.labels[0], finest.labels[-1]])
    assert far.groups["trust"].tolist().count("not tested") == 1
    with pytest.raises(ss.InputError, match="no node 99"):
        sweep.take(99)


def test_a_level_of_no_one_setting_is_named_and_exported(shared_data, tmp_path):
    cells = shared_data / "singlecell" / "kidney_immune_stewart2019_1k.h5ad"
    sweep = ss.sweep(cells, "leiden", out=tmp_path / "s")
    *others, level = sorted(sweep.verdict().levels, key=lambda each: each.setting is None)
    assert level.setting is None
    sweep.choose(level.name)
    for other in others:
        sweep.reject(other)
    assert sweep.final.summary().chosen
    sweep.rename({0: "largest"})
    study = ss.open_study(tmp_path / "s")
    rows = pd.read_parquet(study.export(tmp_path / "rows.parquet"))
    assert rows["group"].astype(int).tolist() == level.labels.tolist()
    assert (rows["group_name"] == "largest").sum() == (level.labels == 0).sum()
    assert not [name for name in rows if name.startswith("leiden_resolution")]
