"""Writes groups, colours, maps and parameters into an AnnData, where scanpy looks for them."""

import json
from dataclasses import dataclass
from typing import Any

import anndata
import numpy as np
import pandas as pd

from sweepscope.api.figures.style import final_colours
from sweepscope.api.methods import methods_text
from sweepscope.api.summaries.final import summarise_final
from sweepscope.data.columns.names import distinct
from sweepscope.data.columns.values import is_numbered
from sweepscope.data.dataset import Dataset
from sweepscope.errors import InputError, listed, plain
from sweepscope.rounds.final.confidence import confidence_of
from sweepscope.rounds.final.folding import FinalGroups
from sweepscope.rounds.tuning import TuningRound
from sweepscope.version import __version__

HOME = "sweepscope"
ENDINGS = ("", "_name", "_confidence")
FEWEST_SHARED = 0.5
"""Barcodes recur between samples, so a few shared ones do not make these the same cells."""


@dataclass(frozen=True, repr=False)
class Written:
    """The keys that were written, in each part of the AnnData."""

    obs: list[str]
    obsm: list[str]
    uns: list[str]
    unmatched: int
    """Cells that the study does not hold. Their values are missing."""

    def __repr__(self) -> str:
        parts = (f".{part}: {listed(keys, 99)}" for part in PARTS if (keys := getattr(self, part)))
        rest = f" {self.unmatched:,} cells are not in the study." * bool(self.unmatched)
        return plain(f"Wrote {'; '.join(parts)}.{rest}")


PARTS = ("obs", "obsm", "uns")


def write_into(
    adata: Any, final: FinalGroups | None, tunings: list[TuningRound], key: str | None
) -> Written:
    """Only what an earlier call wrote is replaced, or the columns that `key` names."""
    if not isinstance(adata, anndata.AnnData):
        raise InputError(f"`write` takes an AnnData, not a {type(adata).__name__}. Try `export`.")
    if final is None and not tunings:
        raise InputError("This study has no groups and no map yet. Run a sweep or a tuning first.")
    data = final.round.data if final else tunings[0].data
    at = _positions(data, adata)
    before = adata.uns.get(HOME, {}).get("keys", {})
    foreign = {p: {*getattr(adata, p)} - {*before.get(p, ())} for p in ("obs", "obsm")}
    obs: dict[str, Any] = {}
    obsm: dict[str, np.ndarray] = {}
    uns: dict[str, Any] = {}
    record = {**adata.uns.get(HOME, {}), "version": __version__}
    if final:
        stems = ("group", *(f"group_{number}" for number in range(2, len(adata.obs.columns) + 3)))
        key = key or next(s for s in stems if foreign["obs"].isdisjoint(s + e for e in ENDINGS))
        obs, uns = _groups(final, pd.Index(data.rows).get_indexer(at), key)
        record[key] = _parameters(final) | {"methods": methods_text(final, tunings)}
    for tuning in tunings:
        trial = tuning.final
        (name,) = distinct([f"X_{trial.method}"], [*foreign["obsm"], *obsm])
        obsm[name] = pd.DataFrame(trial.embedding, tuning.data.rows).reindex(at).to_numpy(copy=True)
        record[name] = {"method": trial.method, "params": _storable(trial.params)}
    record["keys"] = {
        part: sorted({*map(str, before.get(part, ())), *written})
        for part, written in (("obs", obs), ("obsm", obsm))
    }
    for name, column in obs.items():
        adata.obs[name] = column
    adata.obsm.update(obsm)
    adata.uns.update(uns | {HOME: record})
    return Written([*obs], [*obsm], [*uns, HOME], int((at < 0).sum()))


def _positions(data: Dataset, adata: Any) -> np.ndarray:
    """Each cell's row in the study's source, or -1."""
    by_column = data.roles.id in adata.obs
    theirs = pd.Index(adata.obs[data.roles.id] if by_column else adata.obs_names).astype(str)
    own = data.whole_table.index
    if is_numbered(own) and not by_column and len(own) != len(theirs):
        raise InputError(
            f"The study's {len(own):,} rows have no names, so they cannot be found among "
            f"{len(theirs):,} cells. Write into the AnnData that they came from."
        )
    if is_numbered(own) and not theirs.isin(own.astype(str)).any():
        return np.arange(len(own))
    at = own.astype(str).get_indexer(theirs)
    if (shared := int((at >= 0).sum())) < FEWEST_SHARED * min(len(own), len(theirs)):
        raise InputError(
            f"Only {shared:,} of these {len(theirs):,} cells are in the study. They have names "
            f"like {listed(theirs[:2])}, and the study's are like {listed(own[:2])}."
        )
    return at


def _groups(final: FinalGroups, at: np.ndarray, key: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """Categories are text, and their colours are listed in the same order."""
    colours, groups = final_colours(final), summarise_final(final).groups
    labels = pd.Series(final.labels).reindex(at)
    obs: dict[str, Any] = {}
    uns = {}
    for name, title in ((key, "group"), (f"{key}_name", "name")):
        titles = {each.group: str(getattr(each, title)) for each in groups}
        values = labels.map(titles)
        shown = {text: colours[group] for group, text in titles.items() if (values == text).any()}
        obs[name], uns[f"{name}_colors"] = pd.Categorical(values, list(shown)), [*shown.values()]
    obs[f"{key}_confidence"] = pd.Series(confidence_of(final)).reindex(at).to_numpy()
    return obs, uns


def _parameters(final: FinalGroups) -> dict[str, Any]:
    def of(step: FinalGroups) -> dict[str, Any]:
        plan, setting = step.round.plan, step.grouping.setting
        params = plan.fixed if setting is None else step.round.iteration(setting).fit.params
        return {"method": plan.method, "cut": step.title, "params": _storable(params)}

    splits = {f"round_{each.round.number}": of(each) for each in final.walk() if each is not final}
    return of(final) | ({"splits": splits} if splits else {})


def _storable(params: dict[str, Any]) -> dict[str, Any]:
    """Plain values, which any version of anndata can save."""
    given = {name: value for name, value in params.items() if value is not None}
    return {n: v if np.isscalar(v) else json.dumps(v) for n, v in given.items()}
