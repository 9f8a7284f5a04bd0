import sys

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

import sweepscope as ss
from tests.support.planted import blobs


@pytest.fixture(scope="module")
def planted():
    return blobs(np.random.default_rng(0), [150, 100, 80, 60], width=10, gap=9)


def test_planted_groups_are_found_largest_first(planted):
    sweep = ss.sweep(planted[0], "leiden", resolution=[0.3, 5])
    np.testing.assert_array_equal(sweep[0.3].labels, planted[1])
    assert sweep.metrics.groups[5] > 10
    assert sweep.metrics.modularity[0.3] > sweep.metrics.modularity[5] > 0


def test_groups_agree_with_scanpy(shared_data):
    import scanpy as sc

    data = ss.load(shared_data / "singlecell" / "kidney_immune_stewart2019_1k.h5ad")
    cells = sc.AnnData(np.array(data.features))
    sc.pp.neighbors(cells, use="X")
    for at in ss.sweep(data, "leiden", resolution=[0.2, 0.5]):
        sc.tl.leiden(cells, at.setting, flavor="igraph", n_iterations=2)
        assert adjusted_rand_score(cells.obs.leiden, at.labels) > 0.9


def test_the_seed_alone_decides():
    rows = np.random.default_rng(0).normal(size=(400, 5))
    seeds = ss.sweep(rows, "leiden", seed=range(4))
    assert seeds.params["resolution"] == 1
    assert adjusted_rand_score(seeds[0].labels, seeds[1].labels) < 1
    sizes = ss.sweep(rows, "leiden", n_neighbors=[15, 40], seed=2, n_jobs=1)
    np.testing.assert_array_equal(sizes[15].labels, seeds[2].labels)


@pytest.mark.parametrize("distinct", [1, 2, 7])
def test_identical_rows_share_a_group(distinct):
    rows = np.tile(np.random.default_rng(0).normal(size=(distinct, 4)), (300, 1))
    at = ss.sweep(rows, "leiden", resolution=2)[2]
    assert (at.labels.reshape(300, distinct) == at.labels[:distinct]).all()
    assert at.params["n_neighbors"] == distinct


def test_new_rows_join_their_neighbours(planted):
    rows, truth = planted
    at = ss.sweep(rows[::2], "leiden", resolution=0.3)[0.3]
    np.testing.assert_array_equal(at.predict(rows), truth)


def test_the_default_range_starts_lower_for_a_map(planted):
    assert ss.sweep(planted[0], "leiden").settings[0] == 0.05
    flat = ss.sweep(planted[0][:, :2], "leiden")
    assert flat.settings[0] == 0.002 and any("few features" in note for note in flat.notes)


def test_without_igraph_the_extra_is_named(planted, monkeypatch):
    monkeypatch.setitem(sys.modules, "igraph", None)
    with pytest.raises(ss.InputError, match=r"`leiden` extra"):
        ss.sweep(planted[0], "leiden")


def test_processes_give_the_labels_of_one_core(monkeypatch):
    rows = np.random.default_rng(0).normal(size=(400, 5))
    alone = ss.sweep(rows, "leiden", resolution=[0.5, 1, 2], n_jobs=1)
    monkeypatch.setattr("sweepscope.grouping.methods.leiden.MANY_ROWS", 100)
    assert ss.sweep(rows, "leiden", resolution=[0.5, 1, 2], n_jobs=2).labels.equals(alone.labels)
