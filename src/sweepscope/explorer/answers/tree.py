"""A sweep's tree of groups, and where the levels and the final groups cut it."""

from typing import TypedDict

import numpy as np

from sweepscope.data.arrays import narrowed
from sweepscope.explorer.answers.final import places_of, shown_final
from sweepscope.explorer.requests import request
from sweepscope.explorer.site import Site
from sweepscope.explorer.wire import Codes
from sweepscope.grouping.records import NOISE, Setting
from sweepscope.grouping.stability import SAME_GROUP
from sweepscope.grouping.tree import Tree
from sweepscope.rounds import gated
from sweepscope.rounds.tree import node_table, tree_of
from sweepscope.rounds.verdict import verdict_of


class TreeNode(TypedDict):
    """It is `group` at `setting`. Its number is its position, and a top node's parent is -1."""

    parent: int
    size: int
    jaccard: float | None
    trust: str
    separation: float | None
    setting: Setting
    group: int
    set_apart_by: str


class GroupTree(TypedDict):
    nodes: list[TreeNode]
    deepest: Codes
    """Each row's smallest node, or -1."""
    levels: list[list[int]]
    """For each of the verdict's levels, the nodes that are its groups."""


class Match(TypedDict):
    node: int
    place: int
    """A position among the groups."""
    jaccard: float


@request("tree")
def tree(site: Site, round: int) -> GroupTree:
    found = site.sweep(round)
    grown = tree_of(found)
    return {
        "nodes": node_table(found, gated.variables(found, site.gate(round))).to_dict("records"),
        "deepest": narrowed(grown.deepest),
        "levels": [
            [match["node"] for match in _matches(grown, level.labels)]
            for level in verdict_of(found).levels
        ],
    }


@request("final_nodes")
def final_nodes(site: Site, round: int) -> list[Match]:
    return _matches(tree_of(site.sweep(round)), places_of(shown_final(site, round)))


def _matches(tree: Tree, labels: np.ndarray) -> list[Match]:
    """For each group, the node that is the same group, if there is one."""
    sizes, best = np.bincount(labels - NOISE, minlength=2)[1:], dict[int, Match]()
    for node, size in enumerate(tree.nodes["size"]):
        both = np.bincount(labels[tree.holds(node)] - NOISE, minlength=len(sizes) + 1)[1:]
        alike = both / (size + sizes - both)
        place = int(alike.argmax())
        if alike[place] >= (best[place]["jaccard"] if place in best else SAME_GROUP):
            best[place] = {"node": node, "place": place, "jaccard": float(alike[place])}
    return list(best.values())
