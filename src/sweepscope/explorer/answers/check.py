"""The data check of a round's rows."""

from collections.abc import Iterator

from sweepscope.data.check import Finding
from sweepscope.explorer.requests import Args, embeds, request
from sweepscope.explorer.site import Site
from sweepscope.rounds.findings import findings_of
from sweepscope.rounds.round import Round


@request("check")
def check(site: Site, round: int) -> list[Finding]:
    found = site.round(round)

    def may_show(finding: Finding) -> bool:
        quotes_text = "remove" in finding.options and site.hides_text(found.data)
        return not quotes_text and bool(site.told_notes([str(finding)], found.data))

    return list(filter(may_show, findings_of(found)))


@embeds
def _findings(site: Site, round: Round) -> Iterator[tuple[str, Args]]:
    yield "check", {"round": round.number}
