"""Options that the commands about tunings share."""

import re
from typing import Annotated, NoReturn

import typer

from sweepscope.errors import InputError, plain

MODEL = "Language model"
MODEL_FAILED = 1

Goal = Annotated[
    str,
    typer.Option(
        "--goal",
        metavar="GOAL",
        help="local, balanced or global; a preset; weights, as in neighbor_recall=2,stress=1; "
        "or, with a model, a sentence.",
    ),
]
MaxTrials = Annotated[
    int, typer.Option(metavar="N", help="The most trials, the baseline included.")
]
Seed = Annotated[int, typer.Option(metavar="N", help="The seed of every trial.")]
BaseUrl = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        help="A server of your own. Its key, if any, is read from SWEEPSCOPE_API_KEY.",
        rich_help_panel=MODEL,
    ),
]
Vision = Annotated[
    bool, typer.Option(help="Show the model the plot, as well as text.", rich_help_panel=MODEL)
]
Timeout = Annotated[
    float | None,
    typer.Option(
        metavar="SECONDS", help="The wait for a reply; 300 unless set.", rich_help_panel=MODEL
    ),
]


def fail_with(problem: str) -> NoReturn:
    """End a command whose model failed, once what had finished has been shown."""
    typer.echo(f"Error: {plain(problem)}", err=True)
    raise typer.Exit(MODEL_FAILED)


def read_goal(text: str) -> str | dict[str, float]:
    """`a=1,b=2` as weights. A name or a sentence stays as it is."""
    if not re.match(r"\s*\w+\s*=", text):
        return text
    pairs = [part.partition("=") for part in text.split(",")]
    try:
        return {name.strip(): float(weight) for name, _, weight in pairs}
    except ValueError:
        raise InputError(f"Write weights as neighbor_recall=2,stress=1, not {text!r}.") from None
