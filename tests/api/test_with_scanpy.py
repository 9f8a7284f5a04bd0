"""Results go back into an AnnData, and markers agree with scanpy's."""

import anndata
import numpy as np
import pandas as pd
import pytest
import scanpy as sc
from matplotlib.figure import Figure
from scipy import sparse

import sweepscope as ss


def cells():
    rng = np.random.default_rng(0)
    rates = rng.gamma(1, 1, (3, 80)) ** 2 + 0.2
    counts = rng.poisson(rates[np.arange(240) % 3]).astype(np.float32)
    obs = pd.DataFrame({"group": "treated"}, [f"cell{at}" for at in range(240)])
    var = pd.DataFrame(index=[f"G{at}" for at in range(80)])
    return anndata.AnnData(sparse.csr_matrix(counts), obs, var, obsm={"X_pca_own": counts[:, :4]})


@pytest.fixture(scope="module")
def sweep():
    return ss.sweep(cells(), "kmeans", k=[3])


@pytest.mark.parametrize("base", [None, 2])
@pytest.mark.parametrize("versus", [None, 2])
def test_fold_changes_are_scanpys(sweep, versus, base):
    logged = cells()
    sc.pp.normalize_total(logged, target_sum=1e4)
    sc.pp.log1p(logged, base=base)
    final = ss.sweep(logged, "kmeans", k=[3]).final if base else sweep.final
    logged.obs["found"] = pd.Categorical(final.labels.astype(str))
    sc.tl.rank_genes_groups(logged, "found", groups=["0"], reference=str(versus or "rest"))
    theirs = sc.get.rank_genes_groups_df(logged, "0").set_index("names").logfoldchanges
    ours = final.markers(final.names[0], versus, top=None).set_index("name").log_fold_change
    assert set(ours.index) == set(theirs.index[theirs > 0])
    np.testing.assert_allclose(ours, theirs[ours.index], atol=1e-3)


def test_markers_refuse_a_comparison_that_has_no_two_sides(sweep):
    for sides in ((None, 1), (1, [0, 1])):
        with pytest.raises(ss.InputError):
            sweep.final.markers(*sides)


def test_a_dot_plot_has_scanpys_shares(sweep):
    adata, genes = cells(), ["G3", "G11", "G40"]
    adata.obs["found"] = pd.Categorical(sweep.final.labels.astype(str))
    theirs = sc.pl.dotplot(adata, genes, "found", return_fig=True).dot_size_df
    axes = Figure().add_subplot()
    sweep.final.plot_markers(genes, ax=axes)
    sizes = axes.collections[0].get_sizes().reshape(3, 3)
    np.testing.assert_allclose(sizes / sizes.max(), theirs / theirs.to_numpy().max())
    assert [each.get_text() for each in axes.get_yticklabels()] == [*sweep.final.names.values()]


def test_write_finds_cells_by_name_and_replaces_only_its_own(tmp_path, capsys):
    sweep = ss.sweep(ss.load(cells()).subset(range(200)), "kmeans", k=[2, 3])
    sweep.choose(3)
    tuning = ss.tune(sweep.data, "pca", max_trials=1, out=sweep)
    study, adata = ss.open_study(sweep), cells()[::-2].copy()
    adata.obsm["X_pca"] = own = np.ones((120, 2))
    study.write(adata)
    study.rename({0: "T/NK"})
    written = study.write(adata)
    assert written.obs == ["group_2", "group_2_name", "group_2_confidence"]
    assert written.obsm == ["X_pca_2"] and repr(written) in capsys.readouterr().err
    adata.write_h5ad(tmp_path / "cells.h5ad")
    adata = anndata.read_h5ad(tmp_path / "cells.h5ad")
    assert study.write(adata) == written
    assert set(adata.obs.group) == {"treated"} and (adata.obsm["X_pca"] == own).all()
    names = pd.Series(study.final.labels, sweep.data.index).map(study.final.names)
    assert adata.obs.group_2_name.dropna().to_dict() == names[199::-2].to_dict()
    assert adata.obs.group_2.isna().sum() == 20 and np.isnan(adata.obsm["X_pca_2"][:20]).all()
    np.testing.assert_allclose(adata.obsm["X_pca_2"][20:], tuning.final.embedding[::-2], atol=1e-3)
    assert adata.uns["sweepscope"]["group_2"]["params"]["k"] == 3


def test_write_refuses_other_cells(sweep):
    other = cells()
    other.obs_names = [f"other{at}" for at in range(230)] + list(other.obs_names[:10])
    with pytest.raises(ss.InputError, match="Only 10 of these 240"):
        sweep.write(other)
    assert list(other.obs) == ["group"] and not other.uns
