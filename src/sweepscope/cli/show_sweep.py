"""The final groups and a sweep's summary, in the terminal."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from sweepscope.cli import terminal
from sweepscope.cli.page import Page, Section
from sweepscope.parameters import shown

if TYPE_CHECKING:
    from sweepscope.api.summaries.final import FinalSummary, GroupSummary
    from sweepscope.api.summaries.sweep import SweepSummary

COLUMNS = {
    "group": "Group",
    "name": "Name",
    "size": "Rows",
    "share": "Share",
    "trust": "Trust",
    "set_apart_by": "Set apart by",
}
OTHER_COLUMNS = 43
LEVELS = "Levels. For another: sweepscope choose STUDY LEVEL"
CONTINUUM = "The rows form a continuum, so these are segments and not natural groups."


def show_groups(page: Page, final: FinalSummary, before: Sequence[Section] = ()) -> None:
    """A name that is made of traits is not repeated, and keeps its room before further traits."""
    room = terminal.width() - OTHER_COLUMNS - max((len(g.name) for g in final.groups), default=0)

    def traits(group: GroupSummary) -> str:
        if page.details:
            return ", ".join(group.set_apart_by)
        rest = [each for each in group.set_apart_by if each not in re.split("[,:] ", group.name)]
        lists = (", ".join(rest[:count]) for count in range(len(rest), 0, -1))
        return next((each for each in lists if len(each) <= room), "")

    rows = [
        vars(each) | {"share": f"{each.share:6.1%}", "set_apart_by": traits(each)}
        for each in sorted(final.groups, key=lambda each: -each.size)
    ]
    page.left -= bool(final.ungrouped)
    page.table(COLUMNS | ({"jaccard": "Jaccard"} if page.details else {}), rows, before)
    if final.ungrouped:
        terminal.say(f"Rows in no group: {final.ungrouped:,}.")


def show_sweep(
    page: Page,
    sweep: SweepSummary,
    final: FinalSummary | None = None,
    assumed: Sequence[str] = (),
    more: Sequence[Section] = (),
) -> None:
    """`final` stands in for the sweep's own, as when splits are folded in."""
    final, verdict = final or sweep.final, sweep.verdict
    failures = [f"{sweep.parameter} = {shown(f.setting)}: {f.reason}" for f in sweep.failed]
    sections = [
        Section("Data check", sweep.findings, "yellow"),
        Section("Failed", failures, "yellow"),
        *more,
        Section("Assumed", [*assumed, *sweep.notes], "dim"),
    ]
    if final is None or verdict is None:
        page.say(f"Round {sweep.round}: {sweep.title}. No setting has finished.", "bold")
        page.sections(sections)
        return
    page.say(verdict.cause or "", "bold yellow")
    page.say(final.headline, "bold")
    page.say(final.reason and f"Reason: {final.reason}")
    advice = [
        Section(LEVELS, lines, whole=True) if title == "Levels" else Section(title, lines)
        for title, lines in verdict.advice.items()
    ]
    if final.recommended:
        page.say(verdict.headline.removeprefix(verdict.cause or "").strip())
        minor = {"Rejected", "Also worth a look" * ("Levels" in verdict.advice)}
        brief = [each for each in advice if page.details or each.title not in minor]
        sections[:0] = [Section("Why", verdict.reasons), *brief]
    elif page.details:
        sections += [Section(f"The verdict was: {verdict.headline}", verdict.reasons), *advice]
    elif verdict.separated is False:
        page.say(CONTINUUM)
    if account := verdict.account:
        phases = [f"{phase.title()}: {text}" for phase, text in account.phases.items()]
        sections.append(Section(f"Account by {account.model} ({account.usage})", phases))
        sections.insert(0, Section("Mistakes in the model's account", account.warnings, "yellow"))
    show_groups(page, final, sections)
    page.sections(sections)
    if page.details:
        _show_settings(sweep, final)


def _show_settings(sweep: SweepSummary, final: FinalSummary) -> None:
    fixed = [f"{key} = {shown(at)}" for key, at in sweep.fixed.items() if at not in (None, [])]
    terminal.heading(
        f"Round {sweep.round}: {sweep.title} over {sweep.parameter}, {sweep.rows:,} rows"
        + f" ({', '.join(fixed)})" * bool(fixed)
    )
    archetypes = sweep.archetypes
    assert archetypes is not None
    rows = [
        each
        | {
            "final": terminal.FINAL * (each["setting"] == final.setting),
            "setting": shown(each["setting"]) + "*" * (each["setting"] in archetypes.complete),
        }
        for each in sweep.iterations
    ]
    terminal.table({"setting": sweep.parameter, "final": ""} | sweep.measures, rows)
    if len(rows) > 1:
        terminal.say(
            f"Archetypes, the patterns that recur in {archetypes.threshold} groups or more: "
            f"{archetypes.count}. {archetypes.noise_pct:.0f}% of groups belong to none."
            + " A * marks a complete setting, which has them all."
            * bool(archetypes.complete)
        )
