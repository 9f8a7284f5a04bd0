"""The study, its rounds, and the job that may be adding one."""

from typing import Any

from sweepscope.data.dataset import Dataset
from sweepscope.data.wording import counted
from sweepscope.explorer.answers.columns import column_kinds
from sweepscope.explorer.jobs import Job
from sweepscope.explorer.requests import request
from sweepscope.explorer.site import Site, revision, steps
from sweepscope.gate import id_column
from sweepscope.parameters import shown
from sweepscope.rounds.round import Round
from sweepscope.rounds.sweep import SweepRound
from sweepscope.study.codec import digest
from sweepscope.study.folder import StoredStudy
from sweepscope.version import __version__


def study_name(study: StoredStudy) -> str:
    return study.path.name.removesuffix(".study") if study.path else study.source.name


@request("study")
def study(site: Site) -> dict[str, Any]:
    return {
        "name": study_name(site.study),
        "source": site.study.source.name,
        "rows": len(site.study.source.table),
        "saved": site.study.path is not None,
        "version": __version__,
        "leftOut": len(site.columns()[1]),
        "rounds": [_described(site, round) for round in site.rounds()],
    }


@request("job")
def job(site: Site) -> Job | None:
    return site.jobs.latest


@request("cancel")
def cancel(site: Site) -> None:
    site.jobs.cancel()


def _described(site: Site, round: Round) -> dict[str, Any]:
    data = site.data(round.number)
    return {
        "number": round.number,
        "kind": round.kind,
        "title": _title(round),
        "detail": counted(len(data), "row"),
        "finished": round.finished,
        "steps": steps(round),
        "revision": revision(round),
        "rows": len(data),
        "rowsKey": digest(data.recipe.rows),
        "roles": _roles(data),
        "columns": [{"name": n, "kind": kind} for n, kind in column_kinds(data).items()],
        "basis": data.basis.kind,
        "embeddings": list(data.embeddings),
    }


def _title(round: Round) -> str:
    if not isinstance(round, SweepRound):
        from sweepscope.embedding.methods import find_method, method_names
        from sweepscope.rounds.tuning import TuningRound

        assert isinstance(round, TuningRound)
        method = round.spec.method
        return f"{find_method(method).title if method in method_names() else 'Map'} tuning"
    plan = round.plan
    if isinstance(plan.settings[0], str):
        return round.method.title
    span = "–".join(dict.fromkeys(map(shown, (plan.settings[0], plan.settings[-1]))))
    return f"{round.method.title} · {plan.parameter} {span}"


def _roles(data: Dataset) -> dict[str, Any]:
    roles = data.roles
    return {
        **{
            role: getattr(roles, role) for role in ("id", "label", "batch", "time", "text", "place")
        },
        "named": id_column(data) is not None,
        "geographic": bool(roles.lon),
        "shapes": data.recipe.shapes is not None,
    }
