"""The report on a map, filled in from measurements alone."""

from typing import Literal

import numpy as np

from sweepscope.embedding.dendrogram import Dendrograms
from sweepscope.embedding.records import Metrics
from sweepscope.tuning.findings import TRUSTED, find
from sweepscope.tuning.inspection import OUTLIER_LOF, Inspection
from sweepscope.tuning.metrics import REPORTED, values_of
from sweepscope.tuning.objective import BEST_SCORE, Objective
from sweepscope.tuning.planner import changes_from
from sweepscope.tuning.records import BUILT_IN, Diagnosis, Finding, Proposal, Trial, shown_value
from sweepscope.tuning.report import (
    Assessment,
    DendrogramComparison,
    FollowUp,
    FollowUpName,
    MetricComment,
    OutlierForensics,
    Recommendation,
    VisualInspection,
)

HIGH, MODERATE = 0.8, 0.5
"""The correlations, of distances or of tree heights, from which agreement has these names."""
FOLLOW_UPS: dict[str, FollowUpName] = {
    "fragmented": "pieces_of_label",
    "dominant": "spearman_within_label",
    "overlap_on_map": "silhouette_of_label",
}
MEANINGS = {
    "neighbor_recall": "The share of each row's {k} nearest neighbours that the map keeps.",
    "trustworthiness": "1 means no false neighbours.",
    "continuity": "1 means that no true neighbours are pulled apart.",
    "silhouette": "1 means that labels are tight and far apart.",
    "spearman": "1 means that all distances keep their order.",
    "stress": "0 means that all distances keep their proportions.",
    "lof_median": "1 means that density is even around the typical row.",
    "distance_ratio": "1 means that short and long distances are scaled alike.",
    "label_accuracy": "The share of rows whose label is that of most of their neighbours.",
}


def diagnose(seen: Inspection, objective: Objective) -> Diagnosis:
    metrics, findings = seen.quality.metrics, find(seen)
    strengths, weaknesses = _judged(metrics)
    lof, dubious = seen.quality.rows.lof, seen.quality.rows.dubious
    if dubious.any():
        weaknesses.append(
            f"Dubious rows, placed no better than on a shuffled map: {dubious.sum():,} "
            f"({dubious.mean():.1%})."
        )
    points = ", ".join(
        f"{REPORTED[name].title} {earned:.2f} of {BEST_SCORE * objective.weights[name]:.2f}"
        for name, earned in objective.contributions(metrics).items()
    )
    return Diagnosis(
        author=BUILT_IN,
        findings=findings,
        quality_score=objective.score(metrics),
        score_rationale=f"Points under the {objective.name} weights: {points}.",
        overall_assessment=Assessment(
            key_strengths=strengths,
            key_weaknesses=_texts(findings, "false_neighbors") + weaknesses,
            metric_analysis=[
                MetricComment(metric=name, comment=MEANINGS[name].format(k=metrics.k))
                for name in values_of(metrics)
            ],
        ),
        dendrogram_comparison=DendrogramComparison(
            agreement_level=_agreement(seen.dendrograms),
            key_differences=_texts(findings, "moved_branch"),
        ),
        visual_inspection=VisualInspection(
            artifacts=_texts(findings, "fragmented", "overlap_on_map", "crowding"),
            patterns=_texts(findings, "dominant", "overlap_in_data", "split_in_data"),
        ),
        outlier_forensics=OutlierForensics(
            assessment=(
                f"The median LOF is {np.median(lof):.2f} and the highest {lof.max():.2f}; "
                f"{seen.outliers.mean():.1%} of the rows are above {OUTLIER_LOF}."
            ),
            concerns=_texts(findings, "outliers"),
        ),
        recommendations=[],
        follow_up_metrics=[
            FollowUp(metric=FOLLOW_UPS[finding.kind], k=None, label=finding.labels[0])
            for finding in findings
            if finding.kind in FOLLOW_UPS
        ],
    )


def recommending(trial: Trial, proposal: Proposal) -> Diagnosis:
    """The trial's diagnosis, with the proposal that followed it as its recommendations."""
    rationales = {
        change.parameter: change.rationale or proposal.reason for change in proposal.changes
    }
    recommendations = [
        Recommendation(
            parameter=change.parameter,
            current_value=shown_value(change.before),
            suggested_value=shown_value(change.after),
            rationale=rationales.get(change.parameter) or f"As in trial {proposal.parent}.",
            expected_impact=proposal.expected_impact,
            expected_changes=list(proposal.expectations),
            priority="high",
        )
        for change in changes_from(trial, proposal.method, proposal.params)
    ]
    return trial.diagnosis.model_copy(update={"recommendations": recommendations})


def _judged(metrics: Metrics) -> tuple[list[str], list[str]]:
    strengths, weaknesses = [], []
    if metrics.trustworthiness >= TRUSTED:
        strengths.append(
            "Neighbours on the map are near in the data: trustworthiness "
            f"{metrics.trustworthiness:.3f}."
        )
    continuity, spearman = (
        f"continuity {metrics.continuity:.3f}",
        f"Spearman {metrics.spearman:.3f}",
    )
    if metrics.continuity >= TRUSTED:
        strengths.append(f"True neighbours stay close on the map: {continuity}.")
    else:
        weaknesses.append(f"Some true neighbours are drawn far apart: {continuity}.")
    if metrics.spearman >= HIGH:
        strengths.append(f"Distances on the map follow those in the data: {spearman}.")
    elif metrics.spearman < MODERATE:
        weaknesses.append(f"Distances on the map say little about those in the data: {spearman}.")
    return strengths, weaknesses


def _agreement(trees: Dendrograms) -> Literal["high", "moderate", "low", "unknown"]:
    if trees.cophenetic is None:
        return "unknown"
    if trees.cophenetic >= HIGH:
        return "high"
    return "moderate" if trees.cophenetic >= MODERATE else "low"


def _texts(findings: tuple[Finding, ...], *kinds: str) -> list[str]:
    return [finding.text for finding in findings if finding.kind in kinds]
