"""The sentences that say whether there are groups, and why this setting was chosen."""

from collections.abc import Iterator

from sweepscope.data.wording import counted
from sweepscope.grouping.text.wastebaskets import wastebaskets
from sweepscope.grouping.verdict.choice import SHARP_ELBOW, Choice, alike
from sweepscope.grouping.verdict.evidence import SweepEvidence
from sweepscope.grouping.verdict.records import Sentence
from sweepscope.parameters import shown

POOR_AGREEMENT = 0.5


def headline(sweep: SweepEvidence, choice: Choice) -> str:
    at = choice.best
    name, found = sweep.name(at), counted(int(sweep.counts[at]), sweep.noun)
    noise = sweep.noise(at)
    found += f" and {noise:.0%} noise" if noise >= 0.005 and sweep.noun == "group" else ""
    if baskets := wastebaskets(sweep.iterations[at]):
        found += f", of which {counted(len(baskets), 'wastebasket')}"
    if sweep.counts.max() < 2:
        finding = "A continuum, no real groups. " * (choice.separated is False)
        return f"{finding}No setting divides the rows: {name} gives {found}."
    if choice.separated is False:
        what = "the best supported" if choice.ground == "support" else "the most stable"
        what = "the most typical" if sweep.of_seeds else what
        finding = "A continuum, no real groups" if sweep.regions else "No real groups can be shown"
        return f"{finding}. As a segmentation, {name} is {what}, with {found}."
    return f"Use {name}{', the most typical' if sweep.of_seeds else ''}: {found}."


def reasons(sweep: SweepEvidence, choice: Choice) -> Iterator[Sentence]:
    yield _separation(sweep, choice)
    yield from _grounds(sweep, choice)
    yield from _plateau(sweep, choice.best)


def _separation(sweep: SweepEvidence, choice: Choice) -> Sentence:
    tested, rows = len(sweep.sample.rows), len(sweep.iterations[0].labels)
    among = f"a sample of {tested:,} rows" if tested < rows else f"the {counted(rows, 'row')}"
    if choice.separated is None:
        text = f"The {counted(rows, 'row')} have no features, so separation was not tested."
    elif not sweep.regions:
        text = f"{counted(tested, 'distinct row')} cannot show a dip in density: that is too few."
    elif sweep.regions > 1:
        text = f"There are real groups: dips in density too deep for chance divide {among} into at "
        text += f"least {sweep.regions:,} regions."
    elif choice.separated:
        text = f"No dip in density divides {among}: the topics shade into each other."
    else:
        text = f"No dip in density deeper than chance divides {among}, so any borders are cuts "
        text += "through one cloud."
        if (likely := sweep.modes.likely_regions()) > 1:
            text += f" Weaker dips hint at {likely} regions, which more rows might confirm."
    return sweep.sentence(text, "separation", choice.best)


def _grounds(sweep: SweepEvidence, choice: Choice) -> Iterator[Sentence]:
    at, name = choice.best, sweep.name(choice.best)
    row, swept = sweep.ranking.iloc[at], len(sweep.iterations)
    if sweep.of_seeds and swept > 1:
        families = sweep.similarity.families
        kin = next(family for family in families if at in family)
        text = f"{name} agrees best with the other seeds (mean ARI {row['support']:.2f}); "
        text += f"{len(kin)} of the {swept} give nearly its solution."
        yield sweep.sentence(text, "flows", at, *(seed for seed in kin if seed != at))
    elif choice.ground != "support":
        best = (
            "is the most stable"
            if choice.ground == "most stable"
            else "has the most topics while still stable"
        )
        text = f"Of the {counted(len(sweep.stability), 'setting')} resampled, {name} {best} "
        yield sweep.sentence(f"{text}(mean Jaccard {sweep.mean_jaccard(at):.2f}).", "stability", at)
    if row.get("elbow", 0) >= SHARP_ELBOW:
        text = f"No later topic, wastebaskets aside, explains more than {1 - row['elbow']:.0%} as "
        yield sweep.sentence(f"{text}much of the text as the last one added here.", "metrics", at)
    if sweep.readings and not sweep.of_seeds:
        top = sweep.ranking["agreement"].max()
        if top < POOR_AGREEMENT:
            text = f"No setting matches those regions well: {name} has an ARI of "
            text += f"{row['agreement']:.2f} with them."
        else:
            standing = (
                "the best of the sweep"
                if row["agreement"] > top - 0.005
                else f"the best is {top:.2f}"
            )
            text = f"{name} matches the regions with an ARI of {row['agreement']:.2f} ({standing})."
        yield sweep.sentence(text, "separation", at)


def _plateau(sweep: SweepEvidence, at: int) -> Iterator[Sentence]:
    swept = len(sweep.iterations)
    same = [other for other in range(swept) if alike(sweep, other, at)]
    if len(same) > 1 and sweep.counts[at] > 1 and not sweep.of_seeds:
        text = f"{len(same)} of the {swept} settings give nearly the same {sweep.noun}s, from "
        text += f"{sweep.name(same[0])} to {shown(sweep.setting(same[-1]))}."
        yield sweep.sentence(text, "flows", at, *(other for other in same if other != at))
