"""Leiden communities (Traag, Waltman and van Eck, 2019) in the neighbour graph that scanpy uses."""

import random
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.util import find_spec
from typing import Any

import numpy as np
from scipy import sparse

from sweepscope import citations
from sweepscope.data.arrays.distinct import distinct_rows
from sweepscope.data.dataset import Dataset, Prepared
from sweepscope.embedding.neighbors import Neighbors, nearest
from sweepscope.errors import InputError
from sweepscope.grouping.cluster_scores import CLUSTER_METRICS
from sweepscope.grouping.method import Abilities, Method, Range
from sweepscope.grouping.records import Fit, Iteration, Measure, Scores
from sweepscope.grouping.voting import vote
from sweepscope.parameters import SEED, Parameter, Params

USUAL_RESOLUTIONS = (0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1.0, 1.2, 1.5, 2.0, 2.5, 3.0)
TABLE_RESOLUTIONS = (0.02, *USUAL_RESOLUTIONS[:-2])
MOST_TABLE_ROWS = 30_000
LOW_RESOLUTIONS = (0.002, 0.005, 0.01, 0.02)
MANY_ROWS = 15_000
FEW_COLUMNS = 3
USUAL_NEIGHBORS, FEWEST_NEIGHBORS = 15, 7

MODULARITY = Measure(
    "modularity",
    "Modularity",
    "higher",
    "The share of the neighbour graph's weight within groups, less the share expected by chance.",
)

# igraph has one random generator for the whole process.
_generator_lock = threading.Lock()


@dataclass(frozen=True, eq=False)
class Network:
    nodes: np.ndarray
    """The node of each row. In a graph that is built here, identical rows share one."""
    links: sparse.coo_array


def _thinned(neighbors: int, share: float) -> int:
    """With as many neighbours in a subsample, a rare group would be joined to the next one."""
    return max(1 + round((neighbors - 1) * share), min(neighbors, FEWEST_NEIGHBORS))


def _neighbors(space: Prepared, params: Any) -> int:
    if params["n_neighbors"] is None and space.graph is not None:
        return _thinned(space.graph.n_neighbors, space.graph.share)
    return params["n_neighbors"] or USUAL_NEIGHBORS


class Leiden(Method[Prepared]):
    name = "leiden"
    title = "Leiden"
    citation = citations.LEIDEN
    libraries = ("igraph",)
    parameters: tuple[Parameter, ...] = (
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
            "The size of each row's neighbourhood, itself included. By default the file's own "
            f"graph is used, or else {USUAL_NEIGHBORS}.",
            low=2,
            high=500,
            varies=True,
        ),
        Parameter("n_iterations", "int", "Rounds of the Leiden algorithm.", 2, 1, 100),
    )
    metrics: tuple[Measure, ...] = (*CLUSTER_METRICS, MODULARITY)
    can = Abilities(touching=True)

    def needs_processes(self, rows: int) -> bool:
        return rows > MANY_ROWS * len(USUAL_RESOLUTIONS)

    def dataset(self, data: Dataset, params: Params) -> Dataset:
        if find_spec("igraph") is None:
            raise InputError(
                "Leiden needs igraph. Install the `leiden` extra, or: pip install igraph"
            )
        return data

    def exploring(self, data: Dataset) -> Mapping[str, Any] | None:
        if not data.has_features or data.basis.kind == "places" or not find_spec("igraph"):
            return None
        if data.source.kind == "cells":
            return {}
        # Tables have fewer and larger groups than cells, which wider neighbourhoods keep whole.
        wide = {"resolution": TABLE_RESOLUTIONS, "n_neighbors": 2 * USUAL_NEIGHBORS}
        return wide if len(data) <= MOST_TABLE_ROWS else None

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
        notes, graph = [], space.graph
        if swept != "resolution" and params["resolution"] is None:
            params, notes = {**params, "resolution": 1.0}, ["No resolution was given, so it is 1."]
        given = swept == "n_neighbors" or params["n_neighbors"] is not None
        if graph is not None and given:
            notes.append("n_neighbors was given, so a new graph is built in place of the file's.")
        elif graph is not None:
            notes.append(f"Leiden runs on the file's graph {graph.name}.")
        elif not given:
            params = {**params, "n_neighbors": USUAL_NEIGHBORS}
        return params, notes

    def share(self, space: Prepared, settings: Sequence[Any]) -> dict[int | None, Network]:
        """By `n_neighbors`, which is None for the file's graph."""
        from sweepscope.embedding.graphs import fuzzy_graph

        sizes = {params["n_neighbors"]: _neighbors(space, params) for params in settings}
        networks: dict[int | None, Network] = {}
        if None in sizes and space.graph is not None and space.graph.links is not None:
            networks[None] = Network(np.arange(len(space.values)), space.graph.links.tocoo())
            del sizes[None]
        if not sizes:
            return networks
        distinct = distinct_rows(space.values)
        neighbors = self.neighbors(space, distinct.first, max(sizes.values()) - 1)
        for asked, size in sizes.items():
            links = sparse.coo_array((1, 1))
            if len(distinct) > 1:
                links = sparse.triu(fuzzy_graph(neighbors.first(size - 1)), 1)
            networks[asked] = Network(distinct.inverse, links)
        return networks

    def neighbors(self, space: Any, rows: np.ndarray, count: int) -> Neighbors:
        """Of these rows, among themselves."""
        return nearest(space.values[rows], count, space.metric)

    def fit(self, shared: dict[int | None, Network], params: Any) -> Fit:
        import igraph

        asked = params["n_neighbors"]
        nodes, links = shared[asked].nodes, shared[asked].links
        # From an array, igraph makes a list for each edge, which takes longer than the fit.
        edges = zip(links.row.tolist(), links.col.tolist(), strict=True)
        graph, weights = igraph.Graph(links.shape[0], edges), links.data.tolist()
        with _generator_lock:
            igraph.set_random_number_generator(random.Random(params["seed"]))
            try:
                found = graph.community_leiden(
                    "modularity", weights, params["resolution"], n_iterations=params["n_iterations"]
                ).membership
            finally:
                igraph.set_random_number_generator(random)
        labels = np.array(found)[nodes]
        by_size = np.argsort(np.argsort(-np.bincount(labels), kind="stable")).astype(np.int32)
        used = {**params, "n_neighbors": asked and min(asked, links.shape[0])}
        modularity = graph.modularity(found, weights) if len(by_size) > 1 else np.nan
        return Fit(by_size[labels], used, {"modularity": np.array([modularity])})

    def score(self, space: Prepared, fits: Sequence[Fit]) -> list[Scores]:
        scores = super().score(space, fits)
        values = [fit.arrays["modularity"].item() for fit in fits]
        return [
            replace(each, metrics=each.metrics | {"modularity": None if np.isnan(value) else value})
            for each, value in zip(scores, values, strict=True)
        ]

    def subsample_rows(self, space: Prepared, settings: Sequence[Params]) -> int:
        stored = any(params["n_neighbors"] is None for params in settings)
        if stored and space.graph is not None and not space.graph.rebuildable:
            return len(space.values)
        return super().subsample_rows(space, settings)

    def for_subsample(self, params: Any, share: float) -> Params:
        asked = params["n_neighbors"]
        return {**params, "n_neighbors": asked and _thinned(asked, share)}

    def predict(
        self, space: Prepared, iteration: Iteration, data: Dataset, new: Dataset
    ) -> np.ndarray:
        return vote(space, iteration.labels, new.features, _neighbors(space, iteration.fit.params))


METHOD = Leiden()
