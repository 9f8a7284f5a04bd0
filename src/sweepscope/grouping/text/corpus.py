"""A corpus: documents as counts of terms and as TF-IDF."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from sweepscope.data.arrays import compact
from sweepscope.data.text.cleaning import normalised
from sweepscope.data.text.function_words import NEGATIONS
from sweepscope.data.text.tokens import Tokens
from sweepscope.grouping.text.reading import Reading, kept_words, read_words
from sweepscope.grouping.text.vocabulary import (
    Selection,
    Vocabulary,
    choose_vocabulary,
    vocabulary_of,
    with_terms,
)

NEGATION_WEIGHT = 0.5
"""At full weight, not gathers a topic of its own. Pairs such as not_working keep theirs."""


@dataclass(frozen=True, eq=False)
class Corpus:
    reading: Reading
    vocabulary: Vocabulary
    tokens: Tokens
    """What coherence reads. Its words begin with the terms, in their order."""
    counts: sparse.csr_array
    """Documents x terms."""
    idf: np.ndarray
    sublinear: bool = True
    """Whether a term that occurs n times counts as 1 + ln n."""
    notes: tuple[str, ...] = ()
    unit: str = "cosine distance between TF-IDF vectors"

    def __len__(self) -> int:
        return self.counts.shape[0]

    @property
    def names(self) -> tuple[str, ...]:
        return self.vocabulary.terms

    @property
    def filled(self) -> np.ndarray:
        """Whether each document holds any term."""
        return np.diff(self.counts.indptr) > 0

    @cached_property
    def tfidf(self) -> sparse.csr_array:
        """Float32 rows of unit length, or of zeros."""
        weights = self.counts.astype(np.float64)
        if self.sublinear:
            weights.data = 1 + np.log(weights.data)
        weights.data *= self.idf[weights.indices]
        lengths = np.sqrt(weights.power(2) @ np.ones(weights.shape[1]))
        weights.data /= np.repeat(lengths, np.diff(weights.indptr))
        return weights.astype(np.float32)

    def take(self, rows: np.ndarray) -> Self:
        """Some of the documents, with the same terms and weights."""
        return replace(self, tokens=self.tokens.take(rows), counts=self.counts[rows])

    def like(self, texts: Sequence[str]) -> Self:
        """Other documents, with the same terms and weights."""
        tokens = with_terms(read_words(texts, self.reading)[0], self.vocabulary)
        return replace(self, tokens=tokens, counts=_counts(tokens, len(self.idf)), notes=())


def build_corpus(texts: Sequence[str], reading: Reading, selection: Selection) -> Corpus:
    words, reading = read_words(texts, reading)
    barred = set(map(normalised, reading.stop_words))
    return _corpus(words, reading, choose_vocabulary(words, selection, barred, kept_words(reading)))


def corpus_with(terms: Sequence[str], texts: Sequence[str], reading: Reading) -> Corpus:
    """The corpus that has these terms, whatever today's rules would choose."""
    words, reading = read_words(texts, replace(reading, keep=(*reading.keep, *terms)))
    return _corpus(words, reading, vocabulary_of(terms, words))


def _corpus(words: Tokens, reading: Reading, vocabulary: Vocabulary) -> Corpus:
    tokens = with_terms(words, vocabulary)
    counts = _counts(tokens, len(vocabulary.terms))
    documents = np.count_nonzero(np.diff(counts.indptr))
    holding = np.bincount(counts.indices, minlength=counts.shape[1])
    idf = np.log((1 + documents) / (1 + holding)) + 1
    negations = {word for code in reading.languages for word in NEGATIONS.get(code, "").split()}
    idf[[term in negations for term in vocabulary.terms]] *= NEGATION_WEIGHT
    return Corpus(reading, vocabulary, tokens, counts, idf)


def _counts(tokens: Tokens, terms: int) -> sparse.csr_array:
    at = np.flatnonzero(tokens.ids < terms)
    entries = np.ones(len(at), np.int32), (tokens.ids[at], tokens.owners()[at])
    # Built by term, the entries are already in order and need no sorting.
    return compact(sparse.csr_array(entries, shape=(terms, len(tokens)))).T.tocsr()
