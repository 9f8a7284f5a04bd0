"""Runs a sweep, saving each fit as it finishes, and reads it back with its evidence."""

from functools import cached_property
from typing import Any

from sweepscope.data.dataset import Dataset
from sweepscope.errors import InputError, listed
from sweepscope.grouping.method import Method, Space
from sweepscope.grouping.methods import find_method, is_built_in
from sweepscope.grouping.outside import Declaration, Declared
from sweepscope.grouping.records import Failure, Fit, Iteration, Scores, Setting, SweepPlan
from sweepscope.grouping.stability import resample
from sweepscope.grouping.sweeping import SweepRequest, fit_settings, plan_sweep
from sweepscope.parameters import resolve, shown, tidy
from sweepscope.rounds.round import Round
from sweepscope.study.folder import PathLike, StoredStudy


class SweepRound(Round):
    kind = "sweep"

    @cached_property
    def plan(self) -> SweepPlan:
        return self.get("plan", SweepPlan)

    @cached_property
    def method(self) -> Method[Any]:
        """Only a method from outside the package leaves its declaration in the round."""
        declaration = self.find("method", Declaration)
        return find_method(self.plan.method) if declaration is None else Declared(declaration)

    @cached_property
    def space(self) -> Space:
        # A stored plan lacks any parameter that its method has gained since.
        defaults = resolve(self.method.parameters, {})
        return self.method.space(self.data, defaults | self.plan.params(self.plan.settings[0]))

    @property
    def resampled(self) -> bool:
        """Whether its stability is known, or can be found."""
        return self.method.can.refit or self.has("stability/0")

    @cached_property
    def fits(self) -> dict[int, Fit]:
        """The finished fits, by position in the plan."""
        return {at: self.get(f"fits/{at}", Fit) for at in self.numbered("fits")}

    @cached_property
    def scores(self) -> dict[int, Scores]:
        """Scores of the finished fits. Those that a crash left unscored are scored now."""
        scores = {at: self.get(f"scores/{at}", Scores) for at in self.numbered("scores")}
        if missing := [at for at in self.fits if at not in scores]:
            fresh = self.method.score(self.space, [self.fits[at] for at in missing])
            scores |= dict(zip(missing, fresh, strict=True))
        return scores

    @cached_property
    def iterations(self) -> tuple[Iteration, ...]:
        """The finished iterations, in the plan's order."""
        settings = self.plan.settings
        if self.finished and len(self.fits) + len(self.failures) != len(settings):
            raise InputError(
                f"Round {self.number} of the study {self.study.path} is damaged: some of its "
                "iterations are gone. Restore it from a copy, or run the round again."
            )
        return tuple(
            Iteration(settings[at], self.fits[at], self.scores[at]) for at in sorted(self.fits)
        )

    @property
    def failures(self) -> dict[Setting, str]:
        """Why each failed setting failed."""
        return {
            self.plan.settings[at]: self.get(f"failures/{at}", Failure).reason
            for at in self.numbered("failures")
            if at not in self.fits
        }

    @property
    def notes(self) -> tuple[str, ...]:
        """What was assumed, changed or estimated."""
        name = self.plan.parameter
        changed: dict[str, list[str]] = {}
        for iteration in self.iterations:
            for key, asked in self.plan.params(iteration.setting).items():
                used = iteration.fit.params.get(key, asked)
                if asked is not None and used != asked:
                    changed.setdefault(f"{key} = {shown(used)}", []).append(
                        shown(iteration.setting)
                    )
        clamped = [
            f"The data allows no more than {used}, which was used at {name} = {listed(settings)}."
            for used, settings in changed.items()
        ]
        # Iterations estimate alike, so the finest one speaks for all.
        finest = max(self.iterations, key=lambda each: each.group_count, default=None)
        estimates = (
            [f"At {name} = {shown(finest.setting)}: {note}" for note in finest.scores.notes]
            if finest
            else []
        )
        return (*self.plan.notes, *clamped, *estimates)

    def position(self, setting: Any) -> int:
        """Where a setting stands in `iterations`. It may be given as a number or as text."""
        wanted = shown(tidy(float(str(setting))) if _is_number(setting) else setting)
        for at, iteration in enumerate(self.iterations):
            if shown(iteration.setting) in (str(setting), wanted):
                return at
        for failed, reason in self.failures.items():
            if shown(failed) == wanted:
                raise InputError(f"{self.plan.parameter} = {wanted} failed: {reason}")
        settings = listed((shown(each.setting) for each in self.iterations), 60)
        raise InputError(f"This sweep has no {self.plan.parameter} = {wanted}. It has: {settings}.")

    def iteration(self, setting: Any) -> Iteration:
        return self.iterations[self.position(setting)]


def _is_number(value: Any) -> bool:
    try:
        float(str(value))
    except ValueError:
        return False
    return True


def run_sweep(
    study: StoredStudy | PathLike | None, data: Dataset, request: SweepRequest
) -> SweepRound:
    """Add a sweep to the study, or finish the unfinished one that has the same plan.

    A folder is made only once the request is known to suit the data.
    """
    method = request.method
    data = method.dataset(data, request.params)
    plan, space = plan_sweep(data, request)
    if not isinstance(study, StoredStudy):
        study = StoredStudy.for_source(data.source, study)
    with SweepRound.running(study, data, plan) as round:
        round.space, round.method = space, method
        if not is_built_in(method):
            round.put("method", Declaration.of(method))
        if not method.can.terms and data.has_features:
            round.keep_features()
        pending = [at for at in range(len(plan.settings)) if at not in round.fits]
        settings = [plan.params(plan.settings[at]) for at in pending]
        for index, outcome in fit_settings(method, space, settings, f"Fitting {method.title}"):
            if isinstance(outcome, Failure):
                round.put(f"failures/{pending[index]}", outcome)
            else:
                round.put(f"fits/{pending[index]}", outcome)
                round.fits[pending[index]] = outcome
        if not round.fits:
            raise InputError(f"No setting could be fitted. {next(iter(round.failures.values()))}")
        for at, scores in round.scores.items():
            round.put(f"scores/{at}", scores)
        if method.can.refit and not is_built_in(method):
            # Later, its code may not be at hand.
            for at, found in enumerate(resample(method, space, round.iterations)):
                round.put(f"stability/{at}", found)
    return round
