"""How new rows differ from those that a dataset was prepared on."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse, stats

from sweepscope.data.columns import names
from sweepscope.data.columns.values import as_categories
from sweepscope.data.dataset import Dataset
from sweepscope.data.wording import counted, rounded
from sweepscope.errors import listed

CHANCE = 0.001
"""Of calling it drift when the rows are drawn as before."""
LEAST_SHIFT = 0.2
"""The share of the rows that must have moved, however many rows there are."""
UNIT_TOLERANCE = 0.25
"""In powers of ten."""
COMPARED_ROWS = 20_000
FAMILIAR_SHARE = 0.995
"""A new row is unfamiliar if it stands out more than this share of the known rows do."""
LEAST_RISE, UNSEEN_CELLS = 3, 3


@dataclass(frozen=True, eq=False)
class Drift:
    text: str
    unseen: np.ndarray | bool = False
    """The new rows that hold what no known row does."""


def drift_of(known: Dataset, new: Dataset) -> list[Drift]:
    """`new` is `known.like(...)`. Rows that hold something unseen come first."""
    if known.basis.kind == "columns":
        found = [each for name in known.basis.columns for each in _in_column(known, new, name)]
    else:
        found = [
            each for look in (_in_genes, _in_rare_genes, _in_matrix) for each in look(known, new)
        ]
    return sorted(found, key=lambda each: each.unseen is False)


def moved_shares(before: pd.Series, now: pd.Series, tests: int = 1) -> tuple[Any, str] | None:
    """Of two counts by value: the value that gained most, and its shares, if the mix has moved."""
    counts = pd.concat([before, now], axis=1).fillna(0)
    counts = counts[counts.sum(axis=1) > 0]
    if not counts.sum().all():
        return None
    shares = counts / counts.sum()
    gain = shares.iloc[:, 1] - shares.iloc[:, 0]
    if gain.clip(0).sum() < LEAST_SHIFT or stats.chi2_contingency(counts)[1] > CHANCE / tests:
        return None
    was, share = shares.loc[gain.idxmax()]
    return gain.idxmax(), f"{share:.0%} of the rows, against {was:.0%} before"


def _in_column(known: Dataset, new: Dataset, name: str) -> Iterator[Drift]:
    # A column that got no weight need not be there.
    if not names.alike(name, list(new.whole_table)):
        return
    theirs, tests = names.find(name, list(new.whole_table)), len(known.basis.columns)
    before, now = known.numbers(name), new.numbers(theirs)
    if before is not None and name not in known.prepared.transform.categories:
        now = np.full(len(new), np.nan) if now is None else now
        gaps = ~np.isfinite(before), ~np.isfinite(now)
        yield from _in_gaps(name, *gaps, tests)
        yield from _in_numbers(f"Column {name!r}", before[~gaps[0]], now[~gaps[1]], tests)
        return
    old, fresh = (pd.Series(as_categories(c)) for c in (known.column(name), new.column(theirs)))
    yield from _in_gaps(name, old.isna().to_numpy(), fresh.isna().to_numpy(), tests)
    if (unseen := fresh.notna() & ~fresh.isin(old.cat.categories)).any():
        values, rows = listed(map(repr, fresh[unseen].unique()), 5), counted(unseen.sum(), "row")
        yield Drift(f"Column {name!r} holds what it never did in {rows}: {values}.", unseen.values)
    elif moved := moved_shares(old.value_counts(), fresh.value_counts(), tests):
        yield Drift(f"Column {name!r} is {moved[0]!r} in {moved[1]}.")


def _in_gaps(name: str, before: np.ndarray, now: np.ndarray, tests: int) -> Iterator[Drift]:
    more = stats.binom.sf(now.sum() - 1, len(now), before.mean()) < CHANCE / tests
    if more and (not before.any() or now.all() or now.mean() - before.mean() > LEAST_SHIFT):
        where = "every row" if now.all() else counted(int(now.sum()), "row")
        was = (
            f"empty in {before.mean():.1%} of the known rows"
            if before.any()
            else "never empty before"
        )
        said = f"Column {name!r} is empty in {where}, but was {was}. Its median stands in."
        yield Drift(said, now if now.all() or not before.any() else False)


def _in_numbers(what: str, before: np.ndarray, now: np.ndarray, tests: int) -> Iterator[Drift]:
    before, now = (each[:: len(each) // COMPARED_ROWS + 1] for each in (before, now))
    if not _has_moved(before, now, tests):
        # Zeros are the same in any unit, and many of them would hide a change of it.
        before, now, what = before[before != 0], now[now != 0], f"{what}, where it is not 0,"
        if not _has_moved(before, now, tests):
            return
    old, fresh = (np.quantile(each, [0.1, 0.5, 0.9]) for each in (before, now))
    spans = (f"{rounded(each[0])} to {rounded(each[2])}" for each in (fresh, old))
    said = "{} has moved: most values run from {}, against {} before.".format(what, *spans)
    with np.errstate(all="ignore"):
        powers = np.log10(fresh / old)[1:]
    if (power := np.round(powers[0])) and np.all(np.abs(powers - power) < UNIT_TOLERANCE):
        size = f"{10 ** abs(power):,.0f} times {'larger' if power > 0 else 'smaller'}"
        said += f" That is about {size}. Is it in another unit?"
    yield Drift(said)


def _has_moved(before: np.ndarray, now: np.ndarray, tests: int) -> bool:
    """Kolmogorov and Smirnov's test, by a bound that is safe for a handful of rows too."""
    if not (len(before) and len(now)):
        return False
    both = np.concatenate([before, now])
    below = [np.searchsorted(np.sort(each), both, "right") / len(each) for each in (before, now)]
    shift, rows = np.abs(below[0] - below[1]).max(), len(before) * len(now) / len(both)
    return bool(shift >= LEAST_SHIFT and 2 * np.exp(-2 * rows * shift**2) <= CHANCE / tests)


def _in_genes(known: Dataset, new: Dataset) -> Iterator[Drift]:
    if known.basis.kind == "expression" and known.source.variables and new.source.variables:
        used, theirs = known.prepared.transform.inputs, set(new.source.names_of(new.basis.key))
        if absent := [gene for gene in used if gene not in theirs]:
            share = f"{len(absent):,} of the {len(used):,} genes used"
            yield Drift(f"The new rows lack {share}, which count as 0: {listed(absent, 5)}.")


def _in_rare_genes(known: Dataset, new: Dataset) -> Iterator[Drift]:
    """A new type of cell can lie amid known ones, since the components never saw its genes."""
    if not (known.source.kind == new.source.kind == "cells" and known.has_features):
        return
    (genes, before), (theirs, now) = known.profile_matrix(), new.profile_matrix()
    shared, own, other = np.intersect1d(genes, theirs, return_indices=True)
    if not (sparse.issparse(before) and sparse.issparse(now) and len(shared)):
        return
    before, now = (before > 0)[:, own], (now > 0)[:, other]
    was, counts = before.sum(axis=0), now.sum(axis=0)
    # Deeper sequencing finds every gene more often, and a gene never seen may only be rare.
    deeper = max(counts.sum() / len(new) / max(was.sum() / len(known), 1), 1)
    rates = ((was + UNSEEN_CELLS) / len(known) * deeper).clip(max=1)
    sure = stats.binom.sf(counts - 1, len(new), rates) < CHANCE / len(shared)
    risen = np.flatnonzero(sure & (counts / len(new) >= LEAST_RISE * rates))
    usual = np.quantile(before[:, risen].sum(axis=1), FAMILIAR_SHARE) * deeper
    if (unseen := now[:, risen].sum(axis=1) > max(usual, 1)).any():
        which = listed(shared[risen[np.argsort(-counts[risen], stable=True)]], 6)
        cells = counted(int(unseen.sum()), "cell")
        yield Drift(f"Genes that the known cells seldom have are in {cells}: {which}.", unseen)


def _in_matrix(known: Dataset, new: Dataset) -> Iterator[Drift]:
    """The columns of a plain matrix. Components are left to the distances between rows."""
    if known.basis.kind != "matrix":
        return
    before, now = known.matrix(known.basis.key), new.matrix(new.basis.key)
    titles = known.source.names_of(known.basis.key)
    if not (isinstance(before, np.ndarray) and isinstance(now, np.ndarray)):
        return
    theirs = new.source.names_of(new.basis.key)
    order = pd.Index(theirs).get_indexer(titles) if {*titles} <= {*theirs} else range(len(titles))
    for name, old, at in zip(titles, before.T, order, strict=True):
        gaps, name = (~np.isfinite(old), ~np.isfinite(now[:, at])), name.removeprefix("column ")
        yield from _in_gaps(name, *gaps, len(titles))
        yield from _in_numbers(f"Column {name!r}", old[~gaps[0]], now[~gaps[1], at], len(titles))
