"""Weighs the sweeps of several methods against each other."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from sweepscope.errors import listed
from sweepscope.grouping.flows import overlap
from sweepscope.grouping.stability import STABLE
from sweepscope.grouping.tracks import best_by_group, jaccards
from sweepscope.grouping.verdict.consensus import Comparison
from sweepscope.grouping.verdict.evidence import SweepEvidence, ensemble_of
from sweepscope.grouping.verdict.levels import CLEAR
from sweepscope.grouping.verdict.records import Sentence

NEAR_TIE, TIE_REFITS = 0.02, 5
"""Among methods this close in support, the one whose groups come back best wins."""


def compare_methods(sweeps: Sequence[SweepEvidence]) -> Comparison:
    """Each sweep puts up its best setting. The table has them by position, best first."""
    ensemble, entries = ensemble_of(sweeps), []
    sources = tuple(sweep.method.title for sweep in sweeps for _ in sweep.usable)
    voting = Comparison(ensemble, sources, pd.DataFrame())
    picks = [replace(sweep, peers=voting).best for sweep in sweeps]
    for sweep, at in zip(sweeps, picks, strict=True):
        consensus = ensemble.consensus([sweep.iterations[at].labels])[0]
        support = sweep.merit[at] if sweep.flat else ensemble.support(consensus, sweep.merit[at])
        entries.append(
            {"method": sweep.method.title, "groups": sweep.counts[at]}
            | {"support": support * (sweep.counts[at] > 1)}
            | {"consensus": consensus, "agreement": sweep.agreement[at]}
        )
    table = pd.DataFrame(entries).round(6).assign(jaccard=np.nan)
    tied = table.index[table["support"] >= table["support"].max() - NEAR_TIE]
    for index in tied if len(tied) > 1 else ():
        trial = replace(sweeps[index], stability={}, refits=TIE_REFITS)
        trial.resample([picks[index]])
        table.loc[index, "jaccard"] = round(trial.mean_jaccard(picks[index]), 2)
    table = table.sort_values(["jaccard", "support"], ascending=False, kind="stable")
    return replace(voting, table=table)


def finders(sweep: SweepEvidence, at: int) -> np.ndarray:
    """For each group, how many of the methods find it at some setting."""
    assert sweep.peers is not None
    ensemble, count = sweep.peers.ensemble, int(sweep.counts[at])
    labels = sweep.iterations[at].labels[ensemble.rows]
    flows = [overlap(labels, other) for other in ensemble.labelings]
    found = pd.DataFrame([best_by_group(each.source, jaccards(each), count) for each in flows])
    by_method = found.groupby(np.array(sweep.peers.sources)).max() >= STABLE
    by_method.loc[sweep.method.title] = True
    return by_method.sum().to_numpy(int)


def for_the_method(sweep: SweepEvidence, at: int, found: np.ndarray) -> Iterator[Sentence]:
    assert sweep.peers is not None
    table, title = sweep.peers.table, sweep.method.title
    own, others = table.iloc[0], table.iloc[1:]
    text = f"{title} is trusted over {listed(others['method'])}: "
    leads = {key: own[key] >= others[key].max() - 0.005 for key in ("agreement", "consensus")}
    if own["support"] < others["support"].max():
        text += f"of those that fit as well, it is the most stable ({own['jaccard']:.0%} overlap)."
    elif (sweep.flat or sweep.ensemble.clarity >= CLEAR) and leads["agreement"]:
        text += f"none follows the gaps in the data more closely (ARI {own['agreement']:.2f})."
    elif leads["consensus"]:
        text += f"none is nearer to what all {len(table)} find, over all their settings."
    else:
        text += f"of the {len(table)}, it best joins compact groups with what the others find."
    yield sweep.sentence(text, "metrics", at)
    if shared := np.flatnonzero(found == len(table)).tolist():
        which = "every group" if len(shared) == len(found) else sweep.name_groups(shared)
        yield sweep.sentence(f"All {len(table)} methods find {which}.", "groups", at, groups=shared)
