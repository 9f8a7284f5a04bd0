"""Options that several commands share, and options made from declared parameters."""

import functools
import inspect
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from sweepscope.parameters import Parameter, find_parameter, shown

Command = Callable[..., Any]


def option(metavar: str | None, help: str, panel: str | None = None, *flags: str) -> Any:
    return typer.Option(*flags, metavar=metavar, help=help, rich_help_panel=panel)


def output(metavar: str, help: str) -> Any:
    return option(metavar, help, None, "--out", "-o")


SAVING = "The study to save to. An existing one gains a round, or resumes an unfinished one."

StudyPath = Annotated[Path, typer.Argument(metavar="STUDY", help="A study folder.")]
Out = Annotated[Path | None, output("STUDY", SAVING)]
Rounds = Annotated[list[int] | None, option("N", "Only this round. It can be repeated.")]
Jobs = Annotated[int | None, option("N", "Cores to use. By default, all.", "Running")]
Scheduler = Annotated[str | None, option("ADDRESS", "A Dask scheduler to run on.", "Running")]
Refits = Annotated[int | None, option("N", "How many subsamples test stability. By default, 10.")]
Details = Annotated[bool, option(None, "Print all the evidence too.", None, "--details")]
AsJson = Annotated[bool, option(None, "Print JSON.", None, "--json")]


def extended(command: Command, run: Command, added: dict[str, Any]) -> Command:
    """`run` as a command with the parameters of `command`, then options with these annotations."""
    own = inspect.signature(command).parameters.values()
    parameters = [each for each in own if each.kind != each.VAR_KEYWORD] + [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=about)
        for name, about in added.items()
    ]
    functools.update_wrapper(run, command)
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run


def running(command: Command) -> Command:
    """Add --n-jobs and --scheduler, and run the whole command on those, with its progress."""

    def run(n_jobs: int | None, scheduler: str | None, **given: Any) -> Any:
        from sweepscope.api.running import working

        with working(n_jobs, scheduler):
            return command(**given)

    return extended(command, run, {"n_jobs": Jobs, "scheduler": Scheduler})


def with_parameters(
    command: Command, args: Sequence[str], methods: Sequence[str], find: Callable[[str], Any]
) -> Command:
    """Add an option for each parameter of the method in `COMMAND DATA METHOD`, or else of all.

    The command's `**typed` receives those that were given; `parse_parameters` reads them.
    """
    own = inspect.signature(command).parameters
    uses: dict[str, dict[str, Parameter]] = {}
    # Methods are slow to import.
    for method in [name for name in methods if name in args[2:3]] or methods:
        for parameter in find(method).parameters:
            if parameter.name not in own:
                uses.setdefault(parameter.name, {})[method] = parameter

    def run(**given: Any) -> Any:
        typed = {name: given.pop(name) for name in uses}
        typed = {n: [str(v)] if isinstance(v, bool) else v for n, v in typed.items()}
        return command(**given, **{name: texts for name, texts in typed.items() if texts})

    return extended(command, run, {name: _annotation(each) for name, each in uses.items()})


def _annotation(by_method: dict[str, Parameter]) -> Any:
    first = next(iter(by_method.values()))
    flag, is_flag = first.name.replace("_", "-"), first.kind == "bool"
    default = "" if first.default in (None, []) else f" Default: {shown(first.default)}."
    repeat = " Repeat the option for each." if first.kind == "texts" else ""
    metavars = {"int": "N", "float": "X", "choice": "NAME", "text": "TEXT", "texts": "TEXT"}
    about = option(
        metavars.get(first.kind),
        f"({', '.join(by_method)}) {first.meaning}{repeat}{default}",
        "Parameters of the methods",
        f"--{flag}/--no-{flag}" if is_flag else f"--{flag}",
    )
    return Annotated[bool | None, about] if is_flag else Annotated[list[str] | None, about]


def parse_parameters(declared: Iterable[Parameter], typed: dict[str, list[str]]) -> dict[str, Any]:
    """Typed text as values, or as lists of numbers for ranges."""
    parameters = [find_parameter(declared, name) for name in typed]
    return {
        each.name: typed[each.name] if each.kind == "texts" else each.parse(typed[each.name][-1])
        for each in parameters
    }
