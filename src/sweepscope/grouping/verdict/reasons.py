"""The headline, and the sentences that support it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from sweepscope.data.wording import counted
from sweepscope.grouping.stability import STABLE
from sweepscope.grouping.text.wastebaskets import wastebaskets
from sweepscope.grouping.verdict.choice import SHARP_ELBOW, Choice, alike
from sweepscope.grouping.verdict.dips import DIVIDED
from sweepscope.grouping.verdict.evidence import SweepEvidence
from sweepscope.grouping.verdict.records import Sentence
from sweepscope.parameters import shown

GROUPS_DESCRIBED = 5


def headline(sweep: SweepEvidence, choice: Choice) -> str:
    at = choice.best
    name, found = sweep.name(at), counted(int(sweep.counts[at]), sweep.noun)
    noise = sweep.noise(at)
    found += f" and {noise:.0%} noise" if noise >= 0.005 and not sweep.method.can.terms else ""
    if baskets := wastebaskets(sweep.iterations[at]):
        found += f", of which {counted(len(baskets), 'wastebasket')}"
    if sweep.counts.max() < 2:
        finding = "A continuum, no real groups. " * (choice.separated is False)
        return f"{finding}No setting divides the rows: {name} gives {found}."
    if choice.separated is False:
        finding = "A continuum, no real groups" if sweep.regions else "No real groups can be shown"
        return f"{finding}. To cut it into segments, use {name}: {found}."
    return f"Use {name}{', the most typical' if sweep.of_seeds else ''}: {found}."


def reasons(
    sweep: SweepEvidence, choice: Choice, traits: Mapping[int, list[str]]
) -> Iterator[Sentence]:
    yield from _content(sweep, choice.best, traits)
    yield from _gaps(sweep, choice)
    yield from _stability(sweep, choice.best)
    yield from _grounds(sweep, choice)


def _content(sweep: SweepEvidence, at: int, traits: Mapping[int, list[str]]) -> Iterator[Sentence]:
    sizes, rows = sweep.sizes(at), len(sweep.iterations[at].labels)
    largest = np.argsort(-sizes, kind="stable")[:GROUPS_DESCRIBED].tolist()
    if len(sizes) > 1 and any(traits.get(group) for group in largest):
        each = (
            f"{', '.join(traits.get(group) or ['near the average'])} ({sizes[group] / rows:.0%})"
            for group in largest
        )
        quoted, share = f": {'; '.join(each)}", sizes[largest].sum() / rows
        text = f"The {len(largest)} largest {sweep.noun}s hold {share:.0%} of the rows{quoted}."
        if len(largest) == len(sizes):
            text = f"There are {len(sizes)} {sweep.noun}s{quoted}."
        yield replace(sweep.sentence(text, "groups", at, groups=largest), quoted=quoted)


def _gaps(sweep: SweepEvidence, choice: Choice) -> Iterator[Sentence]:
    at, rows = choice.best, counted(len(sweep.iterations[0].labels), "row")
    dips = sweep.dips(at)
    clear = [dip.depth for _, dip in dips.values() if dip.strength >= DIVIDED]
    if choice.separated is None or (choice.separated and sweep.regions < 2):
        return
    if not sweep.regions:
        text = f"{counted(len(sweep.sample.rows), 'distinct row')} cannot show a gap: too few."
    elif not choice.separated:
        text = f"Nowhere do the {rows} thin out more than by chance, so any border is a cut "
        text += "through one cloud."
    elif clear and len(clear) == len(dips):
        text = f"Between each {sweep.noun} and its neighbours, the rows thin out by "
        text += f"{min(*clear, 0.99):.0%} or more."
    elif 2 * len(clear) >= len(dips) > 0:
        text = f"{len(clear)} of the {len(dips)} {sweep.noun}s have a clear gap on all sides."
    else:
        text = f"The {rows} are not one cloud: they have gaps too deep for chance."
    yield sweep.sentence(text, "separation", at)


def _stability(sweep: SweepEvidence, at: int) -> Iterator[Sentence]:
    stable, count = np.count_nonzero(sweep.jaccard(at) >= STABLE), int(sweep.counts[at])
    if count and 2 * stable >= count:
        found = sweep.stability[at]
        which = f"{stable} of the {count} {sweep.noun}s" if stable < count else f"Each {sweep.noun}"
        text = f"{which} came back in {found.resamples} refits on {found.rows:,} random rows, "
        text += f"with {sweep.mean_jaccard(at):.0%} overlap on average."
        yield sweep.sentence(text, "stability", at)


def _grounds(sweep: SweepEvidence, choice: Choice) -> Iterator[Sentence]:
    at, name = choice.best, sweep.name(choice.best)
    row, swept = sweep.ranking.iloc[at], len(sweep.iterations)
    if sweep.of_seeds and swept > 1:
        kin = next(family for family in sweep.similarity.families if at in family)
        text = f"{name} agrees best with the other seeds (mean ARI {row['support']:.2f}); "
        text += f"{len(kin)} of the {swept} give nearly its solution."
        yield sweep.sentence(text, "flows", at, *(seed for seed in kin if seed != at))
        return
    if choice.ground == "tree":
        text = f"{name} comes nearest to the smallest groups that are highly stable at any setting."
        yield sweep.sentence(text, "stability", at)
    elif choice.ground == "span":
        first, last = sweep.span[0], sweep.span[-1]
        text = f"Modularity and compression are both highest at {name}."
        if first != last:
            text = f"Modularity and compression peak at {sweep.name(first)} and "
            text += (
                f"{shown(sweep.setting(last))}. From one to the other, {name} is the most stable."
            )
        yield sweep.sentence(text, "metrics", at)
    elif choice.ground != "support":
        best = (
            "is the most stable" if choice.ground == "most stable" else "is the finest stable one"
        )
        text = f"Of the {counted(len(sweep.stability), 'setting')} refitted, {name} {best}."
        yield sweep.sentence(text, "stability", at)
    if row.get("elbow", 0) >= SHARP_ELBOW:
        text = f"No later topic, wastebaskets aside, explains more than {1 - row['elbow']:.0%} as "
        yield sweep.sentence(f"{text}much of the text as the last one added here.", "metrics", at)
    same = [other for other in range(swept) if alike(sweep, other, at)]
    if len(same) > 1 and sweep.counts[at] > 1:
        text = f"{len(same)} of the {swept} settings give nearly the same {sweep.noun}s, from "
        text += f"{sweep.name(same[0])} to {shown(sweep.setting(same[-1]))}."
        yield sweep.sentence(text, "flows", at, *(other for other in same if other != at))
