"""The groupings of one sweep that can become final, and the one that stands."""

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


def at_setting(round: SweepRound, setting: Setting, *, test: bool = True) -> Grouping:
    """Without `test`, no time is spent on stability."""
    iteration = round.iteration(setting)
    untested = np.full(iteration.group_count, np.nan)
    jaccard = stability_of(round, setting).jaccard if test and round.resampled else untested
    title = named(round.plan.parameter, iteration.setting)
    return Grouping(title, iteration.labels, jaccard, iteration.setting)


def at_level(level: Level) -> Grouping:
    title = f"the {level.name} level" if level.count > 1 else "all rows together"
    return Grouping(title, level.labels, level.jaccard, level.setting)


def standing(round: SweepRound) -> Grouping:
    """The analyst's choice with its edits, or else the best that was not rejected."""
    journal = round.study.journal
    if (choice := journal.choice(round.number)) is None:
        verdict, rejected = verdict_of(round), journal.rejected(round.number)
        if verdict.level.setting is None and not {None, verdict.setting} & rejected:
            return at_level(verdict.level)
        settings = [each.setting for each in round.iterations]
        by_support = [settings[at] for at in np.argsort(-verdict.ranking["support"], stable=True)]
        offered = [level.setting for level in verdict.levels]
        offered += [each.setting for each in verdict.alternatives]
        ranked = [verdict.setting, *(each for each in offered if each is not None), *by_support]
        return at_setting(round, next((s for s in ranked if s not in rejected), verdict.setting))
    if choice.grouping is not None:
        return round.get(f"groupings/{choice.grouping}", Grouping)
    assert choice.setting is not None
    return at_setting(round, choice.setting)


def decide(round: SweepRound, grouping: Grouping, entry: Entry) -> None:
    """The grouping is stored, so that no later verdict can change what was decided."""
    with round.lock():
        at = max(round.numbered("groupings"), default=-1) + 1
        round.put(f"groupings/{at}", grouping)
    decided = replace(entry, round=round.number, setting=grouping.setting, grouping=at)
    round.study.journal.add(decided)
