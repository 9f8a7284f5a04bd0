"""The summary of a sweep and its verdict."""

from typing import Literal

from sweepscope.api.summaries.base import RoundSummary, Summary, about
from sweepscope.api.summaries.final import FinalSummary, summarise_final
from sweepscope.gate import Gate
from sweepscope.grouping.records import Setting
from sweepscope.grouping.verdict.records import NextRound
from sweepscope.llm.records import Usage
from sweepscope.parameters import Params
from sweepscope.rounds import gated
from sweepscope.rounds.account import stored_account
from sweepscope.rounds.evidence import archetypes_of
from sweepscope.rounds.final.folding import final_of
from sweepscope.rounds.sweep import SweepRound

Record = dict[str, bool | int | float | str | None]


class SettingRemark(Summary):
    setting: Setting
    reason: str


class AccountSummary(Summary):
    model: str
    names: dict[int, str]
    phases: dict[str, str]
    warnings: list[str]
    usage: Usage


class LevelSummary(Summary):
    name: str
    count: int
    setting: Setting | None
    recommended: bool
    reason: str


class VerdictSummary(Summary):
    setting: Setting
    separated: bool | None
    headline: str
    cause: str | None
    """What made the groups, if it is a batch or single columns. The headline begins with it."""
    reasons: list[str]
    doubts: list[str]
    levels: list[LevelSummary]
    alternatives: list[SettingRemark]
    rejected: list[SettingRemark]
    next_round: NextRound | None
    advice: dict[str, list[str]]
    """What is said of other settings, under its headings."""
    groups: list[Record]
    account: AccountSummary | None


class ArchetypesSummary(Summary):
    threshold: int
    count: int
    noise_pct: float
    complete: list[Setting]


class SweepSummary(RoundSummary):
    kind: Literal["sweep"] = "sweep"
    final: FinalSummary | None
    parameter: str
    fixed: Params
    iterations: list[Record]
    """Each has its `setting`, and its metrics by the keys of `measures`."""
    failed: list[SettingRemark]
    archetypes: ArchetypesSummary | None
    verdict: VerdictSummary | None
    """None, as are `final` and the archetypes, until an iteration has finished."""


def summarise_sweep(round: SweepRound) -> SweepSummary:
    gate = Gate(round.data)
    return SweepSummary.of(
        round.plan,
        **about(round, gate),
        final=summarise_final(final_of(round)) if round.iterations else None,
        title=round.method.title,
        notes=round.notes,
        measures={each.key: each.title for each in round.method.metrics},
        iterations=[{"setting": each.setting, **each.scores.metrics} for each in round.iterations],
        failed=[{"setting": at, "reason": why} for at, why in round.failures.items()],
        archetypes=archetypes_of(round) if round.iterations else None,
        verdict=summarise_verdict(round, gate) if round.iterations else None,
    )


def summarise_verdict(round: SweepRound, gate: Gate) -> VerdictSummary:
    verdict, account = gated.verdict(round, gate), stored_account(round, gate)
    return VerdictSummary.of(
        verdict,
        alternatives=[SettingRemark.of(each, reason=str(each)) for each in verdict.alternatives],
        rejected=[SettingRemark.of(each, reason=str(each)) for each in verdict.rejected],
        groups=verdict.groups.reset_index().to_dict("records"),
        account=account,
        cause=verdict.cause and verdict.cause.text,
        levels=[LevelSummary.of(each) for each in verdict.levels],
    )
