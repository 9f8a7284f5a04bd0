"""Puts the evidence together as a verdict."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import pandas as pd

from sweepscope.data.dataset import Dataset
from sweepscope.data.wording import counted
from sweepscope.grouping.archetypes import Archetypes
from sweepscope.grouping.stability import trust
from sweepscope.grouping.tree import Tree
from sweepscope.grouping.verdict import causes, comparison, next_round
from sweepscope.grouping.verdict.bimodal import bimodal_groups
from sweepscope.grouping.verdict.choice import Choice, choose, resample_spread
from sweepscope.grouping.verdict.differences import Drivers
from sweepscope.grouping.verdict.doubts import doubts, too_wide
from sweepscope.grouping.verdict.evidence import SweepEvidence
from sweepscope.grouping.verdict.levels import levels_of, nearest_to_the_tree, one_group
from sweepscope.grouping.verdict.nodes import tree_of
from sweepscope.grouping.verdict.others import weigh_others
from sweepscope.grouping.verdict.reasons import headline, reasons
from sweepscope.grouping.verdict.records import Level, Verdict


@dataclass(frozen=True, eq=False)
class Context:
    """What is known of a sweep beyond its labels."""

    data: Dataset
    tracks: pd.DataFrame
    archetypes: Archetypes | None
    drivers: Drivers
    traits: Callable[[int], dict[int, list[str]]]
    """What sets apart each group of the iteration at a position."""


def judge(sweep: SweepEvidence, context: Context) -> Verdict:
    data = context.data
    choice = choose(sweep)
    tree = tree_of(sweep, choice)
    if data.source.kind == "cells":
        choice = nearest_to_the_tree(sweep, choice, tree)
    at = choice.best
    groups, levels = _group_evidence(sweep, at, context.tracks), _levels(sweep, choice, tree, data)
    conclusion = headline(sweep, choice)
    alternatives, rejected = weigh_others(
        sweep, choice, levels, context.archetypes, context.drivers
    )
    edge = next_round.beyond_edge(sweep, at)
    proposal = next_round.past(sweep, at, edge) if edge else next_round.next_check(sweep, at, data)
    cause = causes.batch_cause(sweep, at, data.batches)
    if cause:
        proposal = next_round.corrected(sweep, at, data) or proposal
    elif choice.separated:
        cause = causes.column_cause(sweep, at, data)
    support = tuple(reasons(sweep, choice, context.traits(at)))
    if sweep.peers:
        groups["methods"] = found_by = comparison.finders(sweep, at)
        support += tuple(comparison.for_the_method(sweep, at, found_by))
    against = [*doubts(sweep, choice, groups), *([edge.doubt] if edge else [])]
    if choice.separated is False and sweep.regions and not (sweep.method.can.terms or sweep.span):
        strays, rule = causes.strays(data.features)
        if rule or (sweep.method.can.any_shape and strays.any()):
            found = f"One group and {counted(int(strays.sum()), 'stray row')}"
            conclusion = f"{found}: a continuum, with no real groups in it."
            levels, alternatives, against = one_group(strays, f"{found}."), (), []
            support = tuple(each for each in support if each.view == "separation")
    if too_wide(sweep, data) and (instead := next_round.next_check(sweep, at, data)):
        proposal = instead
        if instead.method != sweep.method.name:
            wide = f"Density cannot part these vectors of {len(sweep.space.names):,} columns"
            conclusion = f"{wide}: sweep {instead.method} instead. At best: {conclusion}"
    jaccards = [sweep.mean_jaccard(at) for at in range(len(sweep.iterations))]
    return Verdict(
        parameter=sweep.plan.parameter,
        setting=sweep.setting(at),
        separated=choice.separated,
        headline=f"{cause.text} {conclusion}" if cause else conclusion,
        evidence=support,
        alternatives=alternatives,
        rejected=rejected,
        next_round=proposal,
        groups=groups,
        ranking=sweep.ranking.assign(jaccard=jaccards),
        stability=tuple(sweep.stability[each] for each in sorted(sweep.stability, key=at.__ne__)),
        cause=cause,
        against=tuple(against),
        levels=levels,
        tree=tree,
        comparison=sweep.peers and sweep.peers.table.set_index("method"),
    )


def with_levels(sweep: SweepEvidence, verdict: Verdict, data: Dataset) -> Verdict:
    """A verdict that was stored without a tree keeps its choice and its words, and gains one."""
    positions = {each.setting: at for at, each in enumerate(sweep.iterations)}
    known = {positions[each.setting]: each for each in verdict.stability}
    choice = Choice(positions[verdict.setting], verdict.separated)
    sweep.stability |= known
    resample_spread(sweep, choice.best)
    sweep.stability |= known
    tree = tree_of(sweep, choice)
    return replace(verdict, tree=tree, levels=_levels(sweep, choice, tree, data))


def _levels(sweep: SweepEvidence, choice: Choice, tree: Tree, data: Dataset) -> tuple[Level, ...]:
    rare = data.source.kind == "cells" or bool(data.roles.text)
    return levels_of(sweep, choice, tree, rare=rare and sweep.method.can.touching)


def _group_evidence(sweep: SweepEvidence, at: int, tracks: pd.DataFrame) -> pd.DataFrame:
    iteration = sweep.iterations[at]
    lives = tracks[tracks["position"] == at].set_index("group")
    table = pd.DataFrame({"size": sweep.sizes(at), "jaccard": sweep.jaccard(at)}, index=lives.index)
    table["trust"] = table["jaccard"].map(trust)
    table["separation"] = sweep.separation(at).reindex(table.index)
    table[["persistence", "lifespan"]] = lives[["persistence", "lifespan"]]
    for end in ("first", "last"):
        table[end] = lives[end].map(sweep.setting)
    return table.assign(bimodal=bimodal_groups(iteration))
