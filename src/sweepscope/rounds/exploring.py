"""A first look at a dataset: tries the methods that suit it, and keeps the most trusted."""

from dataclasses import replace
from typing import Any

import numpy as np

from sweepscope.data.dataset import Dataset
from sweepscope.data.encoder.files import INSTALL
from sweepscope.data.wording import option
from sweepscope.errors import InputError, listed
from sweepscope.grouping.method import Method
from sweepscope.grouping.methods import find_method, meaning, method_names
from sweepscope.grouping.sweeping import SweepRequest, read_request
from sweepscope.grouping.verdict.comparison import compare_methods
from sweepscope.rounds.sweep import COMPARED_ROWS, SweepRound, run_sweep
from sweepscope.study.folder import PathLike, StoredStudy
from sweepscope.study.vectors import recall_vectors

BY_MEANING = (
    "The texts are short, so they are grouped by meaning, with an encoder on this machine. To "
    f"count words instead: {option('encoder', 'none')}."
)
BY_WORDS = (
    "Texts this short share few words. The `text` extra groups them by meaning, which also joins "
    f"those that say the same in other words: {INSTALL}"
)


def first_sweep(
    data: Dataset, method: str | None, out: PathLike | None, refits: int | None = None
) -> tuple[SweepRound, list[str]]:
    """The winning sweep, and what was assumed. Sweeps that the study has are not run again."""
    recall_vectors(out, data)
    every = map(find_method, method_names())
    methods = (
        [find_method(method)] if method else [m for m in every if m.exploring(data) is not None]
    )
    methods = [each for each in methods if each.can.meanings] or methods
    if not methods:
        raise InputError(
            f"No method suits these rows by itself. Name one of: {listed(method_names())}."
        )
    said: list[str] = []
    if method is None and meaning.could_suit(data):
        said.append(BY_MEANING if meaning.available() else BY_WORDS)
    requests = [_request(each, data, refits, said) for each in methods]
    if len(requests) == 1:
        said += [f"{methods[0].title} is the method that suits these rows."] * (
            method is None and not said
        )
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
    options: dict[str, Any] = {**(method.exploring(data) or {}), "refits": refits}
    if phrases := options.get("remove"):
        said.append(f"Boilerplate is removed from the text: {listed(map(repr, phrases))}.")
    return replace(read_request(method, options), widens=True)
