import anndata
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA

from sweepscope.data.arrays import components
from sweepscope.data.load import load
from sweepscope.data.prepare import expression
from sweepscope.errors import InputError
from sweepscope.execution import using
from tests.support.cells import counted_cells

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning", "ignore::FutureWarning:anndata")


@pytest.fixture(scope="module")
def scanpy():
    return pytest.importorskip("scanpy")


@pytest.mark.parametrize("shape", [(700, 2_500), (700, 200), (60, 300)])
def test_counts_are_prepared_as_by_scanpy(scanpy, shape):
    cells = counted_cells(*shape)
    data = load(cells)
    # Scanpy picks the genes. Its other steps are spelt out, as they compile for half a minute.
    counts = cells.X.toarray()
    cells.X = np.log1p(1e4 * counts / counts.sum(axis=1, keepdims=True))
    np.testing.assert_allclose(data.profile_matrix()[1].toarray(), cells.X, atol=1e-5)
    logged = load(cells)
    if shape[1] > 2_000:
        scanpy.pp.highly_variable_genes(cells, n_top_genes=2_000, subset=True)
    assert data.prepared.transform.inputs == tuple(cells.var_names)
    spread = cells.X.std(axis=0, ddof=1)
    cells.X = np.minimum((cells.X - cells.X.mean(axis=0)) / np.where(spread, spread, 1), 10)
    scaled = load(cells)
    expected = pdist(PCA(50, svd_solver="full").fit_transform(cells.X))
    for each, word in ((data, "Counts"), (logged, "already logged"), (scaled, "already scaled")):
        assert word in each.prepared.notes[0]
        np.testing.assert_allclose(pdist(each.features), expected, rtol=5e-3)


def test_components_do_not_depend_on_the_cores(monkeypatch):
    monkeypatch.setattr(components, "LANCZOS_ROWS", 200)
    monkeypatch.setattr(expression, "BLOCK_ROWS", 100)
    cells, results = counted_cells(700, 700), []
    for jobs in (1, -1):
        with using(jobs):
            results.append(load(cells).features)
    np.testing.assert_array_equal(*results)


@pytest.mark.parametrize("shape", [(1, 300), (8, 300), (700, 700)])
def test_identical_or_few_cells_stay_finite(shape):
    row = counted_cells(1, shape[1]).X
    features = load(anndata.AnnData(sparse.vstack([row] * shape[0]).tocsr())).features
    assert np.isfinite(features).all() and (features == features[0]).all()


def test_new_cells_are_matched_by_gene():
    cells = counted_cells(80, 120)
    data = load(cells)
    new = data.like(cells[:5, ::-1].copy())
    np.testing.assert_allclose(new.features, data.features[:5], atol=1e-4)
    with pytest.raises(InputError, match="lack 100 of the genes"):
        _ = data.like(cells[:5, :20].copy()).features


def test_choice_of_representation():
    cells = counted_cells(20, 60)
    rng = np.random.default_rng(0)
    for key, width in (("X_umap", 2), ("X_pca", 5), ("X_pca_harmony", 5), ("X_umap_harmony", 2)):
        cells.obsm[key] = rng.normal(size=(20, width))
        wanted = {"X_umap": "X", "X_umap_harmony": "X_pca_harmony"}.get(key, key)
        assert load(cells).basis.key == wanted
    assert set(load(cells).embeddings) == {"X_umap", "X_umap_harmony"}
    cells.obsm["X_scVI"] = rng.normal(size=(20, 4))
    cells.layers["counts"] = cells.X.copy()
    with pytest.raises(InputError, match="X_pca_harmony, X_scVI"):
        load(cells)
    np.testing.assert_array_equal(load(cells, use="scvi").features, cells.obsm["X_scVI"])
    assert "Counts" in load(cells, use="counts").prepared.notes[0]
    assert load(cells, use="X_pca").profile_matrix()[0][0] == "gene0"


def test_duplicate_cell_names_are_refused():
    cells = counted_cells(3, 5)
    cells.obs_names = ["a", "b", "a"]
    with pytest.raises(InputError, match="duplicate ids: a"):
        load(cells)


@pytest.mark.parametrize("name", ["10x_v2.h5", "10x_v3.h5", "10x_v2_mtx", "10x_v3_mtx"])
def test_10x_equals_scanpy(scanpy, shared_data, name):
    path = shared_data / "singlecell/formats" / name
    expected = (scanpy.io.read_10x_mtx if path.is_dir() else scanpy.io.read_10x_h5)(path)
    data = load(path)
    assert list(data.ids) == list(expected.obs_names)
    assert list(data.source.variables) == list(expected.var_names)
    assert (data.matrix("X") != expected.X).nnz == 0


def test_several_genomes(shared_data):
    path = shared_data / "singlecell/formats/10x_v2_multiple_genomes.h5"
    with pytest.raises(InputError, match=r"another_genome, hg19_chr21.*--genome"):
        load(path)
    assert len(load(path, genome="hg19_chr21")) == 12


def test_old_and_new_h5ad_agree(shared_data):
    folder = shared_data / "singlecell/formats"
    old, new = (load(folder / f"pbmc68k_reduced_{age}_encoding.h5ad") for age in ("legacy", "new"))
    np.testing.assert_array_equal(old.features, new.features)
    pd.testing.assert_frame_equal(old.table, new.table)
    assert new.profile_matrix()[1].min() == 0, "genes come from .raw where X is scaled"


def test_cell_browser(shared_data):
    folder = shared_data / "singlecell/formats/ucsc_cellbrowser_mini"
    data = load(folder, label="WGCNAcluster")
    expected = pd.read_csv(folder / "exprMatrix.tsv.gz", sep="\t", index_col=0).T
    np.testing.assert_allclose(data.matrix("X").toarray(), expected, rtol=1e-6)
    meta = pd.read_csv(folder / "meta.tsv", sep="\t", index_col=0)
    assert data.table.loc[meta.index, "Age"].tolist() == meta["Age"].tolist()
    assert "2,902 rows of 7,163" in data.notes[0]
