"""DBSCAN, HDBSCAN and OPTICS sweeps with all scores."""

import time
from functools import partial

import numpy as np
import pandas as pd

import sweepscope as ss
from benchmarks.case import SHARED_DATA, Case
from benchmarks.inputs import blobs, city

MIN_SAMPLES = 20
SIZES = range(10, 201, 10)
LONDON_EPS, LONDON_MIN_SAMPLES = range(25, 501, 25), 150
LONDON = SHARED_DATA / "spacetime" / "london_crimes.parquet"


def distances(values, count):
    """From fragments to a merged background, at any number of rows."""
    return (np.arange(1, count + 1) * 600 / count / np.sqrt(len(values))).round(4)


def summary(sweep):
    return {"most groups": int(sweep.metrics.groups.max())}


def dbscan(values):
    return summary(ss.sweep(values, "dbscan", eps=distances(values, 20), min_samples=MIN_SAMPLES))


def hdbscan(values):
    return summary(ss.sweep(values, "hdbscan", min_cluster_size=SIZES))


def optics(values):
    max_eps = distances(values, 10)
    return summary(ss.sweep(values, "optics", max_eps=max_eps, min_samples=MIN_SAMPLES))


def scored_by_scikit_learn(values, models, patience):
    """The peers are spared medoids and DBCV, and begin no new fit after `patience` seconds."""
    from sklearn import metrics

    most, began = 0, time.perf_counter()
    for model in models:
        if time.perf_counter() - began > patience:
            return {"capped": True}
        labels = model.fit_predict(values)
        most = max(most, int(labels.max()) + 1)
        if labels.max() > 0:
            grouped = values[labels >= 0], labels[labels >= 0]
            metrics.silhouette_samples(*grouped, n_jobs=-1)
            metrics.calinski_harabasz_score(*grouped)
            metrics.davies_bouldin_score(*grouped)
    return {"most groups": most}


def dbscan_loop(values):
    from sklearn.cluster import DBSCAN

    models = (DBSCAN(eps, min_samples=MIN_SAMPLES, n_jobs=-1) for eps in distances(values, 20))
    return scored_by_scikit_learn(values, models, 180)


def hdbscan_loop(values):
    from fast_hdbscan import HDBSCAN

    # This library does not count a point among its own neighbours.
    models = (HDBSCAN(min_cluster_size=size, min_samples=4) for size in SIZES)
    return scored_by_scikit_learn(values, models, 70)


def optics_loop(values):
    from sklearn.cluster import OPTICS

    models = (OPTICS(min_samples=MIN_SAMPLES, max_eps=each) for each in distances(values, 10))
    return scored_by_scikit_learn(values, models, 30)


def london_places(rows=None):
    return pd.read_parquet(LONDON, columns=["longitude", "latitude"]).iloc[:rows]


def london(table):
    data = ss.load(table, lon="longitude", lat="latitude")
    return summary(ss.sweep(data, "dbscan", eps=LONDON_EPS, min_samples=LONDON_MIN_SAMPLES))


def london_labels_alone(table):
    """On a flat projection, which is the package's fastest case."""
    from dbscan import DBSCAN

    from sweepscope.data.arrays.metric import EARTH_RADIUS

    metres = np.ascontiguousarray(EARTH_RADIUS * np.radians(table.to_numpy(float)))
    metres[:, 0] *= np.cos(np.radians(table["latitude"].median()))
    labelings = (DBSCAN(metres, eps, LONDON_MIN_SAMPLES)[0] for eps in LONDON_EPS)
    return {"most groups": max(int(labels.max()) + 1 for labels in labelings)}


SWEEPS = {
    "dbscan": ("DBSCAN, 20 eps", dbscan, dbscan_loop, "scikit-learn loop"),
    "hdbscan": ("HDBSCAN, 20 sizes", hdbscan, hdbscan_loop, "fast_hdbscan + scikit-learn scores"),
    "optics": ("OPTICS, 10 max_eps", optics, optics_loop, "scikit-learn loop"),
}


def case(method, suffix, rows, target="", large=False):
    work, ours, peer, peer_name = SWEEPS[method]
    return Case(
        name=method + suffix,
        work=f"{work}, {rows:,} points, all scores",
        make=partial(city, rows),
        # Scores are sampled from about 105,000 points, by kernels of their own.
        warm_up=partial(city, 110_000 if rows > 110_000 else 400),
        ours=ours,
        peer=None if large else peer,
        peer_name="" if large else peer_name,
        target=target,
        large=large,
    )


CASES = [
    *(case(method, "-small", 2_000) for method in SWEEPS),
    case("dbscan", "", 60_000, "50x, under 1 GB"),
    case("hdbscan", "", 60_000, "20x"),
    case("optics", "", 20_000, "20x"),
    Case(
        name="hdbscan-wide",
        work="HDBSCAN, 20 sizes, 10,000 x 50, all scores",
        make=partial(blobs, 10_000, 50),
        warm_up=partial(blobs, 400, 50),
        ours=hdbscan,
        peer=hdbscan_loop,
        peer_name=SWEEPS["hdbscan"][-1],
    ),
    case("optics", "-200k", 200_000, large=True),
    *(
        case(method, suffix, rows, target, large=True)
        for method in ("dbscan", "hdbscan")
        for suffix, rows, target in [
            ("-120k", 120_000, ""),
            ("-1200k", 1_200_000, "under 4 GB, 15x 120k"),
        ]
    ),
]
if LONDON.exists():
    CASES.append(
        Case(
            name="dbscan-london",
            work="DBSCAN, 20 eps, 849,409 London points, all scores",
            make=london_places,
            warm_up=partial(london_places, 5_000),
            ours=london,
            peer=london_labels_alone,
            peer_name="dbscan package, labels alone",
            target="at most 3x its time, under 2 GB",
        )
    )
