"""K-means sweeps with all scores."""

from functools import partial

import sweepscope as ss
from benchmarks.case import Case
from benchmarks.inputs import blobs


def ours(values, ks=range(3, 51)):
    return {"best silhouette": ss.sweep(values, "kmeans", k=ks).metrics.silhouette.max()}


def scikit_learn_loop(values):
    import numpy as np
    from sklearn import metrics
    from sklearn.cluster import KMeans

    means = []
    for k in range(3, 51):
        model = KMeans(k, n_init=1, random_state=0).fit(values)
        labels = model.labels_
        means.append(metrics.silhouette_samples(values, labels).mean())
        metrics.calinski_harabasz_score(values, labels)
        metrics.davies_bouldin_score(values, labels)
        np.linalg.norm(values - model.cluster_centers_[labels], axis=1)
    return {"best silhouette": max(means)}


def case(name, rows, **more):
    return Case(
        name=name,
        work=f"K-means, K 3..50, {rows:,} x 20, all scores",
        make=partial(blobs, rows, 20),
        warm_up=partial(blobs, 200, 20),
        ours=ours,
        peer=scikit_learn_loop,
        peer_name="scikit-learn loop",
        **more,
    )


CASES = [
    case("kmeans-small", 1_500),
    case("kmeans", 20_000, target="30x"),
    *(
        Case(
            name=f"kmeans-{name}",
            work=f"K-means, K 2..21, {rows:,} x 20, all scores",
            make=partial(blobs, rows, 20),
            warm_up=partial(blobs, 200, 20),
            ours=partial(ours, ks=range(2, 22)),
            target=target,
            large=True,
        )
        for name, rows, target in [("100k", 100_000, ""), ("1m", 1_000_000, "under 4 GB, 15x 100k")]
    ),
]
