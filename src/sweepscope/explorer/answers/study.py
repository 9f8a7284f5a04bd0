"""The study, its rounds, and the job that may be adding one."""

from typing import TypedDict

from sweepscope.data.dataset import Roles
from sweepscope.embedding.methods import find_method, method_names
from sweepscope.explorer.answers.columns import Kind, column_kind
from sweepscope.explorer.jobs import Job
from sweepscope.explorer.requests import request
from sweepscope.explorer.site import Site, revision, steps
from sweepscope.gate import id_column
from sweepscope.parameters import shown
from sweepscope.rounds.final.folding import leading_sweep
from sweepscope.rounds.round import Round
from sweepscope.rounds.sweep import SweepRound
from sweepscope.rounds.tuning import TuningRound
from sweepscope.study.codec import digest
from sweepscope.study.folder import StoredStudy
from sweepscope.version import __version__


class ColumnInfo(TypedDict):
    name: str
    kind: Kind


class RoundInfo(TypedDict):
    """Rounds with equal `rowsKey` have the same rows, and share selection and class column."""

    number: int
    kind: str
    title: str
    finished: bool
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
    rounds: list[RoundInfo]
    leading: int | None
    """The sweep that has the study's final groups, if the page shows it."""


def study_name(study: StoredStudy) -> str:
    return study.path.name.removesuffix(".study") if study.path else study.source.name


@request("study")
def study(site: Site) -> StudyInfo:
    rounds, leading = site.rounds(), leading_sweep(site.study)
    sweeps = [each.number for each in rounds if isinstance(each, SweepRound) and steps(each)]
    return {
        "name": study_name(site.study),
        "source": site.study.source.name,
        "rows": len(site.study.source.table),
        "saved": site.study.path is not None,
        "version": __version__,
        "leftOut": len(site.columns()[1]),
        "rounds": [_described(site, round) for round in rounds],
        "leading": leading.number
        if leading and leading.number in sweeps
        else max(sweeps, default=None),
    }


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
