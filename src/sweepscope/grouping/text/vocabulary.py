"""Chooses the frequent words and bigrams, and finds them in documents."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from sweepscope.data.text.tokens import Tokens
from sweepscope.grouping.text.reading import DROPPED

USUAL_WORDS = 300
MOST_WORDS_UNASKED = 5_000
DOCUMENTS_REACHED = 0.99


@dataclass(frozen=True)
class Selection:
    """How many terms to keep, among those in `min_df` documents up to a share `max_df` of them."""

    words: int | None
    """None is USUAL_WORDS, or as many more as it takes to reach nearly every document."""
    bigrams: int
    min_df: int = 1
    max_df: float = 1.0


@dataclass(frozen=True)
class Vocabulary:
    words: tuple[str, ...]
    bigrams: tuple[tuple[str, str], ...]

    @property
    def terms(self) -> tuple[str, ...]:
        return (*self.words, *map("_".join, self.bigrams))


def vocabulary_of(terms: Sequence[str], tokens: Tokens) -> Vocabulary:
    """Terms by their names, words first. A word, too, may hold an underscore."""
    known = set(tokens.words)
    count = max((at + 1 for at, t in enumerate(terms) if t in known or "_" not in t), default=0)

    def halves(term: str) -> tuple[str, str]:
        cuts = [(term[:at], term[at + 1 :]) for at, sign in enumerate(term) if sign == "_"]
        return max(cuts, key=known.issuperset)

    return Vocabulary(tuple(terms[:count]), tuple(map(halves, terms[count:])))


def choose_vocabulary(
    tokens: Tokens, selection: Selection, barred: Collection[str], kept: Collection[str]
) -> Vocabulary:
    """The `kept` words and the most frequent terms; among equals, the first in the alphabet."""
    owners, read = tokens.owners(), tokens.ids != DROPPED
    documents = np.count_nonzero(np.bincount(owners[read]))
    allowed = selection.min_df, selection.max_df * documents
    ranked = _by_frequency(tokens.ids[read], owners[read], *allowed)
    count = selection.words or _words_needed(tokens, ranked)
    words = tuple(tokens.words[at] for at in ranked[:count])
    words += tuple(sorted(set(kept).intersection(tokens.words).difference(words)))
    if not selection.bigrams:
        return Vocabulary(words, ())

    ends, keys = _adjacent(tokens)
    distinct, counts = np.unique(keys, return_counts=True)
    distinct = distinct[counts >= selection.min_df]
    ids = pd.Index(distinct).get_indexer(keys)
    taken = {*words, *barred}
    bigrams: list[tuple[str, str]] = []
    for at in _by_frequency(ids[ids >= 0], owners[ends[ids >= 0]], *allowed):
        first, second = (tokens.words[n] for n in divmod(distinct[at], len(tokens.words)))
        if (name := f"{first}_{second}") not in taken:
            taken.add(name)
            bigrams.append((first, second))
        if len(bigrams) == selection.bigrams:
            break
    return Vocabulary(words, tuple(bigrams))


def with_terms(tokens: Tokens, vocabulary: Vocabulary) -> Tokens:
    """The tokens that were not dropped, each bigram added after its second word.

    The result's words begin with the vocabulary's terms.
    """
    terms, known = vocabulary.terms, pd.Index(tokens.words, dtype=object)
    as_term = pd.Index(vocabulary.words, dtype=object).get_indexer(known)
    renumbered = np.where(as_term >= 0, as_term, len(terms) + np.arange(len(known)))
    slots = np.full((len(tokens.ids), 2), DROPPED, np.int32)
    slots[:, 0] = np.append(renumbered, DROPPED).astype(np.int32)[tokens.ids]
    if vocabulary.bigrams:
        first, second = (known.get_indexer(side) for side in zip(*vocabulary.bigrams, strict=True))
        present = np.flatnonzero((first >= 0) & (second >= 0))
        ends, keys = _adjacent(tokens)
        found = pd.Index((first * len(known) + second)[present]).get_indexer(keys)
        slots[ends[found >= 0], 1] = len(vocabulary.words) + present[found[found >= 0]]
    filled = np.flatnonzero(slots.ravel() != DROPPED)
    starts = np.searchsorted(filled, 2 * tokens.starts)
    return Tokens((*terms, *tokens.words), slots.ravel()[filled], starts)


def _adjacent(tokens: Tokens) -> tuple[np.ndarray, np.ndarray]:
    """Where two different words of a document end side by side, and a number for the pair."""
    ids = tokens.ids
    follows = np.zeros(len(ids) + 1, bool)
    follows[1:-1] = (ids[:-1] != DROPPED) & (ids[1:] != DROPPED) & (ids[:-1] != ids[1:])
    follows[tokens.starts] = False
    ends = np.flatnonzero(follows)
    return ends, ids[ends - 1].astype(np.int64) * len(tokens.words) + ids[ends]


def _by_frequency(ids: np.ndarray, owners: np.ndarray, fewest: float, most: float) -> np.ndarray:
    if not len(ids):
        return ids
    documents = np.diff(sparse.csr_array((np.ones(len(ids), bool), (ids, owners))).indptr)
    allowed = np.flatnonzero((documents >= fewest) & (documents <= most))
    return allowed[np.argsort(-np.bincount(ids)[allowed], kind="stable")]


def _words_needed(tokens: Tokens, ranked: np.ndarray) -> int:
    if len(ranked) <= USUAL_WORDS:
        return USUAL_WORDS
    # The extra last entry is where DROPPED points.
    ranks = np.full(len(tokens.words) + 1, len(ranked), np.int32)
    ranks[ranked] = np.arange(len(ranked))
    best = np.minimum.reduceat(ranks[tokens.ids], tokens.starts[:-1][np.diff(tokens.starts) > 0])
    needed = np.quantile(best[best < len(ranked)], DOCUMENTS_REACHED) + 1
    return int(np.clip(needed, USUAL_WORDS, MOST_WORDS_UNASKED))
