"""The structured report on one map (Listing 2 of Susam and Mu).

A model and the built-in planner fill the same report. It is also the schema that a model is held
to, so the descriptions are addressed to the model, and diagnosis comes before recommendations.
"""

from typing import Any, Literal, get_origin

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator

MetricName = Literal[
    "neighbor_recall",
    "trustworthiness",
    "continuity",
    "silhouette",
    "spearman",
    "stress",
    "lof_median",
]
FollowUpName = Literal[
    "trustworthiness_at_k",
    "continuity_at_k",
    "recall_at_k",
    "spearman_within_label",
    "recall_within_label",
    "silhouette_of_label",
    "silhouette_of_subclusters",
    "pieces_of_label",
    "centroid_spearman",
]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    @field_validator("*", mode="before")
    @classmethod
    def _as_listed(cls, value: Any, info: ValidationInfo) -> Any:
        """A paid reply is not thrown away for "High" or "Neighbor recall"."""
        listed = get_origin(cls.model_fields[info.field_name or ""].annotation) is Literal
        return "_".join(value.lower().split()) if listed and isinstance(value, str) else value


class MetricComment(Section):
    metric: str
    comment: str


class Assessment(Section):
    key_strengths: list[str]
    key_weaknesses: list[str]
    metric_analysis: list[MetricComment]


class DendrogramComparison(Section):
    agreement_level: Literal["high", "moderate", "low", "unknown"]
    key_differences: list[str]


class VisualInspection(Section):
    artifacts: list[str] = Field(description="Crowding, fragments, bridges, threads and the like.")
    patterns: list[str] = Field(description="Structure that matters in the data's own field.")


class OutlierForensics(Section):
    assessment: str = Field(description="What the distribution of LOF says.")
    concerns: list[str]


class Expectation(Section):
    metric: MetricName
    direction: Literal["up", "down"]


class Recommendation(Section):
    parameter: str
    current_value: str
    suggested_value: str
    rationale: str
    expected_impact: str
    expected_changes: list[Expectation] = Field(
        description="The expected impact as movements of metrics, checked after the next trial."
    )
    priority: Literal["high", "medium", "low"]


class FollowUp(Section):
    metric: FollowUpName
    k: int | None = Field(description="Neighbours for the _at_k metrics, else null.")
    label: str | None = Field(description="A label's name for metrics of one label, else null.")


class Report(Section):
    quality_score: float = Field(description="From 0 to 10.")
    score_rationale: str
    overall_assessment: Assessment
    dendrogram_comparison: DendrogramComparison
    visual_inspection: VisualInspection
    outlier_forensics: OutlierForensics
    recommendations: list[Recommendation] = Field(
        description="Changes to this trial's parameters, applied together. Empty to stop."
    )
    follow_up_metrics: list[FollowUp] = Field(description="To be measured on the next trial.")


class Weight(Section):
    metric: MetricName
    weight: float


class Weighting(Section):
    """The weights that a model sets, once, for explicit scoring."""

    rationale: str
    weights: list[Weight]
