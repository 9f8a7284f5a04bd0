"""The sentences that speak against the recommended groups."""

from collections.abc import Iterator

import pandas as pd

from sweepscope.data.dataset import Dataset
from sweepscope.data.wording import counted
from sweepscope.grouping.stability import DOUBTFUL, FEWEST_ROWS, STABLE
from sweepscope.grouping.text.wastebaskets import wastebaskets
from sweepscope.grouping.verdict.choice import Choice
from sweepscope.grouping.verdict.evidence import SweepEvidence
from sweepscope.grouping.verdict.records import Sentence, View
from sweepscope.grouping.verdict.sample import MOST_COLUMNS

POOR_AGREEMENT = 0.5


def misses_the_gaps(sweep: SweepEvidence) -> bool:
    gaps = sweep.regions > 1 and not sweep.span and bool(sweep.readings)
    return gaps and sweep.agreement.max() < POOR_AGREEMENT


def too_wide(sweep: SweepEvidence, data: Dataset) -> bool:
    """In many columns all rows are about equally far apart, and only clear gaps show as density."""
    if not sweep.method.can.any_shape or len(sweep.space.names) <= MOST_COLUMNS:
        return False
    return misses_the_gaps(sweep) or (data.described_by_terms and sweep.regions == 1)


def doubts(sweep: SweepEvidence, choice: Choice, groups: pd.DataFrame) -> Iterator[Sentence]:
    at, rows = choice.best, len(sweep.iterations[0].labels)

    def about(which: pd.Series, fault: str, view: View) -> Iterator[Sentence]:
        if len(found := groups.index[which]):
            share = groups.loc[found, "size"].sum() / rows
            part = f"{share:.0%}" if share >= 0.01 else "under 1%"
            text = f"{fault}: {sweep.name_groups(found)} ({part} of the rows)."
            yield sweep.sentence(text, view, at, groups=found.tolist())

    if choice.separated is None:
        text = f"The {counted(rows, 'row')} have no features, so gaps were not tested."
        yield sweep.sentence(text, "separation", at)
    if misses_the_gaps(sweep) and not sweep.of_seeds and not sweep.method.can.terms:
        best = sweep.agreement.max()
        text = f"No setting matches the gaps in the data: the best has an ARI of {best:.2f}."
        yield sweep.sentence(text, "separation", at)
    if sweep.regions == 1 and not choice.separated and (likely := sweep.modes.likely_regions()) > 1:
        text = f"Faint gaps hint at {likely} {sweep.noun}s, which more rows might confirm."
        yield sweep.sentence(text, "separation", at)
    jaccard = groups["jaccard"]
    yield from about(
        jaccard < DOUBTFUL, "Not to be trusted, since refits break them up", "stability"
    )
    yield from about(
        (jaccard >= DOUBTFUL) & (jaccard < STABLE), "Only partly found again in refits", "stability"
    )
    yield from about(groups["size"].between(1, FEWEST_ROWS - 1), "Too small to judge", "groups")
    if choice.separated and not sweep.method.can.terms:
        touching = sweep.undivided(at)
        yield from about(groups.index.isin(touching), "No clear gap to a neighbour", "separation")
    if "methods" in groups:
        yield from about(groups["methods"] == 1, "Found by no other method", "groups")
    yield from about(groups["bimodal"], "May each mix two populations", "violins")
    for topic, parents in wastebaskets(sweep.iterations[at]).items():
        text = (
            f"Topic {topic} is a wastebasket: its {counted(groups.loc[topic, 'size'], 'document')} "
        )
        text += f"would otherwise be spread over {parents} topics."
        yield sweep.sentence(text, "groups", at, groups=[topic])
