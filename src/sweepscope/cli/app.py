"""The `sweepscope` command. Its modules import nothing heavy until a command runs."""

import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated, NoReturn

import typer

from sweepscope.cli.terminal import write_any_character
from sweepscope.errors import CutShortWarning, InputError, ModelError, plain
from sweepscope.version import __version__

# Each command is the function of its name in this module of the package.
COMMANDS = {
    "demo": "demo",
    "explore": "explore",
    "check": "check",
    "sweep": "sweep",
    "tune": "tune",
    "score": "score",
    "compare": "compare",
    "extend": "revisit",
    "replay": "revisit",
    **dict.fromkeys(("choose", "reject", "rename", "merge", "tree", "take"), "edit"),
    "split": "split",
    "undo": "edit",
    "show": "show",
    "view": "view",
    "report": "view",
    "export": "export",
    "assign": "assign",
    "mcp": "mcp",
    "methods": "methods",
}
USER_MISTAKE, SYSTEM_FAULT = 2, 1


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"sweepscope {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version)
    ] = False,
) -> None:
    """Sweep clusterings and topic models, tune 2D maps, and see which results to trust."""


def build_app(args: Sequence[str]) -> typer.Typer:
    """The app for one command line.

    A module may define `for_arguments(args)` to give its command options that are slow to find.
    """
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_root)
    chosen = args[0] if args and args[0] in COMMANDS else None
    for name in [chosen] if chosen else COMMANDS:
        module = import_module(f"{__package__}.{COMMANDS[name]}")
        tailored = chosen and hasattr(module, "for_arguments")
        app.command(name)(module.for_arguments(args) if tailored else getattr(module, name))
    return app


def main(args: Sequence[str] | None = None) -> None:
    args = list(sys.argv[1:] if args is None else args)
    write_any_character()
    try:
        # A command ends in an error instead, once it has shown what finished.
        with warnings.catch_warnings(action="ignore", category=CutShortWarning):
            build_app(args)(args, prog_name="sweepscope")
    except InputError as error:
        _fail(str(error), USER_MISTAKE)
    except ModelError as error:
        _fail(str(error), SYSTEM_FAULT)
    except MemoryError:
        _fail("The machine ran out of memory. Try fewer rows, columns or settings.", SYSTEM_FAULT)
    except OSError as error:
        _fail(f"{error}. Whatever had finished is kept.", SYSTEM_FAULT)


def _fail(message: str, code: int) -> NoReturn:
    print(f"Error: {plain(message)}", file=sys.stderr)
    sys.exit(code)
