"""The groupings of one sweep that can become final, and the one that stands."""

from collections.abc import Container
from dataclasses import dataclass, replace

import numpy as np

from sweepscope.grouping.records import Setting
from sweepscope.grouping.verdict.records import Level, named
from sweepscope.rounds.sweep import SweepRound
from sweepscope.rounds.verdict import stability_of, verdict_of
from sweepscope.study.journal import Entry


@dataclass(frozen=True, eq=False)
class Grouping:
    """Each row's group. An edit keeps the numbers of all other groups, so some may be unused."""

    title: str
    labels: np.ndarray
    jaccard: np.ndarray
    """By group number. NaN where stability was not tested."""
    setting: Setting | None
    """The setting that it is, or that it was edited from."""
    edited: bool = False
    names: tuple[tuple[int, str], ...] = ()
    """Names that groups keep although an edit has changed their rows."""
    level: str = ""
    """Without a setting, the name of the level that it is or was edited from."""


def at_setting(round: SweepRound, setting: Setting, *, test: bool = True) -> Grouping:
    """Without `test`, no time is spent on stability."""
    iteration = round.iteration(setting)
    untested = np.full(iteration.group_count, np.nan)
    jaccard = stability_of(round, setting).jaccard if test and round.resampled else untested
    title = named(round.plan.parameter, iteration.setting)
    return Grouping(title, iteration.labels, jaccard, iteration.setting)


def at_level(level: Level) -> Grouping:
    title = f"the {level.name} level" if level.count > 1 else "all rows together"
    return Grouping(title, level.labels, level.jaccard, level.setting, level=level.name)


def standing(round: SweepRound) -> Grouping:
    """The analyst's choice with its edits, or else the best that was not rejected."""
    journal = round.study.journal
    if (choice := journal.choice(round.number)) is None:
        return _best_left(round, journal.rejected(round.number))
    if choice.grouping is not None:
        return round.get(f"groupings/{choice.grouping}", Grouping)
    assert choice.setting is not None
    return at_setting(round, choice.setting)


def _best_left(round: SweepRound, rejected: Container[object]) -> Grouping:
    verdict = verdict_of(round)
    for level in (verdict.level, *verdict.levels):
        if level.setting is None and level.name not in rejected:
            return at_level(level)
        if level.setting is not None and level.setting not in rejected:
            return at_setting(round, level.setting)
    settings = [each.setting for each in round.iterations]
    by_support = [settings[at] for at in np.argsort(-verdict.ranking["support"], stable=True)]
    ranked = [verdict.setting, *(each.setting for each in verdict.alternatives), *by_support]
    return at_setting(round, next((s for s in ranked if s not in rejected), verdict.setting))


def decide(round: SweepRound, grouping: Grouping, entry: Entry) -> None:
    """The grouping is stored, so that no later verdict can change what was decided."""
    with round.lock():
        at = max(round.numbered("groupings"), default=-1) + 1
        round.put(f"groupings/{at}", grouping)
    decided = replace(
        entry, round=round.number, setting=grouping.setting, level=grouping.level, grouping=at
    )
    round.study.journal.add(decided)
