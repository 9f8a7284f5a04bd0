"""The verdict's time beside that of its own sweep. It may take as long, or 3 s if that is more."""

from functools import partial
from time import perf_counter

import sweepscope as ss
from benchmarks.case import SHARED_DATA, Case
from benchmarks.inputs import blobs

NUTS_COLUMNS = ["pct_female", "pct_0_14", "pct_15_24", "pct_25_44", "pct_45_64"]


def timed(data, method, **params):
    began = perf_counter()
    sweep = ss.sweep(data, method, **params)
    swept = perf_counter()
    verdict = sweep.verdict()
    seconds = perf_counter() - swept
    return {"seconds": seconds, "sweep seconds": swept - began, "setting": verdict.setting}


def shared(path, **options):
    return partial(ss.load, SHARED_DATA / path, **options)


def case(name, work, make, method, large=False, **params):
    return Case(
        name=f"verdict-{name}",
        work=f"Verdict of {work}",
        make=make,
        warm_up=None if large else make,
        ours=partial(timed, method=method, **params),
        target="the sweep's time, or 3 s",
        large=large,
    )


regions = shared("regions/nuts3_age_structure_2019.csv", columns=NUTS_COLUMNS)
papers = shared("text/ieee_vis_papers.csv.gz", text=["title", "abstract"])
cells = shared("singlecell/cbmc_citeseq_8k_counts.h5ad")
crimes = shared("spacetime/london_crimes.parquet", lon="longitude", lat="latitude")
LONDON = {"eps": range(25, 501, 25), "min_samples": 150}

CASES = [
    case("regions", "K-means, K 3..50, NUTS-3", regions, "kmeans", k=range(3, 51)),
    case(
        "kmeans",
        "K-means, K 3..50, 20,000 x 20",
        partial(blobs, 20_000, 20),
        "kmeans",
        k=range(3, 51),
    ),
    case("dbscan", "DBSCAN, 60,000 x 2", partial(blobs, 60_000, 2), "dbscan"),
    case("hdbscan-wide", "HDBSCAN, 10,000 x 50", partial(blobs, 10_000, 50), "hdbscan"),
    case("topics", "NMF, K 5..25, IEEE VIS", papers, "nmf", k=range(5, 26)),
    case("leiden", "Leiden, 8,617 cells", cells, "leiden"),
    case("london", "DBSCAN, 20 eps, 849,409 London points", crimes, "dbscan", True, **LONDON),
    case(
        "kmeans-1m",
        "K-means, K 2..21, 1,000,000 x 20",
        partial(blobs, 10**6, 20),
        "kmeans",
        True,
        k=range(2, 22),
    ),
    case("hdbscan-1m", "HDBSCAN, 1,000,000 x 2", partial(blobs, 10**6, 2), "hdbscan", True),
]
