"""`embed` for one map, and `score` for any map."""

import warnings
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from sweepscope import limits
from sweepscope.api.running import working
from sweepscope.data.arrays import dense, float_type
from sweepscope.data.columns.matching import in_order_of
from sweepscope.data.columns.values import as_categories
from sweepscope.data.dataset import Dataset
from sweepscope.data.load import load
from sweepscope.data.wording import counted
from sweepscope.embedding.methods import find_method
from sweepscope.embedding.quality import measure
from sweepscope.embedding.quality.measures import K
from sweepscope.embedding.records import Metrics, Quality
from sweepscope.embedding.reference import Reference
from sweepscope.errors import InputError, unknown
from sweepscope.parameters import resolve

MATRICES = (np.ndarray, pd.DataFrame, list, tuple)


def embed(
    data: Any,
    method: str,
    *,
    seed: int = 0,
    dimensions: int = 2,
    n_jobs: int | None = None,
    **params: Any,
) -> np.ndarray:
    """Map the rows with "tsne", "umap", "pacmap", "localmap" or "pca".

    Returns an array with 1, 2 or 3 columns. Parameters default to those of the method's own
    library; one that the data is too small for is clamped, with a warning that gives the value
    used. A trial's parameters and seed give that trial's map, on any number of cores.
    """
    chosen = find_method(method)
    resolve(chosen.parameters, params)
    with working(n_jobs):
        reference = Reference.of(load(data).prepared)
        embedding = chosen.embed(reference, params, seed, dimensions)
    for note in embedding.notes:
        warnings.warn(note, stacklevel=2)
    return embedding.coordinates


@dataclass(frozen=True)
class Score(Metrics):
    """How faithful a map is. docs/embeddings.md defines each metric."""

    rows: pd.DataFrame = field(repr=False, compare=False)
    """Each row's trustworthiness, continuity, recall, LOF, silhouette, reliability and flag."""
    errors: dict[str, float] = field(repr=False, compare=False)
    """The standard error of each metric that comes from a sample."""
    notes: tuple[str, ...] = field(repr=False, compare=False)

    @classmethod
    def of(cls, quality: Quality, ids: Any = None, notes: tuple[str, ...] = ()) -> Score:
        return cls(
            **asdict(quality.metrics),
            rows=pd.DataFrame(asdict(quality.rows), index=ids),
            errors=dict(quality.errors),
            notes=notes + quality.notes,
        )


def score(
    features: Any, embedding: Any, labels: Any = None, k: int = 10, *, n_jobs: int | None = None
) -> Score:
    """Measure a map, made anywhere, against the features that it was made from.

    An array, sparse matrix or DataFrame of features is taken as given. A dataset, file or AnnData
    is measured as a tuning measures it, with its own labels by default; `embedding` can then name
    one of its maps, such as "X_umap". A missing label, or -1, leaves a row out of the silhouette.
    """
    neighbors: Any = K.check(k)
    with working(n_jobs):
        if isinstance(features, MATRICES) or sparse.issparse(features):
            reference = Reference(_numbers(features, "features"))
            ids = features.index if isinstance(features, pd.DataFrame) else None
        else:
            data = load(features)
            reference, ids = Reference.of(data.prepared), data.index
            labels = data.labels if labels is None else labels
            embedding = given_map(data, embedding)
        rows = len(reference)
        if ids is not None:
            embedding, labels = in_order_of(ids, embedding), in_order_of(ids, labels)
        coordinates = _numbers(embedding, "embedding", rows)
        codes = None if labels is None else _codes(labels, rows)
        return Score.of(measure(reference, coordinates, codes, neighbors), ids, reference.notes)


def given_map(data: Dataset, embedding: Any) -> np.ndarray:
    """Checked coordinates for each row, from an array, a table or the name of a stored map."""
    if isinstance(embedding, str):
        if embedding not in data.embeddings:
            raise unknown("stored embedding", embedding, data.embeddings)
        embedding = data.embeddings[embedding]
    return _numbers(in_order_of(data.index, embedding), "embedding", len(data))


def _require_rows(given: Any, name: str, rows: int) -> None:
    if len(given) != rows:
        raise InputError(
            f"The features have {rows:,} rows, but there are {len(given):,} in the {name}. Give "
            "one for each row, in the same order."
        )


def _numbers(given: Any, name: str, rows: int | None = None) -> np.ndarray:
    if sparse.issparse(given):
        cells = given.shape[0] * given.shape[1]
        limits.require_within(cells, limits.DENSE_VALUES, "values", "Pass ss.load(features).")
    try:
        values = np.asarray(dense(given))
        values = values.astype(float_type(values.dtype), copy=False)
    except (TypeError, ValueError) as error:
        raise InputError(f"The {name} must hold only numbers, in equal rows ({error}).") from None
    values = values[:, None] if values.ndim == 1 else values
    if values.ndim != 2 or not values.size:
        raise InputError(f"The {name} must be rows by columns, not of shape {values.shape}.")
    _require_rows(values, name, rows or len(values))
    if len(bad := np.flatnonzero(~np.isfinite(values).all(axis=1))):
        raise InputError(
            f"There are missing or infinite values in the {name}, in {counted(len(bad), 'row')} "
            f"(the first is at position {bad[0]}). Leave such rows out of both arrays."
        )
    return values


def _codes(labels: Any, rows: int) -> np.ndarray:
    if isinstance(labels, str) or np.ndim(labels) != 1:
        raise InputError("labels must hold one value for each row. To name a column, use ss.load.")
    _require_rows(labels, "labels", rows)
    column = pd.Series(labels)
    column = column.mask(column == -1) if column.dtype.kind in "if" else column
    return as_categories(column).codes.astype(np.int32)
