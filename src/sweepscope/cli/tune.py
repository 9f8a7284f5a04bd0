"""`sweepscope tune`."""

from collections.abc import Sequence
from typing import Annotated

import typer

import sweepscope as ss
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
from sweepscope.cli.options import (
    AsJson,
    Command,
    Details,
    Out,
    option,
    parse_parameters,
    running,
    with_parameters,
)
from sweepscope.cli.show import show_new_round
from sweepscope.embedding.methods import find_method, method_names

PLANNER = "openai, anthropic, ollama and others. Without one, nothing leaves this machine."
SCORING = "implicit (the model's own score) or explicit (the composite, with its weights)."
WEIGHTS = "Fixed weights for the composite, beside a goal in words."
GUARD = "Set aside trials that tear or mix what the baseline keeps."
COLOURS = "Labels to colour by, with no weight in the score."


def _tune(
    data: Data,
    method: Annotated[
        str, typer.Argument(metavar="[METHOD]", help=f"{', '.join(method_names())}, or auto")
    ] = "auto",
    out: Out = None,
    goal: Goal = "balanced",
    max_trials: MaxTrials = 8,
    seed: Seed = 0,
    dimensions: Annotated[int, option("N", "2 or 3.")] = 2,
    target: Annotated[float | None, option("SCORE", "Stop at this score.")] = None,
    patience: Annotated[int | None, option("N", "Stop after N trials without a gain.")] = None,
    guard: Annotated[bool, option(None, GUARD)] = True,
    color_by: Annotated[str | None, option("COLUMN", COLOURS)] = None,
    model: Annotated[str | None, option("PROVIDER:NAME", PLANNER, MODEL)] = None,
    base_url: BaseUrl = None,
    scoring: Annotated[str | None, option("MODE", SCORING, MODEL)] = None,
    weights: Annotated[str | None, option("GOAL", WEIGHTS, MODEL)] = None,
    vision: Vision = True,
    timeout: Timeout = None,
    details: Details = False,
    as_json: AsJson = False,
    **typed: list[str],
) -> None:
    """Search for a faithful map of the rows, explaining each step.

    The first trial uses the library's defaults, or the method's parameters that you give.
    """
    from sweepscope.tuning.spec import baseline_method

    tuning = ss.tune(
        data,
        method,
        out=out,
        goal=read_goal(goal),
        weights=None if weights is None else read_goal(weights),
        start=parse_parameters(find_method(baseline_method(method)).parameters, typed),
        max_trials=max_trials,
        seed=seed,
        dimensions=dimensions,
        target=target,
        patience=patience,
        guard=guard,
        color_by=color_by,
        model=model,
        base_url=base_url,
        scoring=scoring,
        vision=vision,
        timeout=timeout,
    )
    show_new_round(tuning, as_json, details)


def for_arguments(args: Sequence[str]) -> Command:
    return running(with_data(with_parameters(_tune, args, method_names(), find_method)))


tune = running(_tune)
