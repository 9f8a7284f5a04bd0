"""Counts the sliding windows in which terms occur together."""

import numpy as np

from sweepscope.kernels.compiling import jit


@jit()
def count_windows(ids: np.ndarray, starts: np.ndarray, window: int, counts: np.ndarray) -> None:
    """Add each pair's windows to one of its two entries of `counts`, and a term's to the diagonal.

    `ids` is -1 for other words. A document shorter than the window is one window. As in gensim,
    a term is out once its leftmost copy leaves, until another copy enters.
    """
    since = np.full(len(counts), -1, np.int64)
    present = np.empty(window, np.int64)
    for document in range(len(starts) - 1):
        first, stop = starts[document], starts[document + 1]
        windows = max(stop - first - window + 1, 1)
        size, entered = 0, first
        for now in range(windows):
            while entered < min(first + now + window, stop):
                term = ids[entered]
                entered += 1
                if term >= 0 and since[term] < 0:
                    since[term] = now
                    present[size] = term
                    size += 1
            # A stay is counted when it ends; after the last window, all end.
            while size:
                term = present[0] if now == windows - 1 else ids[first + now]
                if term < 0 or since[term] < 0:
                    break
                place = 0
                for at in range(size):
                    other = present[at]
                    counts[term, other] += now + 1 - max(since[term], since[other])
                    if other == term:
                        place = at
                size -= 1
                present[place] = present[size]
                since[term] = -1
