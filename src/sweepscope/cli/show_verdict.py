"""A verdict in the terminal, and as JSON."""

from typing import TYPE_CHECKING, Any

from sweepscope.cli import terminal
from sweepscope.grouping.verdict.records import Account, Option
from sweepscope.rounds.account import stored_account
from sweepscope.rounds.sweep import SweepRound
from sweepscope.rounds.verdict import traits_of, verdict_of

if TYPE_CHECKING:
    from sweepscope.tuning.groups_on_map import MapCheck

GROUPS_SHOWN = 25
TRAITS_SHOWN = 5


def show_verdict(round: SweepRound) -> None:
    verdict, account = verdict_of(round), stored_account(round)
    terminal.heading(f"Verdict. {verdict.headline}")
    terminal.bullets(verdict.reasons)
    _show_groups(round, account)
    for title, entries in verdict.advice.items():
        terminal.heading(title)
        terminal.bullets(entries)
    if account:
        terminal.heading(f"Account by {account.model} ({account.usage})")
        terminal.bullets(f"{phase.title()}: {text}" for phase, text in account.phases.items())
        terminal.bullets(account.warnings, "yellow")


def _show_groups(round: SweepRound, account: Account | None) -> None:
    verdict = verdict_of(round)
    groups = verdict.groups.nlargest(GROUPS_SHOWN, "size")
    if groups.empty:
        return
    names = (account.names if account else {}) | round.study.journal.names(
        round.number, verdict.setting
    )
    traits = traits_of(round, verdict.setting, TRAITS_SHOWN)
    columns = {
        "Group": groups.index.tolist(),
        "Name": [names.get(group, "") for group in groups.index],
        "Rows": groups["size"].tolist(),
        "Jaccard": groups["jaccard"].tolist(),
        "Trust": groups["trust"].tolist(),
        "Set apart by": [", ".join(traits.get(group, ())) for group in groups.index],
    }
    filled = {title: cells for title, cells in columns.items() if set(cells) != {""}}
    terminal.say()
    terminal.table(list(filled), list(zip(*filled.values(), strict=True)))
    if more := len(verdict.groups) - len(groups):
        terminal.say(f"and {more:,} smaller.", "dim")


def show_map_check(check: MapCheck | None) -> None:
    if check is not None:
        terminal.heading(f"The map, against the groups of round {check.sweep}")
        terminal.say(check.summary)
        terminal.bullets(check.findings)


def verdict_summary(round: SweepRound) -> dict[str, Any]:
    verdict, account = verdict_of(round), stored_account(round)

    def options(entries: tuple[Option, ...]) -> list[dict[str, Any]]:
        return [{"setting": each.setting, "reason": str(each)} for each in entries]

    return {
        "setting": verdict.setting,
        "separated": verdict.separated,
        "headline": verdict.headline,
        "reasons": verdict.reasons,
        "alternatives": options(verdict.alternatives),
        "rejected": options(verdict.rejected),
        "next_round": verdict.next_round,
        "groups": verdict.groups.reset_index().to_dict("records"),
        "account": account
        and {
            key: getattr(account, key) for key in ("model", "names", "phases", "warnings", "usage")
        },
    }
