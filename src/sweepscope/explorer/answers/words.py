"""How often each row holds each term. The page adds them up, so a report can for any class."""

from typing import TypedDict

import numpy as np

from sweepscope.data.arrays import narrowed
from sweepscope.errors import InputError
from sweepscope.explorer.requests import request
from sweepscope.explorer.site import Site
from sweepscope.explorer.wire import Codes, Integers
from sweepscope.rounds import descriptions


class TermCounts(TypedDict):
    terms: tuple[str, ...]
    starts: Integers
    columns: Codes
    counts: Codes


@request("term_counts")
def term_counts(site: Site, round: int) -> TermCounts:
    """A sparse matrix by rows: row r has the entries from starts[r] up to starts[r + 1]."""
    found = site.round(round)
    if not site.data(round).roles.text:
        raise InputError(f"Round {round} has no texts.")
    terms, counts = descriptions.term_counts(found)
    return {
        "terms": terms,
        "starts": counts.indptr,
        "columns": narrowed(counts.indices),
        "counts": narrowed(counts.data.astype(np.int32)),
    }
