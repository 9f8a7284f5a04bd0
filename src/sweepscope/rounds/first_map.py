"""The map that `explore` draws: tuned, and coloured by the stable groups."""

from dataclasses import replace

import numpy as np
import pandas as pd

from sweepscope.data.arrays import unit_rows
from sweepscope.data.dataset import Dataset
from sweepscope.data.load import load
from sweepscope.grouping.records import NOISE
from sweepscope.grouping.text.corpus import Corpus
from sweepscope.grouping.verdict.sample import document_components
from sweepscope.rounds.final.groupings import standing
from sweepscope.rounds.map_check import stable_labels
from sweepscope.rounds.sweep import SweepRound
from sweepscope.rounds.tuning import TuningRound, finished_tuning, run_tuning
from sweepscope.tuning.history import TuningSpec
from sweepscope.tuning.labels import unweighted_labels
from sweepscope.tuning.spec import FEWEST_ROWS

MOST_MAPPED_ROWS = 30_000
DOCUMENT_COMPONENTS = 50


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
    return finished_tuning(sweep.study, data, spec) or run_tuning(sweep.study, data, spec), said


def _as_vectors(data: Dataset, corpus: Corpus) -> Dataset:
    # Documents with the same mix of terms belong together, however typical they are.
    vectors = unit_rows(document_components(corpus.tfidf, DOCUMENT_COMPONENTS))
    names = [f"tfidf_pc{at + 1}" for at in range(vectors.shape[1])]
    table = pd.DataFrame(vectors, data.rows, names)
    joined = pd.concat([data.recipe.joined, table.reindex(range(len(data.source.table)))], axis=1)
    widened = Dataset(data.source, replace(data.recipe, joined=joined))
    return load(widened, columns=names, scale="none")
