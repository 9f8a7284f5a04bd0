"""`sweepscope show`."""

import shlex
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sweepscope.cli import terminal
from sweepscope.cli.account_options import Exemplars, Model
from sweepscope.cli.options import AsJson, StudyPath
from sweepscope.cli.tuning_options import BaseUrl, Timeout

if TYPE_CHECKING:
    from sweepscope.rounds.round import Round
    from sweepscope.study.journal import Entry


def show(
    study: StudyPath,
    round: Annotated[int | None, typer.Option(metavar="N", help="Only this round.")] = None,
    model: Model = None,
    base_url: BaseUrl = None,
    exemplars: Exemplars = False,
    timeout: Timeout = None,
    as_json: AsJson = False,
) -> None:
    """Print a study's rounds, metrics, verdicts and journal."""
    from sweepscope.api.running import working
    from sweepscope.errors import unknown
    from sweepscope.rounds.account import account_of
    from sweepscope.rounds.findings import findings_of
    from sweepscope.rounds.opening import open_rounds
    from sweepscope.rounds.sweep import SweepRound
    from sweepscope.study.folder import StoredStudy

    stored = StoredStudy.open(study)
    every = open_rounds(stored)
    rounds = [each for each in every if round in (None, each.number)]
    if round is not None and not rounds:
        raise unknown("round", round, [each.number for each in every])
    source, entries = stored.source, stored.journal.entries(round)
    with working():
        for each in rounds:
            if isinstance(each, SweepRound) and each.iterations:
                account_of(each, model, base_url, exemplars=exemplars, timeout=timeout)
        if as_json:
            about = {"source": source.name, "rows": len(source.table)}
            terminal.print_json(about | {"rounds": list(map(summary, rounds)), "journal": entries})
            return
        terminal.say(f"{study}: {len(source.table):,} rows of {source.name}", "bold")
        for each in rounds:
            show_round(each)
            show_findings(findings_of(each))
    if entries:
        terminal.heading("Journal")
        terminal.bullets(map(_journal_line, entries))


def _journal_line(entry: Entry) -> str:
    from sweepscope.parameters import shown

    about = "" if entry.setting is None else f" {shown(entry.setting)}"
    about += "" if entry.group is None else f":{entry.group}"
    where = "" if entry.round is None else f"round {entry.round}, "
    return f"{entry.time[:10]}, {where}{entry.kind}{about}" + f": {entry.text}" * bool(entry.text)


def summary(round: Any) -> dict[str, Any]:
    """A round as JSON values."""
    if round.kind == "sweep":
        from sweepscope.cli.show_sweep import sweep_summary as summarise
    else:
        from sweepscope.cli.show_tuning import tuning_summary as summarise  # type: ignore[assignment]
    return {
        "round": round.number,
        "kind": round.kind,
        "finished": round.finished,
        **summarise(round),
    }


def show_findings(findings: Sequence[object]) -> None:
    if findings:
        terminal.heading("Data check")
        terminal.bullets(findings, "yellow")


def show_round(round: Any) -> None:
    if round.kind == "sweep":
        from sweepscope.cli.show_sweep import show_sweep

        show_sweep(round)
    else:
        from sweepscope.cli.show_tuning import show_tuning
        from sweepscope.cli.show_verdict import show_map_check
        from sweepscope.rounds.map_check import map_check_of

        show_tuning(round)
        show_map_check(map_check_of(round))
    if not round.finished:
        terminal.say("This round is unfinished. The command that began it resumes it.", "yellow")


def show_new_round(round: Round, as_json: bool = False) -> None:
    """Print a round that has just run, and what to do next."""
    if as_json:
        terminal.print_json(summary(round))
        return
    show_round(round)
    terminal.say()
    if round.study.path is None:
        terminal.say("Nothing was saved. Add -o NAME.study to keep and explore the result.")
        return
    path = round.study.path
    name = path.relative_to(path.cwd()) if path.is_relative_to(path.cwd()) else path
    done = "Resumed and saved" if round.resumed else "Saved"
    terminal.say(f"{done} as round {round.number}. Next: sweepscope view {shlex.quote(str(name))}")
