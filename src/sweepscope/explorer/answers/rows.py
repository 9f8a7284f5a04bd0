"""What a sweep says about each row: its groups, and how well it fits them."""

from collections.abc import Iterator
from typing import TypedDict

import numpy as np
import pandas as pd

from sweepscope.data.arrays import narrowed
from sweepscope.explorer.answers.sweep import has_iterations, iteration_at
from sweepscope.explorer.requests import Args, embeds, request
from sweepscope.explorer.site import Site
from sweepscope.explorer.wire import Bytes, Codes, Integers
from sweepscope.rounds.round import Round

EMBEDDED_SCORES = 4_000_000
"""Above this many rows times iterations, a report holds row scores for the chosen one only."""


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


@embeds
def _labels_and_scores(site: Site, round: Round) -> Iterator[tuple[str, Args]]:
    if has_iterations(round):
        yield "paths", {"round": round.number}
        iterations = site.sweep(round.number).iterations
        choice = site.study.journal.choice(round.number)
        small = len(iterations) * len(round.data) <= EMBEDDED_SCORES
        for at, iteration in enumerate(iterations):
            if small or (choice and choice.setting == iteration.setting):
                yield "row_scores", {"round": round.number, "at": at}
