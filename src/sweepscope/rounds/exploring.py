"""A first look at a dataset: tries the methods that suit it, and keeps the most trusted."""

from dataclasses import replace
from typing import Any

import numpy as np

from sweepscope.data.dataset import Dataset
from sweepscope.errors import InputError, listed
from sweepscope.grouping.method import Method
from sweepscope.grouping.methods import find_method, method_names
from sweepscope.grouping.sweeping import SweepRequest, read_request
from sweepscope.grouping.verdict.comparison import compare_methods
from sweepscope.rounds.findings import open_findings
from sweepscope.rounds.sweep import SweepRound, run_sweep
from sweepscope.study.folder import PathLike, StoredStudy

COMPARED_ROWS = 5_000


def first_sweep(
    data: Dataset, method: str | None, out: PathLike | None, refits: int | None = None
) -> tuple[SweepRound, list[str]]:
    """The winning sweep, and what was assumed. Sweeps that the study has are not run again."""
    every = map(find_method, method_names())
    methods = (
        [find_method(method)] if method else [m for m in every if m.exploring(data) is not None]
    )
    if not methods:
        raise InputError(
            f"No method suits these rows by itself. Name one of: {listed(method_names())}."
        )
    said: list[str] = []
    requests = [_request(each, data, refits, said) for each in methods]
    if len(requests) == 1:
        said += [f"{methods[0].title} is the method that suits these rows."] * (method is None)
        return run_sweep(out, data, requests[0], again=False), said
    rows = np.sort(np.random.default_rng(0).permutation(len(data))[:COMPARED_ROWS])
    whole = len(rows) == len(data)
    # Trials on a sample are no result, so they stay out of the study.
    tried, study = (
        data if whole else data.subset(rows),
        StoredStudy.for_source(data.source, out if whole else None),
    )
    rounds = [run_sweep(study, tried, request, again=False) for request in requests]
    found = compare_methods([each.evidence() for each in rounds])
    best = found.table.index[0]
    winner = rounds[best]
    if not whole:
        found = replace(found, ensemble=replace(found.ensemble, rows=rows[found.ensemble.rows]))
        winner = run_sweep(out, data, requests[best], again=False)
    winner.put("comparison", found)
    sample = "" if whole else f", on a sample of {COMPARED_ROWS:,} rows"
    return winner, [*said, f"Methods tried{sample}: {listed(each.title for each in methods)}."]


def _request(
    method: Method[Any], data: Dataset, refits: int | None, said: list[str]
) -> SweepRequest:
    options = {**(method.exploring(data) or {}), "refits": refits}
    if method.can.terms:
        removals = [found.options.get("remove") for found in open_findings(data, {"remove": None})]
        if phrases := [each for found in removals if isinstance(found, list) for each in found]:
            options["remove"] = phrases
            said.append(f"Boilerplate is removed from the text: {listed(map(repr, phrases))}.")
    return replace(read_request(method, options), widens=True)
