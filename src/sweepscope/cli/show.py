"""`sweepscope show`, and how any command prints a round."""

import shlex
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import sweepscope as ss
from sweepscope.cli import terminal
from sweepscope.cli.model_options import BaseUrl, Exemplars, Model, Timeout
from sweepscope.cli.options import AsJson, Details, StudyPath, option, running
from sweepscope.cli.page import Page, Section
from sweepscope.cli.show_sweep import show_sweep
from sweepscope.cli.show_tuning import show_tuning
from sweepscope.parameters import shown

if TYPE_CHECKING:
    from sweepscope.api.summaries.final import FinalSummary
    from sweepscope.api.summaries.sweep import SweepSummary
    from sweepscope.api.summaries.tuning import TuningSummary
    from sweepscope.study.journal import Entry


@running
def show(
    study: StudyPath,
    round: Annotated[int | None, option("N", "Only this round.")] = None,
    model: Model = None,
    base_url: BaseUrl = None,
    exemplars: Exemplars = False,
    timeout: Timeout = None,
    details: Details = False,
    as_json: AsJson = False,
) -> None:
    """Print a study's final groups, with its rounds and journal."""
    opened = ss.open_study(study)
    for each in opened.rounds:
        if round in (None, each.number) and isinstance(each, ss.Sweep) and len(each):
            each.verdict(model=model, base_url=base_url, exemplars=exemplars, timeout=timeout)
    summary = opened.summary(round)
    if as_json:
        terminal.print_json(summary)
        return
    rounds, final = {each.round: each for each in summary.rounds}, summary.final
    leading = rounds.pop(final.round if final else max(rounds, default=0), None)
    journal = Section("Journal, latest first", [*map(journal_line, summary.journal[::-1])])
    others = Section("Other rounds, each shown by --round N", [*map(_round_line, rounds.values())])
    about = f"{study}: {summary.rows:,} rows of {summary.source}."
    page = Page(details, about + " --details gives the evidence." * (not details))
    if leading is not None:
        show_round(page, leading, final, [journal] if details else [journal, others])
    for each in rounds.values() if details else ():
        terminal.heading(f"===== Round {each.round} =====")
        show_round(page, each)
    page.end()


def journal_line(entry: Entry) -> str:
    about = "" if entry.setting is None else shown(entry.setting)
    about = entry.subject or about + ("" if entry.group is None else f":{entry.group}")
    about += f" in round {entry.child}" * bool(entry.child) + f" as {entry.name}" * bool(entry.name)
    where = "" if entry.round is None else f"round {entry.round}, "
    said = f"{entry.time[:10]}, {where}{entry.kind} {about}".strip()
    said += " (by an assistant)" * bool(entry.by)
    return said + f": {entry.text}" * bool(entry.text)


def _round_line(summary: SweepSummary | TuningSummary) -> str:
    if summary.kind == "sweep":
        said = summary.final.headline if summary.final else f"{summary.title}."
    else:
        final = next((each for each in summary.trials if each.index == summary.final), None)
        said = f"A {final.title} map that scores {final.score:.2f} of 10." if final else "A map."
        said += f" {summary.map_check.summary}" if summary.map_check else ""
    return f"{summary.round}{' (unfinished)' * (not summary.finished)}: {said}"


def show_round(
    page: Page,
    summary: SweepSummary | TuningSummary,
    final: FinalSummary | None = None,
    more: Sequence[Section] = (),
) -> None:
    if not summary.finished:
        page.say("This round is unfinished. The command that began it resumes it.", "yellow")
    if summary.kind == "sweep":
        show_sweep(page, summary, final, more=more)
    else:
        show_tuning(page, summary, more)


def show_new_round(
    result: ss.Sweep | ss.Tuning, as_json: bool, details: bool, said: str = ""
) -> None:
    """Print a round that has just run and what to do next; then fail if its model did."""
    summary = result.summary()
    if as_json:
        terminal.print_json(summary)
    else:
        page = Page(details, said or _next_step(result))
        show_round(page, summary)
        page.end()
    if summary.kind == "tuning" and summary.problem:
        raise ss.ModelError(summary.problem)


def _next_step(result: ss.Sweep | ss.Tuning) -> str:
    if (path := result.path) is None:
        return "Nothing was saved. Add -o NAME.study to keep it, and --details for the evidence."
    name = path.relative_to(path.cwd()) if path.is_relative_to(path.cwd()) else path
    done = "Resumed and saved" if result.resumed else "Saved"
    return f"{done} as round {result.number}. Next: sweepscope view {shlex.quote(str(name))}"
