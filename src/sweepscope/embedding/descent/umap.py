"""UMAP's stochastic descent."""

from collections.abc import Iterator

import numpy as np
from numpy.random import Generator
from scipy import sparse

from sweepscope.kernels import umap as kernel


def optimise(
    graph: sparse.csr_array,
    forces: tuple[float, ...],
    epochs: int,
    random: Generator,
    places: np.ndarray,
) -> Iterator[None]:
    """A step for each epoch. `forces` are the curve's a and b, and the strength of repulsion."""
    links = graph.tocoo()
    shuffled = random.permutation(links.nnz)
    edges = np.stack([links.row[shuffled], links.col[shuffled]]).astype(np.uint32)
    strengths = links.data[shuffled]
    heads, tails = np.empty_like(edges)
    for epoch in range(epochs):
        due = kernel.due_edges(edges, strengths, epoch, heads, tails)
        rate, counter = 1 - epoch / epochs, int(random.integers(2**32))
        kernel.run_epoch(tuple(places), heads[:due], tails[:due], *forces, rate, counter)
        yield
