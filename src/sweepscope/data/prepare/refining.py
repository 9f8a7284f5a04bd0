"""The last steps of preparation: fewer components, batch correction, and a stored graph."""

from dataclasses import replace

import numpy as np

from sweepscope.data.arrays.components import principal_axes
from sweepscope.data.prepare.harmony import apply_harmony, fit_harmony
from sweepscope.data.records import Graph, Prepared, Reduction, Transform
from sweepscope.data.selection.view import SourceView
from sweepscope.errors import InputError
from sweepscope.execution import one_native_thread


def refined(data: SourceView, prepared: Prepared) -> Prepared:
    recipe = data.recipe
    prepared = replace(prepared, notes=(*recipe.prior.notes, *prepared.notes))
    width = len(prepared.names)
    if (recipe.n_pcs or 0) > width and recipe.chosen is None:
        raise InputError(f"n_pcs is {recipe.n_pcs}, but the data allows no more than {width}.")
    if (count := recipe.components) and count < width:
        prepared = _reduced(data, prepared, count)
    if recipe.correct:
        values, correction, note = fit_harmony(data, prepared.values)
        transform = replace(prepared.transform, correction=correction)
        prepared = replace(
            prepared, values=values, notes=(*prepared.notes, note), transform=transform
        )
    return replace(prepared, graph=_graph(data))


def refined_alike(new: SourceView, values: np.ndarray, transform: Transform) -> np.ndarray:
    """The same steps for new rows."""
    if transform.reduction is not None:
        values = _projected(values, transform.reduction)
    if transform.correction is not None:
        values = apply_harmony(new, values, transform.correction)
    return values


def _reduced(data: SourceView, prepared: Prepared, count: int) -> Prepared:
    values, key = prepared.values, data.basis.key
    if data.source.kind == "cells" and data.basis.kind == "matrix":
        # As in scanpy, an entry of .obsm counts as components already.
        reduction = Reduction(np.zeros(values.shape[1]), np.eye(values.shape[1], count))
        names, note = prepared.names[:count], f"Only the first {count} columns of {key} are used."
    else:
        mean = values.mean(axis=0, dtype=float)
        reduction = Reduction(mean, principal_axes(values, count, mean))
        names = tuple(f"PC{at + 1}" for at in range(reduction.axes.shape[1]))
        note = f"The features are their first {len(names)} principal components."
    return replace(
        prepared,
        values=_projected(values, reduction),
        names=names,
        notes=(*prepared.notes, note),
        transform=replace(prepared.transform, reduction=reduction),
    )


def _projected(values: np.ndarray, reduction: Reduction) -> np.ndarray:
    with one_native_thread():
        return ((values - reduction.centre) @ reduction.axes).astype(values.dtype)


def _graph(data: SourceView) -> Graph | None:
    """A subset finds neighbours among its own rows, if the graph was no more than that."""
    prior = data.recipe.prior
    if prior.graph is None or (prior.rebuildable and data.recipe.chosen is not None):
        return None
    from sweepscope.data.readers.remainder import part_of
    from sweepscope.data.selection.prior import links_of

    stored = part_of(data.source, "obsp").get(prior.graph)
    if stored is None or (links := links_of(stored, prior.graph)).nnz != prior.links:
        raise InputError(
            f"The graph {prior.graph} came from a later file than the one that the study keeps. "
            "Take the subset from that file, with ss.load(...).subset(...)."
        )
    if data.recipe.rows is not None:
        links = links[data.rows][:, data.rows]
    return Graph(prior.graph, links, prior.n_neighbors, prior.rebuildable)
