"""The summary of a whole study."""

from sweepscope.api.summaries.base import Summary
from sweepscope.api.summaries.final import FinalSummary
from sweepscope.api.summaries.sweep import SweepSummary
from sweepscope.api.summaries.tuning import TuningSummary
from sweepscope.study.journal import Entry


class StudySummary(Summary):
    final: FinalSummary | None
    """None without a sweep, and in the summary of a single round."""
    source: str
    rows: int
    rounds: list[SweepSummary | TuningSummary]
    journal: list[Entry]
