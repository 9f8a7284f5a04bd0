"""`sweepscope export`."""

from pathlib import Path
from typing import Annotated

import sweepscope as ss
from sweepscope.cli import terminal
from sweepscope.cli.options import Rounds, StudyPath, option, output, running

SETTINGS = "These settings or trials of one round, or all. After a choice, only that is written."


@running
def export(
    study: StudyPath,
    out: Annotated[Path, output("FILE", ".csv, .tsv, .xlsx, .parquet, .h5ad or .geojson")],
    round: Rounds = None,
    settings: Annotated[str | None, option("A,B", SETTINGS)] = None,
) -> None:
    """Write every input row, by id, with its final group, scores and coordinates."""
    chosen = (
        settings if settings in (None, "all") else [s.strip() for s in str(settings).split(",")]
    )
    ss.open_study(study).export(out, rounds=round or None, settings=chosen)
    terminal.say(f"Wrote {out}")
