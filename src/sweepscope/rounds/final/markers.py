"""What sets groups apart from the rest or from each other, with fold changes for genes."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from sweepscope.data.prepare.profile import gene_log_unit
from sweepscope.errors import InputError
from sweepscope.gate import FEWEST_DESCRIBED
from sweepscope.rounds import descriptions
from sweepscope.rounds.descriptions import profile_of
from sweepscope.rounds.sweep import SweepRound

PSEUDOCOUNT = 1e-9


def markers_of(
    round: SweepRound,
    labels: np.ndarray,
    top: int | None,
    groups: Sequence[int] = (),
    versus: Sequence[int] = (),
) -> pd.DataFrame:
    """Each group against the rest; or `groups` together against `versus`, or against the rest."""
    if versus and not groups:
        raise InputError("Name the group to compare too, as in markers(0, versus=1).")
    if {*groups} & {*versus}:
        raise InputError("A group cannot be on both sides of a comparison.")
    if not groups:
        return with_fold_changes(round, descriptions.markers(round, labels, top))
    compared = np.isin(labels, [*groups, *versus]) if versus else None
    sides = np.isin(labels, groups).astype(np.int32)
    table = descriptions.markers(round, sides, top, inside=compared).query("group == 1")
    return with_fold_changes(round, table.drop(columns="group").reset_index(drop=True))


def with_fold_changes(round: SweepRound, table: pd.DataFrame) -> pd.DataFrame:
    """As scanpy has them: log2 of the ratio of the mean logs, each turned back into a count."""
    if (unit := gene_log_unit(round.data)) is None:
        return table
    inside, outside = (np.expm1(table[f"mean_{side}"].clip(0) * unit) for side in ("in", "out"))
    table = table.copy()
    change = np.log2((inside + PSEUDOCOUNT) / (outside + PSEUDOCOUNT))
    table.insert(list(table).index("effect") + 1, "log_fold_change", change)
    return table


def common_variables(round: SweepRound) -> set[str]:
    """The genes, terms, categories and features that enough rows have for none to be told by it."""
    columns, values = profile_of(round)
    holders = np.asarray((values != 0).sum(axis=0)).ravel()
    return {name for name, count in zip(columns, holders, strict=True) if count >= FEWEST_DESCRIBED}
