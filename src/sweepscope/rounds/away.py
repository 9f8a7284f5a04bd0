"""A round that is put away keeps its records, but neither leads nor goes into a report."""

from sweepscope.rounds.round import Round
from sweepscope.study.outputs import ROUNDS


def is_away(round: Round) -> bool:
    return len(round.numbered("away")) % 2 == 1


def set_away(round: Round, away: bool) -> None:
    with round.study.store.lock(ROUNDS):
        if away != is_away(round):
            round.put(f"away/{len(round.numbered('away'))}", away)
