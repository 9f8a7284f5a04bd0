"""The terms of groups: their weights, their frequencies, and how they change along a flow."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from sweepscope.grouping.describe.ranking import best, ranked, rows_by_group
from sweepscope.grouping.records import NOISE
from sweepscope.grouping.text.corpus import Corpus, build_corpus
from sweepscope.grouping.text.reading import Reading
from sweepscope.grouping.text.vocabulary import Selection

DESCRIBING_WORDS = 2_000
DESCRIBING_BIGRAMS = 500
FEW_DOCUMENTS = 20


def describing_corpus(texts: Sequence[str]) -> Corpus:
    """Terms for groups that were not found from the text."""
    min_df = 1 if len(texts) < FEW_DOCUMENTS else 2
    return build_corpus(texts, Reading(), Selection(DESCRIBING_WORDS, DESCRIBING_BIGRAMS, min_df))


def distinctive_weights(tfidf: sparse.csr_matrix, labels: np.ndarray, count: int) -> np.ndarray:
    """Groups x terms, rows of unit length: how far a group's mean TF-IDF exceeds the rest's."""
    total, weights = _column_sums(tfidf), np.zeros((count, tfidf.shape[1]))
    for group, rows in rows_by_group(labels).items():
        if group != NOISE:
            inside = _column_sums(tfidf[rows])
            weights[group] = inside / len(rows) - (total - inside) / max(len(labels) - len(rows), 1)
    weights[weights < 1e-9] = 0
    lengths = np.linalg.norm(weights, axis=1, keepdims=True)
    return weights / np.where(lengths > 0, lengths, 1)


def top_terms(terms: Sequence[str], weights: np.ndarray, top: int | None) -> pd.DataFrame:
    """The heaviest terms of each row of `weights`."""
    names = np.array(terms, object)
    parts = ((group, _heaviest(names, row, "weight", top)) for group, row in enumerate(weights))
    return ranked(parts, ["term", "weight"])


def term_frequencies(
    terms: Sequence[str], counts: sparse.csr_matrix, classes: np.ndarray, top: int | None
) -> pd.DataFrame:
    """The commonest terms in the documents of each class. Classes below NOISE are left out."""
    names = np.array(terms, object)
    parts = (
        (group, _heaviest(names, _column_sums(counts[rows]).astype(int), "count", top))
        for group, rows in rows_by_group(classes).items()
        if group >= NOISE
    )
    return ranked(parts, ["term", "count"])


def term_changes(
    terms: Sequence[str], before: np.ndarray, after: np.ndarray, top: int | None
) -> pd.DataFrame:
    """The terms lost, greatest loss first, and then those gained, greatest gain first."""
    change = after - before
    chosen = np.concatenate([best(-change, top), best(change, top)])
    columns = {"term": np.array(terms, object), "before": before, "after": after, "change": change}
    return pd.DataFrame({name: column[chosen] for name, column in columns.items()})


def _heaviest(
    names: np.ndarray, values: np.ndarray, title: str, top: int | None
) -> dict[str, np.ndarray]:
    chosen = best(values, top)
    return {"term": names[chosen], title: values[chosen]}


def _column_sums(matrix: sparse.csr_matrix) -> np.ndarray:
    return np.bincount(matrix.indices, matrix.data, matrix.shape[1])
