"""What a model is told. This is all that leaves the machine: no feature value, name or row id."""

from dataclasses import replace
from typing import Any

import numpy as np

from sweepscope.data.arrays import centroids
from sweepscope.embedding.dendrogram import newick
from sweepscope.embedding.methods import find_method
from sweepscope.embedding.reference import Reference
from sweepscope.gate import group_names
from sweepscope.parameters import Parameter
from sweepscope.tuning.findings import find
from sweepscope.tuning.follow_ups import MENU, MOST_FOLLOW_UPS, largest_k
from sweepscope.tuning.history import TuningSpec
from sweepscope.tuning.inspection import OUTLIER_LOF, Inspection
from sweepscope.tuning.metrics import values_of
from sweepscope.tuning.planner import SearchState
from sweepscope.tuning.records import Labels, Trial

SAMPLE = "sample_of_label_number_and_position"
SAMPLE_ROWS = 60
MOST_LABELS = 40
MOST_MOVES = 10
DIGITS = 4
LABEL_ORIGINS = {
    "given": "given with the data",
    "unweighted": "for colouring only: do not tune the map to separate them",
    "derived": "derived by clustering: do not tune the map to separate them",
}

Json = dict[str, Any]


def labels_sent(labels: Labels) -> Labels:
    return replace(labels, names=group_names(labels.codes, labels.names))


def about_the_task(spec: TuningSpec, reference: Reference, labels: Labels) -> Json:
    sizes = np.bincount(labels.codes[labels.codes >= 0])
    return {
        "user_goal": spec.goal_text or spec.objective.name,
        "data": {
            "rows": len(reference),
            "reference_dimensions": reference.width,
            "map_dimensions": spec.dimensions,
            "labels": len(labels.names),
            "labels_are": LABEL_ORIGINS[labels.origin],
            "share_of_largest_label": round(float(sizes.max() / len(reference)), DIGITS),
        },
    }


def about_the_trial(spec: TuningSpec, state: SearchState) -> Json:
    """The paper's three inputs in text, then the parameters and the history."""
    *earlier, trial = state.trials
    seen = Inspection(state.reference, labels_sent(state.labels), trial.embedding, trial.quality)
    failed = [
        {"trial": each.index, "method": each.proposal.method, "parameters": each.proposal.params}
        for each in state.failed
    ]
    briefing = about_the_task(spec, state.reference, state.labels) | {
        "trial": trial.index,
        "metrics": values_of(trial.metrics) | {"k": trial.metrics.k, "composite": trial.composite},
        "lof": _outliers(seen),
        "dendrograms": _dendrograms(seen),
        "coordinates": _coordinates(seen),
        "measured_findings": [finding.text for finding in find(seen)],
        **_checks(trial),
        "method": trial.method,
        "parameters": trial.params,
        "allowed": _allowed(state),
        "composite_weights": state.objective.weights,
        "seed_noise": state.noise,
        **({"must_keep": state.guard.floors} if state.guard else {}),
        "history": [_summary(each) for each in earlier],
        "failed_settings": failed,
        "trials_left": state.remaining,
        "follow_up_menu": {
            "takes": {name: measure.takes for name, measure in MENU.items()},
            "largest_k": largest_k(state.labels),
            "most": MOST_FOLLOW_UPS,
        },
    }
    return _rounded(briefing)


def _outliers(seen: Inspection) -> Json:
    median, p95, highest = np.quantile(seen.quality.rows.lof, [0.5, 0.95, 1])
    return {
        "median": median,
        "percentile_95": p95,
        "max": highest,
        "threshold": OUTLIER_LOF,
        "outliers": seen.outliers.sum(),
        "share": seen.outliers.mean(),
        "also_outliers_in_data": (seen.outliers & seen.outliers_in_data).sum(),
        "dubious_rows": seen.quality.rows.dubious.sum(),
    }


def _dendrograms(seen: Inspection) -> Json:
    trees = seen.dendrograms
    return {
        "newick_in_data": newick(trees.in_data, trees.leaves),
        "newick_on_map": newick(trees.on_map, trees.leaves),
        "cophenetic_correlation": trees.cophenetic,
        "shared_branches": trees.shared_branches,
        "moved": [trees.leaves[move.leaf] for move in trees.moved[:MOST_MOVES]],
    }


def _coordinates(seen: Inspection) -> Json:
    # Centred and unit-free, so that even a PCA of two features does not give their values away.
    centred = seen.coordinates.astype(float) - seen.coordinates.mean(axis=0, dtype=float)
    places = centred / (centred.std() or 1)
    codes, rows = seen.labels.codes, seen.quality.rows
    centres = centroids(places, codes, len(seen.sizes))
    recall, silhouette = map(seen.mean_by_label, (rows.neighbor_recall, rows.silhouette))
    sample = np.random.default_rng(0).permutation(len(places))[:SAMPLE_ROWS]
    return {
        "min": places.min(axis=0).round(2),
        "max": places.max(axis=0).round(2),
        "std": places.std(axis=0).round(2),
        "labels": [
            {
                "number": code,
                "name": seen.labels.names[code],
                "rows": seen.sizes[code],
                "share": seen.sizes[code] / len(codes),
                "centroid": centres[code].round(2),
                "pieces": seen.piece_counts[code],
                "neighbor_recall": recall[code],
                "silhouette": silhouette[code],
            }
            for code in np.argsort(-seen.sizes, kind="stable")[:MOST_LABELS]
        ],
        SAMPLE: [[codes[at], *places[at].round(2)] for at in sample],
    }


def _allowed(state: SearchState) -> Json:
    def limits(parameter: Parameter) -> Json:
        span = {"low": parameter.low, "high": parameter.high, "kind": parameter.kind}
        values = span if parameter.numeric else {"choices": parameter.choices}
        return values | {"default": parameter.default, "meaning": parameter.meaning}

    allowed: Json = {
        name: {each.name: limits(each) for each in find_method(name).ranges(state.reference)}
        for name in state.methods
    }
    if len(state.methods) > 1:
        meaning = "Recommend the parameter 'method' to switch. It starts from its defaults."
        allowed["method"] = {"choices": state.methods, "meaning": meaning}
    return allowed


def _summary(trial: Trial) -> Json:
    return {
        "trial": trial.index,
        "method": trial.method,
        "parameters": trial.params,
        "metrics": values_of(trial.metrics) | {"composite": trial.composite},
        "your_score": trial.model_score,
        **_checks(trial),
    }


def _checks(trial: Trial) -> Json:
    """How the report before this trial fared."""
    return {
        **({"set_aside": trial.set_aside} if trial.set_aside else {}),
        "expectations": {
            f"{each.metric} {each.direction}": "confirmed" if each.confirmed else "refuted"
            for each in trial.impacts
        },
        "follow_ups": {
            each.title: {"after": each.value, "before": each.before} for each in trial.follow_ups
        },
    }


def _rounded(value: Any) -> Any:
    """Plain JSON values, without digits that only cost tokens."""
    if isinstance(value, dict):
        return {key: _rounded(part) for key, part in value.items()}
    if isinstance(value, list | tuple | np.ndarray):
        return [_rounded(part) for part in value]
    if isinstance(value, float | np.floating):
        return round(float(value), DIGITS) if np.isfinite(value) else None
    return value.item() if isinstance(value, np.generic) else value
