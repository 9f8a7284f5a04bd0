"""`sweepscope score`."""

from pathlib import Path
from typing import Annotated

import sweepscope as ss
from sweepscope.cli import terminal
from sweepscope.cli.data_options import Data, with_data
from sweepscope.cli.model_options import Goal, read_goal
from sweepscope.cli.options import AsJson, option, output, running
from sweepscope.cli.show_diagnosis import show_diagnosis

MAP = (
    "A map in the data, as X_umap; its columns, as umap_1,umap_2; or a file of coordinates. "
    "By default, the data's only map."
)


@running
@with_data
def score(
    data: Data,
    embedding: Annotated[str | None, option("MAP", MAP)] = None,
    goal: Goal = "balanced",
    k: Annotated[int, option("N", "Neighbours of each row to compare.")] = 10,
    out: Annotated[Path | None, output("FILE", "Write each row with its reliability.")] = None,
    as_json: AsJson = False,
) -> None:
    """Measure a map that was made anywhere, and say where it misleads."""
    result = ss.diagnose(data, embedding, goal=read_goal(goal), k=k)
    if out is not None:
        result.export(out)
    found = result.summary()
    if as_json:
        terminal.print_json(found)
        return
    terminal.say(f"The map of {found.rows:,} rows scores {found.score:.2f} of 10.", "bold")
    terminal.bullets([found.diagnosis.score_rationale, *found.notes], "dim")
    terminal.say()
    rows = [
        {"title": found.measures[each.metric], "value": found.metrics[each.metric], **vars(each)}
        for each in found.diagnosis.overall_assessment.metric_analysis
    ]
    terminal.table({"title": "Metric", "value": "Value", "comment": "Meaning"}, rows)
    terminal.say()
    show_diagnosis(found.diagnosis)
    if out is not None:
        terminal.say(f"\nWrote {out}")
