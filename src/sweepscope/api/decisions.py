"""How the final groups came about, in sentences. Only the analyst's own reasons can quote rows."""

from collections.abc import Callable, Iterator

import numpy as np

from sweepscope.data.wording import counted
from sweepscope.errors import listed
from sweepscope.gate import FEWEST_DESCRIBED
from sweepscope.grouping.verdict.records import named
from sweepscope.parameters import shown
from sweepscope.rounds.final.folding import FinalGroups
from sweepscope.rounds.final.naming import given_names
from sweepscope.rounds.sweep import SweepRound
from sweepscope.rounds.verdict import verdict_of
from sweepscope.study.journal import Entry


def decisions(
    final: FinalGroups, run: Callable[[SweepRound], str] = lambda round: f"{swept(round)}."
) -> list[str]:
    """The sweep, the choice and the edits that stand, and then the same for each split."""
    said = [run(final.round), *_steps(final)]
    for part in list(final.walk())[1:]:
        parent = next((each.parent for each in part.groups.values()), None)
        rows = len(part.round.data)
        name = given_names(final)(parent) if parent and rows >= FEWEST_DESCRIBED else ""
        group = f"The group “{name}”" if name else f"One {part.round.method.can.noun}"
        entries = final.round.study.journal.entries()
        by = " by an assistant" * any(e.by for e in entries if e.child == part.round.number)
        begun = f"{group} ({counted(rows, 'row')}) was prepared afresh and split{by}."
        said.append(" ".join([begun, run(part.round), *_steps(part)]))
    if count := _named_by_assistant(final):
        said.append(f"An assistant named {count} of the {final.round.method.can.noun}s.")
    return said


def swept(round: SweepRound, cited: str = "") -> str:
    title, parameter = round.method.title + cited, round.plan.parameter
    settings = [shown(each.setting) for each in round.iterations]
    if not round.method.can.refit and isinstance(round.iterations[0].setting, str):
        return f"{title} were compared: {listed(settings)}"
    if len(settings) < 4 or isinstance(round.iterations[0].setting, str):
        return f"{title} was run with {parameter} = {listed(settings)}"
    span = f"from {settings[0]} to {settings[-1]}"
    return f"{title} was run at {len(settings)} values of {parameter}, {span}"


def _steps(final: FinalGroups) -> Iterator[str]:
    round, noun = final.round, final.round.method.can.noun
    journal, best = round.study.journal, verdict_of(round).level
    entries, rejected = journal.entries(round.number), journal.rejected(round.number)
    where = "" if best.setting is None else f" at {named(round.plan.parameter, best.setting)}"
    yield f"The evidence was strongest for {counted(best.count, noun)}{where}."
    for entry in {e.setting: e for e in entries if e.kind == "rejection"}.values():
        if entry.setting in rejected and entry.setting is not None:
            yield _because(
                f"{_who(entry)} rejected {named(round.plan.parameter, entry.setting)}", entry
            )
    if final.choice is None:
        if not np.array_equal(final.grouping.labels, best.labels):
            yield f"The best that remained was {final.grouping.title}."
        return
    # A choice sets aside the edits before it.
    since = max((at for at, each in enumerate(entries) if each.kind == "choice"), default=0)
    for entry in entries[since:]:
        if entry.kind == "choice":
            count = "" if final.grouping.edited else f", with {counted(_count(final), noun)}"
            yield _because(f"{_who(entry)} chose {final.grouping.title}{count}", entry)
        elif entry.kind in ("merge", "take"):
            verb = "merged" if entry.kind == "merge" else "took"
            name = f" as “{entry.name}”" * bool(entry.name)
            yield _because(f"{_who(entry)} {verb} {entry.subject}{name}", entry)


def _who(entry: Entry) -> str:
    return "An assistant" if entry.by else "We"


def _named_by_assistant(final: FinalGroups) -> int:
    entries, given = final.round.study.journal.entries(), given_names(final)
    authors = {e.name or e.text: e.by for e in entries if e.name or e.kind == "name"}
    return sum(bool(name and authors.get(name)) for name in map(given, final.groups.values()))


def _count(final: FinalGroups) -> int:
    return int(np.count_nonzero(np.unique(final.grouping.labels) >= 0))


def _because(step: str, entry: Entry) -> str:
    reason = " ".join(entry.text.split())
    return f"{step}: {reason}{'.' * (reason[-1] not in '.!?。')}" if reason else f"{step}."
