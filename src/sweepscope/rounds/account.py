"""A model's account of a sweep. Each reply is stored as it arrives, and never paid for twice."""

from typing import Any

import pandas as pd

from sweepscope.data.dataset import Dataset
from sweepscope.data.wording import option
from sweepscope.errors import InputError
from sweepscope.gate import FEWEST_DESCRIBED, Gate, feature_columns, id_column
from sweepscope.grouping.verdict.account import write_account
from sweepscope.grouping.verdict.records import Account, Verdict
from sweepscope.llm import Call, Chat, Endpoint
from sweepscope.llm.endpoint import origin
from sweepscope.rounds import descriptions, gated
from sweepscope.rounds.evidence import archetypes_of
from sweepscope.rounds.sweep import SweepRound
from sweepscope.rounds.verdict import traits_of, verdict_of
from sweepscope.study.codec import digest

MOST_GROUPS = 60
MOST_SETTINGS = 60
MARKERS = 8
EXEMPLARS = 3
EXEMPLAR_LETTERS = 400
EXEMPLAR_FEATURES = 20


def account_of(
    round: SweepRound,
    model: str | None = None,
    base_url: str | None = None,
    *,
    exemplars: bool = False,
    timeout: float | None = None,
) -> Account | None:
    """The model sees aggregates and top terms; with `exemplars`, a few rows of each group too.

    With no model, the account that is stored, if any.
    """
    if model is None:
        require_model(base_url, exemplars)
        return stored_account(round)
    asked = model, base_url and origin(base_url), exemplars, len(round.iterations)
    folder = f"transcripts/{digest(asked)[:16]}"
    if stored := round.find(f"{folder}/account", Account):
        return stored
    endpoint = Endpoint.of(model, base_url, timeout)
    calls = [round.get(f"{folder}/calls/{at}", Call) for at in round.numbered(f"{folder}/calls")]

    def append(series: str, record: object) -> None:
        round.put(f"{series}/{len(round.numbered(series))}", record)

    chat = Chat(endpoint, calls, lambda call: append(f"{folder}/calls", call))
    gate = _gate(round, exemplars)
    verdict = gated.verdict(round, gate)
    evidence = _evidence(round, gate, verdict, exemplars)
    account = write_account(chat, endpoint.model, verdict, evidence)
    if not calls:
        round.put(f"{folder}/columns", gate.columns)
    round.put(f"{folder}/account", account)
    append("accounts", f"{folder}/account")
    return account


def require_model(base_url: str | None, exemplars: bool) -> None:
    """Refuse the options that mean nothing without a model."""
    if base_url is not None or exemplars:
        given = "exemplars" if exemplars else "base_url"
        raise InputError(f"{given} is for a language model: name one with {option('model')}.")


def stored_account(round: SweepRound, gate: Gate | None = None) -> Account | None:
    """The latest account of the recommended setting, if a model was ever asked.

    A model can put a column in other words, so with a gate all that it was sent must pass.
    """
    for at in reversed(round.numbered("accounts")):
        name = round.get(f"accounts/{at}", str)
        account = round.get(name, Account)
        if account.setting == verdict_of(round).setting:
            sent = round.find(f"{name.removesuffix('/account')}/columns", list[str])
            return account if gate is None or _passes(round, gate, sent) else None
    return None


def _passes(round: SweepRound, gate: Gate, sent: list[str] | None) -> bool:
    if sent is not None:
        return gate.passes(*sent)
    # With no record of it, the model may have seen exemplars, and any variable.
    return gate.passes(*_gate(round, True).columns) and gated.variables(round, gate) is None


def _gate(round: SweepRound, exemplars: bool) -> Gate:
    """The features and the texts; with exemplars, the ids too."""
    data = round.data
    ids = id_column(data) if exemplars else None
    return Gate(data, filter(None, [*feature_columns(data), *data.roles.text, ids]))


def _evidence(round: SweepRound, gate: Gate, verdict: Verdict, exemplars: bool) -> dict[str, Any]:
    step = -(-len(round.iterations) // MOST_SETTINGS)
    shown = round.iterations[::step]
    metrics = pd.DataFrame([{"setting": each.setting, **each.scores.metrics} for each in shown])
    archetypes = archetypes_of(round)
    return {
        "method": round.method.title,
        "parameter": verdict.parameter,
        "rows": len(round.data),
        "verdict": verdict.headline,
        "separated": verdict.separated,
        "reasons": verdict.reasons,
        "doubts": verdict.doubts,
        "alternatives": list(map(str, verdict.alternatives)),
        "rejected": list(map(str, verdict.rejected)),
        "metrics": _records(metrics),
        "archetypes": {"count": archetypes.count, "complete_settings": archetypes.complete},
        "groups": _groups(round, gate, verdict, exemplars),
    }


def _groups(
    round: SweepRound, gate: Gate, verdict: Verdict, exemplars: bool
) -> list[dict[str, Any]]:
    table = verdict.groups.nlargest(MOST_GROUPS, "size").drop(columns=["first", "last"])
    traits = traits_of(round, verdict.setting, MARKERS, gated.variables(round, gate))
    central = descriptions.exemplars(round, verdict.setting, EXEMPLARS) if exemplars else None
    groups = _records(table.reset_index())
    for group in groups:
        if group["size"] >= FEWEST_DESCRIBED or exemplars:
            group["set_apart_by"] = traits.get(group["group"], [])
        if central is not None:
            rows = central.loc[central["group"] == group["group"], "row"]
            group["exemplars"] = [_exemplar(gate.data, row) for row in rows]
    return groups


def _exemplar(data: Dataset, row: int) -> Any:
    if data.texts is not None:
        return str(data.texts[row])[:EXEMPLAR_LETTERS]
    columns = list(data.basis.columns[:EXEMPLAR_FEATURES])
    return {"id": str(data.ids[row])} | {name: str(data.column(name).iloc[row]) for name in columns}


def _records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """Rows as JSON values, to four digits, without the missing ones."""
    return [
        {
            str(key): float(f"{value:.4g}") if isinstance(value, float) else value
            for key, value in row.items()
            if pd.notna(value)
        }
        for row in table.to_dict("records")
    ]
