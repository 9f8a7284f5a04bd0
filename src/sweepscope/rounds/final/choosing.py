"""Finds the round that a choice made of a whole study is about."""

from collections.abc import Sequence
from typing import Any

from sweepscope.errors import InputError
from sweepscope.rounds.round import Round
from sweepscope.rounds.sweep import SweepRound

TRIAL = "trial"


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
