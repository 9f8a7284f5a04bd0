"""C_V and NPMI coherence (Röder, Both and Hinneburg, 2015), from one count for all topics."""

from collections.abc import Sequence

import numpy as np

from sweepscope.data.text.tokens import Tokens
from sweepscope.execution import cores, run_slices
from sweepscope.kernels.cooccurrence import count_windows

CV_WINDOW = 110
NPMI_WINDOW = 10
SMOOTHING = 1e-12
COUNTS_IN_MEMORY = 50_000_000


def coherences(tokens: Tokens, topics: Sequence[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """C_V and NPMI of topics given as positions in `tokens.words`; NaN for a single term."""
    needed = np.unique(np.concatenate(topics))
    cv, npmi = np.full((2, len(topics)), np.nan)
    if not len(needed):
        return cv, npmi
    numbers = np.full(len(tokens.words), -1, np.int32)
    numbers[needed] = np.arange(len(needed))
    ids = numbers[tokens.ids]
    wide, narrow = (_shares(ids, tokens.starts, len(needed), w) for w in (CV_WINDOW, NPMI_WINDOW))

    for at, terms in enumerate(topics):
        if len(terms) > 1:
            pairs = np.ix_(numbers[terms], numbers[terms])
            contexts = _npmi(wide[pairs])
            whole = contexts.sum(axis=0)
            lengths = np.linalg.norm(contexts, axis=1) * np.linalg.norm(whole)
            cv[at] = np.mean(contexts @ whole / lengths)
            npmi[at] = _npmi(narrow[pairs])[np.triu_indices(len(terms), 1)].mean()
    return cv, npmi


def _shares(ids: np.ndarray, starts: np.ndarray, terms: int, window: int) -> np.ndarray:
    """The share of windows that hold each pair of terms; on the diagonal, each term."""

    def count_slice(start: int, stop: int) -> np.ndarray:
        counts = np.zeros((terms, terms), np.int64)
        count_windows(ids, starts[start : stop + 1], window, counts)
        return counts

    # Whole numbers add up alike however the documents are sliced.
    documents, slices = len(starts) - 1, min(cores(), COUNTS_IN_MEMORY // terms**2 + 1)
    counts = np.sum(run_slices(count_slice, documents, -(-documents // slices)), axis=0)
    windows = np.maximum(np.diff(starts) - window + 1, 1).sum()
    return (counts + counts.T - np.diag(counts.diagonal())) / windows


def _npmi(shares: np.ndarray) -> np.ndarray:
    alone, together = np.maximum(shares.diagonal(), SMOOTHING), shares + SMOOTHING
    return np.log(together / np.outer(alone, alone)) / -np.log(together)
