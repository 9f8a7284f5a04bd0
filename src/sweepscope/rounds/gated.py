"""What a round's stored records were drawn from, and so which of them go through a gate."""

from collections.abc import Collection
from dataclasses import replace

from sweepscope.data.check import Finding
from sweepscope.data.wording import counted
from sweepscope.errors import listed
from sweepscope.gate import Gate, columns_in_use
from sweepscope.grouping.verdict.records import Sentence, Verdict
from sweepscope.rounds.descriptions import described_by_terms
from sweepscope.rounds.findings import findings_of, open_findings
from sweepscope.rounds.round import Round
from sweepscope.rounds.sweep import SweepRound
from sweepscope.rounds.verdict import verdict_of


def gate_of(round: Round, include: Collection[str] = (), exclude: Collection[str] = ()) -> Gate:
    """Passes the columns that the round used and those in `include`, but none in `exclude`."""
    used = columns_in_use(round.data) | {*label_columns(round), *include}
    return Gate(round.data, filter(None, used - {*exclude}))


def label_columns(round: Round) -> list[str]:
    """The columns that hold a sweep's imported groups, or the labels of a tuning."""
    if isinstance(round, SweepRound):
        imported = round.plan.fixed.get("label_columns")
        return imported if isinstance(imported, list) else []
    from sweepscope.rounds.tuning import TuningRound
    from sweepscope.tuning.labels import columns_holding

    assert isinstance(round, TuningRound)
    if round.spec.color_by is not None:
        return columns_holding(round.data, round.spec.color_by)
    return [round.data.roles.label] if round.data.roles.label else []


def variables(round: SweepRound, gate: Gate) -> set[str] | None:
    """The features, genes or terms that may describe groups. None if all may."""
    if gate.open:
        return None
    if described_by_terms(round):
        return None if gate.passes_text else set()
    passed = set(gate.profile_matrix()[0])
    return None if passed.issuperset(round.data.profile_matrix()[0]) else passed


def verdict(round: SweepRound, gate: Gate) -> Verdict:
    """A sentence's clause that names variables goes along only if all of them pass."""
    whole, unnamed = verdict_of(round), variables(round, gate) is not None

    def bare(said: Sentence) -> Sentence:
        return (
            replace(said, text=said.text.replace(said.quoted, ""), quoted="") if unnamed else said
        )

    proposed, cause = whole.next_round, whole.cause
    return replace(
        whole,
        headline=whole.headline.replace(cause.text, bare(cause).text) if cause else whole.headline,
        cause=cause and bare(cause),
        evidence=tuple(map(bare, whole.evidence)),
        alternatives=tuple(replace(each, why=bare(each.why)) for each in whole.alternatives),
        rejected=tuple(replace(each, why=bare(each.why)) for each in whole.rejected),
        # Words to remove are quotations from the texts.
        next_round=proposed if gate.passes_text else proposed and replace(proposed, options={}),
    )


def findings(round: Round, gate: Gate) -> tuple[Finding, ...]:
    """The data check, made again if it read a column that is withheld."""
    whole_rows = gate.passes_features and gate.passes_text
    if whole_rows and gate.passes_ids:
        return findings_of(round)
    found = open_findings(gate.data, round.plan.fixed if isinstance(round, SweepRound) else {})
    # Rows that differ only in what is withheld are no duplicates.
    return tuple(each for each in found if whole_rows or each.kind != "duplicates")


def data_notes(round: Round, gate: Gate) -> list[str]:
    """In place of the stored notes on reading and preparing, which may quote anything."""
    data, notes = round.data, []
    if (rows := len(data.source.table)) > len(data):
        notes.append(f"This round has {len(data):,} of the {counted(rows, 'row')}.")
    if round.has("prepared") and (data.basis.key or data.recipe.encoder):
        # The notes on a matrix or on meanings quote nothing from the table.
        batch = data.roles.batch if data.recipe.correct else None
        passes = gate.passes_features and (batch is None or gate.passes(batch))
        notes += data.prepared.notes if passes else []
    elif round.has("prepared"):
        shown = gate.data.basis.columns
        others = len(data.basis.columns) - len(shown)
        features = listed([*shown, f"{others:,} left out of this file"] if others else shown)
        metric = data.prepared.metric.replace("_", "-")
        notes.append(f"Features: {features}. Distances are {metric}, in {data.prepared.unit}.")
        if logged := [name for name in data.prepared.transform.logged if name in shown]:
            notes.append(f"On a log scale: {listed(logged)}.")
    elif isinstance(round, SweepRound) and described_by_terms(round):
        notes += round.space.notes if gate.passes_text and gate.passes_ids else []
    return notes
