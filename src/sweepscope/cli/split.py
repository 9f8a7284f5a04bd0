"""`sweepscope split`."""

from collections.abc import Sequence
from typing import Annotated

import typer

from sweepscope.cli.edit import Number, grouped
from sweepscope.cli.options import (
    AsJson,
    Command,
    Details,
    StudyPath,
    option,
    parse_parameters,
    running,
    with_parameters,
)
from sweepscope.cli.show import show_new_round
from sweepscope.grouping.methods import find_method, method_names

METHOD = "By default, the method that found the group."


def _split(
    study: StudyPath,
    group: Annotated[str, typer.Argument(metavar="GROUP", help="Its number or name.")],
    method: Annotated[str | None, option("NAME", METHOD)] = None,
    round: Number = None,
    details: Details = False,
    as_json: AsJson = False,
    **typed: list[str],
) -> None:
    """Sweep one final group, prepared afresh. Its parts take its place in the final groups."""
    declared = {p.name: p for name in method_names() for p in find_method(name).parameters}
    params = parse_parameters(declared.values(), typed)
    sweep = grouped(study, round).split(group, method, **params)
    said = f"Saved as round {sweep.number}. These replace the group; `sweepscope undo` restores it."
    show_new_round(sweep, as_json, details, said)


def for_arguments(args: Sequence[str]) -> Command:
    return running(with_parameters(_split, (), method_names(), find_method))


split = running(_split)
