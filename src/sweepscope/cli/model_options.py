"""Options about language models and tunings, which several commands share."""

import re
from typing import Annotated

from sweepscope.cli.options import option
from sweepscope.errors import InputError

MODEL = "Language model"
GOALS = (
    "local, balanced or global; a preset; weights, as in neighbor_recall=2,stress=1; "
    "or, with a model, a sentence."
)
ACCOUNT = "A model to name the groups and write an account, from aggregates and top terms."
SERVER = "A server of your own. Its key, if any, is read from SWEEPSCOPE_API_KEY."

Goal = Annotated[str, option("GOAL", GOALS, None, "--goal")]
MaxTrials = Annotated[int, option("N", "The most trials, the baseline included.")]
Seed = Annotated[int, option("N", "The seed of every trial.")]
Model = Annotated[str | None, option("PROVIDER:NAME", ACCOUNT, MODEL)]
Exemplars = Annotated[
    bool, option(None, "Also send the model three rows of each group.", MODEL, "--exemplars")
]
BaseUrl = Annotated[str | None, option("URL", SERVER, MODEL)]
Vision = Annotated[bool, option(None, "Show the model the plot, as well as text.", MODEL)]
Timeout = Annotated[float | None, option("SECONDS", "The wait for a reply; 300 unless set.", MODEL)]


def read_goal(text: str) -> str | dict[str, float]:
    """`a=1,b=2` as weights. A name or a sentence stays as it is."""
    if not re.match(r"\s*\w+\s*=", text):
        return text
    pairs = [part.partition("=") for part in text.split(",")]
    try:
        return {name.strip(): float(weight) for name, _, weight in pairs}
    except ValueError:
        raise InputError(f"Write weights as neighbor_recall=2,stress=1, not {text!r}.") from None
