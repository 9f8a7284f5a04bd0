"""`sweepscope show`, and how any command prints a round."""

import shlex
from typing import TYPE_CHECKING, Annotated

import sweepscope as ss
from sweepscope.cli import terminal
from sweepscope.cli.model_options import BaseUrl, Exemplars, Model, Timeout
from sweepscope.cli.options import AsJson, StudyPath, option, running
from sweepscope.cli.show_sweep import show_sweep
from sweepscope.cli.show_tuning import show_tuning
from sweepscope.parameters import shown

if TYPE_CHECKING:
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
    as_json: AsJson = False,
) -> None:
    """Print a study's rounds, metrics, verdicts and journal."""
    opened = ss.open_study(study)
    for each in opened.rounds:
        if round in (None, each.number) and isinstance(each, ss.Sweep) and len(each):
            each.verdict(model=model, base_url=base_url, exemplars=exemplars, timeout=timeout)
    summary = opened.summary(round)
    if as_json:
        terminal.print_json(summary)
        return
    terminal.say(f"{study}: {summary.rows:,} rows of {summary.source}", "bold")
    for each in summary.rounds:
        show_round(each)
    terminal.section("Journal", list(map(_journal_line, summary.journal)))


def _journal_line(entry: Entry) -> str:
    about = "" if entry.setting is None else f" {shown(entry.setting)}"
    about += "" if entry.group is None else f":{entry.group}"
    where = "" if entry.round is None else f"round {entry.round}, "
    return f"{entry.time[:10]}, {where}{entry.kind}{about}" + f": {entry.text}" * bool(entry.text)


def show_round(summary: SweepSummary | TuningSummary) -> None:
    if summary.kind == "sweep":
        show_sweep(summary)
    else:
        show_tuning(summary)
    terminal.section("Data check", summary.findings, "yellow")
    if not summary.finished:
        terminal.say("This round is unfinished. The command that began it resumes it.", "yellow")


def show_new_round(result: ss.Sweep | ss.Tuning, as_json: bool) -> None:
    """Print a round that has just run and what to do next; then fail if its model did."""
    summary = result.summary()
    if as_json:
        terminal.print_json(summary)
    else:
        show_round(summary)
        terminal.say(f"\n{_next_step(result)}")
    if summary.kind == "tuning" and summary.problem:
        raise ss.ModelError(summary.problem)


def _next_step(result: ss.Sweep | ss.Tuning) -> str:
    if (path := result.path) is None:
        return "Nothing was saved. Add -o NAME.study to keep and explore the result."
    name = path.relative_to(path.cwd()) if path.is_relative_to(path.cwd()) else path
    done = "Resumed and saved" if result.resumed else "Saved"
    return f"{done} as round {result.number}. Next: sweepscope view {shlex.quote(str(name))}"
