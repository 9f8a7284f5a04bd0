"""Puts the evidence together as a verdict."""

import numpy as np
import pandas as pd

from sweepscope.grouping.stability import trust
from sweepscope.grouping.verdict.choice import choose
from sweepscope.grouping.verdict.doubts import bimodal_groups
from sweepscope.grouping.verdict.evidence import SweepEvidence
from sweepscope.grouping.verdict.group_reasons import group_reasons
from sweepscope.grouping.verdict.next_round import beyond_edge, next_check
from sweepscope.grouping.verdict.others import weigh_others
from sweepscope.grouping.verdict.reasons import headline, reasons
from sweepscope.grouping.verdict.records import Verdict


def judge(sweep: SweepEvidence) -> Verdict:
    choice = choose(sweep)
    groups = _group_evidence(sweep, choice.best)
    evidence = [*reasons(sweep, choice), *group_reasons(sweep, choice.best, groups)]
    if edge := beyond_edge(sweep, choice):
        evidence.append(edge[0])
    alternatives, rejected = weigh_others(sweep, choice)
    jaccards = [sweep.mean_jaccard(at) for at in range(len(sweep.iterations))]
    resampled = [at for at in (choice.best, *choice.rivals) if at in sweep.stability]
    return Verdict(
        parameter=sweep.plan.parameter,
        setting=sweep.setting(choice.best),
        separated=choice.separated,
        headline=headline(sweep, choice),
        evidence=tuple(evidence),
        alternatives=alternatives,
        rejected=rejected,
        next_round=edge[1] if edge else next_check(sweep, choice),
        groups=groups,
        ranking=sweep.ranking.assign(jaccard=jaccards),
        stability=tuple(sweep.stability[at] for at in resampled),
    )


def _group_evidence(sweep: SweepEvidence, at: int) -> pd.DataFrame:
    iteration = sweep.iterations[at]
    lives = sweep.tracks[sweep.tracks["position"] == at].set_index("group")
    table = pd.DataFrame({"size": sweep.sizes(at)}, index=lives.index)
    table["jaccard"] = sweep.stability[at].jaccard if at in sweep.stability else np.nan
    table["trust"] = table["jaccard"].map(trust)
    if sweep.method.can.any_shape:
        table["separation"] = iteration.scores.groups["dbcv"].astype(float).clip(0, 1)[table.index]
    else:
        depths = {group: dip.depth for group, (_, dip) in sweep.dips(at).items()}
        table["separation"] = pd.Series(depths, dtype=float)
    table[["persistence", "lifespan"]] = lives[["persistence", "lifespan"]]
    for end in ("first", "last"):
        table[end] = lives[end].map(sweep.setting)
    return table.assign(bimodal=bimodal_groups(iteration))
