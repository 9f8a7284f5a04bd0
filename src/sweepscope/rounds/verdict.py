"""A sweep's verdict and the evidence behind it: computed on first use, then stored."""

from collections.abc import Collection
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from sweepscope.errors import InputError
from sweepscope.grouping.changes import Change, name_changes
from sweepscope.grouping.flows import overlap
from sweepscope.grouping.stability import Stability, at_their_best, resample
from sweepscope.grouping.tracks import track_groups
from sweepscope.grouping.verdict.judge import Context, judge, with_levels
from sweepscope.grouping.verdict.records import Verdict
from sweepscope.rounds.descriptions import contrast, group_terms, markers
from sweepscope.rounds.evidence import archetypes_of
from sweepscope.rounds.sweep import SweepRound

DRIVERS = 3
TRAITS_IN_A_SENTENCE = 2
DRIVER_ROWS = 5_000
SPLITS_EXPLAINED = 50
LARGE_EFFECT = 0.5
"""Of the largest one."""
NOTABLE_EFFECT = 0.3
ARCHETYPE_WORK = 200_000
"""Groups times thresholds, above which archetypes would take longer than the verdict."""


def verdict_of(round: SweepRound) -> Verdict:
    verdict = round.derived("verdict", Verdict, lambda: judge(round.evidence(), _context(round)))
    if verdict.levels:
        return verdict
    return round.derived(
        "levels", Verdict, lambda: with_levels(round.evidence(), verdict, round.data)
    )


def tracks_of(round: SweepRound) -> pd.DataFrame:
    """Each group's track, persistence and lifespan; see `track_groups`."""
    labelings = [each.labels for each in round.iterations]
    counts = [each.group_count for each in round.iterations]
    return round.derived("tracks", pd.DataFrame, lambda: track_groups(labelings, counts))


def changes_of(round: SweepRound, left: Any, right: Any) -> pd.DataFrame:
    """Every change between two settings, largest first, with what drives the largest splits."""
    at = round.position(right)
    changes = name_changes(overlap(round.iteration(left).labels, round.iterations[at].labels))
    splits = [change for change in changes if change.kind == "clean split"][:SPLITS_EXPLAINED]
    drivers = {change: _drivers(round, at, change) for change in splits}
    return pd.DataFrame(
        [(c.kind, list(c.sources), list(c.targets), c.rows, drivers.get(c, [])) for c in changes],
        columns=["kind", "sources", "targets", "rows", "drivers"],
    )


def stability_of(round: SweepRound, setting: Any) -> Stability:
    """The verdict's own resampling where it has one, so that all figures agree."""
    if not round.resampled:
        raise InputError(
            "Imported labels cannot be refitted, so they have no stability under resampling. "
            "Their tracks show how each group persists from one grouping to the next."
        )
    at, tested = round.position(setting), verdict_of(round).stability
    iteration = round.iterations[at]
    for found in tested:
        if found.setting == iteration.setting:
            return found

    def compute() -> Stability:
        (own,) = resample(round.method, round.space, [iteration], round.refits)
        pairs = [(round.iteration(each.setting).labels, each) for each in (own, *tested)]
        return at_their_best(pairs)[0]

    return round.derived(f"stability/{at}", Stability, compute)


def traits_of(
    round: SweepRound,
    setting: Any,
    top: int,
    among: Collection[str] | None = None,
    inside: np.ndarray | None = None,
) -> dict[int, list[str]]:
    """What sets each group apart, in a few words: terms, genes, or features high and low."""
    if round.method.can.terms and not isinstance(setting, np.ndarray):
        table = group_terms(round, setting, top)
        table = table if among is None else table[table["term"].isin(among)]
        words = table["term"]
    elif round.data.has_features or round.method.can.terms:
        table = markers(round, setting, top, among, inside)
        # Texts that mean the same may share few words, and the best of those must do.
        table = table[table["effect"].abs() >= (0 if round.method.can.meanings else NOTABLE_EFFECT)]
        # Having more of one category already says that a group has less of the others.
        column = table["name"].astype(str).str.replace("=.*", "", regex=True)
        is_category = (column != table["name"]) & column.isin(round.data.basis.columns)
        has_more = (table["effect"] > 0).groupby([table["group"], column]).transform("any")
        table = table[~(is_category & has_more & (table["effect"] < 0))]
        both_ways = (table["effect"] < 0).any()
        sides = np.where(table["effect"] < 0, "low ", "high " if both_ways else "")
        sides = np.where(is_category[table.index], np.where(sides == "low ", "seldom ", ""), sides)
        words = sides + table["name"].astype(object)
    else:
        return {}
    return words.groupby(table["group"]).agg(list).to_dict()


def _context(round: SweepRound) -> Context:
    tracks = tracks_of(round)
    quick = len(tracks) * len(round.iterations) <= ARCHETYPE_WORK
    return Context(
        round.data,
        tracks,
        archetypes_of(round) if quick else None,
        partial(_drivers, round),
        lambda at: traits_of(round, round.iterations[at].setting, TRAITS_IN_A_SENTENCE),
    )


def _drivers(round: SweepRound, at: int, split: Change) -> list[str]:
    """The features or terms that differ most between the two largest parts of a split."""
    if not round.method.can.terms and not round.data.has_features:
        return []
    parts = [np.flatnonzero(round.iterations[at].labels == part) for part in split.targets[:2]]
    left, right = (rows[:: -(-len(rows) // DRIVER_ROWS)] for rows in parts)
    table = contrast(round, left, right, DRIVERS)
    effects = table["effect"].abs()
    return table.loc[effects >= LARGE_EFFECT * effects.max(), "name"].tolist()
