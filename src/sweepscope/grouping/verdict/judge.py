"""Puts the evidence together as a verdict."""

import numpy as np
import pandas as pd

from sweepscope.grouping.stability import trust
from sweepscope.grouping.verdict.choice import choose
from sweepscope.grouping.verdict.doubts import bimodal_groups
from sweepscope.grouping.verdict.group_reasons import group_reasons
from sweepscope.grouping.verdict.inquiry import Inquiry
from sweepscope.grouping.verdict.next_round import beyond_edge, next_check
from sweepscope.grouping.verdict.others import weigh_others
from sweepscope.grouping.verdict.reasons import headline, reasons
from sweepscope.grouping.verdict.records import Verdict


def judge(inquiry: Inquiry) -> Verdict:
    choice = choose(inquiry)
    groups = _group_evidence(inquiry, choice.best)
    evidence = [*reasons(inquiry, choice), *group_reasons(inquiry, choice.best, groups)]
    if edge := beyond_edge(inquiry, choice):
        evidence.append(edge[0])
    alternatives, rejected = weigh_others(inquiry, choice)
    jaccards = [inquiry.mean_jaccard(at) for at in range(len(inquiry.iterations))]
    resampled = [at for at in (choice.best, *choice.rivals) if at in inquiry.stability]
    return Verdict(
        parameter=inquiry.plan.parameter,
        setting=inquiry.setting(choice.best),
        separated=choice.separated,
        headline=headline(inquiry, choice),
        evidence=tuple(evidence),
        alternatives=alternatives,
        rejected=rejected,
        next_round=edge[1] if edge else next_check(inquiry, choice),
        groups=groups,
        ranking=inquiry.ranking.assign(jaccard=jaccards),
        stability=tuple(inquiry.stability[at] for at in resampled),
    )


def _group_evidence(inquiry: Inquiry, at: int) -> pd.DataFrame:
    iteration = inquiry.iterations[at]
    lives = inquiry.tracks[inquiry.tracks["position"] == at].set_index("group")
    table = pd.DataFrame({"size": inquiry.sizes(at)}, index=lives.index)
    table["jaccard"] = inquiry.stability[at].jaccard if at in inquiry.stability else np.nan
    table["trust"] = table["jaccard"].map(trust)
    if inquiry.method.family == "density":
        table["separation"] = iteration.scores.groups["dbcv"].astype(float).clip(0, 1)[table.index]
    else:
        depths = {group: dip.depth for group, (_, dip) in inquiry.dips(at).items()}
        table["separation"] = pd.Series(depths, dtype=float)
    table[["persistence", "lifespan"]] = lives[["persistence", "lifespan"]]
    for end in ("first", "last"):
        table[end] = lives[end].map(inquiry.setting)
    return table.assign(bimodal=bimodal_groups(iteration))
