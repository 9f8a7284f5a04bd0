"""A sweep's summary in the terminal."""

from typing import TYPE_CHECKING

from sweepscope.cli import terminal
from sweepscope.parameters import shown

if TYPE_CHECKING:
    from sweepscope.api.summaries.sweep import SweepSummary, VerdictSummary

GROUPS_SHOWN = 25
GROUP_COLUMNS = {
    "group": "Group",
    "name": "Name",
    "size": "Rows",
    "jaccard": "Jaccard",
    "trust": "Trust",
    "set_apart_by": "Set apart by",
}


def show_sweep(sweep: SweepSummary) -> None:
    fixed = [f"{key} = {shown(at)}" for key, at in sweep.fixed.items() if at not in (None, [])]
    terminal.heading(
        f"Round {sweep.round}: {sweep.title} over {sweep.parameter}, {sweep.rows:,} rows"
        + f" ({', '.join(fixed)})" * bool(fixed)
    )
    terminal.bullets(sweep.notes, "dim")
    failures = (f"{sweep.parameter} = {shown(f.setting)} failed: {f.reason}" for f in sweep.failed)
    terminal.bullets(failures, "yellow")
    if sweep.verdict is None or (archetypes := sweep.archetypes) is None:
        return
    rows = [
        each | {"setting": shown(each["setting"]) + "*" * (each["setting"] in archetypes.complete)}
        for each in sweep.iterations
    ]
    terminal.say()
    at = [each["setting"] for each in sweep.iterations].index(sweep.verdict.setting)
    terminal.table({"setting": sweep.parameter} | sweep.measures, rows, at)
    if len(rows) > 1:
        terminal.say(
            f"Archetypes, the patterns that recur in {archetypes.threshold} groups or more: "
            f"{archetypes.count}. {archetypes.noise_pct:.0f}% of groups belong to none. "
            + ("A * marks an iteration that has them all." * bool(archetypes.complete))
        )
    show_verdict(sweep.verdict)


def show_verdict(verdict: VerdictSummary) -> None:
    terminal.section(f"Verdict. {verdict.headline}", verdict.reasons)
    groups = sorted(verdict.groups, key=lambda each: -int(each["size"] or 0))
    terminal.say()
    terminal.table(GROUP_COLUMNS, groups[:GROUPS_SHOWN])
    if more := len(groups[GROUPS_SHOWN:]):
        terminal.say(f"and {more:,} smaller.", "dim")
    for title, entries in verdict.advice.items():
        terminal.section(title, entries)
    if account := verdict.account:
        phases = [f"{phase.title()}: {text}" for phase, text in account.phases.items()]
        terminal.section(f"Account by {account.model} ({account.usage})", phases)
        terminal.bullets(account.warnings, "yellow")
