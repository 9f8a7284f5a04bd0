"""The study, its rounds, and the job that may be adding one."""

from typing import TypedDict

from sweepscope.data.dataset import Roles
from sweepscope.data.wording import counted
from sweepscope.embedding.methods import find_method, method_names
from sweepscope.errors import InputError
from sweepscope.explorer.answers.columns import Kind, column_kind
from sweepscope.explorer.jobs import Job
from sweepscope.explorer.requests import request
from sweepscope.explorer.site import Site, revision, steps
from sweepscope.gate import id_column
from sweepscope.grouping.colours import PALETTE
from sweepscope.parameters import shown
from sweepscope.rounds.away import is_away, set_away
from sweepscope.rounds.final.folding import leading_sweep
from sweepscope.rounds.round import Round
from sweepscope.rounds.sweep import SweepRound
from sweepscope.rounds.tuning import TuningRound
from sweepscope.study.codec import digest
from sweepscope.study.folder import StoredStudy
from sweepscope.study.journal import Entry
from sweepscope.version import __version__


class ColumnInfo(TypedDict):
    name: str
    kind: Kind


class RoundInfo(TypedDict):
    """Rounds with equal `rowsKey` have the same rows, and share a selection."""

    number: int
    kind: str
    title: str
    finished: bool
    away: bool
    """Whether it was put away."""
    part: str
    """Which rows it has, if the analyst picked some."""
    steps: int
    revision: int
    rows: int
    rowsKey: str
    roles: Roles
    place: tuple[str, ...]
    named: bool
    shapes: bool
    columns: list[ColumnInfo]
    basis: str
    embeddings: list[str]


class StudyInfo(TypedDict):
    name: str
    source: str
    rows: int
    saved: bool
    version: str
    leftOut: int
    palette: tuple[str, ...]
    rounds: list[RoundInfo]
    leading: int | None
    """The sweep that has the study's final groups, if the page shows it."""


def study_name(study: StoredStudy) -> str:
    return study.path.name.removesuffix(".study") if study.path else study.source.name


@request("study")
def study(site: Site) -> StudyInfo:
    rounds, leading = site.rounds(), leading_sweep(site.study)
    sweeps = [
        each.number
        for each in rounds
        if isinstance(each, SweepRound) and steps(each) and not is_away(each)
    ]
    return {
        "name": study_name(site.study),
        "source": site.study.source.name,
        "rows": len(site.study.source.table),
        "saved": site.study.path is not None,
        "version": __version__,
        "palette": PALETTE,
        "leftOut": len(site.columns()[1]),
        "rounds": [_described(site, round) for round in rounds],
        "leading": leading.number
        if leading and leading.number in sweeps
        else max(sweeps, default=None),
    }


class Pulse(TypedDict):
    """Cheap to ask for, and different whenever the study has changed."""

    entries: int
    rounds: str
    working: bool


@request("pulse")
def pulse(site: Site) -> Pulse:
    return {
        "entries": len(site.study.journal.entries(undone=True)),
        "rounds": str([(each.number, revision(each), is_away(each)) for each in site.rounds()]),
        "working": bool(site.jobs.latest and site.jobs.latest.active),
    }


@request("put_away")
def put_away(site: Site, round: int, away: bool) -> None:
    found = site.round(round)
    if away and _split_into(found):
        raise InputError(f"Round {round} splits a final group. Undo that split first.")
    if away and all(is_away(each) or each.number == round for each in site.rounds()):
        raise InputError("The only round on show cannot be put away.")
    set_away(found, away)


@request("job")
def job(site: Site) -> Job | None:
    return site.jobs.latest


@request("cancel")
def cancel(site: Site) -> None:
    site.jobs.cancel()


def _described(site: Site, round: Round) -> RoundInfo:
    data = site.data(round.number)
    return {
        "number": round.number,
        "kind": round.kind,
        "title": _title(round),
        "finished": round.finished,
        "away": is_away(round),
        "part": _part(round),
        "steps": steps(round),
        "revision": revision(round),
        "rows": len(data),
        "rowsKey": digest(data.recipe.rows),
        "roles": data.roles,
        "place": data.roles.place,
        "named": id_column(data) is not None,
        "shapes": data.recipe.shapes is not None,
        "columns": [{"name": n, "kind": column_kind(data, n)} for n in data.whole_table],
        "basis": data.basis.kind,
        "embeddings": list(data.embeddings),
    }


def _part(round: Round) -> str:
    if round.data.recipe.chosen is None:
        return ""
    rows = counted(len(round.data), "row")
    split = _split_into(round)
    return f"split of {split.subject} in round {split.round}, {rows}" if split else rows


def _split_into(round: Round) -> Entry | None:
    return next((e for e in round.study.journal.entries() if e.child == round.number), None)


def _title(round: Round) -> str:
    if not isinstance(round, SweepRound):
        assert isinstance(round, TuningRound)
        method = round.spec.method
        return f"{find_method(method).title if method in method_names() else 'Map'} tuning"
    plan = round.plan
    if isinstance(plan.settings[0], str):
        return round.method.title
    span = "–".join(dict.fromkeys(map(shown, (plan.settings[0], plan.settings[-1]))))
    return f"{round.method.title} · {plan.parameter} {span}"
