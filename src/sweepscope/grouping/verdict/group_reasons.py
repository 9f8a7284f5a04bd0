"""The sentences on the recommended groups: how divided, stable and lasting each one is."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from sweepscope.data.wording import counted
from sweepscope.grouping.stability import DOUBTFUL, STABLE, trust
from sweepscope.grouping.verdict.dips import DIVIDED
from sweepscope.grouping.verdict.doubts import wastebaskets
from sweepscope.grouping.verdict.inquiry import Inquiry
from sweepscope.grouping.verdict.records import Sentence


def group_reasons(inquiry: Inquiry, at: int, groups: pd.DataFrame) -> Iterator[Sentence]:
    if len(groups):
        yield from _dips(inquiry, at)
        yield from _stability(inquiry, at, groups)
        yield from _lives(inquiry, at, groups)
        yield from _doubts(inquiry, at, groups)


def _dips(inquiry: Inquiry, at: int) -> Iterator[Sentence]:
    dips = inquiry.dips(at)
    if not dips or inquiry.regions < 2 or inquiry.of_seeds:
        return
    touching = [group for group, (_, dip) in dips.items() if dip.strength < DIVIDED]
    group = min(touching or dips, key=lambda each: dips[each][1].depth)
    other, dip = dips[group]
    pair = inquiry.name_groups(sorted([group, other]))
    if touching:
        text = f"{len(dips) - len(touching)} of {len(dips)} {inquiry.noun}s are divided from all "
        text += f"their neighbours by a clear dip; {pair} are the least divided "
        text += f"(density falls by {dip.depth:.0%})."
    else:
        text = f"Density falls by at least {dip.depth:.0%} between each {inquiry.noun} and its "
        text += "neighbours" + (f"; it falls least between {pair}." if dip.depth < 0.995 else ".")
    yield inquiry.sentence(text, "separation", at, groups=[group, other])


def _stability(inquiry: Inquiry, at: int, groups: pd.DataFrame) -> Iterator[Sentence]:
    jaccard = groups["jaccard"].dropna()
    if jaccard.empty:
        return
    found, mean = inquiry.stability[at], inquiry.mean_jaccard(at)
    text = f"In {found.resamples} refits on subsamples of {found.rows:,} rows, "
    text += f"{(jaccard >= STABLE).sum()} of {counted(len(groups), inquiry.noun)} came back with a "
    text += f"Jaccard of {STABLE} or more (mean by size {mean:.2f}: {trust(mean)}), and rows "
    text += f"stayed with their {inquiry.noun} {np.nanmean(found.consistency):.0%} of the time."
    yield inquiry.sentence(text, "stability", at)
    if len(weak := jaccard[jaccard < DOUBTFUL].sort_values()):
        share = groups.loc[weak.index, "size"].sum() / len(found.consistency)
        part = f"{share:.0%}" if share >= 0.01 else "under 1%"
        text = f"Not to be trusted, with a Jaccard below {DOUBTFUL}: "
        text += f"{inquiry.name_groups(weak.index)} ({part} of the rows)."
        yield inquiry.sentence(text, "stability", at, groups=weak.index.tolist())


def _lives(inquiry: Inquiry, at: int, groups: pd.DataFrame) -> Iterator[Sentence]:
    swept = len(inquiry.iterations)
    if swept < 3:
        return
    if not inquiry.of_seeds:
        text = f"The median {inquiry.noun} lasts through {int(groups['lifespan'].median())} of "
        text += f"{swept} settings, and matches itself at the neighbouring ones with a Jaccard of "
        around = [each for each in (at, at - 1, at + 1) if 0 <= each < swept]
        yield inquiry.sentence(f"{text}{groups['persistence'].median():.2f}.", "flows", *around)
    if inquiry.archetypes is not None and inquiry.setting(at) in inquiry.archetypes.complete:
        text = f"It is complete: it holds each {inquiry.noun} that recurs in half the sweep "
        text += f"({counted(inquiry.archetypes.count, 'archetype')})."
        yield inquiry.sentence(text, "archetypes", at)


def _doubts(inquiry: Inquiry, at: int, groups: pd.DataFrame) -> Iterator[Sentence]:
    for topic, parents in wastebaskets(inquiry.iterations[at]).items():
        text = (
            f"Topic {topic} is a wastebasket: its {counted(groups.loc[topic, 'size'], 'document')} "
        )
        text += f"would otherwise be spread over {parents} topics."
        yield inquiry.sentence(text, "groups", at, groups=[topic])
    if len(mixed := groups.index[groups["bimodal"]]):
        text = f"Membership has two peaks in {len(mixed)} of {counted(len(groups), inquiry.noun)}, "
        text += f"which may mix two populations: {inquiry.name_groups(mixed)}."
        yield inquiry.sentence(text, "violins", at, groups=mixed.tolist())
