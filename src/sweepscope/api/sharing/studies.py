"""A study's summaries, with what a leave does not cover left out."""

from typing import Any

from sweepscope.api.sharing.leave import Leave
from sweepscope.api.study import Study
from sweepscope.api.summaries.base import Summary
from sweepscope.api.summaries.final import FinalSummary, summarise_final
from sweepscope.api.summaries.sweep import SweepSummary, summarise_verdict
from sweepscope.api.summaries.tree import TreeSummary, summarise_tree
from sweepscope.api.summaries.tuning import TuningSummary, summarise_tuning
from sweepscope.api.sweep import Sweep
from sweepscope.api.tuning import Tuning
from sweepscope.errors import WITHHELD, InputError
from sweepscope.gate import Gate, group_names
from sweepscope.rounds import gated
from sweepscope.rounds.final.folding import FinalGroups, final_of
from sweepscope.rounds.map_check import map_check_of
from sweepscope.study.journal import Entry

LEFT_OUT = ("remove", "stop_words")
TOO_SMALL = {"name": "Too small to describe", "set_apart_by": []}


class RoundLine(Summary):
    round: int
    kind: str
    method: str
    rows: int
    finished: bool


class Overview(Summary):
    final: FinalSummary | None
    rounds: list[RoundLine]
    journal: list[Entry]


def overview(study: Study, leave: Leave) -> Overview:
    rounds = [
        RoundLine(
            round=each.number,
            kind=each._round.kind,
            method=each.method if isinstance(each, Sweep) else each._round.spec.method,
            rows=len(each.data),
            finished=each.finished,
        )
        for each in study.rounds
    ]
    return Overview(
        final=final_summary(study, leave) if study._leading() else None,
        rounds=rounds,
        journal=list(map(leave.entry, study.journal)),
    )


def find_sweep(study: Study, number: int | None) -> Sweep:
    """By default the one that speaks for the study."""
    found = study.round(study._groups().round.number if number is None else number)
    if not isinstance(found, Sweep):
        raise InputError(f"Round {number} is a tuning, which has no groups. Name a sweep.")
    return found


def find_tuning(study: Study, number: int | None) -> Tuning:
    """By default the latest."""
    rounds = study.rounds if number is None else [study.round(number)]
    if not (tunings := [each for each in rounds if isinstance(each, Tuning)]):
        raise InputError("There is no tuning there. Tune a map first, or name its round.")
    return tunings[-1]


def final_summary(study: Study, leave: Leave) -> FinalSummary:
    return _final(study._groups(), leave)


def _final(final: FinalGroups, leave: Leave) -> FinalSummary:
    whole, said = summarise_final(final, leave.gate), leave.described(final)

    def words(group: int) -> dict[str, Any]:
        each = said.get(group)
        return {"name": each.name, "set_apart_by": each.traits} if each else TOO_SMALL

    groups = [each.model_copy(update=words(each.group)) for each in whole.groups]
    reason = leave.entry(final.choice).text if final.choice else ""
    return whole.model_copy(update={"groups": groups, "reason": reason})


def sweep_summary(sweep: Sweep, leave: Leave) -> SweepSummary:
    whole, round = sweep.summary(), sweep._round
    if leave.rows:
        return whole
    gate = leave.gate(round)
    passed: dict[str, Any] = {
        # The words that someone chose to leave out are often names.
        "fixed": whole.fixed | {key: WITHHELD for key in LEFT_OUT if whole.fixed.get(key)},
        "notes": gated.data_notes(round, gate),
        "findings": leave.findings(gated.findings(round, gate), gate),
    }
    if round.iterations:
        # Its sentences may describe a small group, so they go with no variable in them.
        passed["verdict"] = summarise_verdict(round, Gate(round.data, ()))
        passed["final"] = _final(final_of(round), leave)
    return whole.model_copy(update=passed)


def tree_summary(sweep: Sweep, leave: Leave) -> TreeSummary:
    return summarise_tree(sweep._round, leave.variables(sweep._round), leave.fewest)


def tuning_summary(tuning: Tuning, leave: Leave) -> TuningSummary:
    round = tuning._round
    labels = round.history and round.history.labels
    # A diagnosis names labels, and that of a few rows may be an id.
    rare = labels and group_names(labels.codes, labels.names) != tuple(labels.names)
    gate = leave.gate(round, gated.label_columns(round) if rare else ())
    found = summarise_tuning(round, gate, map_check_of(round))
    return found.model_copy(update={"findings": leave.findings(found.findings, gate)})
