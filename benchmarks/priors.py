"""Learns how parameters move each metric, for the planner: python -m benchmarks.priors

It maps other datasets than those of benchmarks.planner at random settings, fits a polynomial to
each metric, and writes the coefficients into the package.
"""

import json
import re
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.kept import kept
from benchmarks.real_data import LEARNT_FROM, cut
from sweepscope.embedding.methods import find_method, method_names
from sweepscope.embedding.reference import Reference
from sweepscope.execution import one_native_thread, using
from sweepscope.tuning.inspection import Inspection
from sweepscope.tuning.labels import labels_for
from sweepscope.tuning.objective import TERMS, Objective
from sweepscope.tuning.records import Run
from sweepscope.tuning.search import priors
from sweepscope.tuning.search.holding import KEPT, kept_by
from sweepscope.tuning.search.priors import monomials
from sweepscope.tuning.search.space import SearchSpace
from sweepscope.tuning.search.surrogate import points_per_term, terms_of

EXTRA = [at for at, name in enumerate(KEPT) if name not in TERMS]
SETTINGS = 48
RIDGE = 0.05
HALF_WEIGHT = 0.3
"""A setting this far below the best score counts half: the fit matters most near the top."""


def sample(name, method):
    """Positions and metrics of the defaults, then of settings spread over the ranges."""
    from scipy.stats import qmc

    read, rows = LEARNT_FROM[name]
    data = cut(*read(), rows)
    reference = Reference.of(data.prepared)
    labels = labels_for(data, reference)
    space = SearchSpace(find_method(method), reference)
    shares = qmc.LatinHypercube(len(space.axes), seed=list(LEARNT_FROM).index(name)).random(
        SETTINGS
    )
    # Good settings often lie at the end of a range, so the ends get more than their share.
    positions = space.within(space.lows + (1.2 * shares - 0.1) * (space.highs - space.lows))
    runs = []
    for seed, params in enumerate([{}, *map(space.setting, positions)]):
        made = space.method.embed(reference, params, seed)
        position = dict(zip(space.names, space.position(made.params), strict=True))
        metrics = vars(Inspection.of(reference, labels, made.coordinates).run)
        runs.append({"position": position, "metrics": metrics})
    return runs


def fit(method):
    """Ridge regression on all the datasets at once, each about its own means."""
    inputs, outputs = [], []
    for name in LEARNT_FROM:
        runs = kept(f"priors/{method}-{name}", partial(sample, name, method))
        positions = np.array([list(run["position"].values()) for run in runs])
        columns = monomials(tuple(runs[0]["position"]), positions)
        maps = [Run(**run["metrics"]) for run in runs]
        terms = np.array([terms_of(each) for each in maps])
        scores = terms @ points_per_term(Objective.of("balanced"))
        terms = np.hstack([terms, np.array([kept_by(each) for each in maps])[:, EXTRA]])
        weights = 1 / (1 + ((scores.max() - scores) / HALF_WEIGHT) ** 2)
        for pooled, part in ((inputs, np.array(list(columns.values())).T), (outputs, terms)):
            pooled.append((part - np.average(part, 0, weights)) * np.sqrt(weights)[:, None])
    inputs, outputs = np.vstack(inputs), np.vstack(outputs)
    fitted = np.linalg.solve(inputs.T @ inputs + RIDGE * np.eye(len(columns)), inputs.T @ outputs)
    return dict(zip(columns, fitted.round(4).tolist(), strict=True))


def main():
    with using(1), one_native_thread():
        methods = {method: fit(method) for method in method_names() if method != "pca"}
    text = json.dumps(
        {"terms": [*TERMS, *(KEPT[at] for at in EXTRA)], "methods": methods}, indent=1
    )
    one_row_a_line = re.sub(r"\[[^]]*\]", lambda row: json.dumps(json.loads(row[0])), text)
    Path(priors.__file__).with_name(priors.FILE).write_text(one_row_a_line + "\n")


if __name__ == "__main__":
    main()
