"""A sweep's tree of groups, with what sets each node apart from its siblings."""

import numpy as np
import pandas as pd

from sweepscope.errors import unknown
from sweepscope.grouping.records import NOISE
from sweepscope.grouping.tree import ROOT, Tree
from sweepscope.rounds.sweep import SweepRound
from sweepscope.rounds.verdict import traits_of, verdict_of

TRAITS = 5


def tree_of(round: SweepRound) -> Tree:
    tree = verdict_of(round).tree
    assert tree is not None
    return tree


def node_rows(round: SweepRound, node: int) -> np.ndarray:
    """The positions of a node's rows among the round's."""
    tree = tree_of(round)
    if node not in tree.nodes.index:
        raise unknown("node", node, tree.nodes.index)
    return np.flatnonzero(tree.holds(int(node)))


def node_table(round: SweepRound, among: set[str] | None = None) -> pd.DataFrame:
    """`among` are the variables that may be named."""
    tree, traits = tree_of(round), dict[int, str]()
    for parent, children in tree.children.items():
        if children:
            inside = None if parent == ROOT else tree.holds(parent)
            cut = tree.cut(children)
            labels = np.where(cut == ROOT, NOISE, np.searchsorted(children, cut)).astype(np.int32)
            found = traits_of(round, labels, TRAITS, among, inside)
            traits |= {child: ", ".join(found.get(at, ())) for at, child in enumerate(children)}
    return tree.nodes.assign(set_apart_by=pd.Series(traits, dtype=str))
