"""`sweepscope export`."""

from pathlib import Path
from typing import Annotated

import sweepscope as ss
from sweepscope.cli import terminal
from sweepscope.cli.options import Rounds, StudyPath, option, output, running

SETTINGS = "Only these settings or trials of one round."


@running
def export(
    study: StudyPath,
    out: Annotated[Path, output("FILE", ".csv, .tsv, .parquet, .h5ad or .geojson")],
    round: Rounds = None,
    settings: Annotated[str | None, option("A,B", SETTINGS)] = None,
) -> None:
    """Write every input row, by id, with its groups, scores and coordinates."""
    chosen = None if settings is None else [each.strip() for each in settings.split(",")]
    ss.open_study(study).export(out, rounds=round or None, settings=chosen)
    terminal.say(f"Wrote {out}")
