"""The data check of a round."""

from collections.abc import Mapping
from typing import Any

from sweepscope.data.check import Finding, check
from sweepscope.data.dataset import Dataset
from sweepscope.data.text.cleaning import cleaned
from sweepscope.rounds.round import Round
from sweepscope.rounds.sweep import SweepRound


def open_findings(data: Dataset, params: Mapping[str, Any]) -> tuple[Finding, ...]:
    """What the check finds that a method with these parameters would still be misled by."""
    return tuple(finding for finding in check(data) if _matters(finding, params))


def _matters(finding: Finding, params: Mapping[str, Any]) -> bool:
    phrases = finding.options.get("remove")
    if not isinstance(phrases, list):
        return True
    if "remove" not in params:
        return False
    return any(each.isalnum() for text in cleaned(phrases, params["remove"] or ()) for each in text)


def findings_of(round: Round) -> tuple[Finding, ...]:
    params = round.plan.fixed if isinstance(round, SweepRound) else {}
    return round.derived("findings", tuple[Finding, ...], lambda: open_findings(round.data, params))
