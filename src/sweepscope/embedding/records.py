"""What embedding and measuring give back."""

from dataclasses import dataclass, field

import numpy as np

from sweepscope.parameters import Params


@dataclass(frozen=True, eq=False)
class Embedding:
    """A map of the rows, with all that is needed to make it again."""

    coordinates: np.ndarray
    method: str
    params: Params
    """Every parameter as it was really used."""
    seed: int
    notes: tuple[str, ...] = ()
    """A sentence for each value that was clamped."""


@dataclass(frozen=True)
class Metrics:
    """How faithful a map is as a whole. docs/embeddings.md defines each."""

    trustworthiness: float
    continuity: float
    neighbor_recall: float
    stress: float
    spearman: float
    distance_ratio: float
    silhouette: float | None
    """None without two or more labels, as is `label_accuracy`."""
    label_accuracy: float | None
    lof_median: float
    k: int
    """The number of neighbours really used."""


@dataclass(frozen=True, eq=False)
class RowQuality:
    """How faithful the map is at each row. NaN stands where a score is undefined."""

    trustworthiness: np.ndarray
    continuity: np.ndarray
    neighbor_recall: np.ndarray
    lof: np.ndarray
    silhouette: np.ndarray
    reliability: np.ndarray
    dubious: np.ndarray


@dataclass(frozen=True, eq=False)
class Quality:
    """All that is measured on one map."""

    metrics: Metrics
    rows: RowQuality
    errors: dict[str, float] = field(default_factory=dict)
    """The standard error of each metric that comes from a sample."""
    notes: tuple[str, ...] = ()
