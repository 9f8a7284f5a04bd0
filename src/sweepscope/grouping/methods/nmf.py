"""Topics by non-negative factorisation of TF-IDF, as documents x topics W and topics x terms H."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy import sparse

from sweepscope import citations
from sweepscope.data.check.texts import repeated_phrases
from sweepscope.data.dataset import Dataset
from sweepscope.data.load import load
from sweepscope.data.selection.recipe import NONE
from sweepscope.data.wording import counted, option
from sweepscope.errors import InputError
from sweepscope.execution import one_native_thread
from sweepscope.grouping.evidence import Evidence
from sweepscope.grouping.method import Abilities, Method, Range
from sweepscope.grouping.records import NOISE, Fit, Iteration, Scores, SweepPlan
from sweepscope.grouping.text import factors
from sweepscope.grouping.text.corpus import Corpus, corpus_with
from sweepscope.grouping.text.options import TEXT_PARAMETERS, TOP_TERMS, corpus_of
from sweepscope.grouping.text.topic_scores import TOPIC_METRICS, topic_scores
from sweepscope.grouping.text.wastebaskets import elbow
from sweepscope.parameters import SEED, Parameter, Params

DEFAULT_TOP_K = (10, 30)


@dataclass(frozen=True, eq=False)
class Shared:
    tfidf: sparse.csr_array
    """Of the documents that hold a term."""
    transposed: sparse.csr_array
    filled: np.ndarray
    axes: dict[tuple[int, int], np.ndarray]
    """By their number and seed."""


class NMF(Method[Corpus]):
    name = "nmf"
    title = "NMF topics"
    citation = citations.NMF
    can = Abilities(noise=True, touching=True, soft=True, terms=True)
    parameters = (
        Parameter("k", "int", "The number of topics.", low=1, high=500, varies=True),
        SEED,
        *TEXT_PARAMETERS,
        TOP_TERMS,
        Parameter(
            "init",
            "choice",
            "The start: random in a sweep over seeds, else from singular vectors.",
            choices=("nndsvda", "random"),
        ),
        Parameter("max_iter", "int", "The most steps of coordinate descent.", 200, 1, 100_000),
    )
    metrics = TOPIC_METRICS

    def exploring(self, data: Dataset) -> Mapping[str, Any] | None:
        if data.texts is None or data.has_features:
            return None
        return {"remove": repeated_phrases(data.texts) or None}

    def dataset(self, data: Dataset, params: Params) -> Dataset:
        return load(data, encoder=NONE) if data.recipe.encoder else data

    def space(self, data: Dataset, params: Params) -> Corpus:
        return corpus_of(data, params)

    def restored(self, space: Corpus, data: Dataset, plan: SweepPlan) -> Corpus:
        if space.names == plan.dimensions:
            return space
        corpus = corpus_with(plan.dimensions, data.texts or [], space.reading)
        return replace(corpus, sublinear=space.sublinear)

    def default_range(self, space: Corpus, params: Params) -> Range:
        documents = int(space.filled.sum())
        top = int(np.clip(math.isqrt(documents), *DEFAULT_TOP_K))
        top = max(min(top, documents - 1, len(space.names)), 2)
        return Range(
            "k",
            range(2, top + 1),
            f"No range was given, so k runs from 2 to {top}: about the square root of the "
            f"{counted(documents, 'document')}, kept between {DEFAULT_TOP_K[0]} and "
            f"{DEFAULT_TOP_K[1]} where the text allows.",
        )

    def complete(self, space: Corpus, params: Params, swept: str) -> tuple[Params, list[str]]:
        if swept != "k" and params["k"] is None:
            raise InputError("A sweep over seeds needs one number of topics: give k as well.")
        init = params["init"] or ("random" if swept == "seed" else "nndsvda")
        notes = []
        if init == "random" and not params["init"]:
            notes.append("Each seed starts at random, since the usual start hardly varies.")
        words = params["words"] or max(len(space.vocabulary.words), 1)
        languages = list(space.reading.languages)
        return {**params, "init": init, "language": languages, "words": words}, notes

    def share(self, space: Corpus, settings: Sequence[Any]) -> Shared:
        tfidf = space.tfidf[space.filled]
        wanted = {_axes_key(params) for params in settings if params["init"] != "random"}
        with one_native_thread():
            axes = {key: factors.singular_axes(tfidf, *key) for key in wanted}
        return Shared(tfidf, tfidf.T.tocsr(), space.filled, axes)

    def fit(self, shared: Shared, params: Any) -> Fit:
        tfidf, count = shared.tfidf, min(params["k"], *shared.tfidf.shape)
        with one_native_thread():
            if params["init"] == "random":
                start = factors.random_start(tfidf, count, params["seed"])
            else:
                start = factors.svd_start(tfidf, shared.axes[_axes_key(params)][:, :count])
            topics = factors.fit_topics(tfidf, shared.transposed, start, params["max_iter"])
            mixtures = np.zeros((len(shared.filled), len(topics)), np.float32)
            mixtures[shared.filled] = factors.mixtures_of(tfidf, topics)
        return Fit(_dominant(mixtures), {**params, "k": len(topics)}, {"W": mixtures, "H": topics})

    def score(self, space: Corpus, fits: Sequence[Fit]) -> list[Scores]:
        return topic_scores(space, fits)

    def predict(
        self, space: Corpus, iteration: Iteration, data: Dataset, new: Dataset
    ) -> np.ndarray:
        if new.texts is None:
            raise InputError(f"The new rows need the columns that {option('text')} named.")
        tfidf = space.like(new.texts).tfidf
        with one_native_thread():
            return _dominant(factors.mixtures_of(tfidf, iteration.fit.arrays["H"]))

    def evidence(self, iterations: Sequence[Iteration], rows: np.ndarray) -> Evidence:
        return Evidence("elbow", elbow(iterations), 2 / 3)

    def for_sweep_of(self, swept: str, params: Params) -> Params:
        """A sweep over seeds picks a start that depends on the seed."""
        return {**params, "init": None} if swept == self.seed else params


def _axes_key(params: Any) -> tuple[int, int]:
    return factors.axes_needed(params["k"]), params["seed"]


def _dominant(mixtures: np.ndarray) -> np.ndarray:
    return np.where(mixtures.any(axis=1), mixtures.argmax(axis=1), NOISE).astype(np.int32)


METHOD = NMF()
