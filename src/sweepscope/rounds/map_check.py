"""Joins a study's two jobs: a tuning's map, held to a sweep's stable groups."""

from collections import Counter

import numpy as np

from sweepscope.data.wording import counted
from sweepscope.grouping.flows import overlap
from sweepscope.grouping.records import NOISE
from sweepscope.grouping.stability import STABLE
from sweepscope.rounds.final.colours import final_inks
from sweepscope.rounds.final.folding import final_of
from sweepscope.rounds.final.groupings import Grouping, standing
from sweepscope.rounds.round import headers
from sweepscope.rounds.sweep import SweepRound
from sweepscope.rounds.tuning import TuningRound
from sweepscope.rounds.verdict import verdict_of
from sweepscope.study.codec import digest
from sweepscope.tuning.groups_on_map import MapCheck, check_map
from sweepscope.tuning.records import Trial


def stable_labels(grouping: Grouping) -> np.ndarray:
    """Each row's group, or NOISE if that is unstable. Untested groups are taken on trust."""
    unstable = np.append(grouping.jaccard < STABLE, False)
    return np.where(unstable[grouping.labels], NOISE, grouping.labels)


def sweep_for(tuning: TuningRound) -> SweepRound | None:
    """Of the finished sweeps that cover the map's rows, the last before it, or else the next."""
    numbers = [n for n, header in headers(tuning.study).items() if header.kind == SweepRound.kind]
    sweeps = sorted(
        (SweepRound(tuning.study, number) for number in numbers),
        key=lambda each: (each.number > tuning.number, abs(each.recency - tuning.number)),
    )
    return next(
        (s for s in sweeps if s.finished and np.isin(tuning.data.rows, s.data.rows).all()), None
    )


def label_inks(tuning: TuningRound, codes: np.ndarray, count: int) -> list[str] | None:
    """Where a map is coloured by a sweep's final groups, the colours that they have there."""
    if (sweep := sweep_for(tuning)) is None:
        return None
    final = final_of(sweep)
    flows = overlap(codes, final.labels[np.searchsorted(sweep.data.rows, tuning.data.rows)])
    groups, inks = flows.target[flows.source != NOISE].tolist(), final_inks(final)
    if len(groups) != count or len(set(groups) - {NOISE}) != count:
        return None
    return [inks[sorted(final.groups).index(group)] for group in groups]


def map_check_of(
    tuning: TuningRound, sweep: SweepRound | None = None, trial: Trial | None = None
) -> MapCheck | None:
    """By default of the final trial, against the sweep's final groups.

    None if the study has no sweep of these rows.
    """
    sweep = sweep or sweep_for(tuning)
    if sweep is None or tuning.history is None:
        return None
    grouping, shown = standing(sweep), trial or tuning.final
    labels = stable_labels(grouping)[np.searchsorted(sweep.data.rows, tuning.data.rows)]
    return tuning.derived(
        f"map-check/{shown.index}-{digest((sweep.number, grouping.title, labels))[:16]}",
        MapCheck,
        lambda: _check(tuning, shown, sweep, grouping, labels),
    )


def _check(
    tuning: TuningRound, trial: Trial, sweep: SweepRound, grouping: Grouping, labels: np.ndarray
) -> MapCheck:
    noun = sweep.method.can.noun
    found = check_map(tuning.reference, trial.embedding, trial.quality, labels, noun)
    kinds = Counter(finding.kind for finding in found)
    stable = counted(len(np.unique(labels[labels != NOISE])), f"stable {noun}")
    overlaid = counted(kinds["overlaid"], "pair") if kinds["overlaid"] else "none"
    summary = (
        f"Of the {stable} at {grouping.title}, the map tears "
        f"{kinds['torn'] or 'none'} apart and overlays {overlaid}. "
        f"Islands that match none of them: {kinds['island']}."
    )
    setting = verdict_of(sweep).setting if grouping.setting is None else grouping.setting
    return MapCheck(sweep.number, setting, summary, found)
