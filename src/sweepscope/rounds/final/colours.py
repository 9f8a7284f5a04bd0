"""The colours of the final groups."""

from sweepscope.rounds.colours import inks_at, inks_of
from sweepscope.rounds.final.folding import FinalGroups


def final_inks(final: FinalGroups) -> list[str]:
    """In the order of the groups' numbers."""
    round, setting = final.round, final.grouping.setting
    position = None if setting is None else round.position(setting)
    if position is not None and final.is_one_setting:
        inks = dict(enumerate(inks_at(round, position)))
    else:
        inks = inks_of(round, final.labels, position)
    return [inks[number] for number in sorted(final.groups)]
