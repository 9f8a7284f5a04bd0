"""How often the verdict is right: `python -m benchmarks.verdict [PART...]`."""

import sys
from itertools import product

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score

import sweepscope as ss
from benchmarks import real_groups
from benchmarks.case import SHARED_DATA
from tests.support import planted

SHARED_BLOBS = ["aggregation", "birch1", "d31", "s1", "s3"]
SHARED_SHAPES = ["chainlink", "chameleon_t4_8k", "chameleon_t8_8k", "hdbscan", "jain"]
METHODS = ["kmeans", "dbscan", "hdbscan", "explore"]
SEEDS = [100]
STRUCTURELESS = planted.CONTINUA | planted.OTHER_STRUCTURELESS


def shared_sets():
    for name in SHARED_BLOBS + SHARED_SHAPES:
        table = pd.read_csv(SHARED_DATA / "shapes" / f"{name}.csv.gz")
        yield (
            name,
            name in SHARED_BLOBS,
            table.drop(columns="label").to_numpy(float),
            table["label"],
        )


def simulated_sets(blobs, shapes):
    for (name, make), seed in product((blobs | shapes).items(), SEEDS):
        yield name, name in blobs, *make(np.random.default_rng(seed))


def trial(rows, truth, method):
    sweep = ss.explore(rows, map=False).sweep if method == "explore" else ss.sweep(rows, method)
    ari = {each.setting: adjusted_rand_score(truth, each.labels) for each in sweep}
    verdict = sweep.verdict()
    return {
        "best": max(ari.values()),
        "verdict": adjusted_rand_score(truth, verdict.level.labels),
        "silhouette": ari[sweep.metrics["silhouette"].fillna(-1).idxmax()],
        "separated": float(verdict.separated),
    }


def drawn(sets):
    table = pd.DataFrame(
        {"method": method, "set": name, **trial(rows, truth, method)}
        for name, blob_shaped, rows, truth in sets
        for method in METHODS[not blob_shaped :]
    )
    print(table.pivot_table(["verdict", "best"], "set", "method").round(2).to_string())
    means = table.drop(columns="set").groupby("method").mean()
    print(means.assign(share=means["verdict"] / means["best"]).round(3).to_string())


def structureless():
    """Of 20 seeds, how many give "no real groups". That test does not depend on the method."""
    for (name, make), width in product(STRUCTURELESS.items(), (2, 8, 20)):
        draws = (make(np.random.default_rng(seed), 1_000, width) for seed in range(100, 120))
        verdicts = (ss.sweep(rows, "kmeans", k=[2], refits=2).verdict() for rows in draws)
        print(name, width, sum(not each.separated for each in verdicts), sep="\t", flush=True)


PARTS = {
    "tables": real_groups.tables,
    "cells": real_groups.cells,
    "structureless": structureless,
    "public": lambda: drawn(shared_sets()),
    "simulated": lambda: drawn(simulated_sets(planted.BLOB_SETS, planted.SHAPE_SETS)),
    "further": lambda: drawn(simulated_sets(planted.FURTHER_BLOB_SETS, planted.FURTHER_SHAPE_SETS)),
}

if __name__ == "__main__":
    for title in sys.argv[1:] or PARTS:
        print(f"\n{title}", flush=True)
        PARTS[title]()
