"""Reads a study's rounds back, and copies rounds from one study to another."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sweepscope.errors import InputError
from sweepscope.rounds.round import ROUNDS, Round, headers, next_number
from sweepscope.rounds.sweep import SweepRound
from sweepscope.study.folder import PathLike, StoredStudy
from sweepscope.study.store import FolderStore


def open_rounds(study: StoredStudy) -> list[Round]:
    """The rounds, oldest first. Each reads its records only when they are asked for."""
    return [_round_class(header.kind)(study, number) for number, header in headers(study).items()]


def _round_class(kind: str) -> type[Round]:
    if kind == SweepRound.kind:
        return SweepRound
    if kind == "tuning":
        from sweepscope.rounds.tuning import TuningRound

        return TuningRound
    raise InputError(f"The study has a round of an unknown kind, {kind!r}. Upgrade Sweepscope.")


def copy_rounds[R: Round](study: StoredStudy, rounds: Sequence[R], path: PathLike) -> list[R]:
    """Add rounds, with their splits and what the journal says of them, to the study at `path`."""
    target = StoredStudy.for_source(study.source, path)
    assert isinstance(target.store, FolderStore)
    if study.path is not None and target.store.path.samefile(study.path):
        return list(rounds)
    target.remember(study.inputs)
    numbers: dict[int | None, int | None] = {None: None}
    copies = []
    with target.store.lock(ROUNDS):
        for round in _with_splits(study, rounds):
            copy = type(round)(target, next_number(target), round.data)
            records = study.store.files(round.folder)
            below = ((name.removeprefix(f"{round.folder}/"), files) for name, files in records)
            target.store.put_files(copy.folder, below)
            numbers[round.number] = copy.number
            copies.append(copy)
    for entry in study.journal.entries():
        if entry.round in numbers:
            moved = replace(entry, round=numbers[entry.round], child=numbers[entry.child])
            target.journal.add(moved)
    return copies[: len(rounds)]


def _with_splits(study: StoredStudy, rounds: Sequence[Round]) -> list[Any]:
    found = {round.number: round for round in rounds}
    for entry in study.journal.entries():
        if entry.child and entry.round in found:
            found.setdefault(entry.child, SweepRound(study, entry.child))
    return list(found.values())
