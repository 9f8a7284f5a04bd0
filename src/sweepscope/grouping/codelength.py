"""The map equation (Rosvall and Bergstrom, 2008): how briefly groups describe a random walk."""

import numpy as np
from scipy import sparse
from scipy.special import entr

from sweepscope.grouping.records import Measure

COMPRESSION = Measure(
    "compression",
    "Compression",
    "higher",
    "How much shorter the groups make the description of a random walk among neighbours.",
)


def compression(links: sparse.coo_array, labels: np.ndarray) -> float:
    """The share of the codelength that the groups save. Each link is given once."""
    if not links.nnz:
        return 0.0
    here, there = np.append(links.row, links.col), np.append(links.col, links.row)
    flow = np.tile(links.data, 2) / (2 * links.data.sum(dtype=float))
    visits = np.bincount(here, flow, len(labels))
    exits = np.bincount(labels[here], flow * (labels[here] != labels[there]), labels.max() + 1)
    used = exits + np.bincount(labels, visits)
    by_groups = 2 * entr(exits).sum() - entr(exits.sum()) - entr(used).sum()
    return float(-by_groups / entr(visits).sum())
