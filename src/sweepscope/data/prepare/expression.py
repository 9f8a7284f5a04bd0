"""The single-cell recipe: normalise, log1p, variable genes, scale, principal components.

Every step works on blocks of rows, so the full matrix is never copied and never made dense.
"""

from collections.abc import Callable
from dataclasses import replace
from numbers import Real
from typing import Any, Literal

import numpy as np
import pandas as pd
from scipy import sparse

from sweepscope.data.arrays import entries
from sweepscope.data.arrays.components import principal_axes
from sweepscope.data.records import Transform
from sweepscope.data.selection.view import SourceView
from sweepscope.data.source import RAW, Matrix, Source
from sweepscope.data.wording import counted
from sweepscope.execution import one_native_thread, run_slices

State = Literal["counts", "linear", "logged", "scaled", "not genes"]

BLOCK_ROWS = 4_096
LIBRARY_SIZE = 10_000.0
GENES = 2_000
COMPONENTS = 50
MOST_DEVIATIONS = 10
HIGHEST_LOGGED = 30
MEAN_BINS = 20

_STATE_NOTES = {
    "counts": f"Counts were normalised to {LIBRARY_SIZE:,.0f} a row, and log1p was taken.",
    "linear": f"Values were not yet logged: each row was normalised to {LIBRARY_SIZE:,.0f}, and "
    "log1p was taken.",
    "logged": "Values were already logged, and were not logged again.",
    "scaled": "Values were already scaled, and were not logged or scaled again.",
    "not genes": "The sparse matrix is too wide to use as it is.",
}


def state_of(source: Source, key: str) -> State:
    """How far a matrix has been processed. Only counts are taken for genes outside AnnData."""
    state = _state(entries(source.matrices[key]).ravel())
    return state if state == "counts" or source.holds_genes(key) else "not genes"


def _state(values: np.ndarray) -> State:
    some = values[:: len(values) // 1_000_003 + 1]
    some = some[np.isfinite(some)]
    if some.size and some.min() < 0:
        return "scaled"
    if np.array_equal(some, np.round(some)):
        return "counts"
    return "logged" if some.max() <= HIGHEST_LOGGED else "linear"


def log_unit(source: Source, key: str) -> float:
    """What turns a matrix's logarithms into natural ones, by the base that scanpy has noted."""
    if source.remainder is None or state_of(source, key) != "logged":
        return 1.0
    from sweepscope.data.readers.remainder import part_of

    match part_of(source, "uns"):
        case {"log1p": {"base": Real() as base}} if float(base) > 1:
            return float(np.log(float(base)))
    return 1.0


def needs_recipe(source: Source, key: str) -> bool:
    """A narrow matrix that is not counts, as from cytometry, is ready as it is."""
    return source.matrices[key].shape[1] > COMPONENTS or state_of(source, key) == "counts"


def library_size_for(state: State) -> float | None:
    return LIBRARY_SIZE if state in ("counts", "linear") else None


def log_normalised(matrix: Any, library_size: float | None) -> sparse.csr_array:
    """A float32 copy, with 0 for what is not finite; normalised and logged if given a size."""
    result = sparse.csr_array(matrix, dtype=np.float32, copy=True)
    result.data[~np.isfinite(result.data)] = 0
    if library_size is not None:
        totals = result.sum(axis=1).astype(float)  # With `dtype`, SciPy would copy the matrix.
        factors = (library_size / np.where(totals > 0, totals, 1)).astype(np.float32)
        result.data *= np.repeat(factors, np.diff(result.indptr))
        np.log1p(result.data, out=result.data)
    return result


def fit_expression(
    data: SourceView,
) -> tuple[np.ndarray, Transform, list[str]]:
    source, key, scale = data.source, data.basis.key, data.recipe.scale
    matrix, names, state = data.matrix(key), source.names_of(key), state_of(source, key)
    as_given = state in ("scaled", "not genes")
    size, notes = library_size_for(state), [_STATE_NOTES[state]]
    if gaps := entries(matrix).size - int(np.count_nonzero(np.isfinite(entries(matrix)))):
        notes.append(f"0 fills {counted(gaps, 'cell')} that held no finite number.")
    genes = np.arange(len(names))
    marked = np.flatnonzero(pd.Index(names).isin(data.recipe.prior.genes))
    # The genes that vary within a subset are others than those that vary in the whole.
    if len(marked) > 1 and key != RAW and (as_given or data.recipe.chosen is None):
        genes = marked
        notes.append(f"The {len(genes):,} genes that the file marks as highly variable were kept.")
    elif len(genes) > GENES and not as_given:
        genes = _variable_genes(matrix, size, log_unit(source, key))
        notes.append(f"The {len(genes):,} most variable of {len(names):,} columns were kept.")
    kept = select(matrix, size, genes)
    transform = Transform(tuple(names[at] for at in genes), library_size=size)
    spread = np.ones(len(genes))
    if scale == "standard" or (scale is None and not as_given):
        mean, variance = _moments(kept, lambda block: block)
        spread = np.where(variance > 0, np.sqrt(variance), 1)
        transform = replace(transform, ceiling=mean + MOST_DEVIATIONS * spread)
        notes.append(f"Each was scaled to unit variance and capped at {MOST_DEVIATIONS}.")
    _cap(kept, transform)
    transform = replace(transform, centre=_moments(kept, lambda block: block)[0], spread=spread)
    wanted = data.recipe.components or COMPONENTS
    if len(genes) > wanted and kept.shape[0] > 1:
        count = min(wanted, kept.shape[0] - 1)
        axes = principal_axes(kept, count, np.asarray(transform.centre), spread)
        transform = replace(transform, components=axes)
        notes.append(f"The features are the first {count} principal components.")
    return project(kept, transform), transform, notes


def select(matrix: Matrix, library_size: float | None, genes: np.ndarray) -> sparse.csr_array:
    """Some columns of the log-normalised matrix."""
    blocks = _by_block(matrix, lambda block: log_normalised(block, library_size)[:, genes])
    return sparse.vstack(blocks, format="csr")


def project(kept: sparse.csr_array, transform: Transform) -> np.ndarray:
    """Features from the selected columns, which this changes in place."""
    _cap(kept, transform)
    centre, spread = np.asarray(transform.centre), np.asarray(transform.spread)
    if transform.components is None:
        return ((kept.toarray() - centre) / spread).astype(np.float32)
    axes = transform.components / spread[:, None]
    with one_native_thread():
        shift = centre @ axes
    return np.vstack(_by_block(kept, lambda block: (block @ axes - shift).astype(np.float32)))


def _cap(kept: sparse.csr_array, transform: Transform) -> None:
    if transform.ceiling is not None:
        np.minimum(kept.data, transform.ceiling.astype(np.float32)[kept.indices], out=kept.data)


def _by_block[Result](matrix: Matrix, work: Callable[[Any], Result]) -> list[Result]:
    return run_slices(lambda start, stop: work(matrix[start:stop]), matrix.shape[0], BLOCK_ROWS)


def _moments(matrix: Matrix, convert: Callable[[Any], Any]) -> tuple[np.ndarray, np.ndarray]:
    """The mean and sample variance of each column, after `convert` has made a block sparse."""
    count, width = matrix.shape

    def sums(block: Any) -> np.ndarray:
        block = convert(block)
        values, columns = block.data.astype(float), block.indices.astype(np.intp)
        return np.array([np.bincount(columns, each, width) for each in (values, values**2)])

    mean, square = sum(_by_block(matrix, sums), np.zeros((2, width))) / count
    variance = (square - mean**2) * count / max(count - 1, 1)
    return mean, np.where(variance > 1e-12 * square, variance, 0)


def _variable_genes(matrix: Matrix, library_size: float | None, unit: float) -> np.ndarray:
    """Genes whose dispersion is highest among genes of like mean (Satija et al. 2015)."""

    def unlogged(block: Any) -> sparse.csr_array:
        block = log_normalised(block, library_size)
        np.expm1(block.data * unit, out=block.data)
        return block

    mean, variance = _moments(matrix, unlogged)
    varying = np.flatnonzero(variance > 0)
    if len(varying) <= GENES:
        return varying if len(varying) else np.arange(GENES)
    level = np.log1p(mean)
    edges = np.linspace(level.min(), level.max(), MEAN_BINS + 1)[1:-1]
    bins = np.searchsorted(edges, level[varying])
    dispersion = np.log(variance[varying] / mean[varying])
    unusual = np.ones(len(varying))
    for members in (bins == each for each in np.unique(bins)):
        if members.sum() > 1 and (deviation := dispersion[members].std(ddof=1)) > 0:
            unusual[members] = (dispersion[members] - dispersion[members].mean()) / deviation
    return np.sort(varying[np.argsort(-unusual, kind="stable")[:GENES]])
