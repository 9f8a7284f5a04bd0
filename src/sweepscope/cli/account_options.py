"""The options with which a model writes an account of a sweep."""

from typing import Annotated

import typer

from sweepscope.cli.tuning_options import MODEL

Model = Annotated[
    str | None,
    typer.Option(
        metavar="PROVIDER:NAME",
        help="A model to name the groups and write an account, from aggregates and top terms.",
        rich_help_panel=MODEL,
    ),
]
Exemplars = Annotated[
    bool,
    typer.Option(
        "--exemplars", help="Also send the model three rows of each group.", rich_help_panel=MODEL
    ),
]
