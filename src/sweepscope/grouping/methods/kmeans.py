"""K-means: Lloyd's algorithm from a k-means++ start, which the settings of a sweep share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from sweepscope import citations
from sweepscope.data.arrays.distinct import Distinct, distinct_rows
from sweepscope.data.dataset import Dataset, Prepared
from sweepscope.execution import one_native_thread, run_slices
from sweepscope.grouping.centred import CentredMethod, K, least_sse
from sweepscope.grouping.cluster_scores import (
    nearest_centres,
)
from sweepscope.grouping.lloyd import Centred, candidates_for, draw_start, settle
from sweepscope.grouping.records import Fit, Iteration
from sweepscope.parameters import SEED, Parameter

EXPLORED_STARTS = 5

StartKey = tuple[int, int]
"""A seed, and the number of rows tried for each centre."""


@dataclass(frozen=True, eq=False)
class Shared:
    rows: Centred
    distinct: Distinct
    starts: dict[StartKey, np.ndarray]


class KMeans(CentredMethod):
    name = "kmeans"
    title = "K-means"
    citation = citations.KMEANS
    parameters = (
        K,
        SEED,
        Parameter("n_init", "int", "Starts tried; the one with the least SSE is kept.", 1, 1, 1000),
        Parameter("max_iter", "int", "The most Lloyd steps of one start.", 300, 1, 100_000),
    )

    def exploring(self, data: Dataset) -> Mapping[str, Any] | None:
        options = super().exploring(data)
        return options and {**options, "n_init": EXPLORED_STARTS}

    def share(self, space: Prepared, settings: Sequence[Any]) -> Shared:
        rows, distinct = Centred.of(space.values), distinct_rows(space.values)
        sharers: dict[StartKey, list[int]] = {}
        for params in settings:
            if params["n_init"] == 1:
                k = min(params["k"], len(distinct))
                sharers.setdefault((params["seed"], candidates_for(k)), []).append(k)
        keys = [key for key, ks in sharers.items() if len(ks) > 1][::-1]

        def longest(at: int, _: int) -> np.ndarray:
            return draw_start(rows, max(sharers[keys[at]]), np.random.RandomState(keys[at][0]))

        with one_native_thread():
            starts = run_slices(longest, len(keys), 1)
        return Shared(rows, distinct, dict(zip(keys, starts, strict=True)))

    def fit(self, shared: Shared, params: Any) -> Fit:
        rows, k = shared.rows, min(params["k"], len(shared.distinct))
        random = np.random.RandomState(params["seed"])
        known = shared.starts.get((params["seed"], candidates_for(k)))
        with one_native_thread():
            starts = (
                draw_start(rows, k, random) if known is None else known[:k]
                for _ in range(params["n_init"])
            )
            labels, centres = least_sse(rows, (settle(rows, s, params["max_iter"]) for s in starts))
        # BLAS can round two copies of a row apart, which would part them at a tie.
        labels = labels[shared.distinct.first][shared.distinct.inverse]
        occupied = np.bincount(labels, minlength=k) > 0
        labels = (np.cumsum(occupied, dtype=np.int32) - 1)[labels]
        return Fit(labels, {**params, "k": k}, {"centres": centres[occupied] + rows.mean})

    def predict(
        self, space: Prepared, iteration: Iteration, data: Dataset, new: Dataset
    ) -> np.ndarray:
        return nearest_centres(new.features, iteration.fit.arrays["centres"])


METHOD = KMeans()
