"""`sweepscope compare`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import sweepscope as ss
from sweepscope.cli import terminal
from sweepscope.cli.data_options import Data, with_data
from sweepscope.cli.model_options import (
    MODEL,
    BaseUrl,
    Goal,
    MaxTrials,
    Seed,
    Timeout,
    Vision,
    read_goal,
)
from sweepscope.cli.options import AsJson, Out, option, running

if TYPE_CHECKING:
    from sweepscope.api.contest import Contest

FIGURE_FORMATS = (".png", ".svg", ".pdf")
FIGURE = "Where to draw the trajectories: .png, .svg or .pdf."
COLUMNS = {
    "method": "Method",
    "planner": "Planner",
    "scoring": "Scoring",
    "goal_score": "Composite",
    "real_gain": "Real gain",
    "trials": "Trials",
    "correlation": "Correlation",
    "cost": "Cost ($)",
}


@running
@with_data
def compare(
    data: Data,
    methods: Annotated[str, option("A,B", "The methods to tune.")] = "umap,tsne,pacmap",
    out: Out = None,
    figure: Annotated[Path | None, option("FILE", FIGURE)] = None,
    goal: Goal = "balanced",
    max_trials: MaxTrials = 8,
    seed: Seed = 0,
    built_in: Annotated[bool, option(None, "Include the built-in planner.")] = True,
    model: Annotated[
        list[str] | None, option("PROVIDER:NAME", "A model. It can be repeated.", MODEL)
    ] = None,
    scoring: Annotated[str, option("A,B", "The models' modes.", MODEL)] = "implicit,explicit",
    base_url: BaseUrl = None,
    vision: Vision = True,
    timeout: Timeout = None,
    as_json: AsJson = False,
) -> None:
    """Tune with several planners, methods and scoring modes, and set the results side by side."""
    from sweepscope.study.outputs import replacing

    if figure is not None and figure.suffix.lower() not in FIGURE_FORMATS:
        formats = ", ".join(FIGURE_FORMATS)
        raise ss.InputError(f"--figure must end in {formats}, not {figure.name!r}.")
    contest = ss.compare(
        data,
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
        terminal.print_json(contest.summary())
    else:
        _show(contest)
    if figure is not None and contest.tunings:
        study = next(iter(contest.tunings.values()))._study
        with replacing(figure, study.inputs) as partial:
            contest.figure().savefig(partial, format=figure.suffix[1:].lower())
    if not as_json and contest.tunings:
        terminal.say(f"Wrote {figure}" if figure else "Add --figure NAME.png for the trajectories.")
    for problem in contest.runs["problem"].dropna():
        raise ss.ModelError(problem)


def _show(contest: Contest) -> None:
    table, summary = contest.table, contest.summary()
    terminal.heading("Score of the baseline → score of the best trial, on each planner's own scale")
    planners = {key: "\n".join(key) for key in table.columns}
    rows = [{"method": method, **row} for method, row in table.iterrows()]
    terminal.table({"method": "Method"} | planners, rows)
    terminal.heading("On one scale: the composite of each best trial under the goal's weights")
    terminal.table(COLUMNS, list(map(vars, summary.runs)))
    if summary.correlation is not None:
        terminal.say(
            f"Within tunings, the models' scores correlate with the composite at "
            f"{summary.correlation:.2f} (Pearson)."
        )
