"""The sentences on the recommended groups: how divided, stable and lasting each one is."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from sweepscope.data.wording import counted
from sweepscope.grouping.stability import DOUBTFUL, STABLE, trust
from sweepscope.grouping.text.wastebaskets import wastebaskets
from sweepscope.grouping.verdict.dips import DIVIDED
from sweepscope.grouping.verdict.evidence import SweepEvidence
from sweepscope.grouping.verdict.records import Sentence


def group_reasons(sweep: SweepEvidence, at: int, groups: pd.DataFrame) -> Iterator[Sentence]:
    if len(groups):
        yield from _dips(sweep, at)
        yield from _stability(sweep, at, groups)
        yield from _lives(sweep, at, groups)
        yield from _doubts(sweep, at, groups)


def _dips(sweep: SweepEvidence, at: int) -> Iterator[Sentence]:
    dips = sweep.dips(at)
    if not dips or sweep.regions < 2 or sweep.of_seeds:
        return
    touching = [group for group, (_, dip) in dips.items() if dip.strength < DIVIDED]
    group = min(touching or dips, key=lambda each: dips[each][1].depth)
    other, dip = dips[group]
    pair = sweep.name_groups(sorted([group, other]))
    if touching:
        text = f"{len(dips) - len(touching)} of {len(dips)} {sweep.noun}s are divided from all "
        text += f"their neighbours by a clear dip; {pair} are the least divided "
        text += f"(density falls by {dip.depth:.0%})."
    else:
        text = f"Density falls by at least {dip.depth:.0%} between each {sweep.noun} and its "
        text += "neighbours" + (f"; it falls least between {pair}." if dip.depth < 0.995 else ".")
    yield sweep.sentence(text, "separation", at, groups=[group, other])


def _stability(sweep: SweepEvidence, at: int, groups: pd.DataFrame) -> Iterator[Sentence]:
    jaccard = groups["jaccard"].dropna()
    if jaccard.empty:
        return
    found, mean = sweep.stability[at], sweep.mean_jaccard(at)
    text = f"In {found.resamples} refits on subsamples of {found.rows:,} rows, "
    text += f"{(jaccard >= STABLE).sum()} of {counted(len(groups), sweep.noun)} came back with a "
    text += f"Jaccard of {STABLE} or more (mean by size {mean:.2f}: {trust(mean)}), and rows "
    text += f"stayed with their {sweep.noun} {np.nanmean(found.consistency):.0%} of the time."
    yield sweep.sentence(text, "stability", at)
    if len(weak := jaccard[jaccard < DOUBTFUL].sort_values()):
        share = groups.loc[weak.index, "size"].sum() / len(found.consistency)
        part = f"{share:.0%}" if share >= 0.01 else "under 1%"
        text = f"Not to be trusted, with a Jaccard below {DOUBTFUL}: "
        text += f"{sweep.name_groups(weak.index)} ({part} of the rows)."
        yield sweep.sentence(text, "stability", at, groups=weak.index.tolist())


def _lives(sweep: SweepEvidence, at: int, groups: pd.DataFrame) -> Iterator[Sentence]:
    swept = len(sweep.iterations)
    if swept < 3:
        return
    if not sweep.of_seeds:
        text = f"The median {sweep.noun} lasts through {int(groups['lifespan'].median())} of "
        text += f"{swept} settings, and matches itself at the neighbouring ones with a Jaccard of "
        around = [each for each in (at, at - 1, at + 1) if 0 <= each < swept]
        yield sweep.sentence(f"{text}{groups['persistence'].median():.2f}.", "flows", *around)
    if sweep.archetypes is not None and sweep.setting(at) in sweep.archetypes.complete:
        text = f"It is complete: it holds each {sweep.noun} that recurs in half the sweep "
        text += f"({counted(sweep.archetypes.count, 'archetype')})."
        yield sweep.sentence(text, "archetypes", at)


def _doubts(sweep: SweepEvidence, at: int, groups: pd.DataFrame) -> Iterator[Sentence]:
    for topic, parents in wastebaskets(sweep.iterations[at]).items():
        text = (
            f"Topic {topic} is a wastebasket: its {counted(groups.loc[topic, 'size'], 'document')} "
        )
        text += f"would otherwise be spread over {parents} topics."
        yield sweep.sentence(text, "groups", at, groups=[topic])
    if len(mixed := groups.index[groups["bimodal"]]):
        text = f"Membership has two peaks in {len(mixed)} of {counted(len(groups), sweep.noun)}, "
        text += f"which may mix two populations: {sweep.name_groups(mixed)}."
        yield sweep.sentence(text, "violins", at, groups=mixed.tolist())
