"""Decides which of a sweep's groups hold, and grows the tree from them."""

from dataclasses import replace

import numpy as np
import pandas as pd

from sweepscope.grouping.records import NOISE
from sweepscope.grouping.stability import DOUBTFUL, FEWEST_ROWS, STABLE, trust
from sweepscope.grouping.text.wastebaskets import wastebaskets
from sweepscope.grouping.tracks import track_groups
from sweepscope.grouping.tree import ROOT, Tree, grow
from sweepscope.grouping.verdict.choice import Choice
from sweepscope.grouping.verdict.dips import Centres, weakest_dips
from sweepscope.grouping.verdict.evidence import MOST_GROUPS_TESTED, SweepEvidence
from sweepscope.grouping.verdict.sample import WIDE

LARGEST = 0.95
"""Of all rows. A larger group is only what is left beside a small one."""


def tree_of(sweep: SweepEvidence, choice: Choice) -> Tree:
    """In a continuum even a stable group is only a cut, so the tree is empty."""
    positions = sorted(sweep.stability or sweep.usable.tolist())
    labelings = [sweep.iterations[at].labels for at in positions]
    table = pd.concat(
        [_groups(sweep, at, choice).assign(position=index) for index, at in enumerate(positions)],
        ignore_index=True,
    )
    if not sweep.stability:
        # Without refits, a group holds if the neighbouring settings find it too.
        lasting = track_groups(labelings, sweep.counts[positions].tolist())["persistence"]
        table["holds"] &= lasting.fillna(1).to_numpy() >= DOUBTFUL
        table["rank"] = lasting.to_numpy()
    table = table[table["holds"] & (choice.separated is not False)]
    table = table.sort_values(["recommended", "rank"], ascending=False, kind="stable")
    tree = grow(labelings, table[["jaccard", "setting", "group", "position"]], len(labelings[0]))
    nodes = tree.nodes.assign(
        trust=tree.nodes["jaccard"].map(trust).astype(str), separation=_separation(sweep, tree)
    )
    columns = ["parent", "size", "jaccard", "trust", "separation", "setting", "group"]
    return replace(tree, nodes=nodes[columns])


def _groups(sweep: SweepEvidence, at: int, choice: Choice) -> pd.DataFrame:
    """A cut through one cloud can be stable, so a method that makes such cuts needs a dip too."""
    can, sizes, jaccard = sweep.method.can, sweep.sizes(at), sweep.jaccard(at)
    dips, groups = sweep.dips(at), np.arange(len(sizes))
    divided = np.isin(groups, list(dips)) & ~np.isin(groups, sweep.undivided(at))
    # In few columns, even chance gaps in a cloud come back in every refit.
    trusted = can.terms or (can.touching and sweep.sample.points.shape[1] > WIDE)
    trusted = trusted or can.any_shape or at == choice.best or not dips
    holds = (divided & ~(jaccard < DOUBTFUL)) | (trusted & ~(jaccard < STABLE))
    holds &= (sizes >= FEWEST_ROWS) & (sizes <= LARGEST * len(sweep.iterations[at].labels))
    holds &= ~np.isin(groups, list(wastebaskets(sweep.iterations[at])))
    return pd.DataFrame(
        {"group": groups, "jaccard": jaccard, "holds": holds, "rank": jaccard}
        | {"setting": sweep.setting(at), "recommended": (at == choice.best) & (jaccard >= STABLE)}
    )


def _separation(sweep: SweepEvidence, tree: Tree) -> np.ndarray:
    """How far density falls between each node and the nearest of its siblings."""
    found = np.full(len(tree.nodes), np.nan)
    if sweep.method.can.any_shape:
        by_setting = {sweep.setting(at): sweep.separation(at) for at in range(len(sweep.counts))}
        places = zip(tree.nodes["setting"], tree.nodes["group"], strict=True)
        return np.array([by_setting[s].get(g) for s, g in places], float)
    sampled = replace(tree, deepest=tree.deepest[sweep.sample.rows])
    for parent, children in tree.children.items():
        if sweep.regions and 0 < len(children) <= MOST_GROUPS_TESTED:
            # The parent's other rows are one more sibling.
            inside = (
                sampled.holds(parent) if parent != ROOT else np.ones(len(sampled.deepest), bool)
            )
            labels = np.where(inside, len(children), NOISE)
            for number, child in enumerate(children):
                labels[sampled.holds(child)] = number
            if np.count_nonzero(labels == len(children)) < FEWEST_ROWS:
                labels[labels == len(children)] = NOISE
            dips = weakest_dips(Centres(sweep.sample.points, labels, len(children) + 1))
            found[children] = [
                dips[n][1].depth if n in dips else np.nan for n in range(len(children))
            ]
    return found
