"""The summary of the final groups."""

import numpy as np

from sweepscope.api.summaries.base import Summary
from sweepscope.data.wording import counted
from sweepscope.grouping.records import NOISE, Setting
from sweepscope.grouping.stability import trust
from sweepscope.rounds.final.folding import FinalGroups
from sweepscope.rounds.final.naming import Gates, describe
from sweepscope.rounds.verdict import verdict_of


class GroupSummary(Summary):
    group: int
    name: str
    named: bool
    """Whether the analyst gave the name."""
    size: int
    share: float
    trust: str
    jaccard: float | None
    set_apart_by: list[str]


class FinalSummary(Summary):
    round: int
    title: str
    """How the rows are cut, such as "k = 6"."""
    setting: Setting | None
    """The setting that it is, or that it was edited from."""
    chosen: bool
    """Whether the analyst chose or edited it."""
    recommended: bool
    """Whether it is the verdict's own, unedited."""
    reason: str
    """The analyst's."""
    headline: str
    groups: list[GroupSummary]
    ungrouped: int
    splits: list[int]
    """The rounds that are folded in."""


def summarise_final(final: FinalGroups, gates: Gates | None = None) -> FinalSummary:
    round, grouping, said = final.round, final.grouping, describe(final, gates)
    groups = [
        GroupSummary.of(
            said[number],
            group=number,
            size=len(group.rows),
            share=len(group.rows) / len(round.data),
            trust=trust(group.jaccard),
            jaccard=group.jaccard if group.jaccard >= 0 else None,
            set_apart_by=said[number].traits,
        )
        for number, group in sorted(final.groups.items())
    ]
    recommended = np.array_equal(grouping.labels, verdict_of(round).level.labels)
    how = "recommended" if recommended else "the best that was not rejected"
    if final.choice:
        how = "chosen by an assistant" if final.choice.by else "chosen"
    return FinalSummary(
        round=round.number,
        title=final.title,
        setting=grouping.setting,
        chosen=final.choice is not None,
        recommended=recommended,
        reason=final.choice.text if final.choice else "",
        headline=f"{counted(len(groups), round.method.can.noun)}: {round.method.title}, "
        f"{final.title} ({how}).",
        groups=groups,
        ungrouped=int((final.labels == NOISE).sum()),
        splits=[each.round.number for each in final.walk() if each is not final],
    )
