"""Ranks groupings by how well they agree with all the others that are plausible.

No single measure finds the groups that people mean in real data. The grouping nearest to all
plausible ones is the safest bet: it has the least expected loss (Fritsch and Ickstadt, 2009).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from sweepscope.grouping.flows import adjusted_rands

VOTING_ROWS = 3_000
SHARPNESS = 4.0
"""A grouping's vote grows by e to this power of its merit."""
LEAST_CLARITY, CLARITY_POWER = 0.2, 4


def merit(agreement: np.ndarray, silhouettes: np.ndarray) -> np.ndarray:
    """What any grouping can be held to: following the modes, and being compact."""
    return (agreement + np.nan_to_num(silhouettes).clip(0)) / 2


@dataclass(frozen=True, eq=False)
class Ensemble:
    """The groupings that vote: the settings of one sweep, or those of several methods."""

    rows: np.ndarray
    labelings: np.ndarray
    """Groupings x `rows`."""
    weights: np.ndarray
    clarity: float
    """From 0 to 1. Where some grouping is plainly right, no vote is needed."""

    @classmethod
    def of(
        cls,
        rows: np.ndarray,
        labelings: Sequence[np.ndarray],
        agreement: np.ndarray,
        silhouettes: np.ndarray,
    ) -> Self:
        """Each doubling of the number of groups gets the same say."""
        voters = np.array([labels[rows[:VOTING_ROWS]] for labels in labelings])
        counts = [max(labels.max(), 0) + 1 for labels in labelings]
        weights = np.exp(SHARPNESS * merit(agreement, silhouettes)) / counts
        clearest = max(agreement.max(), np.nan_to_num(silhouettes).max(), 0)
        clarity = max(clearest**CLARITY_POWER, LEAST_CLARITY)
        return cls(rows[:VOTING_ROWS], voters, weights / weights.sum(), clarity)

    def likeness(self, labelings: Sequence[np.ndarray]) -> np.ndarray:
        """The adjusted Rand index of each labeling with each voter."""
        return adjusted_rands([labels[self.rows] for labels in labelings], list(self.labelings))

    def consensus(self, labelings: Sequence[np.ndarray]) -> np.ndarray:
        return self.likeness(labelings) @ self.weights

    def support(self, consensus: np.ndarray, evidence: np.ndarray) -> np.ndarray:
        """From 0 to 1. `evidence` is what counts where the modes are clear."""
        return (1 - self.clarity) * consensus.clip(0) + self.clarity * evidence


@dataclass(frozen=True, eq=False)
class Comparison:
    """Several methods' sweeps of the same rows, as the winner's round keeps them."""

    ensemble: Ensemble
    sources: tuple[str, ...]
    """The title of each voter's method."""
    table: pd.DataFrame
    """Each method at its best setting, best first: groups, support, and its parts."""
