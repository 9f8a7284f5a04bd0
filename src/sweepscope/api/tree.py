"""A sweep's tree of groups, as users see it."""

import numpy as np
import pandas as pd

from sweepscope.api.running import working
from sweepscope.api.summaries.tree import TreeSummary, summarise_tree
from sweepscope.errors import plain
from sweepscope.grouping.tree import ROOT
from sweepscope.rounds.sweep import SweepRound
from sweepscope.rounds.tree import node_rows, node_table, tree_of

EMPTY = "No group holds anywhere in this sweep."


class GroupTree:
    """The groups that hold anywhere in a sweep, each once, nested by their rows."""

    def __init__(self, round: SweepRound) -> None:
        self._round = round

    @property
    def groups(self) -> pd.DataFrame:
        """By node: parent, size, jaccard, trust, separation, and what sets it apart from its
        siblings. `setting` and `group` say where it is most stable. Top nodes have parent -1."""
        with working():
            return node_table(self._round)

    def summary(self) -> TreeSummary:
        """The nodes, typed and ready for JSON. It holds no rows."""
        with working():
            return summarise_tree(self._round)

    def members(self, node: int) -> np.ndarray:
        """The ids of a node's rows."""
        return self._round.data.ids_of(node_rows(self._round, node))

    def __len__(self) -> int:
        return len(tree_of(self._round).nodes)

    def __repr__(self) -> str:
        depths, lines = {ROOT: -1}, []
        for node, each in self.groups.iterrows():
            depths[node] = depths[each["parent"]] + 1
            traits = each["set_apart_by"] and f": {each['set_apart_by']}"
            lines.append(
                f"{'  ' * depths[node]}{node}  {each['size']:,} rows, {each['trust']}{traits}"
            )
        return plain("\n".join(lines) or EMPTY)
