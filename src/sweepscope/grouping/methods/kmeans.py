"""K-means: scikit-learn's Lloyd algorithm from a k-means++ start."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from sweepscope.data.dataset import Dataset, Prepared
from sweepscope.data.distinct import distinct_rows
from sweepscope.errors import InputError
from sweepscope.execution import one_native_thread
from sweepscope.grouping.cluster_scores import CLUSTER_METRICS, cluster_scores, nearest_centres
from sweepscope.grouping.method import Method, Range
from sweepscope.grouping.records import Fit, Iteration, Scores
from sweepscope.parameters import SEED, Parameter, Params

DEFAULT_TOP_K = (10, 60)


class KMeans(Method[Prepared]):
    name = "kmeans"
    title = "K-means"
    family = "partition"
    parameters = (
        Parameter("k", "int", "The number of groups.", low=1, high=10_000, varies=True),
        SEED,
        Parameter("n_init", "int", "Starts tried; the one with the least SSE is kept.", 1, 1, 1000),
        Parameter("max_iter", "int", "The most Lloyd steps of one start.", 300, 1, 100_000),
    )
    metrics = CLUSTER_METRICS

    def space(self, data: Dataset, params: Params) -> Prepared:
        if data.prepared.metric == "manhattan":
            raise InputError(
                "K-means minimises squared straight-line distances, so it cannot use the "
                "manhattan metric. Leave the metric out, or sweep a density method."
            )
        return data.prepared

    def default_range(self, space: Prepared, params: Params) -> Range:
        distinct = len(distinct_rows(space.values))
        top = min(int(np.clip(math.isqrt(distinct), *DEFAULT_TOP_K)), max(distinct - 1, 2))
        return Range(
            "k",
            range(2, top + 1),
            f"No range was given, so k runs from 2 to {top}: about the square root of the "
            f"{distinct:,} distinct rows, kept between {DEFAULT_TOP_K[0]} and {DEFAULT_TOP_K[1]}.",
        )

    def complete(self, space: Prepared, params: Params, swept: str) -> tuple[Params, list[str]]:
        if swept != "k" and params["k"] is None:
            raise InputError("A sweep over seeds needs one number of groups: give k as well.")
        return params, []

    def share(self, space: Prepared, settings: Sequence[Params]) -> tuple[np.ndarray, int]:
        return space.values, len(distinct_rows(space.values))

    def fit(self, shared: tuple[np.ndarray, int], params: Any) -> Fit:
        from sklearn import cluster

        values, distinct = shared
        used = {**params, "k": min(params["k"], distinct)}
        model = cluster.KMeans(
            used["k"], n_init=used["n_init"], max_iter=used["max_iter"], random_state=used["seed"]
        )
        with one_native_thread():
            model.fit(values)
        occupied = np.bincount(model.labels_, minlength=used["k"]) > 0
        labels = (np.cumsum(occupied, dtype=np.int32) - 1)[model.labels_]
        return Fit(labels, used, {"centres": model.cluster_centers_[occupied]})

    def score(self, space: Prepared, fits: Sequence[Fit]) -> list[Scores]:
        return cluster_scores(space.values, [fit.labels for fit in fits], space.metric)

    def predict(
        self, space: Prepared, iteration: Iteration, data: Dataset, new: Dataset
    ) -> np.ndarray:
        return nearest_centres(new.features, iteration.fit.arrays["centres"])


METHOD = KMeans()
