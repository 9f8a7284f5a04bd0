"""How alike whole iterations are, for sweeps whose order means nothing, such as over seeds."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from sweepscope.grouping.flows import adjusted_rand

FAMILY_AGREEMENT = 0.9
COMPARED_ROWS = 50_000


@dataclass(frozen=True, eq=False)
class Similarity:
    """Iterations are named by their positions."""

    agreement: np.ndarray
    """The adjusted Rand index of each pair, on at most COMPARED_ROWS rows."""
    order: tuple[int, ...]
    """An order in which neighbours are alike."""
    families: tuple[tuple[int, ...], ...]
    """Iterations that agree by FAMILY_AGREEMENT on average; largest first, most typical first."""


def compare_iterations(labelings: Sequence[np.ndarray]) -> Similarity:
    from scipy.cluster import hierarchy

    count = len(labelings)
    agreement = np.eye(count)
    if count < 2:
        return Similarity(agreement, tuple(range(count)), ((0,),) * count)
    rows = np.random.default_rng(0).permutation(len(labelings[0]))[:COMPARED_ROWS]
    sampled = [labels[rows] for labels in labelings]
    for left, right in combinations(range(count), 2):
        agreement[left, right] = adjusted_rand(sampled[left], sampled[right])
        agreement[right, left] = agreement[left, right]
    apart = 1 - agreement[np.triu_indices(count, 1)]
    tree = hierarchy.linkage(apart.clip(0), "average", optimal_ordering=True)
    family_of = hierarchy.fcluster(tree, 1 - FAMILY_AGREEMENT, "distance")
    families = []
    for family in np.unique(family_of):
        kin = np.flatnonzero(family_of == family)
        typical = np.argsort(-agreement[np.ix_(kin, kin)].sum(axis=1), kind="stable")
        families.append(tuple(kin[typical].tolist()))
    families.sort(key=lambda kin: (-len(kin), kin[0]))
    return Similarity(agreement, tuple(hierarchy.leaves_list(tree).tolist()), tuple(families))
