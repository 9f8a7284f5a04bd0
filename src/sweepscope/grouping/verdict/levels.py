"""The ways to cut the data that a verdict offers: the recommended one, and up to two others."""

from dataclasses import replace

import numpy as np

from sweepscope.data.wording import counted
from sweepscope.grouping.flows import adjusted_rand
from sweepscope.grouping.records import NOISE
from sweepscope.grouping.stability import DOUBTFUL, HIGHLY_STABLE, STABLE
from sweepscope.grouping.text.wastebaskets import wastebaskets
from sweepscope.grouping.tree import ROOT, Tree, partition
from sweepscope.grouping.verdict.choice import SAME_PARTITION, Choice
from sweepscope.grouping.verdict.evidence import SweepEvidence
from sweepscope.grouping.verdict.records import Level

NAMES = {1: ["middle"], 2: ["coarse", "fine"], 3: ["coarse", "middle", "fine"]}
CLEAR = 0.5
"""From this clarity of the modes, a level must follow them."""
MORE_NOISE = 0.1
MOST_UNSTABLE = 0.1
"""Of the rows, in a setting that is recommended for cells."""


def levels_of(sweep: SweepEvidence, choice: Choice, tree: Tree, *, rare: bool) -> tuple[Level, ...]:
    """With `rare`, small groups matter as much as large ones, as among cells and topics."""
    chosen = [replace(_at_setting(sweep, choice.best), recommended=True)]
    if sweep.of_seeds or sweep.counts[choice.best] < 2:
        return _named(chosen)
    if span := sweep.span:
        for at in span[0], span[-1], span[len(span) // 2]:
            level = _at_setting(sweep, at)
            if len(chosen) < len(NAMES) and _is_new(level, chosen, sweep.sample.rows):
                chosen.append(level)
        return _named(chosen)
    tested = sweep.stability or sweep.usable.tolist()
    offers = [_at_setting(sweep, at) for at in tested if _sound(sweep, choice, at)]
    for least in HIGHLY_STABLE, DOUBTFUL:
        cut = _cut(sweep, tree, choice, least)
        if _is_new(cut, chosen, sweep.ensemble.rows):
            # Only the tree holds the rare groups of all settings together.
            (chosen if rare else offers).append(cut)
    # Each further level is the one that best covers the plausible groupings still left out.
    ensemble = sweep.ensemble
    likeness = ensemble.likeness([each.labels for each in chosen + offers])
    covered, likeness = likeness[: len(chosen)].max(axis=0), likeness[len(chosen) :]
    while len(chosen) < len(NAMES):
        new = [at for at, each in enumerate(offers) if _is_new(each, chosen, ensemble.rows)]
        if not new:
            break
        best = max(new, key=lambda at: np.maximum(covered, likeness[at]) @ ensemble.weights)
        covered = np.maximum(covered, likeness[best])
        chosen.append(offers[best])
    return _named(chosen)


def nearest_to_the_tree(sweep: SweepEvidence, choice: Choice, tree: Tree) -> Choice:
    """Of cells, people want the smallest groups that surely hold, not the most distinct ones."""
    cut = _cut(sweep, tree, choice, HIGHLY_STABLE)
    if not sweep.method.can.touching or cut.count <= sweep.counts[choice.best] or sweep.of_seeds:
        return choice
    held = [at for at in sweep.stability if sweep.unstable(at) <= MOST_UNSTABLE] or [choice.best]
    alike = {at: adjusted_rand(cut.labels, sweep.iterations[at].labels) for at in held}
    return replace(choice, best=max(alike, key=alike.__getitem__), ground="tree")


def one_group(strays: np.ndarray, reason: str) -> tuple[Level, ...]:
    labels = np.where(strays, NOISE, 0).astype(np.int32)
    return _named([Level(labels, np.full(1, np.nan), None, reason, recommended=True)])


def _named(levels: list[Level]) -> tuple[Level, ...]:
    ordered = sorted(levels, key=lambda each: each.count)
    names = NAMES[len(levels)]
    return tuple(replace(each, name=name) for each, name in zip(ordered, names, strict=True))


def _is_new(level: Level, chosen: list[Level], rows: np.ndarray) -> bool:
    """A few small groups more do make another level, but not one more in a hundred."""

    def differs(other: Level) -> bool:
        few, many = sorted([level.count, other.count])
        alike = adjusted_rand(level.labels[rows], other.labels[rows]) >= SAME_PARTITION
        return few < many and not (alike and few > SAME_PARTITION * many)

    return level.count > 1 and all(map(differs, chosen))


def _sound(sweep: SweepEvidence, choice: Choice, at: int) -> bool:
    can, best = sweep.method.can, choice.best
    if sweep.noise(at) - sweep.noise(best) > MORE_NOISE or wastebaskets(sweep.iterations[at]):
        return False
    if sweep.mean_jaccard(at) < (STABLE if can.any_shape or can.terms else DOUBTFUL):
        return False
    if can.any_shape:
        return bool(sweep.counts[at] <= max((r.max() + 1 for r in sweep.readings), default=0))
    if sweep.ensemble.clarity < CLEAR and not sweep.flat:
        return True
    # Cutting a real group in two can be perfectly stable, and so can joining any two.
    if sweep.counts[at] > sweep.counts[best]:
        return _undivided(sweep, at) <= _undivided(sweep, best)
    silhouette, coarser = sweep.metric("silhouette"), sweep.counts < sweep.counts[best]
    rivals = coarser & (sweep.counts != sweep.counts[at]) | (sweep.counts == sweep.counts[at] + 1)
    return not (silhouette[rivals] > silhouette[at]).any()


def _undivided(sweep: SweepEvidence, at: int) -> float:
    return len(sweep.undivided(at)) / sweep.counts[at]


def _at_setting(sweep: SweepEvidence, at: int) -> Level:
    jaccard = sweep.jaccard(at)
    reason = f"{_found(sweep, jaccard)}, from {sweep.name(at)}."
    return Level(sweep.iterations[at].labels, jaccard, sweep.setting(at), reason)


def _cut(sweep: SweepEvidence, tree: Tree, choice: Choice, least: float) -> Level:
    """The smallest nodes with at least this Jaccard."""
    nodes = tree.nodes.index[~(tree.nodes["jaccard"] < least)].tolist()
    labelings = [sweep.iterations[at].labels for at in sweep.stability or sweep.usable]
    labels, own = partition(tree, nodes, labelings, noise=sweep.noise(choice.best) > 0)
    for at in sweep.stability:
        if sweep.counts[at] == len(own) and adjusted_rand(labels, sweep.iterations[at].labels) == 1:
            return _at_setting(sweep, at)
    # What a node keeps beside smaller ones was never tested as a group.
    whole = [n != ROOT and not set(tree.below(n)[1:]).intersection(nodes) for n in own]
    jaccard = np.where(whole, np.append(tree.nodes["jaccard"], np.nan)[own], np.nan)
    which = "are highly stable" if least == HIGHLY_STABLE and sweep.stability else "hold"
    return Level(
        labels,
        jaccard,
        None,
        f"{_found(sweep, jaccard)}: the smallest that {which} at any setting.",
    )


def _found(sweep: SweepEvidence, jaccard: np.ndarray) -> str:
    stable, found = np.count_nonzero(jaccard >= STABLE), counted(len(jaccard), sweep.noun)
    if not sweep.stability:
        return found
    return f"{found}, {'all' if stable == len(jaccard) else stable or 'none'} of them stable"
