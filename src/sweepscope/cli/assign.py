"""`sweepscope assign`."""

import warnings
from pathlib import Path
from typing import Annotated

import typer

from sweepscope.cli import terminal
from sweepscope.cli.edit import Number, grouped
from sweepscope.cli.options import StudyPath, output, running
from sweepscope.cli.page import Page, Section
from sweepscope.errors import DriftWarning

NEW_ROWS = "A file with the columns that the groups were found in."
TITLES = {"group": "Group", "name": "Name", "rows": "Rows", "share": "Share", "before": "Before"}


@running
def assign(
    study: StudyPath,
    new_rows: Annotated[Path, typer.Argument(metavar="NEW_ROWS", help=NEW_ROWS)],
    out: Annotated[Path, output("FILE", ".csv, .tsv, .xlsx or .parquet")],
    round: Number = None,
) -> None:
    """Give new rows a final group, name and confidence, and say how they differ from the old."""
    final = grouped(study, round).final
    with warnings.catch_warnings(action="ignore", category=DriftWarning):
        table = final.assign(new_rows, out)
    drift, sizes = table.attrs["drift"], table["group"].value_counts()
    changes = Section("The new rows differ from those that were grouped", drift, "yellow")
    page = Page(details=False, ending=f"Wrote {out}", reserved=changes.height(len(drift)))
    page.say(
        f"Rows: {len(table):,}. In no group: {sizes.get(-1, 0):,}. "
        f"Unfamiliar: {table['unfamiliar'].sum():,}.{' No drift was found.' * (not drift)}",
        "bold",
    )
    terminal.section(changes.title, drift, changes.style)
    rows = [
        {
            "group": each.group,
            "name": each.name,
            "rows": sizes.get(each.group, 0),
            "share": f"{sizes.get(each.group, 0) / len(table):.1%}",
            "before": f"{each.share:.1%}",
        }
        for each in final.summary().groups
    ]
    page.table(TITLES, sorted(rows, key=lambda row: -row["rows"]), rest=f"in {out}")
    page.end()
