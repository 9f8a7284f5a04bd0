"""The summary of a sweep's tree of groups."""

from sweepscope.api.summaries.base import Summary
from sweepscope.rounds.sweep import SweepRound
from sweepscope.rounds.tree import node_table


class NodeSummary(Summary):
    node: int
    parent: int
    """-1 at the top."""
    size: int
    trust: str
    jaccard: float | None
    set_apart_by: str
    """From its siblings."""


class TreeSummary(Summary):
    round: int
    nodes: list[NodeSummary]
    """Each comes after its parent."""


def summarise_tree(
    round: SweepRound, among: set[str] | None = None, fewest: int = 0
) -> TreeSummary:
    """Only the variables in `among` are named, and only for nodes of at least `fewest` rows."""
    nodes = [
        NodeSummary(
            node=node,
            parent=each["parent"],
            size=each["size"],
            trust=each["trust"],
            jaccard=each["jaccard"] if each["jaccard"] >= 0 else None,
            set_apart_by=each["set_apart_by"] if each["size"] >= fewest else "",
        )
        for node, each in node_table(round, among).to_dict("index").items()
    ]
    return TreeSummary(round=round.number, nodes=nodes)
