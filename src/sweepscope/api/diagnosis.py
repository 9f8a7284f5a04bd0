"""`diagnose`: a tuning's report on a map that was made anywhere."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from sweepscope.api.embedding import Score
from sweepscope.api.foreign_map import foreign_map
from sweepscope.api.result import Columns, read, write_export
from sweepscope.api.running import working
from sweepscope.api.summaries.tuning import MapSummary
from sweepscope.data.dataset import Dataset
from sweepscope.embedding.dendrogram import Dendrograms
from sweepscope.embedding.quality import measure
from sweepscope.embedding.quality.measures import K
from sweepscope.embedding.reference import Reference
from sweepscope.errors import InputError
from sweepscope.study.folder import PathLike
from sweepscope.tuning import diagnosis
from sweepscope.tuning.inspection import Inspection
from sweepscope.tuning.labels import labels_for, notes_on, objective_for
from sweepscope.tuning.metrics import values_of
from sweepscope.tuning.objective import Objective
from sweepscope.tuning.records import Diagnosis
from sweepscope.tuning.spec import DEFAULT_GOAL, Weights


@dataclass(frozen=True, eq=False)
class DiagnosedMap:
    score: float
    """The composite, out of 10."""
    metrics: Score
    diagnosis: Diagnosis = field(repr=False)
    dendrograms: Dendrograms = field(repr=False)
    notes: tuple[str, ...] = field(repr=False)
    data: Dataset = field(repr=False)

    def summary(self) -> MapSummary:
        dubious, values = self.metrics.rows["dubious"].sum(), values_of(self.metrics)
        return MapSummary.of(self, rows=len(self.data), metrics=values, dubious_rows=dubious)

    def export(self, path: PathLike) -> Path:
        """Write every input row with its reliability and other scores."""
        rows = self.metrics.rows
        columns = {name: pd.Series(rows[name].to_numpy(), self.data.rows) for name in rows}
        return write_export(self.data, Columns(columns), path)


def diagnose(
    data: Any,
    embedding: Any = None,
    *,
    goal: Weights = DEFAULT_GOAL,
    k: int = 10,
    n_jobs: int | None = None,
) -> DiagnosedMap:
    """Score a map as a tuning would, and say where it misleads. No model is used.

    `embedding` holds 2 or 3 coordinates for each row, or names a map of the data's ("X_umap"), its
    columns ("umap_1,umap_2") or a file of coordinates. By default it is the data's only map.
    """
    objective = Objective.of(goal)
    neighbors: Any = K.check(k)
    with working(n_jobs):
        dataset, coordinates = foreign_map(read(data), embedding)
        if coordinates.shape[1] not in (2, 3):
            raise InputError(
                f"A map to diagnose has 2 or 3 columns, and this has {coordinates.shape[1]}."
            )
        reference = Reference.of(dataset.prepared)
        labels = labels_for(dataset, reference)
        quality = measure(reference, coordinates, labels.codes, neighbors)
        seen = Inspection(reference, labels, coordinates, quality)
        report = diagnosis.diagnose(seen, objective_for(objective, labels))
    notes = notes_on(dataset, reference, labels) + quality.notes
    metrics = Score.of(quality, dataset.index)
    return DiagnosedMap(report.quality_score, metrics, report, seen.dendrograms, notes, dataset)
