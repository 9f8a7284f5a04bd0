"""Groups against a column of labels or batches."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from sweepscope import limits
from sweepscope.errors import plain
from sweepscope.grouping.flows import adjusted_rand, overlap
from sweepscope.grouping.records import NOISE

MOST_CATEGORIES = 5_000
SINGLE_BATCH_SHARE = 0.9
DOMINANT_BATCH_SHARE = 0.75
"""A batch with more of all rows than this is expected to fill groups."""
CHANCE = 1e-3


@dataclass(frozen=True, eq=False)
class CrossTable:
    column: str
    counts: pd.DataFrame
    """Groups, noise last, x categories."""
    ari: float | None
    """The adjusted Rand index over the rows that have a category, noise as one group."""
    single_batch: dict[int, str]
    """The groups that come from one batch although the data does not, each with that batch."""
    unlabelled: int
    """How many rows have no category."""

    def __repr__(self) -> str:
        ari = "undefined" if self.ari is None else f"{self.ari:.3f}"
        flags = [f"Group {g} is a single batch: {name}." for g, name in self.single_batch.items()]
        return plain("\n".join([repr(self.counts), f"ARI with {self.column}: {ari}", *flags]))


def cross_table(
    labels: np.ndarray, categories: pd.Categorical, column: str, *, batches: bool
) -> CrossTable:
    """With `batches`, a group of a single category is suspect; with labels it is a success."""
    names, known = list(categories.categories), categories.codes >= 0
    fix = "Choose a column of labels or batches."
    limits.require_within(len(names), MOST_CATEGORIES, f"categories in {column}", fix)
    groups, codes = labels[known], categories.codes[known].astype(np.int32)
    numbers = np.arange(labels.max() + 1)
    if (labels == NOISE).any():
        numbers = np.append(numbers, NOISE)
    flows, counts = overlap(groups, codes), np.zeros((len(numbers), len(names)), int)
    counts[flows.source, flows.target] = flows.count
    table = pd.DataFrame(counts, pd.Index(numbers, name="group"), pd.Index(names, name=column))
    return CrossTable(
        column,
        table,
        ari=adjusted_rand(groups, codes) if len(groups) > 1 else None,
        single_batch=_single_batches(table) if batches and len(groups) else {},
        unlabelled=int((~known).sum()),
    )


def _single_batches(table: pd.DataFrame) -> dict[int, str]:
    from scipy.special import bdtrc

    counts = table.to_numpy()
    sizes, largest, batch = counts.sum(axis=1), counts.max(axis=1), counts.argmax(axis=1)
    expected = (counts.sum(axis=0) / counts.sum())[batch]
    # A handful of rows can share a batch by chance.
    unlikely = bdtrc(largest - 1, sizes, expected) < CHANCE / len(counts)
    single = (largest >= SINGLE_BATCH_SHARE * sizes) & (expected <= DOMINANT_BATCH_SHARE)
    flagged = np.flatnonzero(single & unlikely & (table.index != NOISE))
    return {int(table.index[at]): table.columns[batch[at]] for at in flagged}
