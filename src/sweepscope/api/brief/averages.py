"""Each group's averages in the data's own units. None is taken over fewer rows than is safe."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from sweepscope.data.columns.values import as_categories
from sweepscope.data.dataset import Dataset
from sweepscope.data.prepare.features import given_values
from sweepscope.data.selection.basis import MOST_CATEGORIES
from sweepscope.data.wording import rounded
from sweepscope.gate import FEWEST_DESCRIBED, Gate
from sweepscope.grouping.records import NOISE
from sweepscope.rounds.descriptions import is_counted
from sweepscope.rounds.final.folding import FinalGroups

MOST_SHOWN = 7
STANDS_OUT = 0.5
"""Standard deviations from the average of all."""


@dataclass(frozen=True)
class Column:
    name: str
    entries: dict[int, tuple[str, str]]
    """By group: the text, and "high", "low" or ""."""
    overall: str
    telling: float
    """The share of its variance that lies between the groups."""


def telling(final: FinalGroups, gate: Gate, added: Sequence[str]) -> list[Column]:
    """The features in which the groups differ most, in their own order, then the added columns."""
    data, labels, own = gate.data, final.labels, []
    if data.has_features and not is_counted(final.round):
        own = _averages(data, labels, None if data.basis.key else [*data.basis.columns])
    best = sorted(own, key=lambda each: -each.telling)[:MOST_SHOWN]
    shown = [each for each in own if each in best or each.name in added]
    asked = [name for name in added if name in data.whole_table and name not in data.basis.columns]
    return shown + _averages(data, labels, [name for name in asked if name != data.roles.id])


def _averages(data: Dataset, labels: np.ndarray, names: list[str] | None) -> list[Column]:
    """Of these columns, or of the matrix. Rows in small groups or in none take no part.

    Otherwise the average of all, less those of the large groups, would give them away.
    """
    sizes = pd.Series(labels).map(pd.Series(labels).value_counts())
    kept = (labels != NOISE) & (sizes >= FEWEST_DESCRIBED).to_numpy()
    found: list[Column | None]
    if names is None:
        values, titles, _ = given_values(data)
        found = [_means(n, v[kept], labels[kept]) for n, v in zip(titles, values.T, strict=True)]
    else:
        found = [_column(data, name, labels, kept) for name in names]
    return [each for each in found if each and each.entries]


def _column(data: Dataset, name: str, labels: np.ndarray, kept: np.ndarray) -> Column | None:
    if (numbers := data.numbers(name)) is not None:
        return _means(name, numbers[kept], labels[kept])
    found = as_categories(data.column(name))
    few = len(found.categories) <= MOST_CATEGORIES or name in data.basis.columns
    return _commonest(name, found[kept], labels[kept]) if few else None


def _means(name: str, values: np.ndarray, labels: np.ndarray) -> Column:
    known = pd.Series(values, labels, float)[np.isfinite(values)]
    known = known[known.groupby(level=0).transform("size") >= FEWEST_DESCRIBED]
    # A mean of zeros and a few amounts tells those amounts.
    holders = known.ne(0).groupby(level=0).transform("sum")
    known = known[~holders.between(1, FEWEST_DESCRIBED - 1) | known.isin([0, 1]).all()]
    means, centre, spread = known.groupby(level=0).mean(), known.mean(), known.std(ddof=0)
    if not spread > 0:
        return Column(name, {}, "", 0)

    def text(value: float) -> str:
        """With more digits where, as in a year, the first few are always the same."""
        return rounded(value, max(3, math.ceil(math.log10(max(abs(value) / spread, 1))) + 1))

    apart = (means - centre) / spread
    sides = np.select([apart > STANDS_OUT, apart < -STANDS_OUT], ["high", "low"], "")
    entries = dict(
        zip(means.index, zip(map(text, means), sides.tolist(), strict=True), strict=True)
    )
    return Column(name, entries, text(centre), float((apart[known.index] ** 2).mean()))


def _commonest(name: str, values: pd.Categorical, labels: np.ndarray) -> Column:
    counts = pd.crosstab(labels, np.asarray(values))

    def text(own: pd.Series) -> str:
        enough = own.max() >= FEWEST_DESCRIBED
        return f"{own.idxmax()} {own.max() / own.sum():.0%}" if enough else ""

    entries = {group: (text(own), "") for group, own in counts.iterrows() if text(own)}
    if not entries:
        return Column(name, {}, "", 0)
    total, sizes = counts.sum(), counts.sum(axis=1)
    within = (sizes - (counts**2).sum(axis=1) / sizes).sum()
    overall = total.sum() - (total**2).sum() / total.sum()
    return Column(name, entries, text(total), 1 - within / overall if overall else 0)
