"""t-SNE (van der Maaten and Hinton 2008), with openTSNE's parameters, defaults and schedule."""

from typing import Any

import numpy as np
from scipy import sparse

from sweepscope.embedding.method import (
    N_PCS,
    PCA_SOLVER,
    TUNED_LINKS,
    EmbeddingMethod,
    Hyperparams,
    Span,
    as_places,
    call,
    space_of,
    steps,
    stock_metric,
)
from sweepscope.embedding.neighbors import Neighbors, incoming_links, spatial_order
from sweepscope.embedding.reference import Reference
from sweepscope.embedding.repulsion import repulsion_for
from sweepscope.execution import run_slices
from sweepscope.kernels import tsne as kernel
from sweepscope.parameters import Parameter

NEIGHBORS_PER_PERPLEXITY = 3
EARLY_ITERATIONS = 250
EARLY_EXAGGERATION = 12.0
START_SPREAD = 1e-4
START_JITTER = 0.01
ROWS_PER_SLICE = 2_048
LINKS_PER_SLICE = 600_000
CACHE_ROWS = 64

PARAMETERS = (
    Parameter(
        "perplexity",
        "float",
        "The effective number of neighbours of each row. Larger favours coarser structure.",
        30.0,
        low=1,
        log=True,
        varies=True,
    ),
    Parameter(
        "learning_rate",
        "float",
        "The step size. By default, in each phase, the number of rows over the exaggeration.",
        low=0.01,
        high=1e8,
        log=True,
        varies=True,
    ),
    Parameter(
        "n_iter",
        "int",
        f"Iterations after the {EARLY_ITERATIONS} of early exaggeration.",
        500,
        low=0,
        high=100_000,
        log=True,
        varies=True,
    ),
    Parameter(
        "early_exaggeration",
        "float",
        "How much harder neighbours attract at first; by default 12, or the exaggeration if more.",
        low=1,
        high=1_000,
        log=True,
        varies=True,
    ),
    Parameter(
        "exaggeration",
        "float",
        "How much harder neighbours attract afterwards. Larger gives tighter, more distant groups.",
        1.0,
        low=0.1,
        high=1_000,
        log=True,
        varies=True,
    ),
)


class TSNE(EmbeddingMethod):
    name = "tsne"
    title = "t-SNE"
    parameters = (N_PCS, PCA_SOLVER, *PARAMETERS)

    def spans(self, rows: int) -> dict[str, Span]:
        return {
            "perplexity": (5, np.clip(TUNED_LINKS // (NEIGHBORS_PER_PERPLEXITY * rows), 30, 200)),
            "learning_rate": (min(max(rows // 50, 1), 200), max(2 * rows, 1_000)),
            "n_iter": (250, 3_000),
            "early_exaggeration": (1, 32),
            "exaggeration": (0.7, 4),
        }

    def effort(self, params: Hyperparams) -> Any:
        return (EARLY_ITERATIONS + params["n_iter"]) * (30 + params["perplexity"])

    def defaults(self, rows: int, params: Hyperparams) -> Hyperparams:
        return {"early_exaggeration": max(EARLY_EXAGGERATION, params["exaggeration"])}

    def ceilings(self, rows: int, params: Hyperparams) -> dict[str, tuple[float, str]]:
        most = (rows - 1) * 100 // NEIGHBORS_PER_PERPLEXITY / 100
        return {"perplexity": (most, "it must stay under a third of the distinct rows")}

    def lay_out(
        self,
        reference: Reference,
        params: Hyperparams,
        random: np.random.Generator,
        dimensions: int,
    ) -> np.ndarray:
        space = space_of(reference, params)
        start = space.start(dimensions)
        start = (
            start / (start[:, 0].std() or 1) + random.normal(0, START_JITTER, start.shape)
        ) * START_SPREAD
        # With near rows next to each other in memory, a row's neighbours are mostly in cache.
        order = spatial_order(space.points.values, CACHE_ROWS)
        graph = space.neighbors(
            int(NEIGHBORS_PER_PERPLEXITY * params["perplexity"]), with_room=True
        )
        links = affinities(graph, params["perplexity"], order)
        return _descend(links, start[order], params)[np.argsort(order)]

    def stock_code(
        self, reference: Reference, params: Hyperparams, seed: int, dimensions: int
    ) -> tuple[str, str]:
        tsne = call(
            "TSNE",
            n_components=dimensions,
            **{parameter.name: params[parameter.name] for parameter in PARAMETERS},
            metric=stock_metric(reference),
            negative_gradient_method="bh" if dimensions == 3 else None,
            random_state=seed,
        )
        return "from openTSNE import TSNE", f"{tsne}.fit(X)"


def affinities(graph: Neighbors, perplexity: float, order: np.ndarray) -> sparse.csr_array:
    """The joint probabilities of neighbours, with the rows put in `order`."""
    count, k = graph.indices.shape
    weights = np.empty((count, k), np.float32)

    def calibrate(start: int, stop: int) -> None:
        distances = graph.distances[order[start:stop]].astype(np.float64)
        kernel.calibrate(distances, perplexity, weights[start:stop])

    run_slices(calibrate, count, ROWS_PER_SLICE)
    weights /= 2 * count
    columns = np.argsort(order).astype(np.int32)[graph.indices[order]]
    # Each conversion sorts the columns, which the sum and the cache both like.
    incoming = incoming_links(columns, weights)
    return incoming + incoming.T.tocsr()


def _descend(links: sparse.csr_array, start: np.ndarray, params: Hyperparams) -> np.ndarray:
    count, dimensions = start.shape
    places = as_places(start)
    axes = tuple(places)
    pull, push, velocity = (np.zeros_like(places) for _ in range(3))
    gains = np.ones_like(places)
    repel = repulsion_for(places, push, dimensions)
    edges = np.linspace(0, count, 1 + -(-links.nnz // LINKS_PER_SLICE)).astype(int)
    graph = (links.indptr.astype(np.int64), links.indices.astype(np.uint32, copy=False), links.data)

    def work(job: int, _: int) -> float:
        if job < repel.jobs:
            return repel.run(job)
        at = job - repel.jobs
        kernel.attract(edges[at], edges[at + 1], axes, *graph, pull)
        return 0.0

    for step in steps("t-SNE", EARLY_ITERATIONS + params["n_iter"], count):
        exaggeration = params["early_exaggeration" if step < EARLY_ITERATIONS else "exaggeration"]
        repel.prepare(step)
        jobs = repel.jobs + len(edges) - 1
        total = sum(run_slices(work, jobs, 1)) if jobs > 2 else work(0, 0) + work(1, 0)
        rate = params["learning_rate"] or count / exaggeration
        kernel.step(places, velocity, gains, pull, exaggeration, push, 1 / max(total, 1e-9), rate)
    return places[:dimensions].T


METHOD = TSNE()
