"""Loading, preparation, the data check and export."""

from functools import partial

import numpy as np
import pandas as pd

import sweepscope as ss
from benchmarks.case import Case
from benchmarks.inputs import counts, csv_file, scratch, table


def load_csv(path):
    return {"rows": len(ss.load(path, id="key").features)}


def load_csv_by_pandas(path):
    from sklearn.preprocessing import StandardScaler

    return {"rows": len(StandardScaler().fit_transform(pd.read_csv(path, index_col="key")))}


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
    Case(
        name="load-wide",
        work="Read and standardise a CSV file, 200 x 20,000",
        make=partial(csv_file, 200, 20_000),
        warm_up=partial(csv_file, 900),
        ours=load_csv,
        peer=load_csv_by_pandas,
        peer_name="pandas + scikit-learn",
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
