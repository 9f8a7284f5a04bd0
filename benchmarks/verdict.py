"""How often the verdict is right: `python -m benchmarks.verdict [TABLE...]`."""

import sys
from itertools import groupby, product

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score
from sklearn.neighbors import NearestNeighbors

import sweepscope as ss
from benchmarks.case import SHARED_DATA
from tests.support import planted

SHARED_BLOBS = ["aggregation", "birch1", "d31", "s1", "s3"]
SHARED_SHAPES = ["chainlink", "chameleon_t4_8k", "chameleon_t8_8k", "hdbscan", "jain"]
METHODS = ["kmeans", "dbscan", "hdbscan"]
SEEDS = range(100, 103)
CONTINUUM_ROWS = 1_000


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


def knee(rows, sweep):
    """The eps nearest to where the sorted k-distances lie farthest below their chord."""
    neighbours = NearestNeighbors(n_neighbors=sweep.params["min_samples"]).fit(rows)
    curve = np.sort(neighbours.kneighbors(rows)[0][:, -1])
    eps = curve[np.argmax(np.linspace(curve[0], curve[-1], len(curve)) - curve)]
    return min(sweep.settings, key=lambda setting: abs(setting - eps))


def longest_plateau(sweep):
    """The middle of the longest run of settings with one number of groups, two or more."""
    counts = sweep.metrics["groups"]
    runs = [list(run) for count, run in groupby(counts.index, counts.get) if count > 1]
    longest = max(runs, key=len, default=sweep.settings)
    return longest[len(longest) // 2]


def trial(rows, truth, method):
    sweep = ss.sweep(rows, method)
    verdict = sweep.verdict()
    ari = {each.setting: adjusted_rand_score(truth, each.labels) for each in sweep}
    picks = {
        "verdict": verdict.setting,
        "silhouette": sweep.metrics["silhouette"].fillna(-1).idxmax(),
    }
    if method != "kmeans":
        picks["plateau"] = longest_plateau(sweep)
    if method == "dbscan":
        picks["knee"] = knee(rows, sweep)
    scores = {rule: ari[setting] for rule, setting in picks.items()}
    return {"best": max(ari.values()), **scores, "separated": float(verdict.separated)}


def accuracy(sets):
    table = pd.DataFrame(
        {"method": method, "set": name, **trial(rows, truth, method)}
        for name, blob_shaped, rows, truth in sets
        for method in METHODS[not blob_shaped :]
    )
    print(table.groupby(["method", "set"]).mean().round(2).to_string())
    means = table.drop(columns="set").groupby("method").mean()
    print(means.assign(share=means["verdict"] / means["best"]).round(3).to_string())


def continua():
    """Of 20 seeds, how many give "no real groups"."""
    print("data", "columns", *METHODS, sep="\t")
    for (name, make), width in product(planted.CONTINUA.items(), (2, 20)):
        draws = [
            make(np.random.default_rng(seed), CONTINUUM_ROWS, width) for seed in range(100, 120)
        ]
        counts = (sum(not ss.sweep(rows, m).verdict().separated for rows in draws) for m in METHODS)
        print(name, width, *counts, sep="\t", flush=True)


TABLES = {
    "shared": lambda: accuracy(shared_sets()),
    "simulated": lambda: accuracy(simulated_sets(planted.BLOB_SETS, planted.SHAPE_SETS)),
    "further": lambda: accuracy(
        simulated_sets(planted.FURTHER_BLOB_SETS, planted.FURTHER_SHAPE_SETS)
    ),
    "continua": continua,
}

if __name__ == "__main__":
    for title in sys.argv[1:] or TABLES:
        print(f"\n{title}")
        TABLES[title]()
