"""The groups that hold anywhere in a sweep, each once, nested by their rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from sweepscope.data.arrays.distinct import distinct_rows
from sweepscope.grouping.flows import indicators
from sweepscope.grouping.records import NOISE
from sweepscope.grouping.stability import SAME_GROUP

ROOT = -1
REST = 0.2
"""A node's rows outside its children are a group of their own from this share of it."""


@dataclass(frozen=True, eq=False)
class Tree:
    """Nodes are numbered depth first, the larger of two siblings before the smaller."""

    nodes: pd.DataFrame
    """By node: `parent` (ROOT at the top), `size`, then the evidence on it."""
    deepest: np.ndarray
    """Each row's smallest node, or ROOT."""

    @cached_property
    def children(self) -> dict[int, list[int]]:
        found: dict[int, list[int]] = {node: [] for node in (ROOT, *self.nodes.index)}
        for node, parent in enumerate(self.nodes["parent"].tolist()):
            found[parent].append(node)
        return found

    def below(self, node: int) -> range:
        """The node and all that it holds."""
        last = node
        while self.children[last]:
            last = self.children[last][-1]
        return range(node, last + 1)

    def holds(self, node: int) -> np.ndarray:
        """Whether each row is in the node."""
        return (self.deepest >= node) & (self.deepest < self.below(node).stop)

    def cut(self, nodes: Sequence[int]) -> np.ndarray:
        """Each row's smallest node among these, or ROOT."""
        kept, wanted = np.full(len(self.nodes) + 1, ROOT, np.int32), set(nodes)
        for node, parent in enumerate(self.nodes["parent"].tolist()):
            kept[node] = node if node in wanted else kept[parent]
        return kept[self.deepest]


def grow(labelings: Sequence[np.ndarray], candidates: pd.DataFrame, rows: int) -> Tree:
    """`candidates`, best first, are each a `group` of the labeling at a `position`.

    One is passed over if a better one is the same group, or cuts across it.
    """
    if candidates.empty:
        nodes = candidates.assign(parent=0, size=0).reset_index(drop=True).rename_axis("node")
        return Tree(nodes, np.full(rows, ROOT, np.int32))
    # Rows that every labeling treats alike count as one.
    alike = distinct_rows(*labelings)
    every, starts = indicators([labels[alike.first] for labels in labelings])
    members = every.tocsc()[:, starts[candidates["position"]] + candidates["group"] - NOISE]
    shared = sparse.csr_array(members.T @ members.multiply(alike.counts[:, None]))
    parents = _parents(shared, _compatible(shared))
    order = _depth_first(parents)
    number = {ROOT: ROOT} | {each: node for node, each in enumerate(order)}
    deepest = np.full(len(alike), ROOT, np.int32)
    for each in parents:
        deepest[members.indices[members.indptr[each] : members.indptr[each + 1]]] = number[each]
    sizes = np.bincount(deepest - ROOT, alike.counts, len(order) + 1)[1:].astype(int)
    above = [number[parents[each]] for each in order]
    for node in reversed(range(len(order))):
        sizes[above[node]] += sizes[node] * (above[node] != ROOT)
    nodes = pd.DataFrame({"parent": above, "size": sizes})
    nodes = nodes.join(candidates.iloc[order].reset_index(drop=True))
    return Tree(nodes.rename_axis("node"), deepest[alike.inverse])


def _compatible(shared: sparse.csr_array) -> list[int]:
    sizes, kept = shared.diagonal(), np.zeros(shared.shape[0], bool)
    for at, size in enumerate(sizes):
        others, both = _overlaps(shared, at, kept)
        inside = both / np.minimum(size, sizes[others])
        same = both / (size + sizes[others] - both) >= SAME_GROUP
        kept[at] = not (same | ((inside > 1 - SAME_GROUP) & (inside < SAME_GROUP))).any()
    return np.flatnonzero(kept).tolist()


def _parents(shared: sparse.csr_array, kept: list[int]) -> dict[int, int]:
    """For each group, largest first, the smallest one that holds it."""
    sizes, placed, parents = shared.diagonal(), np.zeros(shared.shape[0], bool), {}
    for at in sorted(kept, key=lambda each: -sizes[each]):
        others, both = _overlaps(shared, at, placed)
        holders = others[both >= SAME_GROUP * sizes[at]]
        parents[at] = int(holders[sizes[holders].argmin()]) if len(holders) else ROOT
        placed[at] = True
    return parents


def _overlaps(shared: sparse.csr_array, at: int, among: np.ndarray) -> tuple[np.ndarray, ...]:
    row = slice(shared.indptr[at], shared.indptr[at + 1])
    wanted = among[shared.indices[row]]
    return shared.indices[row][wanted], shared.data[row][wanted]


def _depth_first(parents: dict[int, int]) -> list[int]:
    children: dict[int, list[int]] = {}
    for each, parent in parents.items():
        children.setdefault(parent, []).append(each)
    order, waiting = [], children.get(ROOT, [])[::-1]
    while waiting:
        order.append(waiting.pop())
        waiting += children.get(order[-1], [])[::-1]
    return order


def partition(
    tree: Tree, nodes: Sequence[int], labelings: Sequence[np.ndarray], *, noise: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Every row's group in a cut at these nodes, largest first, and each group's node.

    The few rows that a node keeps beside its children join the group that the `labelings` most
    often put them with. With `noise`, rows outside all nodes stay in no group.
    """
    cut = tree.cut(nodes)
    own = np.bincount(cut - ROOT, minlength=len(tree.nodes) + 1)
    stands = own >= np.maximum(REST * np.append(len(cut), tree.nodes["size"]), 1)
    stands[0] &= not noise
    standing = np.flatnonzero(stands)[np.argsort(-own[stands], kind="stable")]
    number = np.full(len(own), NOISE, np.int32)
    number[standing] = np.arange(len(standing))
    labels = number[cut - ROOT]
    loose = np.flatnonzero((labels == NOISE) & ~(noise & (cut == ROOT)))
    if len(loose) and len(standing):
        groups, starts = indicators(labelings)
        make_up = (groups.T @ indicators([labels])[0][:, 1:]).astype(float)
        weights = 1 / np.maximum(groups.sum(axis=0), 1)
        weights[starts] = 0
        votes = groups[loose] @ sparse.csr_array(make_up.multiply(weights[:, None]))
        labels[loose] = votes.argmax(axis=1)
    return labels, standing + ROOT
