"""Leiden sweeps and markers, beside scanpy."""

from functools import partial

import pandas as pd

import sweepscope as ss
from benchmarks.case import SHARED_DATA, Case
from benchmarks.inputs import blobs, counts

RESOLUTIONS = [step / 10 for step in range(1, 21)]


def leiden(values):
    sweep = ss.sweep(values, "leiden", resolution=RESOLUTIONS)
    return {"best silhouette": sweep.metrics.silhouette.max()}


def scanpy_loop(values):
    import scanpy as sc
    from sklearn.metrics import silhouette_samples

    cells, means = sc.AnnData(values), []
    # Exact neighbours, as ours are. The approximate search fails with the pinned pynndescent.
    sc.pp.neighbors(cells, use="X", transformer="sklearn")
    for resolution in RESOLUTIONS:
        sc.tl.leiden(cells, resolution, flavor="igraph", n_iterations=2)
        if cells.obs.leiden.nunique() > 1:
            means.append(silhouette_samples(values, cells.obs.leiden).mean())
    return {"best silhouette": max(means)}


def clustered(make):
    return ss.sweep(make(), "kmeans", k=8)


def blood_cells():
    return SHARED_DATA / "singlecell" / "pbmc3k_counts.h5ad"


def markers(sweep):
    return {"markers": len(sweep[8].markers(top=100))}


def scanpy_markers(sweep):
    import scanpy as sc

    groups = pd.DataFrame({"group": pd.Categorical(sweep[8].labels.astype(str))})
    cells = sc.AnnData(sweep.data.profile_matrix()[1], groups.rename(index=str))
    sc.tl.rank_genes_groups(cells, "group", method="t-test", n_genes=100, pts=True)


CASES = [
    *(
        Case(
            name=f"leiden{suffix}",
            work=f"Leiden, 20 resolutions, {rows:,} x 30, all scores",
            make=partial(blobs, rows, 30),
            warm_up=partial(blobs, 300, 30),
            ours=leiden,
            peer=None if rows > 20_000 else scanpy_loop,
            peer_name="scanpy loop + silhouettes",
            large=rows > 20_000,
        )
        for suffix, rows in [("-small", 2_000), ("", 20_000), ("-200k", 200_000)]
    ),
    *(
        Case(
            name=f"markers{'-large' * large}",
            work=f"Markers of 8 groups, {size}",
            make=partial(clustered, make),
            warm_up=partial(clustered, partial(counts, 900)),
            ours=markers,
            peer=scanpy_markers,
            peer_name="scanpy t-test",
            large=large,
        )
        for size, make, large in [
            ("2,638 cells x 13,714 genes", blood_cells, False),
            ("50,000 cells x 20,000 genes", partial(counts, 50_000), True),
        ]
    ),
]
