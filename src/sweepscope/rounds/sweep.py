"""Runs a sweep, saving each fit as it finishes, and reads it back with its evidence."""

from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import Any
from weakref import WeakKeyDictionary

from sweepscope.data.dataset import Dataset
from sweepscope.data.load import load
from sweepscope.errors import InputError, listed
from sweepscope.grouping.method import Method, Space
from sweepscope.grouping.methods import find_method, is_built_in
from sweepscope.grouping.outside import Declaration, Declared
from sweepscope.grouping.records import Failure, Fit, Iteration, Scores, Setting, SweepPlan
from sweepscope.grouping.stability import Stability, resample
from sweepscope.grouping.sweeping import USUAL_REFITS, SweepRequest, fit_settings, plan_sweep
from sweepscope.grouping.verdict.consensus import Comparison
from sweepscope.grouping.verdict.evidence import SweepEvidence
from sweepscope.grouping.verdict.modes import Modes
from sweepscope.grouping.verdict.next_round import beyond_edge
from sweepscope.grouping.verdict.sample import sample_of
from sweepscope.parameters import resolve, shown, tidy
from sweepscope.rounds.round import Done, Round
from sweepscope.study.folder import PathLike, StoredStudy
from sweepscope.study.vectors import recall_vectors

WIDENINGS = 3
COMPARED_ROWS = 5_000
"""Above this, `explore` compares methods on a sample and keeps only the winner's round."""

_modes: WeakKeyDictionary[Dataset, Modes] = WeakKeyDictionary()


class SweepRound(Round):
    kind = "sweep"

    @cached_property
    def slots(self) -> list[Setting]:
        """The settings in the order in which they are stored: those planned, then any added."""
        added = (self.get(f"widened/{at}", list[Setting]) for at in self.numbered("widened"))
        return [*self.get("plan", SweepPlan).settings, *chain(*added)]

    @cached_property
    def plan(self) -> SweepPlan:
        plan = self.get("plan", SweepPlan)
        if len(self.slots) == len(plan.settings):
            return plan
        settings = tuple(sorted(self.slots))
        note = "The best setting lay at an edge, so the range was widened: "
        note += f"{plan.parameter} runs from {shown(settings[0])} to {shown(settings[-1])}."
        return replace(plan, settings=settings, notes=(*plan.notes, note))

    @cached_property
    def method(self) -> Method[Any]:
        """Only a method from outside the package leaves its declaration in the round."""
        declaration = self.find("method", Declaration)
        return find_method(self.plan.method) if declaration is None else Declared(declaration)

    @cached_property
    def space(self) -> Space:
        # A stored plan lacks any parameter that its method has gained since.
        defaults = resolve(self.method.parameters, {})
        space = self.method.space(self.data, defaults | self.plan.params(self.plan.settings[0]))
        return self.method.restored(space, self.data, self.plan)

    @property
    def resampled(self) -> bool:
        """Whether its stability is known, or can be found."""
        return self.method.can.refit or self.has("stability/0")

    @cached_property
    def fits(self) -> dict[int, Fit]:
        """The finished fits, by slot."""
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
        settings = self.slots
        if self.finished and len(self.fits) + len(self.failures) != len(settings):
            raise InputError(
                f"Round {self.number} of the study {self.study.path} is damaged: some of its "
                "iterations are gone. Restore it from a copy, or run the round again."
            )
        order = sorted(self.fits, key=lambda at: self.plan.settings.index(settings[at]))
        return tuple(Iteration(settings[at], self.fits[at], self.scores[at]) for at in order)

    @property
    def failures(self) -> dict[Setting, str]:
        """Why each failed setting failed."""
        return {
            self.slots[at]: self.get(f"failures/{at}", Failure).reason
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

    @property
    def recency(self) -> float:
        """Its number; but the winner of `explore` comes after the sweeps that it beat."""
        return self.number + (self.find("outranks", int) or 0) + self.has("outranks") / 2

    @property
    def beaten(self) -> set[int]:
        """The rounds of the methods that `explore` tried beside this one."""
        found, last = self.find("comparison", Comparison), int(self.recency)
        if found is None or len(self.data) > COMPARED_ROWS:
            return set()
        return set(range(last, last - len(found.table), -1)) - {self.number}

    @property
    def refits(self) -> int:
        return self.find("refits", int) or USUAL_REFITS

    def evidence(self) -> SweepEvidence:
        """The finished iterations, ready to be judged."""
        if not self.iterations:
            raise InputError("No iteration of this sweep has finished. Run it again to resume it.")
        # Every method that takes the features as they are meets the same modes.
        plain = self.data.has_features and getattr(self.space, "values", None) is self.data.features
        modes = _modes.get(self.data) if plain else None
        modes = modes or Modes(sample_of(self.space, max(e.group_count for e in self.iterations)))
        if plain:
            _modes[self.data] = modes
        stored = {at: self.get(f"stability/{at}", Stability) for at in self.numbered("stability")}
        peers = self.find("comparison", Comparison)
        return SweepEvidence(
            self.plan, self.method, self.space, self.iterations, modes, self.refits, peers, stored
        )


def _is_number(value: Any) -> bool:
    try:
        float(str(value))
    except ValueError:
        return False
    return True


def run_sweep(
    study: StoredStudy | PathLike | None,
    data: Dataset,
    request: SweepRequest,
    *,
    again: bool = True,
) -> SweepRound:
    """Add a sweep to the study, or finish the unfinished one that has the same plan.

    Without `again`, a finished one will do too. A folder is made only once the request is known
    to suit the data.
    """
    method = request.method
    data = load(data, correct=request.correct) if request.correct else data
    data = method.dataset(data, request.params)
    recall_vectors(study, data)
    plan, space = plan_sweep(data, request)
    if not isinstance(study, StoredStudy):
        study = StoredStudy.for_source(data.source, study)
    for done in () if again else SweepRound.alike(study, data, plan, finished=True):
        if done.refits == request.refits:
            return done
    with SweepRound.running(study, data, plan) as round:
        round.space, round.method = space, method
        if request.refits != USUAL_REFITS:
            round.put("refits", request.refits)
        if not is_built_in(method):
            round.put("method", Declaration.of(method))
        if not method.can.terms and data.has_features:
            round.keep_features()
        _fit(round)
        while request.widens and _widen(round):
            _fit(round)
        if method.can.refit and not is_built_in(method):
            # Later, its code may not be at hand.
            for at, found in enumerate(resample(method, space, round.iterations, round.refits)):
                round.put(f"stability/{at}", found)
    return round


def resume_sweep(round: SweepRound) -> SweepRound:
    """Fit the settings that a cancelled or crashed sweep still lacks."""
    round = SweepRound(round.study, round.number)
    if not is_built_in(round.method):
        raise InputError(f"{round.method.title} is not built in. Run its sweep again from Python.")
    with round.lock(wait=False) as held:
        if not held:
            raise InputError(f"Round {round.number} is running. Wait for it to finish.")
        _fit(round)
        round.put("done", Done())
    return round


def _fit(round: SweepRound) -> None:
    method, pending = round.method, [at for at in range(len(round.slots)) if at not in round.fits]
    settings = [round.plan.params(round.slots[at]) for at in pending]
    for index, outcome in fit_settings(method, round.space, settings, f"Fitting {method.title}"):
        if isinstance(outcome, Failure):
            round.put(f"failures/{pending[index]}", outcome)
        else:
            round.put(f"fits/{pending[index]}", outcome)
            round.fits[pending[index]] = outcome
    if not round.fits:
        raise InputError(f"No setting could be fitted. {next(iter(round.failures.values()))}")
    for at, scores in round.scores.items():
        round.put(f"scores/{at}", scores)


def _widen(round: SweepRound) -> bool:
    """Add settings past the edge at which the best one lies, if the data has real groups."""
    times, sweep = len(round.numbered("widened")), round.evidence()
    if times >= WIDENINGS or not round.method.can.refit or sweep.regions < 2:
        return False
    edge = beyond_edge(sweep, sweep.best)
    first, last = (float(round.plan.settings[end]) for end in (0, -1))
    if added := [each for each in edge.settings if not first <= each <= last] if edge else []:
        round.put(f"widened/{times}", added)
        for outdated in ("slots", "plan", "scores", "iterations"):
            delattr(round, outdated)
    return bool(added)
