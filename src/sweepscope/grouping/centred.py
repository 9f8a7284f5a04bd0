"""What the methods do alike that are told how many groups to form around centres."""

import math
from collections.abc import Iterator, Mapping
from importlib.util import find_spec
from typing import Any

import numpy as np

from sweepscope.data.arrays.distinct import distinct_rows
from sweepscope.data.dataset import Dataset, Prepared
from sweepscope.errors import InputError
from sweepscope.grouping.cluster_scores import distances_to
from sweepscope.grouping.flows import adjusted_rand
from sweepscope.grouping.lloyd import Centred
from sweepscope.grouping.method import Method, Range
from sweepscope.parameters import Parameter, Params

Solution = tuple[np.ndarray, np.ndarray]
"""Labels and centres."""

EXPLORED_K, ROWS_PER_GROUP = 16, 5
K = Parameter("k", "int", "The number of groups.", low=1, high=10_000, varies=True)


class CentredMethod(Method[Prepared]):
    default_top_k = (10, 60)

    def exploring(self, data: Dataset) -> Mapping[str, Any] | None:
        """Single cells are left to a graph method, where one is installed."""
        cells = data.source.kind == "cells" and find_spec("igraph")
        if not data.has_features or cells or data.basis.kind == "places":
            return None
        top = min(EXPLORED_K, self.default_top_k[1], max(len(data) // ROWS_PER_GROUP, 2))
        return None if data.prepared.metric == "manhattan" else {"k": range(2, top + 1)}

    def space(self, data: Dataset, params: Params) -> Prepared:
        if data.prepared.metric == "manhattan":
            raise InputError(
                f"{self.title} minimises squared straight-line distances, so it cannot use the "
                "manhattan metric. Leave the metric out, or sweep a density method."
            )
        return data.prepared

    def default_range(self, space: Prepared, params: Params) -> Range:
        distinct, (least, most) = len(distinct_rows(space.values)), self.default_top_k
        top = min(int(np.clip(math.isqrt(distinct), least, most)), max(distinct - 1, 2))
        return Range(
            "k",
            range(2, top + 1),
            f"No range was given, so k runs from 2 to {top}: about the square root of the "
            f"{distinct:,} distinct rows, kept between {least} and {most}.",
        )

    def complete(self, space: Prepared, params: Params, swept: str) -> tuple[Params, list[str]]:
        if swept != "k" and params["k"] is None:
            raise InputError("A sweep over seeds needs one number of groups: give k as well.")
        return params, []


def least_sse(rows: Centred, solutions: Iterator[Solution]) -> Solution:
    """The one with the least SSE. The same groups under other numbers are no better."""

    def sse(solution: Solution) -> float:
        return float(np.square(distances_to(rows.values, *solution, "euclidean")).sum())

    best = next(solutions)
    for solution in solutions:
        if sse(solution) < sse(best) and adjusted_rand(solution[0], best[0]) < 1:
            best = solution
    return best
