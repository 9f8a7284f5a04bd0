"""The terms of groups: their weights, and how they change along a flow."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from sweepscope.data.arrays import group_sums, unit_rows
from sweepscope.grouping.describe.ranking import best, ranked
from sweepscope.grouping.records import NOISE
from sweepscope.grouping.text.corpus import Corpus, build_corpus
from sweepscope.grouping.text.reading import Reading
from sweepscope.grouping.text.vocabulary import Selection

DESCRIBING_WORDS = 2_000
DESCRIBING_BIGRAMS = 500
FEW_DOCUMENTS = 100


def describing_corpus(texts: Sequence[str], reading: Reading) -> Corpus:
    """Terms for groups that were not found from counts of words."""
    min_df = 1 if len(texts) < FEW_DOCUMENTS else 2
    return build_corpus(texts, reading, Selection(DESCRIBING_WORDS, DESCRIBING_BIGRAMS, min_df))


def distinctive_weights(tfidf: sparse.csr_array, labels: np.ndarray, count: int) -> np.ndarray:
    """Groups x terms, rows of unit length: how far a group's mean TF-IDF exceeds the rest's."""
    total = np.bincount(tfidf.indices, tfidf.data, tfidf.shape[1])
    inside = group_sums(tfidf, labels, count)
    sizes = np.bincount(labels[labels != NOISE], minlength=count)[:, None]
    weights = inside / np.maximum(sizes, 1) - (total - inside) / np.maximum(len(labels) - sizes, 1)
    return unit_rows(np.where(weights < 1e-9, 0, weights))


def top_terms(terms: Sequence[str], weights: np.ndarray, top: int | None) -> pd.DataFrame:
    """The heaviest terms of each row of `weights`."""
    names, chosen = np.array(terms, object), [best(row, top) for row in weights]
    parts = (
        {"term": names[at], "weight": row[at]} for row, at in zip(weights, chosen, strict=True)
    )
    return ranked(enumerate(parts), ["term", "weight"])


def term_changes(
    terms: Sequence[str], before: np.ndarray, after: np.ndarray, top: int | None
) -> pd.DataFrame:
    """The terms lost, greatest loss first, and then those gained, greatest gain first."""
    change = after - before
    chosen = np.concatenate([best(-change, top), best(change, top)])
    columns = {"term": np.array(terms, object), "before": before, "after": after, "change": change}
    return pd.DataFrame({name: column[chosen] for name, column in columns.items()})
