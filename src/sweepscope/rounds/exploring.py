"""A first look at a dataset: chooses a method, sweeps, and maps the rows by the stable groups."""

from dataclasses import replace
from importlib.util import find_spec
from typing import Any

import numpy as np
import pandas as pd

from sweepscope.data.arrays import unit_rows
from sweepscope.data.dataset import Dataset
from sweepscope.data.load import load
from sweepscope.errors import listed
from sweepscope.grouping.records import NOISE
from sweepscope.grouping.sweeping import read_request
from sweepscope.grouping.text.corpus import Corpus
from sweepscope.grouping.verdict.sample import document_components
from sweepscope.rounds.final.groupings import standing
from sweepscope.rounds.findings import open_findings
from sweepscope.rounds.map_check import stable_labels
from sweepscope.rounds.sweep import SweepRound, run_sweep
from sweepscope.rounds.tuning import TuningRound, run_tuning
from sweepscope.rounds.verdict import verdict_of
from sweepscope.study.folder import PathLike
from sweepscope.tuning.history import TuningSpec
from sweepscope.tuning.labels import unweighted_labels
from sweepscope.tuning.spec import FEWEST_ROWS

FEW_COLUMNS = 3
MOST_MAPPED_ROWS = 30_000
DOCUMENT_COMPONENTS = 50


def suited_method(data: Dataset) -> tuple[str, str]:
    """A method, and a sentence that says why."""
    if not data.has_features and data.texts is not None:
        return "nmf", "The rows are documents, so they are grouped into NMF topics."
    if data.source.kind == "cells":
        if find_spec("igraph"):
            return "leiden", "The rows are single cells, so they are grouped by Leiden."
        return "kmeans", "K-means stands in for Leiden, which needs the `leiden` extra."
    if data.basis.kind == "places":
        return "hdbscan", "The rows are places, so HDBSCAN looks for dense areas."
    width = data.features.shape[1]
    if width <= FEW_COLUMNS:
        return "hdbscan", f"With at most {FEW_COLUMNS} features, HDBSCAN finds groups of any shape."
    return "kmeans", f"The rows have {width:,} features, so they are grouped by K-means."


def first_sweep(
    data: Dataset, method: str | None, out: PathLike | None
) -> tuple[SweepRound, list[str]]:
    """The sweep, and what was assumed. A method that misses the groups gets a second opinion."""
    name, why = suited_method(data) if method is None else (method, "")
    said = [why] if why else []
    options: dict[str, Any] = {}
    if name == "nmf":
        findings = open_findings(data, {"remove": None})
        removals = [found.options.get("remove") for found in findings]
        if phrases := [each for found in removals if isinstance(found, list) for each in found]:
            options["remove"] = phrases
            said.append(f"Boilerplate is removed from the text: {listed(map(repr, phrases))}.")
    round = run_sweep(out, data, read_request(name, options))
    proposal = verdict_of(round).next_round
    if method is None and proposal and proposal.method != name:
        second = run_sweep(round.study, data, read_request(proposal.method, proposal.options))
        said.append(f"{round.method.title} missed the groups, so {second.method.title} ran too.")
        round = max(round, second, key=lambda each: verdict_of(each).ranking["agreement"].max())
    return round, said


def first_map(sweep: SweepRound, spec: TuningSpec) -> tuple[TuningRound | None, list[str]]:
    """A tuning coloured by the sweep's stable groups, and what was assumed."""
    data, said = sweep.data, []
    if data.basis.kind == "places":
        return None, ["Places are their own map, so none is tuned."]
    if len(data) < FEWEST_ROWS or not (data.has_features or isinstance(sweep.space, Corpus)):
        return None, ["There is too little to map."]
    if isinstance(sweep.space, Corpus):
        data = _as_vectors(data, sweep.space)
        said.append(f"Documents are mapped by {data.features.shape[1]} components of their TF-IDF.")
    grouping = standing(sweep)
    labels, colours = stable_labels(grouping), "the stable groups"
    if (labels == NOISE).all():
        labels, colours = grouping.labels, "the groups, though none is stable"
    if len(data) > MOST_MAPPED_ROWS:
        rows = np.sort(np.random.default_rng(0).choice(len(data), MOST_MAPPED_ROWS, replace=False))
        data, labels = data.subset(rows), labels[rows]
        said.append(f"The map shows a sample of {MOST_MAPPED_ROWS:,} rows.")
    if (labels != NOISE).any():
        spec = replace(spec, color_by=unweighted_labels(data, labels))
        said.append(f"The map is coloured by {colours}. They get no weight in its score.")
    return run_tuning(sweep.study, data, spec), said


def _as_vectors(data: Dataset, corpus: Corpus) -> Dataset:
    # Documents with the same mix of terms belong together, however typical they are.
    vectors = unit_rows(document_components(corpus.tfidf, DOCUMENT_COMPONENTS))
    names = [f"tfidf_pc{at + 1}" for at in range(vectors.shape[1])]
    table = pd.DataFrame(vectors, data.rows, names)
    joined = pd.concat([data.recipe.joined, table.reindex(range(len(data.source.table)))], axis=1)
    widened = Dataset(data.source, replace(data.recipe, joined=joined))
    return load(widened, columns=names, scale="none")
