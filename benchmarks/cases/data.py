"""Loading, preparation, the data check and export."""

import atexit
import shutil
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

import sweepscope as ss
from benchmarks.case import Case
from benchmarks.inputs import blobs

GENES = 20_000
GENES_A_CELL = 1_000


def scratch(name):
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    return Path(folder, name)


def table(rows):
    frame = pd.DataFrame(blobs(rows, 20).round(5)).add_prefix("measure ")
    return frame.assign(key=[f"row {at}" for at in range(rows)])


def csv_file(rows):
    import pyarrow as pa
    from pyarrow import csv

    path = scratch("table.csv")
    csv.write_csv(pa.Table.from_pandas(table(rows)), path)
    return path


def load_csv(path):
    return {"rows": len(ss.load(path, id="key").features)}


def load_csv_by_pandas(path):
    from sklearn.preprocessing import StandardScaler

    return {"rows": len(StandardScaler().fit_transform(pd.read_csv(path, index_col="key")))}


def counts(cells):
    """Thirty kinds of cell, each with its own use of the genes; about 5% of counts are not 0."""
    import anndata

    rng = np.random.default_rng(0)
    rates = rng.lognormal(0, 1.5, GENES) * rng.lognormal(0, 0.7, (30, GENES))
    each, draws = cells // 30 + 1, int(1.35 * GENES_A_CELL)
    blocks = []
    for kind in rates / rates.sum(axis=1, keepdims=True):
        pool = rng.choice(GENES, 2**20, p=kind).astype(np.int32)
        genes = pool[rng.integers(len(pool), size=each * draws)]
        parts = (np.ones(len(genes), np.float32), genes, np.arange(each + 1) * draws)
        blocks.append(sparse.csr_matrix(parts, (each, GENES)))
        blocks[-1].sum_duplicates()
    blocks[-1] = blocks[-1][: cells - 29 * each]
    return anndata.AnnData(sparse.vstack(blocks, format="csr"))


def prepare(cells):
    return {"variance of PC1": float(ss.load(cells).features[:, 0].var())}


def prepare_by_scanpy(cells):
    import scanpy

    scanpy.pp.normalize_total(cells, target_sum=1e4)
    scanpy.pp.log1p(cells)
    scanpy.pp.highly_variable_genes(cells, n_top_genes=2_000, subset=True)
    scanpy.pp.scale(cells, max_value=10)
    scanpy.pp.pca(cells, 50)
    return {"variance of PC1": float(cells.obsm["X_pca"][:, 0].var())}


def loaded(rows):
    return ss.load(table(rows), id="key")


def check(data):
    from sweepscope.data.check import check

    return {"findings": len(check(data))}


def labelled(rows):
    groups = np.random.default_rng(0).integers(20, size=(20, rows))
    return loaded(rows), {f"k={at}": pd.Series(each) for at, each in enumerate(groups)}


def export(given):
    from sweepscope.study.export import export_rows

    export_rows(*given, {}, scratch("rows.csv"))


def export_by_pandas(given):
    data, columns = given
    data.source.table.assign(**columns).to_csv(scratch("rows.csv"), index=False)


def sized(name, work, make, sizes, ours, peer=None, peer_name="", target=""):
    return [
        Case(
            name=f"{name}-large" if large else name,
            work=work.format(rows),
            make=partial(make, rows),
            warm_up=partial(make, 900),
            ours=ours,
            peer=peer,
            peer_name=peer_name,
            target=target if large else "",
            large=large,
        )
        for rows, large in zip(sizes, (False, True), strict=True)
    ]


TABLES = (20_000, 1_000_000)
CASES = [
    *sized(
        "load",
        "Read and standardise a CSV file, {:,} x 20",
        csv_file,
        TABLES,
        load_csv,
        load_csv_by_pandas,
        "pandas + scikit-learn",
    ),
    *sized(
        "prepare",
        "Sparse counts to 50 components, {:,} x 20,000",
        counts,
        (9_000, 100_000),
        prepare,
        prepare_by_scanpy,
        "scanpy",
        "under 4 GB",
    ),
    *sized("check", "Data check, {:,} x 20", loaded, TABLES, check),
    *sized(
        "export-csv",
        "Export {:,} x 20 with 20 settings to CSV",
        labelled,
        TABLES,
        export,
        export_by_pandas,
        "pandas",
    ),
]
