"""The scores of topic models. Documents with no topic take no part in the averages."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
from scipy import sparse

from sweepscope.data.arrays import group_sums
from sweepscope.execution import one_native_thread, run_slices
from sweepscope.grouping.cluster_scores import SILHOUETTE, group_table
from sweepscope.grouping.records import GROUPS, NOISE, Fit, Measure, Scores
from sweepscope.grouping.text.coherence import coherences
from sweepscope.grouping.text.corpus import Corpus

FAINTEST_TERM = 1e-3
"""Of a topic's heaviest weight. Less is what the descent had not yet brought to zero."""

TERM_METRICS = (
    Measure("diversity", "Diversity", "higher", "The share of all top terms that are distinct."),
    Measure(
        "exclusivity",
        "Exclusivity",
        "higher",
        "How much of a top term's weight lies in its own topic, averaged.",
    ),
    Measure(
        "coherence_cv",
        "Coherence C_V",
        "higher",
        "How alike the company is that a topic's top terms keep, averaged; at most 1.",
    ),
    Measure(
        "coherence_npmi",
        "Coherence NPMI",
        "higher",
        "How much more often than by chance top terms stand close together, from -1 to 1.",
    ),
)
TOPIC_METRICS = (
    GROUPS,
    Measure(
        "reconstruction_pct",
        "Reconstruction %",
        "higher",
        "The share of the squared TF-IDF weights that the topics reproduce.",
    ),
    Measure("frobenius", "Frobenius norm", "lower", "The size of what the topics leave out."),
    *TERM_METRICS,
    Measure(
        "document_sparsity",
        "Document sparsity",
        "higher",
        "0 if documents mix all topics evenly, 1 if each has a single topic.",
    ),
    Measure(
        "topic_sparsity",
        "Topic sparsity",
        "higher",
        "0 if topics weigh all terms evenly, 1 if each has a single term.",
    ),
    SILHOUETTE,
)


def topic_scores(corpus: Corpus, fits: Sequence[Fit]) -> list[Scores]:
    tfidf = corpus.tfidf.astype(np.float64)
    with one_native_thread():
        scores = run_slices(lambda at, _: _scores(tfidf, fits[at]), len(fits), 1)
    order = [measure.key for measure in TOPIC_METRICS]
    return [
        replace(each, metrics={key: each.metrics[key] for key in order})
        for each in with_term_scores(corpus, fits, [e.representatives for e in scores], scores)
    ]


def with_term_scores(
    corpus: Corpus, fits: Sequence[Fit], topics: Sequence[np.ndarray], scores: Sequence[Scores]
) -> list[Scores]:
    """Adds each group's top terms and their scores. `topics` are groups x terms, for each fit."""
    tops = [
        [_top(topic, fit.params["top_terms"]) for topic in own]
        for fit, own in zip(fits, topics, strict=True)
    ]
    if not tops:
        return []
    coherence = zip(*coherences(corpus.tokens, [t for top in tops for t in top]), strict=True)
    names = np.array(corpus.names, object)
    return [
        _with_terms(each, names, own, top, *np.array(list(islice(coherence, len(top)))).T)
        for each, own, top in zip(scores, topics, tops, strict=True)
    ]


def _top(topic: np.ndarray, count: Any) -> np.ndarray:
    heavy = np.flatnonzero(topic > FAINTEST_TERM * topic.max(initial=0))
    return heavy[np.argsort(-topic[heavy], kind="stable")[:count]]


def _with_terms(
    scores: Scores,
    names: np.ndarray,
    topics: np.ndarray,
    tops: list[np.ndarray],
    cv: np.ndarray,
    npmi: np.ndarray,
) -> Scores:
    uses, weights = np.bincount(np.concatenate(tops)), topics.sum(axis=0)
    pairs, rivals = list(zip(topics, tops, strict=True)), len(topics) > 1 and uses.any()
    by_topic = {
        "coherence_cv": cv,
        "coherence_npmi": npmi,
        "exclusivity": np.array([_mean(topic[top] / weights[top]) for topic, top in pairs], float),
        "diversity": np.array([_mean(uses[top] == 1) for top in tops], float),
    }
    if not rivals:
        by_topic["exclusivity"] = by_topic["diversity"] = np.full(len(topics), np.nan)
    groups = scores.groups.copy()
    for name, values in by_topic.items():
        groups[name] = np.append(values, np.nan)[: len(groups)]
    groups["terms"] = [*(names[top].tolist() for top in tops), []][: len(groups)]
    groups["term_weights"] = [*(topic[top].tolist() for topic, top in pairs), []][: len(groups)]
    metrics = {name: _mean(values) for name, values in by_topic.items()}
    metrics["diversity"] = float(np.count_nonzero(uses) / uses.sum()) if rivals else None
    return replace(scores, groups=groups, metrics=scores.metrics | metrics)


def _scores(tfidf: sparse.csr_array, fit: Fit) -> Scores:
    mixtures, topics = (fit.arrays[name].astype(np.float64) for name in "WH")
    count, grouped = len(topics), fit.labels != NOISE
    shares = mixtures / np.where(grouped, mixtures.sum(axis=1), 1)[:, None]
    entropy = -(shares * np.log(np.where(shares > 0, shares, 1))).sum(axis=1)
    membership = shares.max(axis=1)
    outlier = np.where(grouped, np.clip(entropy / np.log(max(count, 2)), 0, 1), 1)
    silhouette = _silhouettes(tfidf, fit.labels, count)

    total = np.square(tfidf.data).sum()
    reproduced = 2 * np.vdot(tfidf @ topics.T, mixtures)
    reproduced -= np.vdot(mixtures.T @ mixtures, topics @ topics.T)
    return Scores(
        metrics={
            "groups": count,
            "reconstruction_pct": float(100 * min(reproduced / total, 1)),
            "frobenius": float(np.sqrt(max(total - reproduced, 0))),
            "document_sparsity": _sparsity(mixtures[grouped]),
            "topic_sparsity": _sparsity(topics),
            "silhouette": _mean(silhouette),
        },
        membership=membership.astype(np.float32),
        outlier=outlier.astype(np.float32),
        groups=group_table(
            fit.labels, count, silhouette=silhouette, membership=membership, outlier=outlier
        ),
        representatives=topics,
    )


def _silhouettes(tfidf: sparse.csr_array, labels: np.ndarray, count: int) -> np.ndarray:
    """Exact in linear time: the mean cosine to unit vectors is the dot product with their mean."""
    scores = np.full(len(labels), np.nan)
    rows = np.flatnonzero(labels != NOISE)
    own, sizes = (np.arange(len(rows)), labels[rows]), np.bincount(labels[rows], minlength=count)
    if np.count_nonzero(sizes) < 2:
        return scores
    summed = np.maximum(sizes - (tfidf @ group_sums(tfidf, labels, count).T)[rows], 0)
    within = summed[own] / np.maximum(sizes[labels[rows]] - 1, 1)
    means = np.where(sizes > 0, summed / np.maximum(sizes, 1), np.inf)
    means[own] = np.inf
    nearest = means.min(axis=1)
    larger = np.maximum(np.maximum(within, nearest), 1e-6)
    scores[rows] = (nearest - within) / larger * (sizes[labels[rows]] > 1)
    return scores


def _sparsity(rows: np.ndarray) -> float | None:
    """Hoyer's (2004) measure, averaged over rows."""
    root = np.sqrt(rows.shape[1])
    if root == 1:
        return None
    return _mean((root - rows.sum(axis=1) / np.linalg.norm(rows, axis=1)) / (root - 1))


def _mean(values: np.ndarray) -> float | None:
    known = values[~np.isnan(values)]
    return float(known.mean()) if len(known) else None
