"""Choosing and rejecting a setting or level, and finding the round that is meant."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from sweepscope.errors import InputError, unknown
from sweepscope.grouping.verdict.records import Level, named
from sweepscope.parameters import shown
from sweepscope.rounds.final.groupings import at_level, decide
from sweepscope.rounds.round import Round
from sweepscope.rounds.sweep import SweepRound
from sweepscope.rounds.verdict import verdict_of
from sweepscope.study.journal import Entry

TRIAL = "trial"


def choose(round: SweepRound, cut: Any, reason: str = "") -> None:
    """`cut` is a setting, a level, or a level's name."""
    entry, level = _about(round, cut, Entry("choice", reason, round.number))
    if level is not None and level.setting is None:
        decide(round, at_level(level), entry)
    else:
        round.study.journal.add(entry)


def reject(round: SweepRound, cut: Any, reason: str = "") -> None:
    round.study.journal.add(_about(round, cut, Entry("rejection", reason, round.number))[0])


def _about(round: SweepRound, cut: Any, entry: Entry) -> tuple[Entry, Level | None]:
    """An imported column may be called "fine", so settings go before the names of levels."""
    worded = isinstance(cut, str) and cut.isalpha()
    if not (isinstance(cut, Level) or worded) or cut in round.plan.settings:
        return replace(entry, setting=round.iteration(cut).setting), None
    levels = {each.name: each for each in verdict_of(round).levels}
    level = levels.get(cut.lower() if worded else cut.name)
    if worded and level is None:
        raise unknown("setting or level", cut, [*levels, *map(shown, round.plan.settings)])
    if level is None or not (worded or np.array_equal(cut.labels, level.labels)):
        raise InputError(f"That level is not one of round {round.number}'s.")
    subject = f"the {level.name} level"
    subject += "" if level.setting is None else f" ({named(round.plan.parameter, level.setting)})"
    name = level.name if level.setting is None else ""
    return replace(entry, setting=level.setting, level=name, subject=subject), level


def round_to_choose_in(
    rounds: Sequence[Round], leading: SweepRound | None, setting: Any
) -> tuple[Round, Any]:
    """The leading sweep or the latest tuning, and the setting without a prefix such as `k=`."""
    sweeps = [each for each in rounds if isinstance(each, SweepRound)]
    tuning = next((each for each in reversed(rounds) if each not in sweeps), None)
    sweep = leading if len(sweeps) > 1 else next(iter(sweeps), None)
    prefix, marked, rest = (part.strip() for part in str(setting).partition("="))
    if marked and prefix == TRIAL and tuning:
        return tuning, rest
    if marked and sweep and prefix == sweep.plan.parameter:
        return sweep, rest
    if sweep is None or tuning is None:
        if (only := sweep or tuning) is None:
            raise InputError("This study has no round to choose in. Run a sweep or a tuning first.")
        return only, setting
    if str(setting) not in map(str, tuning.numbered("trials")):
        return sweep, setting
    try:
        sweep.position(setting)
    except InputError:
        return tuning, setting
    if sweep.has("outranks"):
        # The map that `explore` drew only illustrates its groups.
        return sweep, setting
    raise InputError(
        f"{setting} is both a setting of round {sweep.number} and a trial of round "
        f"{tuning.number}. Write {sweep.plan.parameter}={setting} or {TRIAL}={setting}."
    )
