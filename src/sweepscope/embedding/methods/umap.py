"""UMAP (McInnes, Healy and Melville 2018), with umap-learn's parameters and classic optimiser."""

from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy import sparse

from sweepscope import citations
from sweepscope.embedding.descent import descend
from sweepscope.embedding.descent.umap import optimise
from sweepscope.embedding.graphs import fuzzy_graph
from sweepscope.embedding.method import (
    N_PCS,
    PCA_SOLVER,
    TUNED_LINKS,
    EmbeddingMethod,
    Hyperparams,
    Span,
    call,
    space_of,
    stock_metric,
)
from sweepscope.embedding.reference import Reference
from sweepscope.parameters import Parameter

START_EXTENT = 10
START_JITTER = 1e-4
DENSE_EIGEN_ROWS = 200

PARAMETERS = (
    Parameter(
        "n_neighbors",
        "int",
        "The size of each row's neighbourhood, itself included. Larger favours coarser structure.",
        15,
        low=2,
        log=True,
        varies=True,
    ),
    Parameter(
        "min_dist",
        "float",
        "How closely rows may pack on the map; at most the spread.",
        0.1,
        low=0,
        varies=True,
    ),
    Parameter(
        "spread",
        "float",
        "The distance on the map over which similarity fades.",
        1.0,
        low=0.01,
        high=100,
        log=True,
        varies=True,
    ),
    Parameter(
        "repulsion_strength",
        "float",
        "How hard unrelated rows push each other apart.",
        1.0,
        low=0,
        high=1_000,
        log=True,
        varies=True,
    ),
    Parameter(
        "n_epochs",
        "int",
        "Passes over the graph; by default 500, or 200 above 10,000 rows.",
        low=11,
        high=100_000,
        log=True,
        varies=True,
    ),
    Parameter(
        "init",
        "choice",
        "The start: the graph's eigenvectors, or principal components.",
        "spectral",
        choices=("spectral", "pca"),
        varies=True,
    ),
)


class UMAP(EmbeddingMethod):
    name = "umap"
    title = "UMAP"
    citation = citations.UMAP
    library = "umap-learn 0.6.1"
    parameters = (N_PCS, PCA_SOLVER, *PARAMETERS)

    def spans(self, rows: int) -> dict[str, Span]:
        return {
            "n_neighbors": (4, np.clip(TUNED_LINKS // (2 * rows), 15, 200)),
            "min_dist": (0, 1),
            "spread": (0.5, 4),
            "repulsion_strength": (0.25, 8),
            "n_epochs": (100, 1_000),
        }

    def effort(self, params: Hyperparams) -> Any:
        return params["n_epochs"] * (np.log2(params["n_neighbors"]) + params["n_neighbors"] / 30)

    def defaults(self, rows: int, params: Hyperparams) -> Hyperparams:
        return {"n_epochs": 500 if rows <= 10_000 else 200}

    def ceilings(self, rows: int, params: Hyperparams) -> dict[str, tuple[float, str]]:
        return {
            "n_neighbors": (rows - 1, "it must stay under the number of distinct rows"),
            "min_dist": (params["spread"], "it cannot exceed the spread"),
        }

    def lay_out(
        self, reference: Reference, params: Hyperparams, random: Generator, dimensions: int
    ) -> np.ndarray:
        space, epochs = space_of(reference, params), params["n_epochs"]
        graph = _graph(space, params)
        start = _spectral_start(graph, dimensions) if params["init"] == "spectral" else None
        start = space.start(dimensions) if start is None else start
        start = start * START_EXTENT / (np.abs(start).max() or 1)
        start += random.normal(0, START_JITTER, start.shape)
        start = START_EXTENT * (start - start.min(axis=0)) / np.ptp(start, axis=0)
        forces = (*curve(params["spread"], params["min_dist"]), params["repulsion_strength"])
        return descend(start, partial(optimise, graph, forces, epochs, random), epochs, self.title)

    def stock_code(
        self, reference: Reference, params: Hyperparams, seed: int, dimensions: int
    ) -> tuple[str, str]:
        given = {parameter.name: params[parameter.name] for parameter in PARAMETERS}
        if len(reference.distinct) > 1 and _in_pieces(_graph(space_of(reference, params), params)):
            given["init"] = "pca"
        umap = call(
            "UMAP",
            n_components=dimensions,
            **given,
            metric=stock_metric(reference),
            compatibility_layout=True,
            random_state=seed,
        )
        return "from umap import UMAP", f"{umap}.fit_transform(X)"


@lru_cache(maxsize=256)
def curve(spread: float, min_dist: float) -> tuple[float, float]:
    """a and b such that 1 / (1 + a d^2b) is flat up to `min_dist` and then fades over `spread`."""
    from scipy.optimize import curve_fit

    # Fitted at a spread of 1, where it always converges, and then rescaled.
    distances = np.linspace(0, 3, 300)[1:]
    target = np.exp(-np.maximum(distances - min_dist / spread, 0))
    (a, b), _ = curve_fit(lambda d, a, b: 1 / (1 + a * d ** (2 * b)), distances, target)
    return float(a / spread ** (2 * b)), float(b)


def _graph(space: Reference, params: Hyperparams) -> sparse.csr_array:
    """The fuzzy graph without the edges that are too weak to come up in any epoch."""
    graph = fuzzy_graph(space.neighbors(params["n_neighbors"] - 1, with_room=True))
    graph.data[graph.data < 1 / params["n_epochs"]] = 0
    graph.eliminate_zeros()
    return graph


def _in_pieces(graph: sparse.csr_array) -> bool:
    from scipy.sparse.csgraph import connected_components

    return connected_components(graph, connection="strong", return_labels=False) > 1


def _spectral_start(graph: sparse.csr_array, dimensions: int) -> np.ndarray | None:
    """The normalised Laplacian's lowest eigenvectors; None if they say nothing of the layout."""
    from scipy.sparse.linalg import ArpackError, eigsh

    if _in_pieces(graph):
        return None
    count = graph.shape[0]
    scale = sparse.diags_array(graph.sum(axis=0).astype(np.float64) ** -0.5)
    walk = scale @ graph @ scale
    if count <= DENSE_EIGEN_ROWS:
        vectors = np.linalg.eigh(walk.toarray())[1]
    else:
        first = np.random.default_rng(0).normal(size=count)
        try:
            _, vectors = eigsh(
                walk, dimensions + 1, which="LA", ncv=32, tol=1e-4, v0=first, maxiter=100
            )
        except ArpackError:
            return None
    return vectors[:, ::-1][:, 1 : dimensions + 1]


METHOD = UMAP()
