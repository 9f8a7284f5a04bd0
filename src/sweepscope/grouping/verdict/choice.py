"""Picks the setting to recommend, and the rivals that are resampled beside it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from sweepscope.grouping.stability import STABLE
from sweepscope.grouping.verdict.evidence import SweepEvidence
from sweepscope.grouping.verdict.ranking import best_position

Ground = Literal["support", "most stable", "finest stable"]

SAME_PARTITION = 0.9
MOST_RIVALS = 3
UNSTABLE_COST = 0.1
"""The support lost if no group is stable, and again if none comes back: it settles a near tie."""
SHORTLIST, TOPIC_SHORTLIST = 6, 8
SHARP_ELBOW = 0.5
CLEAR_TOPICS = 0.25
"""Below this support, neither an elbow nor dips single out a number of topics."""
FEWEST_STABLE_TOPICS = 3
"""Even random text can be halved in the same way twice."""
TEMPTING_METRICS = ("silhouette", "dbcv", "coherence_cv")


@dataclass(frozen=True)
class Choice:
    best: int
    rivals: tuple[int, ...]
    separated: bool | None
    ground: Ground


def choose(sweep: SweepEvidence) -> Choice:
    separated = sweep.regions > 1 if sweep.sample.points.shape[1] else None
    divides = sweep.counts > (1 if sweep.counts.max() > 1 else -1)
    support = np.where(divides, sweep.ranking["support"], -1)
    unclear = separated is False
    if sweep.method.can.terms and sweep.regions:
        separated = separated or bool(sweep.ranking["elbow"].max() >= SHARP_ELBOW)
        range_is_short = sweep.regions > sweep.counts.max()
        unclear = support.max() < CLEAR_TOPICS and not range_is_short
    if unclear and not sweep.of_seeds:
        return _by_stability(sweep, divides, separated)
    best = best_position(support)
    rivals = () if sweep.of_seeds else _rivals(sweep, best, divides)
    candidates = best, *rivals
    sweep.resample(candidates)
    best = max(candidates, key=lambda at: support[at] - UNSTABLE_COST * _doubt(sweep, at))
    rivals = tuple(at for at in candidates if at != best)
    return Choice(best, rivals, _real_topics(sweep, best) or separated, "support")


def alike(sweep: SweepEvidence, left: int, right: int) -> bool:
    """Whether two iterations have as many groups, and nearly the same ones."""
    same_count = sweep.counts[left] == sweep.counts[right]
    return bool(same_count) and sweep.likeness(left, right) >= SAME_PARTITION


def metric_peaks(sweep: SweepEvidence) -> dict[str, int]:
    """Where each metric that people pick by is highest."""
    values = {key: sweep.metric(key) for key in TEMPTING_METRICS}
    return {key: int(np.nanargmax(each)) for key, each in values.items() if np.isfinite(each).any()}


def _rivals(sweep: SweepEvidence, best: int, divides: np.ndarray) -> tuple[int, ...]:
    """Other partitions with a claim: the longest plateau, a metric's peak, the next best."""
    ranking = sweep.ranking
    plateau = [best_position(ranking["persistence"].to_numpy())] if "persistence" in ranking else []
    by_support = np.argsort(-ranking["support"].to_numpy(), kind="stable").tolist()
    # Only one of a set of near twins is resampled, so it must be the best supported.
    champions = [
        next(at for at in by_support if sweep.likeness(at, claim) >= SAME_PARTITION)
        for claim in (*metric_peaks(sweep).values(), *plateau)
    ]
    claims = [best, *(at for at in (*champions, *by_support) if divides[at])]
    return _distinct(sweep, claims, MOST_RIVALS + 1)[1:]


def _doubt(sweep: SweepEvidence, at: int) -> float:
    return sweep.unstable(at) + float(np.nan_to_num(1 - sweep.mean_jaccard(at)))


def _distinct(sweep: SweepEvidence, positions: list[int], most: int) -> tuple[int, ...]:
    kept: list[int] = []
    for at in positions:
        if len(kept) < most and all(
            sweep.counts[at] != sweep.counts[other] and sweep.likeness(at, other) < SAME_PARTITION
            for other in kept
        ):
            kept.append(at)
    return tuple(kept)


def _by_stability(sweep: SweepEvidence, divides: np.ndarray, separated: bool | None) -> Choice:
    """With no dips to go by, resampling decides among a shortlist."""
    usable = np.flatnonzero(divides)
    if sweep.method.can.terms:
        spread = np.linspace(0, len(usable) - 1, TOPIC_SHORTLIST).round().astype(int)
        shortlist = usable[np.unique(spread)].tolist()
    else:
        promise = sweep.ranking["support"].to_numpy()
        order = usable[np.argsort(-promise[usable], kind="stable")].tolist()
        shortlist = list(_distinct(sweep, order, SHORTLIST))
    sweep.resample(shortlist)
    # Leaving most rows as noise is an easy way to be stable.
    held = {at: sweep.mean_jaccard(at) * (1 - sweep.noise(at)) for at in shortlist}
    ranked = sorted(shortlist, key=lambda at: -np.nan_to_num(held[at]))
    if stable := [at for at in shortlist if _real_topics(sweep, at)]:
        best = max(stable, key=lambda at: sweep.counts[at])
        return Choice(best, tuple(at for at in ranked if at != best), True, "finest stable")
    return Choice(
        ranked[0], tuple(ranked[1:]), separated, "most stable" if sweep.stability else "support"
    )


def _real_topics(sweep: SweepEvidence, at: int) -> bool:
    """Topics overlap by nature, so those that come back are real even with no dip between them."""
    testable = sweep.method.can.terms and sweep.regions > 0
    enough = sweep.counts[at] >= FEWEST_STABLE_TOPICS
    return bool(testable and enough and sweep.mean_jaccard(at) >= STABLE)
