"""The commands that decide on the final groups: each is a step of the journal."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import sweepscope as ss
from sweepscope.cli import terminal
from sweepscope.cli.options import StudyPath, option, running
from sweepscope.cli.page import Page
from sweepscope.cli.show import journal_line
from sweepscope.cli.show_sweep import show_groups

if TYPE_CHECKING:
    from sweepscope.api.final import Final

SETTING = "A setting, a level (coarse, middle or fine) or a trial. k=6 or trial=3 says which."

Number = Annotated[int | None, option("N", "The sweep. By default, the study's final groups.")]
Reason = Annotated[str, option("TEXT", "Why, for the journal.")]
Name = Annotated[str, option("TEXT", "The new group's name.")]


@running
def choose(
    study: StudyPath,
    setting: Annotated[str, typer.Argument(metavar="SETTING", help=SETTING)],
    reason: Reason = "",
    round: Annotated[int | None, option("N", "The round, if it is not the leading one.")] = None,
) -> None:
    """Make a setting, level or trial the final one: the one that is shown and exported."""
    chosen = ss.open_study(study).choose(setting, reason, round=round)
    if isinstance(chosen, ss.Sweep):
        _show(chosen.final)
    else:
        terminal.say(f"Trial {chosen.final.index} is the final one of round {chosen.number}.")


@running
def reject(
    study: StudyPath,
    setting: Annotated[str, typer.Argument(metavar="SETTING")],
    reason: Reason = "",
    round: Number = None,
) -> None:
    """Record that a setting or level was considered and turned down."""
    found = grouped(study, round)
    _sweep(found).reject(setting, reason)
    _show(found.final)


@running
def rename(
    study: StudyPath,
    names: Annotated[list[str], typer.Argument(metavar="GROUP=NAME...", help="As in 0='T cells'.")],
    round: Number = None,
) -> None:
    """Name final groups. An empty name removes one."""
    _show(grouped(study, round).rename(dict(_pairs(names))))


@running
def merge(
    study: StudyPath,
    groups: Annotated[list[str], typer.Argument(metavar="GROUP...", help="Numbers or names.")],
    name: Name = "",
    reason: Reason = "",
    round: Number = None,
) -> None:
    """Make one final group of several."""
    _show(grouped(study, round).merge(groups, name, reason))


@running
def tree(study: StudyPath, round: Number = None) -> None:
    """Print the groups that hold anywhere in a sweep, nested, each with its node's number."""
    terminal.say(repr(_sweep(grouped(study, round)).tree()))


@running
def take(
    study: StudyPath,
    nodes: Annotated[list[int], typer.Argument(metavar="NODE...", help="As `tree` numbers them.")],
    name: Name = "",
    reason: Reason = "",
    round: Number = None,
) -> None:
    """Make nodes of the tree final groups of their own."""
    _show(grouped(study, round).take(nodes, name, reason))


def undo(
    study: StudyPath, round: Annotated[int | None, option("N", "Only in this round.")] = None
) -> None:
    """Take back the last choice, rejection, naming, merge, take or split."""
    opened = ss.open_study(study)
    undone = (opened if round is None else opened.round(round)).undo()
    terminal.say("Undone:", "bold")
    terminal.bullets(map(journal_line, undone))


def grouped(study: Path, number: int | None) -> ss.Study | ss.Sweep:
    opened = ss.open_study(study)
    if isinstance(found := opened if number is None else opened.round(number), ss.Tuning):
        raise ss.InputError(f"Round {number} is a tuning, which has no groups. Name a sweep.")
    return found


def _sweep(found: ss.Study | ss.Sweep) -> ss.Sweep:
    return found if isinstance(found, ss.Sweep) else found.round(found.final.summary().round)


def _pairs(names: Sequence[str]) -> list[tuple[str, str]]:
    if unpaired := [each for each in names if "=" not in each]:
        raise ss.InputError(
            f"Write each name as GROUP=NAME, as in 0='T cells', not {unpaired[0]!r}."
        )
    return [(group.strip(), name) for group, _, name in (each.partition("=") for each in names)]


def _show(final: Final) -> None:
    page = Page(details=False)
    page.say(final.summary().headline, "bold")
    show_groups(page, final.summary())
