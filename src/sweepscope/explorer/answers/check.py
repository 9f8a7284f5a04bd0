"""The data check of a round's rows."""

from collections.abc import Iterator

from sweepscope.data.check import Finding
from sweepscope.explorer.requests import Args, embeds, request
from sweepscope.explorer.site import Site
from sweepscope.rounds import gated
from sweepscope.rounds.round import Round


@request("check")
def check(site: Site, round: int) -> tuple[Finding, ...]:
    return gated.findings(site.round(round), site.gate(round))


@embeds
def _findings(site: Site, round: Round) -> Iterator[tuple[str, Args]]:
    yield "check", {"round": round.number}
