"""`sweepscope tune`."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, Any

import typer

from sweepscope.cli.data_options import DataInput, with_data
from sweepscope.cli.options import (
    AsJson,
    Jobs,
    Out,
    Scheduler,
    declared_for,
    parse_parameters,
    with_parameters,
)
from sweepscope.cli.tuning_options import (
    MODEL,
    BaseUrl,
    Goal,
    MaxTrials,
    Seed,
    Timeout,
    Vision,
    read_goal,
)
from sweepscope.embedding.methods import find_method, method_names


def _tune(
    data: DataInput,
    method: Annotated[
        str, typer.Argument(metavar="[METHOD]", help=f"{', '.join(method_names())}, or auto")
    ] = "auto",
    out: Out = None,
    goal: Goal = "balanced",
    max_trials: MaxTrials = 8,
    seed: Seed = 0,
    dimensions: Annotated[int, typer.Option(metavar="N", help="2 or 3.")] = 2,
    target: Annotated[
        float | None, typer.Option(metavar="SCORE", help="Stop at this score.")
    ] = None,
    patience: Annotated[
        int | None, typer.Option(metavar="N", help="Stop after this many trials without a gain.")
    ] = None,
    color_by: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="Labels to colour by, with no weight in the score."),
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(
            metavar="PROVIDER:NAME",
            help="openai, anthropic or google. Without one, nothing leaves this machine.",
            rich_help_panel=MODEL,
        ),
    ] = None,
    base_url: BaseUrl = None,
    scoring: Annotated[
        str | None,
        typer.Option(
            metavar="MODE",
            help="implicit (the model's own score) or explicit (the composite, with its weights).",
            rich_help_panel=MODEL,
        ),
    ] = None,
    weights: Annotated[
        str | None,
        typer.Option(
            metavar="GOAL",
            help="Fixed weights for the composite, beside a goal in words.",
            rich_help_panel=MODEL,
        ),
    ] = None,
    vision: Vision = True,
    timeout: Timeout = None,
    as_json: AsJson = False,
    n_jobs: Jobs = None,
    scheduler: Scheduler = None,
    **typed: list[str],
) -> None:
    """Search for a faithful map of the rows, explaining each step.

    The first trial uses the library's defaults, or the method's parameters that you give.
    """
    from sweepscope.api.running import working
    from sweepscope.cli.show import show_findings
    from sweepscope.cli.show_tuning import show_new_tuning
    from sweepscope.rounds.findings import open_findings
    from sweepscope.rounds.tuning import run_tuning
    from sweepscope.study.folder import require_usable
    from sweepscope.tuning.labels import unweighted_labels
    from sweepscope.tuning.spec import baseline_method, find_endpoint, make_spec

    endpoint = find_endpoint(model, base_url, timeout)
    spec = make_spec(
        method,
        endpoint,
        goal=read_goal(goal),
        weights=None if weights is None else read_goal(weights),
        start=parse_parameters(find_method(baseline_method(method)).parameters, typed),
        max_trials=max_trials,
        seed=seed,
        dimensions=dimensions,
        scoring=scoring,
        target=target,
        patience=patience,
        vision=vision,
    )
    if out is not None:
        require_usable(out)
    with working(n_jobs, scheduler):
        dataset = data.load()
        if color_by is not None:
            spec = replace(spec, color_by=unweighted_labels(dataset, color_by))
        if not as_json:
            show_findings(open_findings(dataset, {}))
        show_new_tuning(run_tuning(out, dataset, spec, endpoint), as_json)


def for_arguments(args: Sequence[str]) -> Callable[..., Any]:
    """The command with the options of the method that `args` names, or else of all."""
    return with_data(with_parameters(_tune, declared_for(args, method_names(), find_method)))


tune = with_data(with_parameters(_tune, {}))
