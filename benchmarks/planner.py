"""The built-in planner's 8 trials against 24 of Optuna's TPE: python -m benchmarks.planner

Both maximise the balanced goal over the same ranges, with Sweepscope's own maps and scores, on one
core. Each winner is then scored on three seeds that neither side has seen. The planner's seconds
are those of all of `ss.tune`: screening, diagnoses, and its own repeats on fresh seeds.
"""

import argparse
import time
from functools import cache, partial
from itertools import islice, product

import numpy as np
import pandas as pd

import sweepscope as ss
from benchmarks.blind_search import tpe_trials
from benchmarks.kept import kept
from benchmarks.real_data import JUDGED_ON, cut
from sweepscope.embedding.methods import find_method
from sweepscope.embedding.quality import metrics_of
from sweepscope.embedding.reference import Reference
from sweepscope.execution import one_native_thread, using
from sweepscope.tuning.objective import Objective

METHODS = ("tsne", "umap", "pacmap")
SEEDS = (0, 1, 2)
FRESH_SEEDS = (7_001, 7_002, 7_003)
PLANNER_TRIALS, TPE_TRIALS = 8, 24


def scorer(data, method):
    """The reference space, and the balanced score of (params, seed)."""
    reference, objective = Reference.of(data.prepared), Objective.of("balanced")
    codes = None if data.labels is None else data.labels.codes.astype(np.int32)
    objective = objective.without_labels() if codes is None else objective

    def score(params, seed):
        drawn = find_method(method).embed(reference, params, seed).coordinates
        return objective.score(metrics_of(reference, drawn, codes))

    return reference, score


def defaults(data, method, seed):
    return {}, 0


def planner(data, method, seed):
    tuning = ss.tune(data, method, max_trials=PLANNER_TRIALS, seed=seed)
    return dict(tuning.best.params), len(tuning.trials)


def tpe(data, method, seed):
    reference, score = scorer(data, method)
    trials = tpe_trials(find_method(method), reference, partial(score, seed=seed), seed)
    return max(islice(trials, TPE_TRIALS), key=lambda trial: trial[1])[0], TPE_TRIALS


SIDES = {"defaults": defaults, "planner": planner, "tpe": tpe}


@cache
def dataset(name, rows):
    return cut(*JUDGED_ON[name](), rows)


def run(side, name, rows, method, seed):
    data = dataset(name, rows)
    score = scorer(data, method)[1]
    score({}, seed)  # loads the kernels
    began = time.process_time()
    params, trials = SIDES[side](data, method, seed)
    seconds = time.process_time() - began
    fresh = float(np.mean([score(params, each) for each in FRESH_SEEDS]))
    return {"params": params, "score": fresh, "seconds": seconds, "trials": trials}


def report(results):
    table = pd.DataFrame(results)
    scores = table.pivot_table("score", ["data", "method", "seed"], "side")
    for by in (["data", "method"], "method"):
        print(scores.groupby(by).mean().round(3), end="\n\n")
    print(table.groupby("side")[["score", "seconds", "trials"]].mean().round(3), end="\n\n")
    print(table.pivot_table("seconds", "method", "side").round(1), end="\n\n")
    if {"planner", "tpe"} <= set(scores):
        lead = (scores.planner - scores.tpe).dropna()
        cells = lead.groupby(["data", "method"]).mean()
        print(
            f"The planner leads by {lead.mean():.3f} (standard error over datasets and methods "
            f"{cells.sem():.3f}), and is ahead in {(lead > 0).sum()} of {len(lead)} runs."
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000, help="rows taken from each dataset")
    parser.add_argument("--only", choices=SIDES, nargs="*", default=SIDES, help="sides to run")
    parser.add_argument("--again", action="store_true", help="replace their stored results")
    options = parser.parse_args()
    results = []
    with using(1), one_native_thread():
        for seed, name, method, side in product(SEEDS, JUDGED_ON, METHODS, SIDES):
            used = 0 if side == "defaults" else seed
            make = partial(run, side, name, options.rows, method, used)
            key = f"planner/{options.rows}/{side}-{name}-{method}-{used}"
            result = kept(
                key, make if side in options.only else None, options.again and used == seed
            )
            if result:
                results.append(
                    result | {"side": side, "data": name, "method": method, "seed": seed}
                )
    report(results)


if __name__ == "__main__":
    main()
