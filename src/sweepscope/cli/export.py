"""`sweepscope export`."""

from pathlib import Path
from typing import Annotated

import typer

from sweepscope.cli import terminal
from sweepscope.cli.options import StudyPath


def export(
    study: StudyPath,
    out: Annotated[
        Path,
        typer.Option("--out", "-o", metavar="FILE", help=".csv, .tsv, .parquet, .h5ad or .geojson"),
    ],
    round: Annotated[
        list[int] | None, typer.Option(metavar="N", help="Only this round. It can be repeated.")
    ] = None,
    settings: Annotated[
        str | None, typer.Option(metavar="A,B", help="Only these settings or trials of one round.")
    ] = None,
) -> None:
    """Write every input row, by id, with its groups, scores and coordinates."""
    from sweepscope.api.running import working
    from sweepscope.api.study import open_study

    chosen = None if settings is None else [each.strip() for each in settings.split(",")]
    with working():
        open_study(study).export(out, rounds=round or None, settings=chosen)
    terminal.say(f"Wrote {out}")
