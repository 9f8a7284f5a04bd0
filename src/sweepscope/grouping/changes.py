"""Names what happens to each group between two iterations."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from sweepscope.grouping.flows import Overlap
from sweepscope.grouping.records import NOISE

Kind = Literal[
    "persists",
    "clean split",
    "merge",
    "wastebasket",
    "born from noise",
    "lost to noise",
    "reshuffle",
]

MOST = 2 / 3
WASTEBASKET_PARENTS = 3


@dataclass(frozen=True)
class Change:
    """Groups of the left iteration, and the groups of the right one that they become."""

    kind: Kind
    sources: tuple[int, ...]
    targets: tuple[int, ...]
    rows: int
    """The rows in the flows from `sources` to `targets`."""


def flow_kinds(flows: Overlap) -> np.ndarray:
    """The kind of each flow between two iterations.

    Shares leave noise out, so a group that only sheds or gathers noise persists.
    """
    source, target, count = flows.source, flows.target, flows.count
    grouped = np.where((source != NOISE) & (target != NOISE), count, 0)
    of_source = grouped / np.maximum(_totals(source, grouped), 1)
    of_target = grouped / np.maximum(_totals(target, grouped), 1)

    def divides(whole: np.ndarray, of_whole: np.ndarray, of_part: np.ndarray) -> np.ndarray:
        part = of_part >= MOST
        return part & (_totals(whole, part) > 1) & (_totals(whole, part * of_whole) >= MOST)

    thin = (grouped > 0) & (of_source < 0.5)
    wastebasket = (
        (_totals(target, of_target >= 0.5) == 0)
        & (_totals(target, thin) >= WASTEBASKET_PARENTS)
        & (_totals(target, thin * of_target) >= MOST)
    )
    tests: dict[Kind, np.ndarray] = {
        "born from noise": (source == NOISE) & (target != NOISE),
        "lost to noise": (source != NOISE) & (target == NOISE),
        "clean split": divides(source, of_source, of_target),
        "merge": divides(target, of_target, of_source),
        "persists": (source == NOISE) | ((of_source > 0.5) & (of_target > 0.5)),
        "wastebasket": wastebasket,
    }
    return np.select(list(tests.values()), list(tests), "reshuffle").astype(object)


def name_changes(flows: Overlap) -> list[Change]:
    """Every change between two iterations, largest first. Each group is in at least one."""
    source, target, count = flows.source, flows.target, flows.count
    kinds = flow_kinds(flows)
    changes: list[Change] = []

    def add(kind: Kind, chosen: np.ndarray, by: np.ndarray) -> None:
        for key in np.unique(by[chosen]):
            at = np.flatnonzero(chosen & (by == key))
            at = at[np.argsort(-count[at], kind="stable")]
            ends = (tuple(dict.fromkeys(side[at].tolist())) for side in (source, target))
            changes.append(Change(kind, next(ends), next(ends), int(count[at].sum())))

    carried = np.isin(kinds, ["persists", "clean split", "merge"])
    new = (target != NOISE) & (_totals(target, carried | (kinds == "wastebasket")) == 0)
    gone = (source != NOISE) & (_totals(source, carried) == 0)
    born = new & (source == NOISE) & (2 * count > _totals(target, count))
    lost = gone & (target == NOISE) & (2 * count > _totals(source, count))
    new &= _totals(target, born) == 0
    gone &= _totals(source, lost) == 0

    add("persists", (kinds == "persists") & (source != NOISE), source)
    add("clean split", kinds == "clean split", source)
    add("merge", kinds == "merge", target)
    add("wastebasket", kinds == "wastebasket", target)
    add("born from noise", born, target)
    add("lost to noise", lost, source)
    add("reshuffle", (kinds == "reshuffle") & new, target)
    # A group that scatters among groups which all carry on is in none of the above.
    add("reshuffle", (kinds == "reshuffle") & gone & (_totals(source, new) == 0), source)
    return sorted(changes, key=lambda change: -change.rows)


def _totals(groups: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each flow, the sum of `values` over the flows of the same group."""
    slots = groups - NOISE
    return np.bincount(slots, values)[slots]
