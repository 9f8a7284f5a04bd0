"""Texts grouped by meaning: Leiden on their vectors, with the terms and scores of topics."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib.util import find_spec
from typing import Any

import numpy as np

from sweepscope.data.check.texts import closings_and_markup
from sweepscope.data.dataset import Dataset, Prepared
from sweepscope.data.encoder import files
from sweepscope.data.encoder.vectors import AUTO
from sweepscope.data.load import load
from sweepscope.data.text.tokens import are_short
from sweepscope.data.wording import option
from sweepscope.embedding.neighbors import Neighbors
from sweepscope.errors import InputError
from sweepscope.grouping.codelength import COMPRESSION, compression
from sweepscope.grouping.describe.terms import describing_corpus, distinctive_weights
from sweepscope.grouping.evidence import Evidence
from sweepscope.grouping.method import Abilities, Range
from sweepscope.grouping.methods.leiden import Leiden, Network
from sweepscope.grouping.records import Fit, Iteration, Scores
from sweepscope.grouping.text.meanings import Meanings
from sweepscope.grouping.text.options import READING_PARAMETERS, TOP_TERMS, reading_of
from sweepscope.grouping.text.topic_scores import TERM_METRICS, with_term_scores
from sweepscope.parameters import Params

RESOLUTIONS = (0.25, 0.35, 0.5, 0.7, 1.0, 1.4, 2.0, 2.8, 4.0, 5.6, 8.0, 11.0, 16.0, 23.0, 32.0)
LOWEST_TOP, TEXTS_PER_UNIT = 2.0, 100
"""Beyond a resolution of one for so many texts, groups are smaller than neighbourhoods."""


def could_suit(data: Dataset) -> bool:
    """Whether `explore` would encode these texts, given the `text` extra."""
    only_text = data.texts is not None and not data.has_features
    return only_text and not data.recipe.by_words and are_short(data.texts or [])


def available() -> bool:
    return files.installed() and bool(find_spec("igraph"))


class Meaning(Leiden):
    name = "meaning"
    title = "Leiden on meanings"
    parameters = (*Leiden.parameters, *READING_PARAMETERS, TOP_TERMS)
    metrics = (*Leiden.metrics, COMPRESSION, *TERM_METRICS)
    can = Abilities(touching=True, meanings=True)

    def exploring(self, data: Dataset) -> Mapping[str, Any] | None:
        encoded = data.described_by_terms and data.has_features and find_spec("igraph")
        if not (encoded or (could_suit(data) and available())):
            return None
        return {"remove": closings_and_markup(data.texts or []) or None}

    def dataset(self, data: Dataset, params: Any) -> Dataset:
        if data.texts is None:
            raise InputError(f"Meanings need text. Name its columns with {option('text')}.")
        if not (data.has_features and data.described_by_terms):
            data = load(data, encoder=AUTO)
        encoder, remove = data.recipe.encoder, tuple(params["remove"] or ())
        if encoder and encoder.remove != remove:
            recipe = replace(data.recipe, encoder=replace(encoder, remove=remove))
            data = Dataset(data.source, recipe)
        return super().dataset(data, params)

    def space(self, data: Dataset, params: Params) -> Meanings:
        corpus = describing_corpus(data.texts or [], reading_of(params))
        return Meanings.of(data.prepared, corpus)

    def default_range(self, space: Prepared, params: Params) -> Range:
        top = max(len(space) / TEXTS_PER_UNIT, LOWEST_TOP)
        settings = [each for each in RESOLUTIONS if each <= top]
        return Range(
            "resolution",
            settings,
            f"No range was given, so resolution runs from {settings[0]:g} to {settings[-1]:g}: "
            "from a few broad themes to groups about as small as a text's neighbourhood.",
        )

    def neighbors(self, space: Meanings, rows: np.ndarray, count: int) -> Neighbors:
        return space.neighbors(rows, count)

    def fit(self, shared: dict[int | None, Network], params: Any) -> Fit:
        fit, network = super().fit(shared, params), shared[params["n_neighbors"]]
        by_node = np.zeros(network.links.shape[0], np.int32)
        by_node[network.nodes] = fit.labels
        saved = np.array([compression(network.links, by_node)])
        return replace(fit, arrays=fit.arrays | {COMPRESSION.key: saved})

    def score(self, space: Any, fits: Sequence[Fit]) -> list[Scores]:
        scores = [
            replace(
                each, metrics=each.metrics | {COMPRESSION.key: fit.arrays[COMPRESSION.key].item()}
            )
            for each, fit in zip(super().score(space, fits), fits, strict=True)
        ]
        topics = [
            distinctive_weights(space.corpus.tfidf, f.labels, f.labels.max() + 1) for f in fits
        ]
        return with_term_scores(space.corpus, fits, topics, scores)

    def evidence(self, iterations: Sequence[Iteration], rows: np.ndarray) -> Evidence:
        """Modularity joins small real groups and the map equation cuts large ones, so the
        settings that are worth a look lie between the best of each."""
        if len({each.fit.params["resolution"] for each in iterations}) < len(iterations):
            return super().evidence(iterations, rows)
        keys = "modularity", COMPRESSION.key
        values = np.array([[each.scores.metrics[key] or 0 for each in iterations] for key in keys])
        shares = values.clip(0) / values.max(axis=1, keepdims=True).clip(1e-12)
        first, last = sorted(values.argmax(axis=1).tolist())
        return Evidence("communities", shares.mean(axis=0), 1, range(first, last + 1))


METHOD = Meaning()
