"""The verdict, and the evidence that its sentences point to."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from sweepscope.explorer.answers.sweep import has_iterations, iteration_at
from sweepscope.explorer.requests import Args, embeds, request
from sweepscope.explorer.site import Site
from sweepscope.grouping.stability import trust
from sweepscope.grouping.verdict.records import Sentence
from sweepscope.rounds import gated
from sweepscope.rounds.round import Round
from sweepscope.rounds.sweep import SweepRound
from sweepscope.rounds.verdict import changes_of, stability_of, tracks_of, verdict_of


@request("verdict")
def verdict(site: Site, round: int) -> dict[str, Any]:
    found = site.sweep(round)
    judged = verdict_of(found)
    among = gated.variables(found, site.gate(round))

    def claim(sentence: Sentence) -> dict[str, Any]:
        return {
            "text": gated.sentence(sentence, among),
            "view": sentence.view,
            "settings": sentence.settings,
            "groups": sentence.groups,
        }

    proposed = judged.next_round
    return {
        "setting": judged.setting,
        "separated": judged.separated,
        "headline": judged.headline,
        "evidence": [claim(each) for each in judged.evidence],
        "alternatives": [claim(each.why) for each in judged.alternatives],
        "rejected": [claim(each.why) for each in judged.rejected],
        "nextRound": proposed
        and {
            "method": proposed.method,
            "options": proposed.options if site.live else {},
            "why": claim(proposed.why),
        },
        "groups": judged.groups[["separation", "bimodal"]].to_dict("records"),
        "support": judged.ranking["support"].tolist(),
        "jaccards": judged.ranking["jaccard"].tolist(),
        "resampled": [found.position(each.setting) for each in judged.stability],
        "refittable": found.resampled,
        "account": _account(site, found),
    }


@request("stability")
def stability(site: Site, round: int, at: int) -> dict[str, Any]:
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
def changes(site: Site, round: int, left: int, right: int) -> list[dict[str, Any]]:
    found = site.sweep(round)
    named = changes_of(found, *(iteration_at(found, at).setting for at in (left, right)))
    among = gated.variables(found, site.gate(round))
    return [
        {**change, "drivers": [n for n in change["drivers"] if among is None or n in among]}
        for change in named.to_dict("records")
    ]


@request("tracks")
def tracks(site: Site, round: int) -> dict[str, np.ndarray]:
    """For each group of the pool: its persistence, and the positions where it begins and ends."""
    table = tracks_of(site.sweep(round))
    return {name: table[name].to_numpy() for name in ("persistence", "first", "last")}


def _account(site: Site, round: SweepRound) -> dict[str, Any] | None:
    if not round.numbered("accounts"):
        return None
    from sweepscope.rounds.account import stored_account

    account = stored_account(round, site.gate(round.number))
    parts = ("model", "named", "phases", "warnings")
    return {part: getattr(account, part) for part in parts} if account else None


@embeds
def _evidence(site: Site, round: Round) -> Iterator[tuple[str, Args]]:
    if not has_iterations(round):
        return
    found, about = site.sweep(round.number), {"round": round.number}
    yield "tracks", about
    pairs = set(pairwise(range(len(found.iterations))))
    if found.finished:
        yield "verdict", about
        judged = verdict_of(found)
        for resampled in judged.stability:
            yield "stability", {**about, "at": found.position(resampled.setting)}
        # The settings that the verdict compares with the recommended one.
        for option in (*judged.alternatives, *judged.rejected):
            left, right = sorted(map(found.position, (judged.setting, option.setting)))
            pairs.add((left, right))
    for left, right in sorted(pairs):
        yield "changes", {**about, "left": left, "right": right}
        if right > left + 1:
            yield "flows", {**about, "left": left, "right": right}
