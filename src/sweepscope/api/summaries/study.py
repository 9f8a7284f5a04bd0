"""The summary of a whole study."""

from sweepscope.api.summaries.base import Summary
from sweepscope.api.summaries.sweep import SweepSummary
from sweepscope.api.summaries.tuning import TuningSummary
from sweepscope.study.journal import Entry


class StudySummary(Summary):
    source: str
    rows: int
    rounds: list[SweepSummary | TuningSummary]
    journal: list[Entry]
