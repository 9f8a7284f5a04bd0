"""The data check of a round's rows."""

from sweepscope.data.check import Finding
from sweepscope.explorer.requests import request
from sweepscope.explorer.site import Site
from sweepscope.rounds import gated


@request("check")
def check(site: Site, round: int) -> tuple[Finding, ...]:
    return gated.findings(site.round(round), site.gate(round))
