"""The colour of each group, which its rows keep from one setting, round or edit to the next."""

import numpy as np

from sweepscope.grouping.colours import inherit, ink
from sweepscope.grouping.records import NOISE
from sweepscope.rounds.round import headers
from sweepscope.rounds.sweep import SweepRound


def inks_at(round: SweepRound, position: int) -> list[str]:
    """By group number."""
    return [ink(slot) for slot in _slots(round)[position].tolist()]


def inks_of(round: SweepRound, labels: np.ndarray, position: int | None = None) -> dict[int, str]:
    """For any grouping of the round's rows, such as an edit of the one at `position`."""
    numbers, gapless = np.unique(np.append(labels, NOISE), return_inverse=True)
    count = len(numbers) - 1
    position = _nearest(round, count) if position is None else position
    slots = inherit(gapless[:-1] - 1, count, [_worn(round, position)])
    return dict(zip(numbers[1:].tolist(), map(ink, slots.tolist()), strict=True))


def _slots(round: SweepRound) -> tuple[np.ndarray, ...]:
    def compute() -> tuple[np.ndarray, ...]:
        found: list[np.ndarray] = []
        earlier, before = _earlier(round), list[np.ndarray]()
        for each in round.iterations:
            elders = [_worn_in(round, other, each.group_count) for other in earlier]
            found.append(inherit(each.labels, each.group_count, elders + before))
            before = [np.append(found[-1], NOISE)[each.labels]]
        return tuple(found)

    return round.derived("inks", tuple[np.ndarray, ...], compute)


def _earlier(round: SweepRound) -> list[SweepRound]:
    """The study's first finished sweep, and the last one before this."""
    kinds = headers(round.study).items()
    numbers = [n for n, header in kinds if header.kind == round.kind and n < round.number]
    done = [each for each in (SweepRound(round.study, n) for n in numbers) if each.finished]
    return done[:1] + done[1:][-1:]


def _nearest(round: SweepRound, count: int) -> int:
    return int(np.argmin([abs(each.group_count - count) for each in round.iterations]))


def _worn(round: SweepRound, position: int) -> np.ndarray:
    return np.append(_slots(round)[position], NOISE)[round.iterations[position].labels]


def _worn_in(round: SweepRound, other: SweepRound, count: int) -> np.ndarray:
    """The slot that each row of `round` has where `other` has about that many groups."""
    slots = np.full(len(round.study.source.table), NOISE, np.int32)
    slots[other.data.rows] = _worn(other, _nearest(other, count))
    return slots[round.data.rows]
