"""Small data to tune, and a scripted model's reports on it."""

import re

import numpy as np
import pandas as pd

import sweepscope as ss

NAMES = ("B cell", "T cell", "NK cell", "Monocyte")


def cells(rows=160, names=NAMES):
    """Four groups in eight columns, with ids and a `kind` label."""
    generator = np.random.default_rng(0)
    kinds = np.arange(rows) % len(names)
    values = generator.normal(size=(rows, 8)) + 3 * generator.normal(size=(len(names), 8))[kinds]
    table = pd.DataFrame(values, columns=[f"gene_{letter}" for letter in "abcdefgh"])
    return table.assign(id=[f"cell-{at}" for at in range(rows)], kind=np.array(names)[kinds])


def labelled(**options):
    return ss.load(cells(**options), id="id", label="kind")


def advice(parameter, value, *expected, priority="high"):
    """A recommendation. `expected` holds (metric, direction) pairs."""
    return {
        "parameter": parameter,
        "current_value": "",
        "suggested_value": value,
        "rationale": f"Try another {parameter}.",
        "expected_impact": "A better map.",
        "expected_changes": [{"metric": name, "direction": way} for name, way in expected],
        "priority": priority,
    }


def report(*recommendations, score=6.0, rationale="Fair.", follow_ups=()):
    return {
        "quality_score": score,
        "score_rationale": rationale,
        "overall_assessment": {"key_strengths": [], "key_weaknesses": [], "metric_analysis": []},
        "dendrogram_comparison": {"agreement_level": "high", "key_differences": []},
        "visual_inspection": {"artifacts": [], "patterns": []},
        "outlier_forensics": {"assessment": "None stand out.", "concerns": []},
        "recommendations": list(recommendations),
        "follow_up_metrics": [{"k": None, "label": None} | each for each in follow_ups],
    }


def steady_model(request):
    """Likes each map better than the last, and asks for more neighbours."""
    evidence = request.evidence
    if "metrics_to_weigh" in evidence:
        weights = [{"metric": "neighbor_recall", "weight": 3}, {"metric": "stress", "weight": 1}]
        return {"rationale": "Neighbours matter most.", "weights": weights}
    name = "perplexity" if evidence["method"] == "tsne" else "n_neighbors"
    more = advice(name, evidence["parameters"][name] + 3)
    return report(more, score=5 + evidence["trial"] / 2)


def steady_account(request):
    """Names the groups of a sweep, and repeats all that it was told of them but the numbers."""
    phases = "metrics", "transitions", "confidence", "content", "archetypes", "decision"
    groups = [each["group"] for each in request.evidence["groups"]]
    return {
        "names": [{"group": group, "name": f"Kind {group}"} for group in groups],
        "phases": dict.fromkeys(phases, re.sub(r"\d", "", str(request.evidence["groups"]))),
    }
