"""Tuning, beside Optuna's TPE with the stock library and ZADU, run until it has the same score."""

import time
from functools import partial
from types import SimpleNamespace

import numpy as np

import sweepscope as ss
from benchmarks.blind_search import tpe_trials
from benchmarks.case import Case
from benchmarks.cases.embedding import LIBRARIES, stock_map
from benchmarks.inputs import blobs
from benchmarks.kept import kept
from benchmarks.real_data import fashion_mnist, mnist
from sweepscope.embedding.methods import find_method
from sweepscope.embedding.quality import metrics_of
from sweepscope.embedding.reference import Reference
from sweepscope.tuning.objective import Objective

OBJECTIVE = Objective.of("balanced").without_labels()
ZADU_ROWS = 5_000
"""ZADU's Spearman ranks every pair, 364 million at 27,000 rows, so the peer scores a sample."""
WARM_UP_ROWS = 300
MARGIN = 1.1
"""The peer gives up once it has taken this many times what the target asks."""


def ours(method, values):
    began = time.perf_counter()
    tuning = ss.tune(values, method)
    figures = {
        "seconds": time.perf_counter() - began,
        "baseline": tuning.trials[0].score,
        "best": tuning.best.score,
    }
    return kept(f"tuning/{method}-{len(values)}", lambda: figures, again=True)


def zadu_score(values, drawn):
    from zadu.zadu import ZADU

    rows = np.random.default_rng(0).permutation(len(values))[:ZADU_ROWS]
    wanted = [{"id": "tnc", "params": {"k": 10}}, {"id": "lcmc", "params": {"k": 10}}]
    wanted += [{"id": "srho"}, {"id": "sn_stress"}]
    ranks, recall, order, stress = ZADU(wanted, values[rows]).measure(drawn[rows])
    metrics = SimpleNamespace(
        **ranks,
        neighbor_recall=recall["lcmc"] + 10 / (len(rows) - 1),
        spearman=order["spearman_rho"],
        stress=stress["scale_normalized_stress"],
    )
    return OBJECTIVE.score(metrics)


def peer(method, target, values):
    """Each of its maps is also scored as ours are, off the clock, to see if it has caught up."""
    goal, reference = kept(f"tuning/{method}-{len(values)}"), Reference(values)
    began, unclocked, scores = time.perf_counter(), [], []

    def score_of(params):
        drawn = stock_map(values, method, params)
        paused = time.perf_counter()
        scores.append(OBJECTIVE.score(metrics_of(reference, drawn)))
        unclocked.append(time.perf_counter() - paused)
        return zadu_score(values, drawn)

    for _ in tpe_trials(find_method(method), reference, score_of, seed=0):
        seconds, behind = time.perf_counter() - began - sum(unclocked), max(scores) < goal["best"]
        if not behind or seconds > MARGIN * target * goal["seconds"] or len(values) == WARM_UP_ROWS:
            break
    return {"seconds": seconds, "capped": behind, "best": max(scores), "trials": len(scores)}


def case(method, target, rows, suffix=""):
    return Case(
        name=f"tune-{method}{suffix}",
        work=f"Tuning {find_method(method).title}, {rows:,} x 50, to the same score",
        make=partial(blobs, rows, 50),
        warm_up=partial(blobs, WARM_UP_ROWS, 50),
        ours=partial(ours, method),
        peer=partial(peer, method, target),
        peer_name=f"Optuna TPE + {LIBRARIES[method]} + ZADU",
        target="" if suffix else f"{target}x",
        large=not suffix,
    )


def labelled(method, given):
    tuning = ss.tune(ss.load(given[0], label=given[1]), method)
    baseline, best = tuning.trials[0], tuning.best
    return {
        "method": best.method,
        "baseline": baseline.score,
        "best": best.score,
        "baseline accuracy": baseline.metrics.label_accuracy,
        "best accuracy": best.metrics.label_accuracy,
    }


CASES = [
    *(
        case(method, target, rows, suffix)
        for method, target in [("tsne", 10), ("umap", 4), ("pacmap", 4)]
        for rows, suffix in [(1_500, "-small"), (27_000, "")]
    ),
    Case(
        name="tune-auto-mnist",
        work="Tuning with the method left open, MNIST, 10,000 x 784",
        make=mnist,
        ours=partial(labelled, "auto"),
        target="not PCA; label accuracy within 0.02",
        large=True,
    ),
    Case(
        name="tune-fashion-mnist",
        work="Tuning t-SNE, Fashion-MNIST, 70,000 x 784",
        make=fashion_mnist,
        ours=partial(labelled, "tsne"),
        target="under 4 GB",
        large=True,
    ),
]
