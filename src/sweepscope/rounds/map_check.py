"""Joins a study's two jobs: a tuning's map, held to a sweep's stable groups."""

from collections import Counter

import numpy as np

from sweepscope.data.wording import counted
from sweepscope.grouping.records import NOISE, Setting
from sweepscope.grouping.stability import STABLE
from sweepscope.grouping.verdict.records import named
from sweepscope.rounds.round import headers
from sweepscope.rounds.sweep import SweepRound
from sweepscope.rounds.tuning import TuningRound
from sweepscope.rounds.verdict import stability_of, verdict_of
from sweepscope.tuning.groups_on_map import MapCheck, check_map
from sweepscope.tuning.records import Trial


def stable_labels(sweep: SweepRound, setting: Setting) -> np.ndarray:
    """Each row's group, or NOISE if that is not stable. Imported groups are taken on trust."""
    labels = sweep.iteration(setting).labels
    if not sweep.resampled:
        return labels
    stable = np.append(stability_of(sweep, setting).jaccard >= STABLE, False)
    return np.where(stable[labels], labels, NOISE)


def sweep_for(tuning: TuningRound) -> SweepRound | None:
    """Of the finished sweeps that cover the map's rows, the last before it, or else the next."""
    numbers = [n for n, header in headers(tuning.study).items() if header.kind == SweepRound.kind]
    numbers.sort(key=lambda number: (number > tuning.number, abs(number - tuning.number)))
    sweeps = (SweepRound(tuning.study, number) for number in numbers)
    return next(
        (s for s in sweeps if s.finished and np.isin(tuning.data.rows, s.data.rows).all()), None
    )


def map_check_of(
    tuning: TuningRound, sweep: SweepRound | None = None, trial: Trial | None = None
) -> MapCheck | None:
    """By default of the final trial, at the analyst's chosen setting or else the verdict's.

    None if the study has no sweep of these rows.
    """
    sweep = sweep or sweep_for(tuning)
    if sweep is None or tuning.history is None:
        return None
    chosen = sweep.study.journal.choice(sweep.number)
    at = sweep.position(chosen.setting if chosen else verdict_of(sweep).setting)
    shown = trial or tuning.final
    return tuning.derived(
        f"map-check/{shown.index}-{sweep.header.specification[:12]}-{sweep.number}-{at}",
        MapCheck,
        lambda: _check(tuning, shown, sweep, sweep.iterations[at].setting),
    )


def _check(tuning: TuningRound, trial: Trial, sweep: SweepRound, setting: Setting) -> MapCheck:
    labels = stable_labels(sweep, setting)[np.searchsorted(sweep.data.rows, tuning.data.rows)]
    noun = sweep.method.can.noun
    found = check_map(tuning.reference, trial.embedding, trial.quality, labels, noun)
    kinds = Counter(finding.kind for finding in found)
    stable = counted(len(np.unique(labels[labels != NOISE])), f"stable {noun}")
    overlaid = counted(kinds["overlaid"], "pair") if kinds["overlaid"] else "none"
    summary = (
        f"Of the {stable} at {named(sweep.plan.parameter, setting)}, the map tears "
        f"{kinds['torn'] or 'none'} apart and overlays {overlaid}. "
        f"Islands that match none of them: {kinds['island']}."
    )
    return MapCheck(sweep.number, setting, summary, found)
