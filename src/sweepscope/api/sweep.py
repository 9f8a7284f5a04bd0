"""`sweep`, and its result."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import pandas as pd

from sweepscope.api.final import Grouped
from sweepscope.api.iteration import SweepIteration
from sweepscope.api.result import Columns, Out, RoundResult, is_all, starting
from sweepscope.api.running import working
from sweepscope.api.summaries.sweep import SweepSummary, summarise_sweep
from sweepscope.api.tree import GroupTree
from sweepscope.errors import InputError, plain, unknown
from sweepscope.grouping import transitions
from sweepscope.grouping.archetypes import Archetypes
from sweepscope.grouping.changes import flow_kinds
from sweepscope.grouping.flows import overlap
from sweepscope.grouping.records import Setting
from sweepscope.grouping.stability import Stability
from sweepscope.grouping.sweeping import read_request
from sweepscope.grouping.verdict.records import Level, Verdict
from sweepscope.llm import Endpoint
from sweepscope.parameters import Params, shown
from sweepscope.rounds import descriptions, evidence
from sweepscope.rounds.account import account_of, require_model
from sweepscope.rounds.colours import inks_at
from sweepscope.rounds.final import choosing
from sweepscope.rounds.final.folding import FinalGroups, final_of
from sweepscope.rounds.final.groupings import at_setting, standing
from sweepscope.rounds.sweep import SweepRound, run_sweep
from sweepscope.rounds.verdict import changes_of, stability_of, tracks_of, verdict_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def sweep(
    data: Any,
    method: Any,
    *,
    out: Out = None,
    n_jobs: int | None = None,
    scheduler: Any = None,
    **params: Any,
) -> Sweep:
    """Group the rows at every setting of one parameter, and score each result.

    `method` is a name, a scikit-learn clusterer or a `Method`.
    The one parameter given as a sequence is swept; with none, a range is chosen from the
    data. `out` names a study folder, to which each iteration is saved as it finishes: the same
    call resumes an interrupted sweep. `scheduler` is a Dask client or a scheduler's address.
    `refits` sets how many subsamples test each group's stability.
    """
    request = read_request(method, params)
    with starting(data, out, n_jobs, scheduler) as (dataset, study):
        return Sweep(run_sweep(study, dataset, request))


def check_model(
    model: str | None, base_url: str | None, exemplars: bool, timeout: float | None
) -> None:
    """Refuse options that `verdict` would refuse, so that a missing key costs no computing."""
    if model is None:
        require_model(base_url, exemplars)
    else:
        Endpoint.of(model, base_url, timeout)


class Sweep(RoundResult[SweepRound], Grouped):
    """The iterations of one sweep. `sweep[setting]` gives one of them."""

    @property
    def method(self) -> str:
        return self._round.plan.method

    @property
    def parameter(self) -> str:
        """The name of the swept parameter."""
        return self._round.plan.parameter

    @property
    def settings(self) -> list[Setting]:
        """The settings that finished, in order."""
        return [iteration.setting for iteration in self._round.iterations]

    @property
    def params(self) -> Params:
        """The parameters that were held fixed."""
        return deepcopy(self._round.plan.fixed)

    @property
    def dimensions(self) -> list[str]:
        """The features, or the terms, that centres and topics are made of."""
        return list(self._round.plan.dimensions)

    @property
    def notes(self) -> list[str]:
        """What was assumed, prepared, clamped or estimated."""
        return list(self._round.notes)

    @property
    def failed(self) -> dict[Setting, str]:
        """The settings that could not be fitted, each with the reason."""
        return self._round.failures

    def __getitem__(self, setting: Setting) -> SweepIteration:
        return SweepIteration(self._round, self._round.iteration(setting))

    def __iter__(self) -> Iterator[SweepIteration]:
        return (SweepIteration(self._round, each) for each in self._round.iterations)

    def __len__(self) -> int:
        return len(self._round.iterations)

    def __contains__(self, setting: object) -> bool:
        return setting in self.settings

    @property
    def _index(self) -> pd.Index:
        return pd.Index(self.settings, name=self.parameter)

    @property
    def metrics(self) -> pd.DataFrame:
        """A row for each setting. A metric with no meaning there is NaN."""
        rows = [iteration.scores.metrics for iteration in self._round.iterations]
        keys = [measure.key for measure in self._round.method.metrics]
        table = pd.DataFrame(rows, index=self._index, columns=keys, dtype=float)
        return table.astype({"groups": int})

    @property
    def labels(self) -> pd.DataFrame:
        """Each row's group, by id, with a column for each setting."""
        columns = {iteration.setting: iteration.labels for iteration in self._round.iterations}
        return pd.DataFrame(columns, index=self.data.index).rename_axis(columns=self.parameter)

    def flows(self, source: Setting, target: Setting) -> pd.DataFrame:
        """The rows that the groups of two iterations share: source, target, count and kind."""
        flows = overlap(self[source].labels, self[target].labels)
        return pd.DataFrame({**vars(flows), "kind": flow_kinds(flows)})

    def verdict(
        self,
        *,
        model: str | None = None,
        base_url: str | None = None,
        exemplars: bool = False,
        timeout: float | None = None,
        n_jobs: int | None = None,
        scheduler: Any = None,
    ) -> Verdict:
        """Which setting to trust and why: `.setting`, `.separated`, `.reasons`, `.rejected`.

        A `model`, as "PROVIDER:NAME", changes none of that. It names the groups and writes
        `.account` from aggregates and top terms; `exemplars` sends it a few rows of each group too.
        """
        with working(n_jobs, scheduler):
            account = account_of(self._round, model, base_url, exemplars=exemplars, timeout=timeout)
            return deepcopy(replace(verdict_of(self._round), account=account))

    def summary(self) -> SweepSummary:
        """The metrics and the verdict, typed and ready for JSON. It holds no rows."""
        with working():
            return summarise_sweep(self._round)

    def tree(self) -> GroupTree:
        """The groups that hold anywhere in the sweep, nested: `.groups` and `.members(node)`."""
        with working():
            verdict_of(self._round)
        return GroupTree(self._round)

    def changes(self, source: Setting, target: Setting) -> pd.DataFrame:
        """Each change between two iterations by name, with what drives the splits."""
        return changes_of(self._round, source, target)

    def tracks(self) -> pd.DataFrame:
        """Each group's track through the sweep, with its Jaccard persistence and lifespan."""
        table = tracks_of(self._round).drop(columns=["position", "group"])
        return table.set_index(self._group_index)

    def stability(self, setting: Setting) -> Stability:
        """How well a setting's groups (`.jaccard`) and rows (`.consistency`) survive resampling."""
        with working():
            return deepcopy(stability_of(self._round, setting))

    def archetypes(self, threshold: int | None = None) -> Archetypes:
        """The group patterns that recur in at least `threshold` groups; by default, N // 2."""
        with working():
            return deepcopy(evidence.archetypes_of(self._round, threshold))

    def archetype_thresholds(self) -> pd.DataFrame:
        """The count, noise share and complete iterations of the archetypes at every threshold."""
        with working():
            levels = evidence.archetype_levels(self._round)
        keys = "threshold", "count", "noise_pct", "complete"
        table = pd.DataFrame([{key: getattr(level, key) for key in keys} for level in levels])
        return table.set_index("threshold")

    @property
    def _group_index(self) -> pd.MultiIndex:
        iterations = self._round.iterations
        groups = [(each.setting, at) for each in iterations for at in range(each.group_count)]
        return pd.MultiIndex.from_tuples(groups, names=[self.parameter, "group"])

    def colours(self, threshold: int | None = None) -> pd.DataFrame:
        """Each group's archetype, and its colours: distinct, by item and by archetype."""
        archetypes = self.archetypes(threshold)
        colours = evidence.colours_of(self._round)
        # The extra last entry is for groups of no archetype.
        palette = (*colours.by_archetype[archetypes.threshold - 2], None)
        columns = {
            "archetype": archetypes.labels,
            "probability": archetypes.probabilities,
            "distinct": [
                ink for at in range(len(self.settings)) for ink in inks_at(self._round, at)
            ],
            "by_item": colours.by_item,
            "by_archetype": [palette[label] for label in archetypes.labels],
        }
        return pd.DataFrame(columns, index=self._group_index)

    def layout(self, method: str | None = None, *, dimensions: int = 2) -> pd.DataFrame:
        """A place for each group, by "pacmap", "tsne", "umap", "localmap", "pca" or "leaves"."""
        with working():
            places = evidence.layout_of(self._round, dimensions, method).coordinates
        return pd.DataFrame(places, self._group_index, ["x", "y"][:dimensions], copy=True)

    def layouts(self, dimensions: int = 2) -> pd.DataFrame:
        """The layouts made so far, ranked by trustworthiness and continuity."""
        with working():
            ranked = evidence.ranked_layouts(self._round, dimensions)
        rows = {each.method: (each.trustworthiness, each.continuity) for each in ranked}
        return pd.DataFrame.from_dict(rows, "index", columns=["trustworthiness", "continuity"])

    def agreement(self) -> pd.DataFrame:
        """The adjusted Rand index of each pair of iterations."""
        pairs = evidence.similarity_of(self._round).agreement
        return pd.DataFrame(pairs, self._index, self._index, copy=True)

    def order(self, by: str = "similarity") -> list[Setting]:
        """The settings with similar iterations side by side, or by a metric, best first."""
        if by == "similarity":
            return [self.settings[at] for at in evidence.similarity_of(self._round).order]
        better = {measure.key: measure.better for measure in self._round.method.metrics}
        if by not in better:
            raise unknown("order", by, ["similarity", *better])
        ranked = self.metrics[by].sort_values(ascending=better[by] != "higher", kind="stable")
        return ranked.index.tolist()

    def families(self) -> list[list[Setting]]:
        """Sets of settings that give nearly the same groups: largest first, most typical first."""
        families = evidence.similarity_of(self._round).families
        return [[self.settings[at] for at in family] for family in families]

    def transitions_from(
        self, setting: Setting, group: int, to: Setting | None = None
    ) -> pd.Series:
        """For each row of a group, where it goes at another setting, by default the next."""
        other = self._neighbour(setting, 1) if to is None else to
        find = self._round.iteration
        return self._column(transitions.transitions_from(find(setting), group, find(other)))

    def transitions_to(
        self, setting: Setting, group: int, origin: Setting | None = None
    ) -> pd.Series:
        """For each row of a group, where it was at another setting, by default the one before."""
        other = self._neighbour(setting, -1) if origin is None else origin
        find = self._round.iteration
        return self._column(transitions.transitions_to(find(setting), group, find(other)))

    def transition_details(
        self, source: tuple[Setting, int], target: tuple[Setting, int]
    ) -> pd.Series:
        """The rows of two groups, each (setting, group), as left only, shared or right only."""
        left, right = self._round.iteration(source[0]), self._round.iteration(target[0])
        return self._column(transitions.transition_details(left, source[1], right, target[1]))

    def term_changes(
        self, source: tuple[Setting, int], target: tuple[Setting, int], top: int | None = 10
    ) -> pd.DataFrame:
        """The terms lost and gained from one group to another, each (setting, group)."""
        return descriptions.term_changes(self._round, *source, *target, top)

    def _neighbour(self, setting: Setting, step: int) -> Setting:
        position = self._round.position(setting) + step
        if position not in range(len(self)):
            raise InputError(f"{setting} is at the end of the sweep, so name the other setting.")
        return self.settings[position]

    def _column(self, classes: transitions.Classes) -> pd.Series:
        return pd.Series(classes.categorical(), index=self.data.index, name=classes.title)

    def plot_metrics(self, metrics: Sequence[str] | None = None, *, ax: Any = None) -> "Figure":
        """The metrics over the settings, as a matplotlib figure. `ax` has an Axes for each."""
        from sweepscope.api.figures.metrics import plot_metrics

        return plot_metrics(self._round, metrics, ax)

    def plot_flows(
        self, settings: Sequence[Setting] | None = None, *, ax: "Axes | None" = None
    ) -> "Figure":
        """The flows between some settings, or all, as a matplotlib figure."""
        from sweepscope.api.figures.flows import plot_flows

        return plot_flows(self._round, settings, ax)

    def plot_embedding(
        self, setting: Setting | None = None, embedding: Any = None, *, ax: "Axes | None" = None
    ) -> "Figure":
        """A setting's groups, by default the final ones, on a map; see `final.plot_embedding`."""
        from sweepscope.api.figures.embedding import plot_groups

        with working():
            grouping = None if setting is None else at_setting(self._round, setting, test=False)
            return plot_groups(final_of(self._round, grouping=grouping), embedding, ax)

    def choose(self, setting: Setting | Level, reason: str = "") -> None:
        """Make a setting final, or one of the verdict's levels: itself, or a name like "fine"."""
        with working():
            choosing.choose(self._round, setting, reason)

    def reject(self, setting: Setting | Level, reason: str = "") -> None:
        """Record in the journal that this setting or level was considered and turned down."""
        with working():
            choosing.reject(self._round, setting, reason)

    def _groups(self) -> FinalGroups:
        return final_of(self._round)

    def _sweep_of(self, round: SweepRound) -> Sweep:
        return Sweep(round)

    def _with_final(self, added: Columns) -> Columns:
        return self.final._added_to(added) if len(self) else added

    def _export_columns(self, settings: Sequence[Any] | None) -> Columns:
        added = Columns()
        if settings is None and self._study.journal.choice(self.number):
            grouping = standing(self._round)
            settings = [] if grouping.edited or grouping.setting is None else [grouping.setting]
        for iteration in (
            self if settings is None or is_all(settings) else [self[s] for s in settings]
        ):
            stem = f"{self.method}_{self.parameter}_{shown(iteration.setting)}"
            values: dict[str, Any] = {
                stem: pd.Categorical(iteration.labels),
                f"{stem}_membership": iteration.membership,
                f"{stem}_outlier": iteration.outlier,
            }
            if names := self._study.journal.names(self.number, iteration.setting):
                values[f"{stem}_name"] = pd.Categorical(pd.Series(iteration.labels).map(names))
            added.columns |= {
                name: pd.Series(each, self.data.rows) for name, each in values.items()
            }
        return added

    def __repr__(self) -> str:
        settings = self._round.plan.settings
        span = f"{self.parameter} {shown(settings[0])} to {shown(settings[-1])}"
        return plain(
            f"Sweep({self.method}, {span}, {len(self._round.numbered('fits'))} iterations)"
        )
