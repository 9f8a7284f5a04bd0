"""Some final groups, described against the rest or against others."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from sweepscope.api.sharing.leave import Leave
from sweepscope.api.study import Study
from sweepscope.api.summaries.base import Summary
from sweepscope.api.summaries.sweep import Record
from sweepscope.data.columns.values import as_categories
from sweepscope.errors import InputError
from sweepscope.gate import columns_in_use
from sweepscope.grouping.records import NOISE
from sweepscope.rounds.final.confidence import confidence_of
from sweepscope.rounds.final.editing import find_group
from sweepscope.rounds.final.folding import FinalGroups
from sweepscope.rounds.final.markers import markers_of

MOST_CATEGORIES = 8
EXEMPLARS, EXEMPLAR_COLUMNS, EXEMPLAR_LETTERS = 5, 30, 500


class Side(Summary):
    groups: list[int]
    size: int
    markers: list[Record]
    """Against the other side. `effect` is Cohen's d, and a share is of values that are not 0."""
    categories: dict[str, dict[str, int]]
    """The commonest values of the label and batch columns, with their counts."""
    exemplars: list[dict[str, str]] | None
    """The rows that belong most clearly. None without leave."""


def describe_groups(
    study: Study, groups: Sequence[int], versus: Sequence[int], top: int, leave: Leave
) -> Side:
    final = study._groups()
    own, others = ([find_group(final, each) for each in side] for side in (groups, versus))
    numbers, sizes = np.unique(final.labels, return_counts=True)
    # Small groups are on neither side, or the difference of two replies would describe them.
    large = numbers[sizes >= leave.fewest].tolist()
    if small := {*own, *others} - {*large}:
        raise InputError(
            f"Group {min(small)} has fewer than {leave.fewest} rows, so to describe it would give "
            "them away."
        )
    inside = np.isin(final.labels, own)
    others = others or [each for each in large if each not in own]
    return Side(
        groups=own,
        size=int(inside.sum()),
        markers=_markers(final, own, others, leave).head(top).to_dict("records") if others else [],
        categories=_categories(final, inside, leave),
        exemplars=_exemplars(final, inside) if leave.rows else None,
    )


def _markers(final: FinalGroups, own: list[int], others: list[int], leave: Leave) -> pd.DataFrame:
    table = markers_of(final.round, final.labels, None, own, others).drop(columns="rank")
    if (among := leave.variables(final.round)) is None:
        return table
    table = table[table["name"].isin(among)].copy()
    for side, groups in (("in", own), ("out", others)):
        holders = (table[f"share_{side}"] * np.isin(final.labels, groups).sum()).round()
        # A mean of zeros and a few amounts tells those amounts.
        told = table.columns.intersection([f"mean_{side}", "log_fold_change"])
        table.loc[holders.between(1, leave.fewest - 1), told] = np.nan
    return table


def _categories(final: FinalGroups, inside: np.ndarray, leave: Leave) -> dict[str, dict[str, int]]:
    data, found = leave.gate(final.round).data, {}
    for name in filter(None, (data.roles.label, data.roles.batch)):
        counts = pd.Series(as_categories(data.column(name))[inside]).value_counts()
        counts = counts[counts >= leave.fewest].head(MOST_CATEGORIES)
        found[name] = {str(value): int(count) for value, count in counts.items()}
    return found


def _exemplars(final: FinalGroups, inside: np.ndarray) -> list[dict[str, str]]:
    data, rows = final.round.data, np.flatnonzero(inside & (final.labels != NOISE))
    rows = rows[np.argsort(-confidence_of(final)[rows], kind="stable")[:EXEMPLARS]]
    used = columns_in_use(data)
    columns = [name for name in data.whole_table if name in used][:EXEMPLAR_COLUMNS]
    return [
        {"id": str(data.ids[row])}
        | {name: str(data.column(name).iloc[row])[:EXEMPLAR_LETTERS] for name in columns}
        for row in rows
    ]
