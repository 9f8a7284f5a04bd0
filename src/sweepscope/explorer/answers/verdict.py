"""The verdict, and the evidence that its sentences point to."""

from typing import TypedDict

import numpy as np

from sweepscope.api.summaries.sweep import VerdictSummary, summarise_verdict
from sweepscope.explorer.answers.sweep import iteration_at
from sweepscope.explorer.requests import request
from sweepscope.explorer.site import Site
from sweepscope.explorer.wire import Codes
from sweepscope.grouping.records import Setting
from sweepscope.grouping.stability import STABLE, trust
from sweepscope.grouping.verdict.records import Sentence
from sweepscope.llm.records import QuotedNumber
from sweepscope.rounds import gated
from sweepscope.rounds.account import stored_account
from sweepscope.rounds.verdict import changes_of, stability_of, tracks_of


class Cut(TypedDict):
    """One of the verdict's levels."""

    name: str
    count: int
    setting: Setting | None
    reason: str
    recommended: bool


class Judged(TypedDict):
    """The summary, its sentences with where to check them, and figures for each iteration."""

    summary: VerdictSummary
    evidence: tuple[Sentence, ...]
    doubts: tuple[Sentence, ...]
    levels: list[Cut]
    alternatives: list[Sentence]
    rejected: list[Sentence]
    support: list[float | None]
    jaccards: list[float | None]
    resampled: list[int]
    refittable: bool
    quotes: tuple[QuotedNumber, ...]
    """The numbers in the account, if there is one."""
    stable: dict[int, int]
    """By iteration that was resampled, how many of its groups are stable."""


class Resampled(TypedDict):
    jaccard: list[float | None]
    trust: list[str]
    resamples: int
    rows: int
    consistency: Codes


class GroupChange(TypedDict):
    kind: str
    sources: list[int]
    targets: list[int]
    rows: int
    drivers: list[str]


@request("verdict")
def verdict(site: Site, round: int) -> Judged:
    found, gate = site.sweep(round), site.gate(round)
    judged, account = gated.verdict(found, gate), stored_account(found, gate)
    return {
        "summary": summarise_verdict(found, gate),
        "evidence": judged.evidence,
        "doubts": judged.against,
        "levels": [
            {
                "name": each.name,
                "count": each.count,
                "setting": each.setting,
                "reason": each.reason,
                "recommended": each.recommended,
            }
            for each in judged.levels
        ],
        "alternatives": [each.why for each in judged.alternatives],
        "rejected": [each.why for each in judged.rejected],
        "support": judged.ranking["support"].tolist(),
        "jaccards": judged.ranking["jaccard"].tolist(),
        "resampled": [found.position(each.setting) for each in judged.stability],
        "stable": {
            found.position(each.setting): int((each.jaccard >= STABLE).sum())
            for each in judged.stability
        },
        "quotes": account.quotes if account else (),
        "refittable": found.resampled,
    }


@request("stability")
def stability(site: Site, round: int, at: int) -> Resampled:
    found = site.sweep(round)
    resampled = stability_of(found, iteration_at(found, at).setting)
    return {
        "jaccard": resampled.jaccard.tolist(),
        "trust": [trust(each) for each in resampled.jaccard],
        "resamples": resampled.resamples,
        "rows": resampled.rows,
        # In hundredths; -1 for a row that was never drawn.
        "consistency": np.nan_to_num(100 * resampled.consistency, nan=-1).round().astype(np.int8),
    }


@request("changes")
def changes(site: Site, round: int, left: int, right: int) -> list[GroupChange]:
    found = site.sweep(round)
    named = changes_of(found, *(iteration_at(found, at).setting for at in (left, right)))
    among = gated.variables(found, site.gate(round))
    drivers = [
        [name for name in each if among is None or name in among] for each in named["drivers"]
    ]
    return named.assign(drivers=drivers).to_dict("records")


@request("tracks")
def tracks(site: Site, round: int) -> dict[str, np.ndarray]:
    """For each group of the pool: its persistence, and the positions where it begins and ends."""
    table = tracks_of(site.sweep(round))
    return {name: table[name].to_numpy() for name in ("persistence", "first", "last")}
