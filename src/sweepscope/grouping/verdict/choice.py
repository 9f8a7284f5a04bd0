"""Picks the setting to recommend, and resamples it with those that the tree is grown from."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from sweepscope.grouping.stability import STABLE, at_their_best
from sweepscope.grouping.verdict.evidence import SweepEvidence

SAME_PARTITION = 0.9
RESAMPLED, RESAMPLED_IF_TOUCHING = 7, 16
"""Methods that part touching groups find others at each setting, so more are resampled."""
SHARP_ELBOW = 0.5
CLEAR_TOPICS = 0.25
"""Below this support, neither an elbow nor dips single out a number of topics."""
FEWEST_STABLE_TOPICS = 3
"""Even random text can be halved in the same way twice."""
TEMPTING_METRICS = ("silhouette", "dbcv", "coherence_cv")


@dataclass(frozen=True)
class Choice:
    best: int
    separated: bool | None
    ground: Literal["support", "most stable", "finest stable", "tree", "span"] = "support"


def choose(sweep: SweepEvidence) -> Choice:
    best = sweep.best
    separated = sweep.regions > 1 if sweep.sample.points.shape[1] else None
    if sweep.span:
        sweep.resample([*sweep.span, *_spread(sweep)])
        # Before groups are credited with their best at other settings, which evens these out.
        best = max(sweep.span, key=sweep.mean_jaccard)
        resample_spread(sweep, best)
        # Themes shade into each other, and a corpus may hold a few clear ones among chatter.
        real = np.count_nonzero(sweep.jaccard(best) >= STABLE) >= FEWEST_STABLE_TOPICS
        return Choice(best, bool(real) or separated, "span")
    resample_spread(sweep, best)
    if not sweep.method.can.terms or not sweep.regions:
        return Choice(best, separated)
    separated = separated or bool(sweep.ranking.get("elbow", np.zeros(1)).max() >= SHARP_ELBOW)
    clear = sweep.ranking["support"][best] >= CLEAR_TOPICS or sweep.regions > sweep.counts.max()
    if clear or sweep.of_seeds or not sweep.stability:
        return Choice(best, _real_topics(sweep, best) or separated)
    if stable := [at for at in sweep.stability if _real_topics(sweep, at)]:
        return Choice(max(stable, key=lambda at: sweep.counts[at]), True, "finest stable")
    return Choice(max(sweep.stability, key=sweep.mean_jaccard), separated, "most stable")


def resample_spread(sweep: SweepEvidence, best: int) -> None:
    sweep.resample([best] if sweep.of_seeds else [best, *_spread(sweep)])
    tested = [(sweep.iterations[at].labels, each) for at, each in sweep.stability.items()]
    sweep.stability = dict(zip(sweep.stability, at_their_best(tested), strict=True))


def _spread(sweep: SweepEvidence) -> list[int]:
    """For each number of groups in a spread, the best supported setting."""
    by_count = sweep.ranking["support"][sweep.usable].groupby(sweep.counts[sweep.usable]).idxmax()
    most = RESAMPLED_IF_TOUCHING if sweep.method.can.touching else RESAMPLED
    if len(by_count) > most:
        logs = np.log(by_count.index.to_numpy(float))
        wanted = np.linspace(logs[0], logs[-1], most)
        by_count = by_count.iloc[np.unique(np.abs(logs - wanted[:, None]).argmin(axis=1))]
    spread = by_count.tolist()
    if sweep.span:
        # The tree also needs broader groups than any in the span.
        spread = [at for at in spread if sweep.counts[at] < sweep.counts[sweep.span].min()][::2]
    return spread


def alike(sweep: SweepEvidence, left: int, right: int) -> bool:
    """Whether two iterations have as many groups, and nearly the same ones."""
    same_count = sweep.counts[left] == sweep.counts[right]
    return bool(same_count) and sweep.likeness(left, right) >= SAME_PARTITION


def metric_peaks(sweep: SweepEvidence) -> dict[str, int]:
    """Where each metric that people pick by is highest."""
    values = {key: sweep.metric(key) for key in TEMPTING_METRICS}
    return {key: int(np.nanargmax(each)) for key, each in values.items() if np.isfinite(each).any()}


def _real_topics(sweep: SweepEvidence, at: int) -> bool:
    """Topics overlap by nature, so those that come back are real even with no dip between them."""
    return bool(sweep.counts[at] >= FEWEST_STABLE_TOPICS and sweep.mean_jaccard(at) >= STABLE)
