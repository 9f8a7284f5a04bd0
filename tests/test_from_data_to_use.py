"""Two whole walks: a biologist's, in memory, and an analyst's, in the shell."""

import anndata
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import scanpy as sc
from matplotlib.colors import to_hex
from sklearn.metrics import adjusted_rand_score

import sweepscope as ss
from tests.support.customers import customers

MARKERS = {"T cells": "CD3D", "B cells": "MS4A1", "Monocytes": "S100A8", "Platelets": "PPBP"}


def test_pbmc_is_named_split_and_drawn_by_scanpy(shared_data):
    adata = anndata.read_h5ad(shared_data / "singlecell/pbmc3k_counts.h5ad")
    study = ss.explore(adata, map=False)
    markers = study.final.markers(top=None)
    best = markers.loc[markers.groupby("name").effect.idxmax()].set_index("name").group
    study.rename({best[gene]: name for name, gene in MARKERS.items()})
    t_cells = study.final.members("T cells")
    study.split("T cells", resolution=[0.4, 0.6])
    written = study.write(adata)

    assert written.obs == ["group", "group_name", "group_confidence"]
    names, kinds = adata.obs.group_name, adata.obs.cell_type
    assert set(adata.obs_names[names.str.startswith("T cells: ")]) == set(t_cells)
    assert adjusted_rand_score(kinds[t_cells], names[t_cells]) > 0.2
    assert (kinds[names == "B cells"] == "B").mean() > 0.95

    sc.pp.normalize_total(adata, target_sum=1e4)
    sc.pp.log1p(adata)
    theirs = sc.pl.umap(adata, color="group_name", show=False).collections[0]
    ours = study.final.plot_embedding("X_umap").axes[0].collections[0]
    drawn = [
        dict(zip(map(tuple, each.get_offsets()), map(to_hex, each.get_facecolor()), strict=True))
        for each in (theirs, ours)
    ]
    assert drawn[0] == drawn[1] and len(set(drawn[0].values())) == names.nunique()
    dots = sc.pl.dotplot(adata, list(MARKERS.values()), "group_name", return_fig=True)
    dots.make_figure()
    assert [each.split(":")[0] for each in dots.dot_color_df.idxmax()] == list(MARKERS)
    plt.close("all")


def test_customers_are_named_reported_and_assigned_next_month(cli, tmp_path):
    (table, kinds), (later, later_kinds) = customers(500), customers(340, seed=1)
    table.to_csv("customers.csv", index=False)
    later.to_csv("next.csv", index=False)
    assert cli("explore customers.csv --no-map -o c.study")[0] == 0
    assert adjusted_rand_score(kinds, ss.open_study("c.study").final.labels) > 0.95

    assert cli("choose c.study coarse --reason 'We have two teams'")[0] == 0
    young = ss.open_study("c.study").final.labels[kinds == "students"][0]
    assert cli(f"rename c.study {young}=Young {1 - young}=Settled")[0] == 0
    assert cli("report c.study --no-rows -o summary.html")[0] == 0
    page = (tmp_path / "summary.html").read_text()
    assert all(each in page for each in ("Young", "Settled", "We have two teams"))

    assert cli("export c.study -o groups.xlsx")[0] == 0
    sheets = pd.read_excel("groups.xlsx", sheet_name=None)
    assert sorted(sheets["Groups"].name) == ["Settled", "Young"]
    assert list(sheets["Rows"].group_name == "Young") == list(table.age < 45)

    code, out, _ = cli("assign c.study next.csv -o groups.csv")
    assigned = pd.read_csv("groups.csv")
    assert code == 0 and "No drift" in out and assigned.customer_id.equals(later.customer_id)
    expected = np.where(np.isin(later_kinds, ["students", "starters"]), "Young", "Settled")
    assert list(assigned.name) == list(expected)
