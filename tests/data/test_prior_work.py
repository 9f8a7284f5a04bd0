"""An AnnData's graph, the representation behind it and its variable genes count as given."""

import anndata
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA
from sklearn.metrics import adjusted_rand_score as ari
from sklearn.neighbors import kneighbors_graph

import sweepscope as ss
from tests.support.cells import batched_cells, counted_cells, log_normalised
from tests.support.samples import in_shell

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def with_graph(cells, values, key="neighbors", **params):
    """As scanpy stores one."""
    name = "connectivities" if key == "neighbors" else f"{key}_connectivities"
    links = kneighbors_graph(values, 14)
    cells.obsp[name] = sparse.csr_matrix(links.maximum(links.T))
    cells.uns[key] = {"connectivities_key": name, "params": {"n_neighbors": 15, **params}}
    return cells


@pytest.fixture
def cells():
    """X_pca follows the batches, and only the first 8 columns of X_emb follow the types."""
    cells, clean = batched_cells(300)
    cells.obsm["X_emb"] = np.hstack([clean[:, :8], 5 * cells.obsm["X_pca"]])
    return with_graph(cells, clean[:, :8], use_rep="X_emb", n_pcs=8)


def leiden(data, **options):
    return ss.sweep(data, "leiden", resolution=[0.2], **options)


def test_every_method_works_on_what_the_graph_was_built_on(cells, tmp_path, capsys):
    cells.write_h5ad(path := tmp_path / "cells.h5ad")
    for method, *setting in (("leiden", "--resolution", 0.2), ("kmeans", "--k", 3)):
        assert in_shell("sweep", path, method, *setting, "-o", tmp_path / "s.study") == 0
    said = " ".join(capsys.readouterr().out.split())
    assert "built on X_emb" in said and "first 8 columns" in said and "graph connectivities" in said
    path.unlink()
    for sweep in ss.open_study(tmp_path / "s.study").rounds:
        np.testing.assert_array_equal(sweep.data.features, cells.obsm["X_emb"][:, :8])
        assert ari(cells.obs["type"], sweep.labels.iloc[:, 0]) > 0.95
        assert sweep.data.prepared.graph.links.nnz == cells.obsp["connectivities"].nnz / 2
        np.testing.assert_array_equal(sweep.data.like(cells[:9]).features, sweep.data.features[:9])
    assert ari(cells.obs["type"], leiden(ss.load(cells, use="X_pca")).labels.iloc[:, 0]) < 0.6


def test_a_graph_that_no_features_explain_is_used_and_resampled():
    cells, clean = batched_cells(300)
    with_graph(cells, clean, use_rep="X_pca", bbknn={"trim": 0})
    sweep = leiden(cells)
    assert ari(cells.obs["type"], sweep.labels.iloc[:, 0]) > 0.95
    assert sweep.verdict().groups["jaccard"].min() > 0.9
    some = np.arange(300) % 4 > 0
    assert ari(cells.obs["type"][some], leiden(sweep.data.subset(some)).labels.iloc[:, 0]) > 0.95
    rebuilt = leiden(cells, n_neighbors=15)
    assert ari(cells.obs["type"], rebuilt.labels.iloc[:, 0]) < 0.6
    assert any("in place of the file's" in note for note in rebuilt.notes)


def test_a_subset_or_a_small_sample_finds_its_own_neighbours(cells):
    data = ss.load(cells)
    few = np.arange(0, 300, 4)
    assert data.subset(few).prepared.graph is None
    np.testing.assert_array_equal(data.subset(few).features, data.features[few])
    method = leiden(data)._round.method
    params = {"n_neighbors": None, "resolution": 0.2, "seed": 0, "n_iterations": 2}
    fit = method.fit(method.share(data.prepared.take(few), [params]), params)
    assert ari(cells.obs["type"].iloc[few], fit.labels) > 0.9
    sliced = leiden(cells[few[::2]].copy())
    assert any("lost their neighbours" in note for note in sliced.notes)


@pytest.mark.parametrize(
    ("options", "width", "kept"),
    [
        ({"use": "X_emb", "n_pcs": 8, "metric": "euclidean"}, 8, True),
        ({"n_pcs": 5}, 5, False),
        ({"metric": "cosine"}, 8, False),
        ({"scale": "standard"}, 8, False),
        ({"correct": "harmony", "batch": "donor"}, 8, False),
        ({"use": "X_pca"}, 20, False),
        ({"graph": "none"}, 20, False),
        ({"graph": "connectivities", "use": "X_pca"}, 20, True),
    ],
)
def test_an_option_beats_the_graph(cells, options, width, kept):
    for source in (cells, ss.load(cells)):
        prepared = ss.load(source, **options).prepared
        assert (prepared.values.shape[1], prepared.graph is not None) == (width, kept)


def test_other_graphs_are_used_only_when_asked_for(cells):
    with_graph(cells, cells.obsm["X_pca"], "raw", use_rep="X_pca", metric="cosine")
    for options in ({"graph": "raw"}, {"graph": "raw_connectivities"}, {"use": "X_pca"}):
        prepared = ss.load(cells, **options).prepared
        assert (prepared.graph.name, prepared.metric) == ("raw_connectivities", "cosine")
    del cells.uns["neighbors"]
    assert ss.load(cells).prepared.graph is None
    cells.obsp["distances"] = cells.obsp["connectivities"]
    for graph, message in (("distances", "--graph connectivities"), ("conn", "Choose from")):
        with pytest.raises(ss.InputError, match=message):
            ss.load(cells, graph=graph)


def test_leiden_finds_what_scanpy_finds_on_its_graph(shared_data):
    scanpy = pytest.importorskip("scanpy")
    cells = anndata.read_h5ad(shared_data / "singlecell/formats/pbmc68k_reduced_new_encoding.h5ad")
    ours = ss.sweep(cells, "leiden", resolution=[0.3])
    scanpy.tl.leiden(cells, resolution=0.3, flavor="igraph", n_iterations=2)
    assert ari(cells.obs["leiden"], ours.labels.iloc[:, 0]) > 0.95


def test_the_variable_genes_of_a_file_are_used_with_any_number_of_components():
    cells = log_normalised(counted_cells(120, 400))
    cells.var["highly_variable"] = np.arange(400) % 4 == 0
    kept = cells.X[:, ::4]
    scaled = np.minimum((kept - kept.mean(axis=0)) / kept.std(axis=0, ddof=1).clip(1e-9), 10)
    for count in (10, 60):
        data = ss.load(cells, n_pcs=count)
        assert data.prepared.transform.inputs == tuple(cells.var_names[::4])
        expected = PCA(count, svd_solver="full").fit_transform(scaled)
        np.testing.assert_allclose(pdist(data.features), pdist(expected), rtol=5e-3)


def test_a_table_is_reduced_to_its_principal_components():
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(50, 4)), columns=list("abcd"))
    data = ss.load(table, n_pcs=2, scale="none")
    np.testing.assert_allclose(data.features, PCA(2).fit_transform(table), atol=1e-9)
    np.testing.assert_allclose(data.like(table[:3]).features, data.features[:3])
    for count in (0, 2.5, 5):
        with pytest.raises(ss.InputError, match="n_pcs"):
            _ = ss.load(table, n_pcs=count).features
