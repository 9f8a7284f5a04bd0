"""Weighted graphs of nearest neighbours."""

import numpy as np
from scipy import sparse

from sweepscope.embedding.neighbors import Neighbors
from sweepscope.execution import run_slices
from sweepscope.kernels.tsne import calibrate
from sweepscope.kernels.umap import memberships

ROWS_PER_SLICE = 2_048


def affinities(graph: Neighbors, perplexity: float, order: np.ndarray) -> sparse.csr_array:
    """The joint probabilities of neighbours, with the rows put in `order`."""
    count, k = graph.indices.shape
    weights = np.empty((count, k), np.float32)

    def fill(start: int, stop: int) -> None:
        distances = graph.distances[order[start:stop]].astype(np.float64)
        calibrate(distances, perplexity, weights[start:stop])

    run_slices(fill, count, ROWS_PER_SLICE)
    weights /= 2 * count
    columns = np.argsort(order).astype(np.int32)[graph.indices[order]]
    # Each conversion sorts the columns, which the sum and the cache both like.
    incoming = _incoming(columns, weights)
    return incoming + incoming.T.tocsr()


def fuzzy_graph(neighbors: Neighbors) -> sparse.csr_array:
    """For each pair of neighbours, the chance that either one counts the other as its own."""
    count, k = neighbors.indices.shape
    strengths = np.empty((count, k), np.float32)

    def fill(start: int, stop: int) -> None:
        memberships(neighbors.distances[start:stop].astype(np.float64), strengths[start:stop])

    run_slices(fill, count, ROWS_PER_SLICE)
    incoming = _incoming(neighbors.indices, strengths)
    outgoing = incoming.T.tocsr()
    return outgoing + incoming - outgoing * incoming


def _incoming(neighbors: np.ndarray, weights: np.ndarray) -> sparse.csr_array:
    """Entry (j, i) is the weight that row i gives its neighbour j. Columns are in order."""
    count, k = neighbors.shape
    starts = np.arange(count + 1, dtype=np.int32) * k  # Within MOST_LINKS.
    return sparse.csr_array((weights.ravel(), neighbors.ravel(), starts), (count, count)).T.tocsr()
