"""The final groups of two sweeps, on the rows that both have."""

from typing import TypedDict

import numpy as np

from sweepscope.explorer.answers.final import places_of, shown_final
from sweepscope.explorer.requests import request
from sweepscope.explorer.site import Site
from sweepscope.explorer.wire import Integers
from sweepscope.grouping.flows import adjusted_rand, overlap
from sweepscope.grouping.records import NOISE
from sweepscope.grouping.stability import SAME_GROUP
from sweepscope.grouping.tracks import jaccards


class Shared(TypedDict):
    """The rows that two groups share. Each is a position among its round's groups, or -1."""

    own: int
    other: int
    rows: int
    jaccard: float
    same: bool


class Compared(TypedDict):
    rows: int
    ari: float | None
    shared: list[Shared]


@request("comparison")
def comparison(site: Site, round: int, other: int) -> Compared:
    rows, own, others = _in_both(site, round, other)
    if not len(rows):
        return {"rows": 0, "ari": None, "shared": []}
    flows = overlap(own, others)
    columns = (each.tolist() for each in (flows.source, flows.target, flows.count, jaccards(flows)))
    return {
        "rows": len(rows),
        "ari": adjusted_rand(own, others),
        "shared": [
            {
                "own": left,
                "other": right,
                "rows": count,
                "jaccard": alike,
                "same": alike >= SAME_GROUP and NOISE not in (left, right),
            }
            for left, right, count, alike in zip(*columns, strict=True)
        ],
    }


@request("shared_rows")
def shared_rows(site: Site, round: int, other: int, left: int, right: int) -> Integers:
    """The positions in `round` of the rows that two groups share."""
    rows, own, others = _in_both(site, round, other)
    return rows[(own == left) & (others == right)]


def _in_both(site: Site, *rounds: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    own, other = (shown_final(site, number) for number in rounds)
    _, here, there = np.intersect1d(
        own.round.data.rows, other.round.data.rows, assume_unique=True, return_indices=True
    )
    return here, places_of(own)[here], places_of(other)[there]
