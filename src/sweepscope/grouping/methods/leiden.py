"""Leiden communities (Traag, Waltman and van Eck, 2019) in the neighbour graph that scanpy uses."""

import random
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from importlib.util import find_spec
from typing import Any

import numpy as np
from scipy import sparse

from sweepscope.data.dataset import Dataset, Prepared
from sweepscope.data.distinct import Distinct, distinct_rows
from sweepscope.errors import InputError
from sweepscope.grouping.cluster_scores import CLUSTER_METRICS
from sweepscope.grouping.method import Method, Range
from sweepscope.grouping.records import Fit, Iteration, Measure, Scores
from sweepscope.grouping.voting import vote
from sweepscope.parameters import SEED, Parameter, Params

USUAL_RESOLUTIONS = (0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 1.0, 1.2, 1.4, 1.7, 2.0)
LOW_RESOLUTIONS = (0.002, 0.005, 0.01, 0.02)
MANY_ROWS = 15_000
FEW_COLUMNS = 3
FEWEST_NEIGHBORS = 7

MODULARITY = Measure(
    "modularity",
    "Modularity",
    "higher",
    "The share of the neighbour graph's weight within groups, less the share expected by chance.",
)

# igraph has one random generator for the whole process.
_generator_lock = threading.Lock()


@dataclass(frozen=True, eq=False)
class Graphs:
    distinct: Distinct
    by_neighbors: dict[int, tuple[np.ndarray, np.ndarray]]
    """Edges between distinct rows, and their weights."""


class Leiden(Method[Prepared]):
    name = "leiden"
    title = "Leiden"
    parameters = (
        Parameter(
            "resolution",
            "float",
            "Higher values give more and smaller groups.",
            low=0,
            high=10_000,
            log=True,
            varies=True,
        ),
        SEED,
        Parameter(
            "n_neighbors",
            "int",
            "The size of each row's neighbourhood, itself included.",
            15,
            2,
            500,
            varies=True,
        ),
        Parameter("n_iterations", "int", "Rounds of the Leiden algorithm.", 2, 1, 100),
    )
    metrics = (*CLUSTER_METRICS, MODULARITY)

    def needs_processes(self, space: Prepared) -> bool:
        return len(space.values) > MANY_ROWS

    def dataset(self, data: Dataset, params: Params) -> Dataset:
        if find_spec("igraph") is None:
            raise InputError(
                "Leiden needs igraph. Install the `leiden` extra, or: pip install igraph"
            )
        return data

    def suits(self, data: Dataset) -> bool:
        return data.has_features and data.basis.kind != "places" and bool(find_spec("igraph"))

    def default_range(self, space: Prepared, params: Params) -> Range:
        rows, columns = space.values.shape
        settings: tuple[float, ...] = USUAL_RESOLUTIONS
        why = "the span in which single-cell groups are usually sought"
        if rows > MANY_ROWS or columns <= FEW_COLUMNS:
            settings = (*LOW_RESOLUTIONS, *settings)
            cause = "many rows" if rows > MANY_ROWS else "few features"
            why = f"from lower than usual, since a graph of so {cause} splits readily"
        span = f"from {settings[0]:g} to {settings[-1]:g}"
        return Range(
            "resolution", settings, f"No range was given, so resolution runs {span}: {why}."
        )

    def complete(self, space: Prepared, params: Params, swept: str) -> tuple[Params, list[str]]:
        if swept != "resolution" and params["resolution"] is None:
            return {**params, "resolution": 1.0}, ["No resolution was given, so it is 1."]
        return params, []

    def share(self, space: Prepared, settings: Sequence[Any]) -> Graphs:
        from sweepscope.embedding.graphs import fuzzy_graph
        from sweepscope.embedding.neighbors import nearest

        distinct, graphs = distinct_rows(space.values), {}
        sizes = {params["n_neighbors"] for params in settings}
        neighbors = nearest(space.values[distinct.first], max(sizes) - 1, space.metric)
        for size in sizes:
            links = sparse.coo_array((1, 1))
            if len(distinct) > 1:
                links = sparse.triu(fuzzy_graph(neighbors.first(size - 1)), 1)
            graphs[size] = np.column_stack([links.row, links.col]), links.data
        return Graphs(distinct, graphs)

    def fit(self, shared: Graphs, params: Any) -> Fit:
        import igraph

        edges, strengths = shared.by_neighbors[params["n_neighbors"]]
        # From an array, igraph makes a list for each edge, which takes longer than the fit.
        graph = igraph.Graph(len(shared.distinct), zip(*edges.T.tolist(), strict=True))
        weights = strengths.tolist()
        with _generator_lock:
            igraph.set_random_number_generator(random.Random(params["seed"]))
            try:
                found = graph.community_leiden(
                    "modularity", weights, params["resolution"], n_iterations=params["n_iterations"]
                ).membership
            finally:
                igraph.set_random_number_generator(random)
        labels = np.array(found)[shared.distinct.inverse]
        by_size = np.argsort(np.argsort(-np.bincount(labels), kind="stable")).astype(np.int32)
        used = {**params, "n_neighbors": min(params["n_neighbors"], len(shared.distinct))}
        modularity = graph.modularity(found, weights) if len(by_size) > 1 else np.nan
        return Fit(by_size[labels], used, {"modularity": np.array([modularity])})

    def score(self, space: Prepared, fits: Sequence[Fit]) -> list[Scores]:
        scores = super().score(space, fits)
        values = [fit.arrays["modularity"].item() for fit in fits]
        return [
            replace(each, metrics=each.metrics | {"modularity": None if np.isnan(value) else value})
            for each, value in zip(scores, values, strict=True)
        ]

    def for_subsample(self, params: Any, share: float) -> Params:
        # With as many neighbours as before, a rare group would be joined to the next one.
        asked = params["n_neighbors"]
        scaled = 1 + round((asked - 1) * share)
        return {**params, "n_neighbors": max(scaled, min(asked, FEWEST_NEIGHBORS))}

    def predict(
        self, space: Prepared, iteration: Iteration, data: Dataset, new: Dataset
    ) -> np.ndarray:
        params: Any = iteration.fit.params
        return vote(space, iteration.labels, new.features, params["n_neighbors"])


METHOD = Leiden()
