"""t-SNE (van der Maaten and Hinton 2008), with openTSNE's parameters, defaults and schedule."""

from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from sweepscope import citations
from sweepscope.embedding.descent import descend
from sweepscope.embedding.descent.tsne import optimise
from sweepscope.embedding.graphs import affinities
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
from sweepscope.embedding.neighbors import spatial_order
from sweepscope.embedding.reference import Reference
from sweepscope.parameters import Parameter

NEIGHBORS_PER_PERPLEXITY = 3
EARLY_ITERATIONS = 250
EARLY_EXAGGERATION = 12.0
START_SPREAD = 1e-4
START_JITTER = 0.01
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
        "The step size. By default, in each phase, the number of rows over the exaggeration. "
        "scikit-learn's is a quarter of this for the same step: its 200 is 800 here.",
        low=0.01,
        high=1e8,
        log=True,
        varies=True,
    ),
    Parameter(
        "n_iter",
        "int",
        f"Iterations after the {EARLY_ITERATIONS} of early exaggeration. "
        "scikit-learn's max_iter includes those: its 1000 is 750 here.",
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
    citation = citations.TSNE
    library = "openTSNE 1.0.4"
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
        self, reference: Reference, params: Hyperparams, random: Generator, dimensions: int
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
        schedule = [params["early_exaggeration"]] * EARLY_ITERATIONS
        schedule += [params["exaggeration"]] * params["n_iter"]
        optimiser = partial(optimise, links, dimensions, schedule, params["learning_rate"])
        return descend(start[order], optimiser, len(schedule), self.title)[np.argsort(order)]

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


METHOD = TSNE()
