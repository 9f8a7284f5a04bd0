"""Puts into words how another iteration differs from the recommended one."""

from collections.abc import Callable
from typing import NamedTuple

from sweepscope.data.wording import counted
from sweepscope.grouping.changes import Change
from sweepscope.grouping.text.wastebaskets import wastebaskets
from sweepscope.grouping.verdict.dips import DIVIDED
from sweepscope.grouping.verdict.evidence import SweepEvidence
from sweepscope.grouping.verdict.levels import MORE_NOISE

TERMS_QUOTED = 3

Drivers = Callable[[int, Change], list[str]]
"""What tells apart the targets of a split, which are groups of the iteration at a position."""


class Difference(NamedTuple):
    text: str
    """It follows the other setting's name, as in "merges groups 1 and 2"."""
    groups: tuple[int, ...] = ()
    """The recommended groups that it affects."""
    quoted: str = ""


def difference(sweep: SweepEvidence, best: int, at: int, drivers_of: Drivers) -> Difference:
    """The difference that matters most."""
    noun, count, other = sweep.noun, sweep.counts[at], sweep.iterations[at]
    if count < 2:
        return Difference(f"finds {'only one' if count else 'no'} {noun}")
    baskets = wastebaskets(other)
    if len(baskets) > len(wastebaskets(sweep.iterations[best])):
        topic, parents = max(baskets.items(), key=lambda each: each[1])
        terms = f" ({', '.join(other.scores.groups.loc[topic, 'terms'][:TERMS_QUOTED])})"
        text = f"has a wastebasket, topic {topic}{terms}, fed thinly by {parents} topics"
        return Difference(text, quoted=terms)
    if sweep.noise(at) - sweep.noise(best) > MORE_NOISE:
        return Difference(f"leaves {sweep.noise(at):.0%} of the rows as noise")
    changes = [change for change in sweep.changes(best, at) if change.kind != "persists"]
    if not changes:
        noise = f", with {sweep.noise(at):.0%} noise" * (sweep.method.can.any_shape)
        return Difference(f"only moves the borders of the same {noun}s{noise}")
    expected = "merge" if count < sweep.counts[best] else "clean split"
    change = next((each for each in changes if each.kind == expected), changes[0])
    drivers = drivers_of(at, change) if change.kind == "clean split" else []
    by = f" by {', '.join(drivers)}" if drivers else ""
    more = f", among {len(changes):,} changes" if len(changes) > 1 else ""
    groups = tuple(group for group in change.sources if group >= 0)
    return Difference(_change(sweep, best, at, change, by) + more, groups, by)


def _change(sweep: SweepEvidence, best: int, at: int, change: Change, by: str) -> str:
    sources, rows = sweep.name_groups(change.sources), counted(change.rows, "row")
    match change.kind:
        case "merge":
            return f"merges {sources}{_gap(sweep, best, change.sources)}"
        case "clean split":
            parts = len(change.targets)
            return f"splits {sources} in {parts}{by}{_gap(sweep, at, change.targets)}"
        case "wastebasket":
            parents = counted(len(change.sources), sweep.noun)
            return f"adds a wastebasket of {rows}, fed thinly by {parents}"
        case "born from noise":
            return f"makes a {sweep.noun} from {rows} of noise"
        case "lost to noise":
            return f"loses {sources} to noise"
    return f"reshuffles {rows} of {sources}"


def _gap(sweep: SweepEvidence, at: int, groups: tuple[int, ...]) -> str:
    """What lies between the two largest of these groups."""
    if not sweep.dips(at):
        return ""
    dip = sweep.centres(at).dip(*groups[:2])
    if dip.strength < DIVIDED:
        return ", with no clear gap between them"
    return f", across a gap where the rows thin out by {min(dip.depth, 0.99):.0%}"
