"""`sweepscope score`."""

from pathlib import Path
from typing import Annotated

import typer

from sweepscope.cli import terminal
from sweepscope.cli.data_options import DataInput, with_data
from sweepscope.cli.options import AsJson, Jobs
from sweepscope.cli.tuning_options import Goal, read_goal


@with_data
def score(
    data: DataInput,
    embedding: Annotated[
        str | None,
        typer.Option(
            metavar="MAP",
            help="A map in the data, as X_umap; its columns, as umap_1,umap_2; or a file of "
            "coordinates. By default, the data's only map.",
        ),
    ] = None,
    goal: Goal = "balanced",
    k: Annotated[int, typer.Option(metavar="N", help="Neighbours of each row to compare.")] = 10,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", metavar="FILE", help="Write each row with its reliability."),
    ] = None,
    as_json: AsJson = False,
    n_jobs: Jobs = None,
) -> None:
    """Measure a map that was made anywhere, and say where it misleads."""
    from sweepscope.api.diagnosis import diagnose
    from sweepscope.api.running import working
    from sweepscope.cli.show_diagnosis import show_diagnosis
    from sweepscope.tuning.metrics import REPORTED, values_of

    with working(n_jobs):
        result = diagnose(data.load(), embedding, goal=read_goal(goal), k=k)
        if out is not None:
            result.export(out)
    values, dubious = values_of(result.metrics), int(result.metrics.rows["dubious"].sum())
    if as_json:
        about = {"score": result.score, "metrics": values, "dubious_rows": dubious}
        terminal.print_json(about | {"diagnosis": result.diagnosis, "notes": result.notes})
        return
    terminal.say(f"The map of {len(result.data):,} rows scores {result.score:.2f} of 10.", "bold")
    terminal.bullets([result.diagnosis.score_rationale, *result.notes], "dim")
    terminal.say()
    comments = result.diagnosis.overall_assessment.metric_analysis
    terminal.table(
        ["Metric", "Value", "Meaning"],
        [[REPORTED[each.metric].title, values[each.metric], each.comment] for each in comments],
    )
    terminal.say()
    show_diagnosis(result.diagnosis)
    if out is not None:
        terminal.say(f"\nWrote {out}")
