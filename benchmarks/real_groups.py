"""The verdict against the labels that people gave to real tables and cells."""

from itertools import product
from unittest import mock

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score

import sweepscope as ss
from benchmarks.case import SHARED_DATA
from sweepscope.grouping.verdict import consensus
from sweepscope.grouping.verdict.comparison import compare_methods

TWINS = {"heart": 0, "htru": 1, "pulsar": 1, "segmentation": 2, "mnist64": 3, "digits": 3}
"""Tables whose names hold words with the same number are nearly the same, and share a fold."""
CONSTANTS = [
    {"SHARPNESS": sharpness, "LEAST_CLARITY": least, "CLARITY_POWER": power}
    for sharpness, least, power in product((2, 4), (0.2, 0.35), (4, 8))
]
CELL_SETS = {
    "pbmc3k_counts.h5ad": "cell_type",
    "kidney_immune_stewart2019_1k.h5ad": "celltype",
    "cbmc_citeseq_8k_counts.h5ad": "cell_type",
    "formats/pbmc68k_reduced_new_encoding.h5ad": "bulk_labels",
}
FOUND, FEWEST_CELLS = 0.5, 10


def tables():
    """`explore` as shipped, and with its constants chosen on the other tables only."""
    rows, by_constants, folds = {}, [], []
    for path in sorted((SHARED_DATA / "tables").glob("*.csv.gz")):
        table, name = pd.read_csv(path), path.name.split(".")[0]
        truth = table.pop("label")
        study = ss.explore(table, map=False)
        verdict = study.verdict()
        levels = [adjusted_rand_score(truth, each.labels) for each in verdict.levels]
        rows[name] = {
            "verdict": adjusted_rand_score(truth, verdict.level.labels),
            "best level": max(levels),
            "best of all": max(
                adjusted_rand_score(truth, e.labels) for s in study.rounds for e in s
            ),
            "separated": float(verdict.separated),
        }
        print(name, study.sweep.method, verdict.level.count, np.round(levels, 2), flush=True)
        by_constants.append([_with(each, study, truth) for each in CONSTANTS])
        folds.append(next((str(fold) for word, fold in TWINS.items() if word in name), name))
    scores, folds = np.array(by_constants), np.array(folds)
    held_out = [scores[at, scores[folds != fold].mean(0).argmax()] for at, fold in enumerate(folds)]
    print(pd.DataFrame(rows).T.assign(cross_validated=held_out).mean().round(3).to_string())
    print("each choice of constants:", scores.mean(axis=0).round(3))


def _with(constants, study, truth):
    sweeps = [each._round.evidence() for each in study.rounds]
    with mock.patch.multiple(consensus, **constants):
        found = compare_methods(sweeps)
        winner = sweeps[found.table.index[0]]
        winner.peers = found
        return adjusted_rand_score(truth, winner.iterations[winner.best].labels)


def cells():
    """A type is found if a node of the tree matches it at a Jaccard of FOUND."""
    rows = {}
    for name, label in CELL_SETS.items():
        sweep = ss.explore(SHARED_DATA / "singlecell" / name, label=label, map=False).sweep
        truth, tree, verdict = sweep.data.labels.codes, sweep.tree(), sweep.verdict()
        types = [truth == code for code in np.flatnonzero(np.bincount(truth) >= FEWEST_CELLS)]
        nodes = [np.isin(sweep.data.ids, tree.members(node)) for node in range(len(tree))]
        best = [max((kind & node).sum() / (kind | node).sum() for node in nodes) for kind in types]
        rows[name] = {
            "types": len(types),
            "found": np.mean(np.array(best) >= FOUND),
            "nodes per type": len(nodes) / len(types),
            "verdict": adjusted_rand_score(truth, verdict.level.labels),
            "best level": max(adjusted_rand_score(truth, each.labels) for each in verdict.levels),
            "best resolution": max(adjusted_rand_score(truth, each.labels) for each in sweep),
        }
        print(name, verdict.levels, np.round(best, 2), flush=True)
    table = pd.DataFrame(rows).T
    table.loc["mean"] = table.mean()
    print(table.round(3).to_string())
