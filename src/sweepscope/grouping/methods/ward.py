"""Ward's agglomerative clustering (1963): one tree, cut for every number of groups."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.cluster import hierarchy

from sweepscope import citations
from sweepscope.data.dataset import Prepared
from sweepscope.grouping.centred import CentredMethod, K
from sweepscope.grouping.records import Fit
from sweepscope.grouping.voting import vote
from sweepscope.parameters import Params

TREE_ROWS = 10_000
"""The tree needs all distances, which for more rows would take gigabytes."""
SUBSAMPLE_ROWS = 3_000


@dataclass(frozen=True, eq=False)
class Tree:
    merges: np.ndarray
    leaves: np.ndarray
    """For each row, its own leaf or that of the nearest row in the tree."""


class Ward(CentredMethod):
    name = "ward"
    title = "Ward"
    citation = citations.WARD
    parameters = (K,)

    def complete(self, space: Prepared, params: Params, swept: str) -> tuple[Params, list[str]]:
        note = f"The tree is built on {TREE_ROWS:,} rows. Each other row joins the nearest of them."
        return params, [note] * (len(space.values) > TREE_ROWS)

    def share(self, space: Prepared, settings: Sequence[Params]) -> Tree:
        rows = len(space.values)
        drawn = np.sort(np.random.default_rng(0).permutation(rows)[:TREE_ROWS])
        own = space.take(drawn)
        leaves = np.arange(len(drawn))
        if rows > TREE_ROWS:
            leaves = vote(own, leaves, space.values, 1)
        return Tree(hierarchy.ward(own.values) if rows > 1 else np.empty((0, 4)), leaves)

    def fit(self, shared: Tree, params: Any) -> Fit:
        # Copies of a row merge at no cost, and must never be parted.
        k = min(params["k"], int(np.count_nonzero(shared.merges[:, 2])) + 1)
        if k == 1:
            return Fit(np.zeros(len(shared.leaves), np.int32), {**params, "k": k})
        # By the order of the merges, since equal heights would give fewer groups than asked.
        order = np.arange(len(shared.merges), dtype=float)
        cut = hierarchy.fcluster(shared.merges, k, "maxclust_monocrit", monocrit=order)
        return Fit(cut[shared.leaves] - 1, {**params, "k": k})

    def subsample_rows(self, space: Prepared, settings: Sequence[Params]) -> int:
        return SUBSAMPLE_ROWS


METHOD = Ward()
