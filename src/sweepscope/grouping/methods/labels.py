"""Groupings made elsewhere: each column of labels is an iteration."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import Any, Self

import numpy as np
import pandas as pd

from sweepscope.data.dataset import Dataset, Prepared
from sweepscope.data.prepare.settle import settled
from sweepscope.data.wording import counted
from sweepscope.errors import listed, unknown
from sweepscope.grouping import label_columns
from sweepscope.grouping.cluster_scores import CLUSTER_METRICS, group_table
from sweepscope.grouping.method import Abilities, Method, Range
from sweepscope.grouping.records import NOISE, Fit, Scores, Setting
from sweepscope.parameters import Parameter, Params, shown

OVERLAP_ROWS = 1_000


@dataclass(frozen=True, eq=False)
class Groupings(Prepared):
    """The features, which may be none, and the imported labels by setting."""

    columns: dict[Setting, str] = field(default_factory=dict)
    labels: dict[Setting, pd.Categorical] = field(default_factory=dict)
    landmarks: np.ndarray | None = None
    """Without features: the rows whose presence in a group stands for that group."""

    def take(self, rows: np.ndarray) -> Self:
        labels = {key: each[rows].remove_unused_categories() for key, each in self.labels.items()}
        taken = replace(super().take(rows), labels=labels)
        return taken if self.landmarks is None else taken.with_landmarks()

    def with_landmarks(self) -> Self:
        """A random sample of the rows, and one of each group that the sample misses."""
        order = np.random.default_rng(0).permutation(len(self.values))
        firsts = [np.unique(g.codes[order], return_index=True)[1] for g in self.labels.values()]
        rows = np.union1d(order[:OVERLAP_ROWS], order[np.concatenate(firsts)])
        return replace(self, landmarks=rows, names=tuple(f"row {row + 1}" for row in rows))


class Labels(Method[Groupings]):
    name = "labels"
    title = "Imported labels"
    can = Abilities(noise=True, refit=False)
    # The declared name is longer because --columns names the features on the command line.
    aliases = MappingProxyType({"columns": "label_columns"})
    parameters = (
        Parameter("grouping", "text", "Take only this one of the groupings."),
        Parameter("prefix", "text", "How the names of the label columns begin, as leiden_res."),
        Parameter("label_columns", "texts", "The columns that hold the groupings."),
    )

    def dataset(self, data: Dataset, params: Any) -> Dataset:
        chosen = label_columns.with_siblings(_columns(data, params), list(data.whole_table))
        roles = replace(data.roles, columns=tuple(n for n in data.roles.columns if n not in chosen))
        exclude = tuple(dict.fromkeys([*data.recipe.exclude, *chosen]))
        return settled(Dataset, data.source, replace(data.recipe, roles=roles, exclude=exclude))

    def space(self, data: Dataset, params: Any) -> Groupings:
        columns = label_columns.settings_of(_columns(data, params))
        labels = {key: label_columns.read_grouping(data.column(n)) for key, n in columns.items()}
        if data.has_features:
            return Groupings(**vars(data.prepared), columns=columns, labels=labels)
        return Groupings(
            values=np.empty((len(data), 0)),
            names=(),
            unit="shared rows",
            notes=(
                "The table has no features, so there are no distances or metrics. Groups are "
                "alike when they share rows.",
            ),
            columns=columns,
            labels=labels,
        ).with_landmarks()

    def default_range(self, space: Groupings, params: Params) -> Range:
        columns = space.columns
        if (only := params["grouping"]) is not None:
            columns = {key: name for key, name in columns.items() if only in (shown(key), name)}
            if not columns:
                raise unknown("grouping", only, space.columns.values())
        by_name = isinstance(next(iter(columns)), str)
        return Range(
            "grouping",
            list(columns),
            f"The groupings are {counted(len(columns), 'column')} "
            f"{'in the order given' if by_name else 'ordered by the number in the name'}: "
            f"{listed(columns.values())}.",
        )

    def complete(self, space: Groupings, params: Params, swept: str) -> tuple[Params, list[str]]:
        return {**params, "label_columns": list(space.columns.values())}, []

    def share(self, space: Groupings, settings: Sequence[Params]) -> dict[Setting, pd.Categorical]:
        return space.labels

    def fit(self, shared: dict[Setting, pd.Categorical], params: Any) -> Fit:
        grouping = shared[params["grouping"]]
        categories = np.array(list(grouping.categories), str)
        return Fit(grouping.codes.astype(np.int32), params, {"categories": categories})

    def score(self, space: Groupings, fits: Sequence[Fit]) -> list[Scores]:
        if space.landmarks is None:
            scores = super().score(space, fits)
        else:
            scores = [_overlap_scores(fit.labels, space.landmarks) for fit in fits]
        for fit, each in zip(fits, scores, strict=True):
            names = [*fit.arrays["categories"].tolist(), "noise"]
            each.groups.insert(0, "category", names[: len(each.groups)])
        return scores


def _columns(data: Dataset, params: Any) -> list[str]:
    return label_columns.find_label_columns(data, params["label_columns"], params["prefix"])


def _overlap_scores(labels: np.ndarray, landmarks: np.ndarray) -> Scores:
    count, grouped = int(labels.max()) + 1, labels != NOISE
    return Scores(
        metrics={measure.key: None for measure in CLUSTER_METRICS} | {"groups": count},
        membership=grouped.astype(np.float32),
        outlier=(~grouped).astype(np.float32),
        groups=group_table(labels, count),
        representatives=(labels[landmarks] == np.arange(count)[:, None]).astype(np.float32),
    )


METHOD = Labels()
