"""What the final groups are called, and what sets each apart."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from sweepscope.gate import Gate
from sweepscope.rounds import gated
from sweepscope.rounds.account import stored_account
from sweepscope.rounds.final.folding import FinalGroups, Group, key_of
from sweepscope.rounds.final.groupings import Grouping
from sweepscope.rounds.final.markers import common_variables
from sweepscope.rounds.sweep import SweepRound
from sweepscope.rounds.verdict import traits_of

TRAITS, TRAITS_IN_A_NAME = 5, 2

Gates = Callable[[SweepRound], Gate]


@dataclass(frozen=True)
class Description:
    name: str
    named: bool
    """Whether the analyst gave the name."""
    traits: list[str]


def given_names(final: FinalGroups) -> Callable[[Group], str]:
    """The analyst's name for a group, or "". It was given to these rows, at whichever setting."""
    rounds = {each.round.number: each.round for each in final.walk()}
    by_key = {}
    for entry in final.round.study.journal.entries():
        if entry.round in rounds and (entry.kind == "name" or entry.name):
            round = rounds[entry.round]
            key = entry.rows or key_of(
                round.data.rows[round.iteration(entry.setting).labels == entry.group]
            )
            by_key[key] = entry.name or entry.text

    def name(group: Group) -> str:
        kept = dict(group.grouping.names).get(group.number, "")
        if not group.whole:
            before = group.grouping.labels == group.number
            kept = by_key.get(key_of(group.round.data.rows[before]), kept)
        return by_key.get(group.key, kept) if by_key else kept

    return name


def describe(
    final: FinalGroups, gates: Gates | None = None, *, common: bool = False
) -> dict[int, Description]:
    """With `gates`, a made-up name tells only of the columns that pass.

    With `common`, it tells of nothing that only a few rows have.
    """
    given = given_names(final)

    @cache
    def traits_in(round: SweepRound, grouping: Grouping, of_setting: bool) -> dict[int, list[str]]:
        cut = grouping.setting if of_setting else grouping.labels
        among = gated.variables(round, gates(round)) if gates else None
        if common:
            among = common_variables(round) if among is None else among & common_variables(round)
        return traits_of(round, cut, TRAITS, among)

    @cache
    def offered(round: SweepRound, grouping: Grouping) -> dict[int, str]:
        table = round.iteration(grouping.setting).scores.groups
        imported = table["category"].items() if "category" in table else ()
        names = {number: name for number, name in imported if name != str(number)}
        account = stored_account(round, gates(round) if gates else None)
        return names | (account.names if account and account.setting == grouping.setting else {})

    def traits(group: Group) -> list[str]:
        return traits_in(group.round, group.grouping, group.is_of_setting).get(group.number, [])

    def name(group: Group, words: int) -> str:
        known = offered(group.round, group.grouping) if group.is_of_setting else {}
        if found := given(group) or known.get(group.number):
            return found
        own = ", ".join(traits(group)[:words])
        own = own or f"{group.round.method.can.noun.title()} {group.number}"
        return f"{name(group.parent, 1)}: {own}" if group.parent else own

    names = {number: name(group, TRAITS_IN_A_NAME) for number, group in final.groups.items()}
    longer = {number: name(group, TRAITS_IN_A_NAME + 1) for number, group in final.groups.items()}
    uses = Counter(names.values()), Counter(longer.values())
    for number, group in final.groups.items():
        # A made-up name that is not unique takes one more word, or else the group's number.
        if uses[0][names[number]] > 1 and not given(group):
            alone = uses[1][longer[number]] == 1
            names[number] = longer[number] if alone else f"{names[number]} ({number})"
    return {
        number: Description(names[number], bool(given(group)), traits(group))
        for number, group in final.groups.items()
    }
