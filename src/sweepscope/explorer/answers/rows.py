"""What a sweep says about each row: its groups, and how well it fits them."""

from typing import TypedDict

import numpy as np
import pandas as pd

from sweepscope.data.arrays import narrowed
from sweepscope.explorer.answers.sweep import iteration_at
from sweepscope.explorer.requests import request
from sweepscope.explorer.site import Site
from sweepscope.explorer.wire import Bytes, Codes, Integers


class Paths(TypedDict):
    """`labels` has, for each iteration, the group of each path."""

    ofRow: Codes
    sizes: Integers
    labels: list[Codes]


@request("paths")
def paths(site: Site, round: int) -> Paths:
    """All labels, in little room: rows with the same group in every iteration share a path."""
    iterations = site.sweep(round).iterations
    of_row = np.zeros(len(iterations[0].labels), np.int64)
    bound = 1
    for iteration in iterations:
        base = iteration.group_count + 1
        if bound * base >= 2**62:
            of_row, distinct = pd.factorize(of_row)
            bound = len(distinct)
        of_row, bound = of_row * base + iteration.labels + 1, bound * base
    of_row, distinct = pd.factorize(of_row)
    example = np.empty(len(distinct), np.intp)
    example[of_row] = np.arange(len(of_row))
    return {
        "ofRow": narrowed(of_row),
        "sizes": np.bincount(of_row),
        "labels": [narrowed(iteration.labels[example]) for iteration in iterations],
    }


@request("row_scores")
def row_scores(site: Site, round: int, at: int) -> dict[str, Bytes]:
    """Membership and outlier score, in hundredths."""
    scores = iteration_at(site.sweep(round), at).scores
    return {
        name: (100 * np.nan_to_num(getattr(scores, name))).round().astype(np.uint8)
        for name in ("membership", "outlier")
    }
