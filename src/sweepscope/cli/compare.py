"""`sweepscope compare`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sweepscope.cli import terminal
from sweepscope.cli.data_options import DataInput, with_data
from sweepscope.cli.options import AsJson, Jobs, Out, Scheduler
from sweepscope.cli.tuning_options import (
    MODEL,
    BaseUrl,
    Goal,
    MaxTrials,
    Seed,
    Timeout,
    Vision,
    fail_with,
    read_goal,
)
from sweepscope.errors import InputError

if TYPE_CHECKING:
    from sweepscope.api.contest import Contest

FIGURE_FORMATS = (".png", ".svg", ".pdf")


@with_data
def compare(
    data: DataInput,
    methods: Annotated[
        str, typer.Option(metavar="A,B", help="The methods to tune.")
    ] = "umap,tsne,pacmap",
    out: Out = None,
    figure: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where to draw the trajectories: .png, .svg or .pdf."),
    ] = None,
    goal: Goal = "balanced",
    max_trials: MaxTrials = 8,
    seed: Seed = 0,
    built_in: Annotated[bool, typer.Option(help="Include the built-in planner.")] = True,
    model: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PROVIDER:NAME", help="A model. It can be repeated.", rich_help_panel=MODEL
        ),
    ] = None,
    scoring: Annotated[
        str, typer.Option(metavar="A,B", help="The models' scoring modes.", rich_help_panel=MODEL)
    ] = "implicit,explicit",
    base_url: BaseUrl = None,
    vision: Vision = True,
    timeout: Timeout = None,
    as_json: AsJson = False,
    n_jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Tune with several planners, methods and scoring modes, and set the results side by side."""
    from sweepscope.api import compare as api
    from sweepscope.api.running import working
    from sweepscope.study.export import replacing
    from sweepscope.tuning.spec import find_endpoint

    if figure is not None and figure.suffix.lower() not in FIGURE_FORMATS:
        raise InputError(f"--figure must end in {', '.join(FIGURE_FORMATS)}, not {figure.name!r}.")
    for name in model or []:
        # A missing key is found before the data is read.
        find_endpoint(name, base_url, timeout)
    with working(n_jobs, scheduler):
        contest = api.compare(
            data.load(),
            methods,
            models=model or (),
            scoring=scoring,
            built_in=built_in,
            goal=read_goal(goal),
            max_trials=max_trials,
            seed=seed,
            out=out,
            base_url=base_url,
            vision=vision,
            timeout=timeout,
        )
    if as_json:
        runs = contest.runs.to_dict("records")
        terminal.print_json({"runs": runs, "correlation": contest.correlation})
    else:
        _show(contest)
    if figure is not None and contest.tunings:
        with replacing(figure) as partial:
            contest.figure().savefig(partial, format=figure.suffix[1:].lower())
    if not as_json and contest.tunings:
        terminal.say(f"Wrote {figure}" if figure else "Add --figure NAME.png for the trajectories.")
    for problem in contest.runs["problem"].dropna():
        fail_with(problem)


def _show(contest: Contest) -> None:
    table, runs = contest.table, contest.runs
    terminal.heading("Score of the baseline → score of the best trial, on each planner's own scale")
    terminal.table(["Method", *map("\n".join, table.columns)], list(table.itertuples()))
    terminal.heading("On one scale: the composite of each best trial under the goal's weights")
    columns = {
        "method": "Method",
        "planner": "Planner",
        "scoring": "Scoring",
        "goal_score": "Composite",
        "real_gain": "Real gain",
        "trials": "Trials",
        "correlation": "Correlation",
        "cost": "Cost ($)",
    }
    runs["real_gain"] = runs["real_gain"].map({True: "yes", False: "no"})
    terminal.table(list(columns.values()), list(runs[list(columns)].itertuples(index=False)))
    if contest.correlation is not None:
        terminal.say(
            f"Within tunings, the models' scores correlate with the composite at "
            f"{contest.correlation:.2f} (Pearson)."
        )
