"""Groups in the order shown, and the long tables that rank things within each."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from sweepscope.data.arrays import stable_order
from sweepscope.grouping.records import NOISE


def rows_by_group(labels: np.ndarray) -> dict[int, np.ndarray]:
    """The ascending rows of each group that has any, noise last."""
    slots = labels.astype(np.int32) - NOISE
    parts = np.split(stable_order(slots), np.cumsum(np.bincount(slots))[:-1])
    found = {slot + NOISE: rows for slot, rows in enumerate(parts) if len(rows)}
    return {group: found[group] for group in sorted(found, key=lambda group: group == NOISE)}


def best(scores: np.ndarray, top: int | None) -> np.ndarray:
    """The positions of the highest positive scores; among equals, the earlier."""
    positive = np.flatnonzero(scores > 0)
    return positive[np.argsort(-scores[positive], kind="stable")[:top]]


def ranked(
    parts: Iterable[tuple[int, dict[str, np.ndarray]]], columns: Iterable[str]
) -> pd.DataFrame:
    """Each group's columns, one group after another, behind `group` and a `rank` from 1."""
    by_group, names = dict(parts), list(columns)
    lengths = np.array([len(part[names[0]]) for part in by_group.values()], int)
    table = {
        "group": np.repeat(np.array(list(by_group), int), lengths),
        "rank": np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths, lengths) + 1,
    }
    for name in names:
        table[name] = np.concatenate([part[name] for part in by_group.values()] or [np.empty(0)])
    return pd.DataFrame(table)
