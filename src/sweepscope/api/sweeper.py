"""A sweep as a scikit-learn clusterer."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from sweepscope.api.running import working
from sweepscope.api.sweep import Sweep, sweep
from sweepscope.data.load import load
from sweepscope.errors import InputError
from sweepscope.grouping.records import NOISE
from sweepscope.rounds.exploring import first_sweep

AUTO = "auto"
FEWEST_ROWS = 3


class Sweeper(ClusterMixin, BaseEstimator):
    """Sweeps a method, and keeps the groups that the verdict recommends.

    `method` is "auto", which tries those that `explore` would, or any that `ss.sweep` takes, with
    its `params`, as in `{"k": range(2, 9)}`. `scale` and `metric` are those of `ss.load`. Every
    column of X is a feature.

    After `fit`: `labels_`, `n_clusters_`, `final_` (names, trust, `assign`) and `sweep_`.
    """

    def __init__(
        self,
        method: Any = AUTO,
        params: Mapping[str, Any] | None = None,
        *,
        scale: str | None = None,
        metric: str | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self.method = method
        self.params = params
        self.scale = scale
        self.metric = metric
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any = None) -> Self:
        if self.method == AUTO and self.params:
            raise InputError("Parameters belong to one method, so name it: Sweeper('kmeans', ...).")
        rows = self._rows(X, fitting=True)
        options: dict[str, Any] = {"scale": self.scale, "metric": self.metric}
        with working(self.n_jobs):
            data = load(rows, columns=list(rows) if self._is_table else None, **options)
            if self.method == AUTO:
                self.sweep_ = Sweep(first_sweep(data, None, None)[0])
            else:
                self.sweep_ = sweep(data, self.method, **(self.params or {}))
            self.final_ = self.sweep_.final
        self.labels_ = np.full(rows.shape[0], NOISE, np.int32)
        self.labels_[self.final_.data.rows] = self.final_.labels
        self.n_clusters_ = len(self.final_.names)
        return self

    def predict(self, X: Any) -> np.ndarray:
        """Each row's group, or -1. Rows that differ from those of `fit` give a DriftWarning."""
        check_is_fitted(self)
        with working(self.n_jobs):
            return self.final_.assign(self._rows(X, fitting=False))["group"].to_numpy(copy=True)

    def _rows(self, X: Any, *, fitting: bool) -> Any:
        """A table keeps its names and categories. Its rows go by position, as labels do."""
        if fitting:
            self._is_table = isinstance(X, pd.DataFrame)
        if self._is_table and isinstance(X, pd.DataFrame):
            validate_data(self, X, reset=fitting, skip_check_array=True)
            return X.reset_index(drop=True).rename(columns=str)
        return validate_data(
            self,
            X,
            reset=fitting,
            accept_sparse="csr",
            dtype=[np.float64, np.float32],
            ensure_all_finite="allow-nan",
            ensure_min_samples=FEWEST_ROWS if fitting else 1,
        )

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = True
        return tags
