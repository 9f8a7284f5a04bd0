"""Features in their own units, and genes: axes for parallel coordinates, colours for maps."""

from typing import TypedDict

import numpy as np
from scipy import sparse

from sweepscope.data.arrays import dense
from sweepscope.data.columns import names
from sweepscope.data.prepare.columns import encode
from sweepscope.data.source import Matrix
from sweepscope.explorer.requests import request
from sweepscope.explorer.site import Site
from sweepscope.explorer.wire import Reals
from sweepscope.grouping.describe.markers import markers
from sweepscope.rounds.round import Round
from sweepscope.rounds.sweep import SweepRound
from sweepscope.rounds.tuning import TuningRound, read_history

MOST_AXES = 14
"""With more variables than this, those that tell groups apart are suggested."""
SUGGESTED_AXES = 10
MARKERS_EACH = 4
REPORTED_VARIABLES = 60
REPORTED_VALUES = 6_000_000


class Variables(TypedDict):
    names: list[str]
    axes: list[str]
    total: int
    genes: bool


@request("variables")
def variables(site: Site, round: int) -> Variables:
    """Those that can be asked for, those to show first, and how many the data has."""
    found = site.round(round)
    every, matrix = site.gate(round).profile_matrix()
    everything = list(every)
    telling = everything if len(everything) <= MOST_AXES else _telling(found, every, matrix)
    held = telling[: min(REPORTED_VARIABLES, max(REPORTED_VALUES // len(found.data), 2))]
    return {
        "names": everything if site.live else held,
        "axes": held if len(everything) <= MOST_AXES else held[:SUGGESTED_AXES],
        "total": len(everything),
        "genes": found.data.source.kind == "cells" and found.data.basis.kind != "columns",
    }


@request("variable")
def variable(site: Site, round: int, name: str) -> Reals:
    """NaN where the file has no value, although the groups were made with one filled in."""
    (every, matrix), data = site.gate(round).profile_matrix(), site.data(round)
    name = names.find(name, every, "variable")
    values = dense(matrix[:, [every.index(name)]]).ravel()
    # Half the size, unless that would blur the values, as it does with timestamps.
    narrow = values.astype(np.float32)
    values = narrow if np.abs(narrow - values).max() <= 1e-4 * np.ptp(values) else values
    if data.basis.key or name not in data.whole_table:
        return values
    given, encoded, _ = encode([data.column(name)], data.decimal)
    return np.where(np.isnan(given[:, 0]), np.nan, values) if encoded == (name,) else values


def _telling(round: Round, every: tuple[str, ...], matrix: Matrix) -> list[str]:
    """The best marker of each group, then the second best, and so on; then the others."""
    found = markers(
        matrix, every, _groups(round), MARKERS_EACH, higher_only=sparse.issparse(matrix)
    )
    ranked = found[found["group"] >= 0].sort_values("rank", kind="stable")["name"]
    return list(dict.fromkeys([*ranked, *every]))


def _groups(round: Round) -> np.ndarray:
    if isinstance(round, TuningRound):
        return read_history(round).labels.codes
    if round.data.labels is not None:
        return round.data.labels.codes.astype(np.int32)
    assert isinstance(round, SweepRound)
    return round.iterations[(len(round.iterations) - 1) // 2].labels
