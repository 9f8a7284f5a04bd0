"""t-SNE's gradient descent."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from sweepscope.embedding.descent.repulsion import repulsion_for
from sweepscope.execution import run_slices
from sweepscope.kernels import tsne as kernel

LINKS_PER_SLICE = 600_000


def optimise(
    links: sparse.csr_array,
    dimensions: int,
    exaggerations: list[float],
    rate: float | None,
    places: np.ndarray,
) -> Iterator[None]:
    """A step for each exaggeration. With no `rate`, a step's is the rows over its exaggeration."""
    count, axes = places.shape[1], tuple(places)
    pull, push, velocity = (np.zeros_like(places) for _ in range(3))
    gains = np.ones_like(places)
    repel = repulsion_for(places, push, dimensions)
    edges = np.linspace(0, count, 1 + -(-links.nnz // LINKS_PER_SLICE)).astype(int)
    graph = (links.indptr.astype(np.int64), links.indices.astype(np.uint32, copy=False), links.data)

    def work(job: int, _: int) -> float:
        if job < repel.jobs:
            return repel.run(job)
        at = job - repel.jobs
        kernel.attract(edges[at], edges[at + 1], axes, *graph, pull)
        return 0.0

    for step, exaggeration in enumerate(exaggerations):
        repel.prepare(step)
        jobs = repel.jobs + len(edges) - 1
        total = sum(run_slices(work, jobs, 1)) if jobs > 2 else work(0, 0) + work(1, 0)
        size = rate or count / exaggeration
        kernel.step(places, velocity, gains, pull, exaggeration, push, 1 / max(total, 1e-9), size)
        yield
