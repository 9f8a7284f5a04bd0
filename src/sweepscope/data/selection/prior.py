"""Prior work in an AnnData: its neighbour graph, what that was built on, and its variable genes."""

from dataclasses import replace
from typing import Any, get_args

import numpy as np
from scipy import sparse

from sweepscope.data.arrays import compact
from sweepscope.data.arrays.metric import Metric
from sweepscope.data.columns import names
from sweepscope.data.readers.remainder import part_of
from sweepscope.data.selection.basis import integrated_among, plain_components
from sweepscope.data.selection.recipe import NONE, Prior, Recipe
from sweepscope.data.source import MAIN, Source
from sweepscope.data.wording import option
from sweepscope.errors import InputError

USUAL = "neighbors"
BALANCED = {"bbknn", "neighbors_within_batch"}
MOST_STRANDED = 0.005
"""The share of cells with one link or none, above which a graph was made for other cells."""


def with_prior(source: Source, recipe: Recipe) -> Recipe:
    """The recipe, with all of the prior work that none of its options contradicts."""
    prior, obsp = Prior(), part_of(source, "obsp")
    described = {
        key: (str(each.get("connectivities_key", "connectivities")), each.get("params", {}))
        for key, each in part_of(source, "uns").items()
        if isinstance(each, dict) and (key == USUAL or "connectivities_key" in each)
    }
    if recipe.graph not in (None, NONE):
        prior = _asked_for(source, recipe, obsp, described)
    elif recipe.graph is None and not recipe.roles.columns:
        for key in sorted(described, key=lambda key: key != USUAL):
            graph, params = described[key]
            found = _built_on(source, graph, params)
            # Another graph may be of places on a slide, unless it says what it was built on.
            fits = recipe.use == found.matrix and (key == USUAL or "use_rep" in params)
            if graph in obsp and (fits if recipe.use else key == USUAL):
                prior = _by_default(source, recipe, found, links_of(obsp[graph], graph))
                break
    return replace(recipe, prior=replace(prior, genes=_variable_genes(source)))


def links_of(matrix: Any, name: str) -> sparse.csr_array:
    """Each link of an undirected graph once, above the diagonal."""
    weights = sparse.csr_array(matrix, dtype=np.float32)
    if not (np.isfinite(weights.data) & (weights.data >= 0)).all():
        raise InputError(
            f"The graph {name} has negative or missing weights. Leave it aside with "
            f"{option('graph', NONE)}."
        )
    return compact(sparse.csr_array(sparse.triu((weights + weights.T) / 2, 1)))


def _asked_for(
    source: Source, recipe: Recipe, obsp: dict[str, Any], described: dict[str, tuple[str, Any]]
) -> Prior:
    if recipe.correct:
        raise InputError(
            "Give either graph or correct: a stored graph would ignore the correction."
        )
    name = described.get(str(recipe.graph), [recipe.graph])[0]
    graph = names.find(name, list(obsp), "graph in .obsp")
    if graph.endswith("distances"):
        raise InputError(
            f"{graph} holds distances, and a graph needs the strength of each link, as in "
            f"{option('graph', graph.replace('distances', 'connectivities'))}."
        )
    params = next((params for key, params in described.values() if key == graph), None)
    prior = Prior(graph=graph) if params is None else _built_on(source, graph, params)
    if recipe.roles.columns or recipe.use not in (None, prior.matrix):
        prior = Prior(graph=graph, n_neighbors=prior.n_neighbors)
    rebuildable = prior.rebuildable and not _contradiction(recipe, prior)
    return replace(prior, rebuildable=rebuildable, links=links_of(obsp[graph], graph).nnz)


def _built_on(source: Source, graph: str, stored: dict[str, Any]) -> Prior:
    """What scanpy's parameters say. Old files hold each number as an array."""
    params = {key: np.ravel(each).tolist()[0] for key, each in stored.items() if np.size(each) == 1}
    usual = MAIN if params.get("n_pcs") == 0 else plain_components(source) or MAIN
    matrix = params.get("layer") or params.get("use_rep") or usual
    count = int(params.get("n_neighbors") or Prior.n_neighbors)
    if not isinstance(matrix, str) or matrix not in source.matrices:
        return Prior(graph=graph, n_neighbors=count)
    width = source.matrices[matrix].shape[1]
    n_pcs = min(int(params.get("n_pcs") or 0), width) or None
    metric = params.get("metric", "euclidean")
    known = metric in get_args(Metric) and metric != "jaccard"
    rebuildable = known and not source.holds_genes(matrix) and not BALANCED & stored.keys()
    return Prior(matrix, n_pcs, metric if known else None, graph, count, rebuildable)


def _by_default(source: Source, recipe: Recipe, prior: Prior, links: sparse.csr_array) -> Prior:
    notes = []
    if prior.matrix and not recipe.use:
        notes.append(f"The file's graph was built on {prior.matrix}, so the features come from it.")
        others = integrated_among(source)
        if others and prior.matrix in (MAIN, plain_components(source)):
            notes.append(f"For the integrated one instead, give {option('use', others[0])}.")
    degrees = np.diff(links.indptr) + np.bincount(links.indices, minlength=links.shape[0])
    if given := _contradiction(recipe, prior):
        why = f"{option(given)} was given"
    elif (stranded := np.mean(degrees < 2)) > MOST_STRANDED:
        why = f"{stranded:.1%} of the cells have lost their neighbours, as after taking a subset"
    else:
        return replace(prior, links=links.nnz, notes=tuple(notes))
    notes.append(f"The file's graph is not used, since {why}.")
    return replace(prior, graph=None, notes=tuple(notes))


def _contradiction(recipe: Recipe, prior: Prior) -> str | None:
    """The option, if any, that makes the features other than those behind the graph."""
    agreeing = {"correct": None, "n_pcs": prior.n_pcs, "metric": prior.metric, "scale": "none"}
    return next((k for k, own in agreeing.items() if getattr(recipe, k) not in (None, own)), None)


def _variable_genes(source: Source) -> tuple[str, ...]:
    var = part_of(source, "tables").get("var", {})
    if "highly_variable" not in var or var["highly_variable"].dtype.kind != "b":
        return ()
    flagged = np.flatnonzero(var["highly_variable"].to_numpy(bool, na_value=False))
    return tuple(source.variables[at] for at in flagged)
