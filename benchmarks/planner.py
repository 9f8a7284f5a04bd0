"""The built-in planner's 8 trials against 24 of Optuna's TPE: python -m benchmarks.planner

Both propose settings to the same tuning loop, so they share the goal, the ranges, the guard and the
repeats on fresh seeds. Each final setting is then held against the defaults on five more seeds,
which no tuning has seen. Seconds are the CPU time of all of `ss.tune`, on one core.
"""

import argparse
import time
from contextlib import nullcontext
from functools import cache, partial
from itertools import product
from unittest.mock import patch

import pandas as pd

import sweepscope as ss
from benchmarks.blind_search import TpePlanner
from benchmarks.kept import kept
from benchmarks.real_data import JUDGED_ON, cut
from sweepscope.embedding.reference import Reference
from sweepscope.execution import one_native_thread, using
from sweepscope.tuning.confirmation import confirm
from sweepscope.tuning.guard import GUARDED, torn_further
from sweepscope.tuning.labels import labels_for, objective_for
from sweepscope.tuning.objective import Objective
from sweepscope.tuning.records import Proposal
from sweepscope.tuning.runner import TrialRunner

METHODS = ("tsne", "umap", "pacmap")
JUDGING_SEEDS = range(7_001, 7_006)
TRIALS = {"planner": 8, "tpe": 24}


@cache
def dataset(name, rows):
    return cut(*JUDGED_ON[name](), rows)


@cache
def runner(name, rows):
    data = dataset(name, rows)
    reference = Reference.of(data.prepared)
    labels = labels_for(data, reference)
    return TrialRunner(reference, labels, objective_for(Objective.of("balanced"), labels), 2, 0)


@cache
def judged(name, rows, method, params):
    proposal = Proposal(method, dict(params), "")
    return {seed: runner(name, rows).repeat((proposal, seed)) for seed in JUDGING_SEEDS}


def run(side, name, rows, method, seed):
    data, began = dataset(name, rows), time.process_time()
    with (
        patch("sweepscope.tuning.search.propose", TpePlanner()) if side == "tpe" else nullcontext()
    ):
        tuning = ss.tune(data, method, max_trials=TRIALS[side], seed=seed)
    seconds = time.process_time() - began
    old, new = (judged(name, rows, method, (*t.params.items(),)) for t in (tuning[0], tuning.best))
    found = confirm(runner(name, rows).objective, tuning.best.index, old, new)
    worse = [m.metric for m in found.metrics if m.metric in GUARDED and m.change == "worse"]
    return {
        "params": tuning.best.params,
        "gain": found.gain,
        "worse": worse + ["pieces"] * bool(torn_further([*old.values()], [*new.values()])),
        "metrics": {each.metric: (each.baseline, each.best) for each in found.metrics},
        "seconds": seconds,
        "trials": len(tuning.trials),
    }


def report(results):
    table = pd.DataFrame(results)
    gains = table.pivot_table("gain", ["data", "method", "seed"], "side")
    for by in (["data", "method"], "method"):
        print(gains.groupby(by).mean().round(3), end="\n\n")
    print(table.groupby("side")[["gain", "seconds", "trials"]].mean().round(3), end="\n\n")
    worse = table[table.worse.map(bool)]
    print(f"Final settings that are worse in a guarded measure: {len(worse)} of {len(table)}")
    for each in worse.itertuples():
        print(" ", each.side, each.data, each.method, each.seed, *each.worse)
    if set(TRIALS) <= set(gains):
        lead = (gains.planner - gains.tpe).dropna()
        cells = lead.groupby(["data", "method"]).mean()
        print(
            f"The planner leads by {lead.mean():.3f} (standard error over datasets and methods "
            f"{cells.sem():.3f}). Of {len(lead)} runs it is ahead in {(lead > 0).sum()} and behind "
            f"in {(lead < 0).sum()}."
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000, help="most rows taken from a dataset")
    parser.add_argument("--data", choices=JUDGED_ON, nargs="*", default=JUDGED_ON)
    parser.add_argument("--methods", choices=METHODS, nargs="*", default=METHODS)
    parser.add_argument("--seeds", type=int, nargs="*", default=[0])
    parser.add_argument("--only", choices=TRIALS, nargs="*", default=TRIALS, help="sides to run")
    parser.add_argument("--again", action="store_true", help="replace their stored results")
    options = parser.parse_args()
    results = []
    with using(1), one_native_thread():
        for seed, name, method, side in product(
            options.seeds, options.data, options.methods, TRIALS
        ):
            make = partial(run, side, name, options.rows, method, seed)
            key = f"planner/{options.rows}/guarded-{side}-{name}-{method}-{seed}"
            if result := kept(key, make if side in options.only else None, options.again):
                results.append(
                    result | {"side": side, "data": name, "method": method, "seed": seed}
                )
    report(results)


if __name__ == "__main__":
    main()
