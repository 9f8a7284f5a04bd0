"""How a file is read, and what the data check finds in it."""

from typing import Any

from sweepscope.api.check import DataSummary, summarise_data
from sweepscope.api.sharing.leave import Leave
from sweepscope.data.check import check
from sweepscope.data.guess import guess_roles
from sweepscope.gate import Gate, columns_in_use, id_column

MOST_COLUMNS = 100


class FileSummary(DataSummary):
    columns: dict[str, str]
    """The first columns of the table, each with its kind."""
    column_count: int
    matrices: dict[str, int]
    """The width of each."""


def summarise_file(source: Any, leave: Leave, **options: Any) -> FileSummary:
    data, assumed = guess_roles(source, **options)
    table, notes = data.whole_table, []
    if leave.rows:
        whole = summarise_data(data)
        notes, found = whole.notes, whole.findings
    else:
        gate = Gate(data, filter(None, columns_in_use(data) - {id_column(data)}))
        found = leave.findings(check(gate.data), gate)
    return FileSummary(
        source=data.source.name,
        rows=len(data),
        assumed=list(assumed),
        notes=notes,
        findings=found,
        columns={
            name: f"{column.dtype}, {column.astype(str).nunique():,} distinct"
            for name, column in table.iloc[:, :MOST_COLUMNS].items()
        },
        column_count=table.shape[1],
        matrices={key: matrix.shape[1] for key, matrix in data.source.matrices.items()},
    )
