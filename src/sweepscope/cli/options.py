"""Options that several commands share, and options made from declared parameters."""

import functools
import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from sweepscope.parameters import Parameter, find_parameter, shown

RUNNING = "Running"

StudyPath = Annotated[Path, typer.Argument(metavar="STUDY", help="A study folder.")]
Out = Annotated[
    Path | None,
    typer.Option(
        "--out",
        "-o",
        metavar="STUDY",
        help="The study to save to. An existing one gains a round, or resumes an unfinished one.",
    ),
]
Jobs = Annotated[
    int | None,
    typer.Option(metavar="N", help="Cores to use. By default, all.", rich_help_panel=RUNNING),
]
Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="A Dask scheduler to run on.", rich_help_panel=RUNNING),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]

Typed = dict[str, list[str]]
"""What was typed for each of a method's parameters."""


def with_parameters(
    command: Callable[..., Any], declared: Mapping[str, Iterable[Parameter]]
) -> Callable[..., Any]:
    """Add an option for each parameter of some methods, given by the methods' names.

    The command's `**typed` receives those that were given; `parse_parameters` reads them.
    """
    signature = inspect.signature(command)
    own = [each for each in signature.parameters.values() if each.kind != each.VAR_KEYWORD]
    uses: dict[str, dict[str, Parameter]] = {}
    for method, parameters in declared.items():
        for parameter in parameters:
            if parameter.name not in signature.parameters:
                uses.setdefault(parameter.name, {})[method] = parameter

    @functools.wraps(command)
    def run(*args: Any, **given: Any) -> Any:
        typed = {name: given.pop(name) for name in uses}
        typed = {n: [str(v)] if isinstance(v, bool) else v for n, v in typed.items()}
        return command(*args, **given, **{name: texts for name, texts in typed.items() if texts})

    everything = [*own, *(_option(by_method) for by_method in uses.values())]
    run.__signature__ = inspect.Signature(everything)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in everything}
    return run


def declared_for(
    args: Sequence[str], methods: Sequence[str], find: Callable[[str], Any]
) -> dict[str, Iterable[Parameter]]:
    """The parameters of the method in `COMMAND DATA METHOD`, or else of all: imports are slow."""
    named = [name for name in methods if name in args[2:3]] or methods
    return {name: find(name).parameters for name in named}


def _option(by_method: dict[str, Parameter]) -> inspect.Parameter:
    first = next(iter(by_method.values()))
    flag = first.name.replace("_", "-")
    default = "" if first.default in (None, []) else f" Default: {shown(first.default)}."
    repeat = " Repeat the option for each." if first.kind == "texts" else ""
    metavars = {"int": "N", "float": "X", "choice": "NAME", "text": "TEXT", "texts": "TEXT"}
    about = typer.Option(
        f"--{flag}/--no-{flag}" if first.kind == "bool" else f"--{flag}",
        metavar=metavars.get(first.kind),
        help=f"({', '.join(by_method)}) {first.meaning}{repeat}{default}",
        rich_help_panel="Parameters of the methods",
        show_default=False,
    )
    kind: Any = bool | None if first.kind == "bool" else list[str] | None
    return inspect.Parameter(
        first.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind, about]
    )


def parse_parameters(declared: Iterable[Parameter], typed: Typed) -> dict[str, Any]:
    """Typed text as values, or as lists of numbers for ranges."""
    parameters = [find_parameter(declared, name) for name in typed]
    return {
        each.name: typed[each.name] if each.kind == "texts" else each.parse(typed[each.name][-1])
        for each in parameters
    }
