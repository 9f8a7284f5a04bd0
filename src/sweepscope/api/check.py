"""`check`."""

from typing import Any

from sweepscope.api.summaries.base import Summary
from sweepscope.data import check as checking
from sweepscope.data.guess import guess_roles
from sweepscope.data.load import load


class DataSummary(Summary):
    source: str
    rows: int
    assumed: list[str]
    notes: list[str]
    findings: list[checking.Finding]


def check(data: Any) -> list[checking.Finding]:
    """Find what would distort a result, each with the option that removes it.

    It looks for duplicates, gaps, extreme values, columns that add nothing, and repeated text.
    """
    return list(checking.check(load(data)))


def summarise_data(source: Any, **options: Any) -> DataSummary:
    """How a source is read, with its roles guessed as by `explore`, and what the check finds."""
    data, assumed = guess_roles(source, **options)
    # Columns are quickly prepared, and genes are not.
    prepared = data.prepared if data.basis.kind == "columns" else data.basis
    notes, name = [*data.notes, *prepared.notes], data.source.name
    return DataSummary(
        source=name, rows=len(data), assumed=list(assumed), notes=notes, findings=check(data)
    )
