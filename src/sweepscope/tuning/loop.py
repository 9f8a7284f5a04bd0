"""The tuning loop: propose, draw, measure, judge, and stop when there is reason to.

Each step is looked up in the ledger before it is taken, so running the loop again resumes it.
"""

from dataclasses import replace
from functools import cached_property

from sweepscope.data.dataset import Dataset
from sweepscope.data.wording import counted
from sweepscope.embedding.methods import find_method
from sweepscope.embedding.reference import Reference
from sweepscope.errors import InputError
from sweepscope.execution import run_tasks, stage
from sweepscope.llm import Chat
from sweepscope.tuning import search
from sweepscope.tuning.agent import Agent
from sweepscope.tuning.confirmation import confirm, fresh_seeds
from sweepscope.tuning.guard import Guard
from sweepscope.tuning.history import (
    PLANNER_DONE,
    Budget,
    Cause,
    Ending,
    History,
    Stop,
    reason_to_stop,
)
from sweepscope.tuning.labels import labels_for, notes_on, objective_for
from sweepscope.tuning.ledger import Ledger, Setup
from sweepscope.tuning.metrics import spread
from sweepscope.tuning.planner import SearchState, changes_from
from sweepscope.tuning.records import Confirmation, Diagnosis, FailedTrial, Proposal, Run, Trial
from sweepscope.tuning.runner import TrialRunner
from sweepscope.tuning.spec import methods_of


class Loop:
    def __init__(
        self, data: Dataset, reference: Reference, ledger: Ledger, chat: Chat | None
    ) -> None:
        self.data, self.reference = data, reference
        self.ledger, self.spec = ledger, ledger.spec
        self.agent = Agent(chat, self.spec) if chat else None

    def run(self) -> None:
        """Finish the ledger's latest budget of trials."""
        budgets = self.ledger.budgets
        self.ledger.once(
            f"endings/{len(budgets) - 1}",
            Ending,
            lambda: self._ending(*self._try_settings(budgets[-1])),
        )

    def _ending(self, cause: Cause, text: str) -> Ending:
        """Repeat the leaders on fresh seeds, best first, until one holds. The baseline does."""
        set_aside: dict[int, str] = {}
        while True:
            best = self._history().setting_aside(set_aside).best
            runs = self._repeats(best)
            confirmation = confirm(self.runner.objective, best.index, self._baseline_repeats, runs)
            fault = self._fault(runs, confirmation) if best.index else ""
            if not fault:
                return Ending(cause, text, confirmation, set_aside)
            set_aside[best.index] = f"On fresh seeds it {fault}."

    def _fault(self, runs: dict[int, Run], confirmation: Confirmation | None) -> str:
        if self._guard is None:
            return ""
        if confirmation is None:
            return "could not be drawn"
        # A model's own score is not measured again, so there is no gain in it to confirm.
        gains = confirmation.real or self.spec.scoring == "implicit"
        no_gain = f"gains {confirmation.gain:.3f}; seeds alone could give {confirmation.margin:.3f}"
        breaches = self._guard.breaches([*runs.values()], confirmation.metrics)
        return breaches or ("" if gains else no_gain)

    @cached_property
    def runner(self) -> TrialRunner:
        setup = self.ledger.once("setup", Setup, self._set_up)
        spec = self.spec
        return TrialRunner(
            self.reference, setup.labels, setup.objective, spec.dimensions, spec.seed
        )

    def _set_up(self) -> Setup:
        labels = self.spec.color_by or labels_for(self.data, self.reference)
        objective = objective_for(self.spec.objective, labels)
        notes = notes_on(self.data, self.reference, labels)
        if self.agent and self.spec.model_sets_weights:
            objective, corrections = self.agent.choose_weights(self.reference, labels, objective)
            notes += corrections
        return Setup(labels, objective, notes)

    def _try_settings(self, budget: Budget) -> Stop:
        with stage("Tuning", budget.stop - budget.first) as advance:
            for index in range(budget.first, budget.stop):
                proposal = self._proposal(index, budget)
                if proposal is None:
                    return PLANNER_DONE[self.agent is not None]
                trial = self._attempt(index, proposal)
                if trial and self.agent:
                    self._review(self.agent, index, budget)
                advance()
                if stop := reason_to_stop(self._history(index), budget, self._noise):
                    return stop
        return "budget", f"The budget of {counted(budget.stop, 'trial')} is spent."

    def _proposal(self, index: int, budget: Budget) -> Proposal | None:
        name = f"proposals/{index}"
        if stored := self.ledger.find(name, Proposal):
            return stored
        if index == 0:
            start = "The start that was given." if self.spec.start else "The library's defaults."
            proposal: Proposal | None = Proposal(methods_of(self.spec)[0], self.spec.start, start)
        else:
            propose = self.agent.propose if self.agent else search.propose
            proposal = propose(self._state(index - 1, budget))
        if proposal:
            self.ledger.put(name, proposal := self._settled(proposal))
        return proposal

    def _settled(self, proposal: Proposal) -> Proposal:
        params, clamps = find_method(proposal.method).settle(self.reference, proposal.params)
        changes = proposal.changes
        if not changes and proposal.parent is not None:
            changes = changes_from(self._history().trial(proposal.parent), proposal.method, params)
        reason = " ".join([proposal.reason, *clamps])
        return replace(proposal, params=params, changes=changes, reason=reason)

    def _attempt(self, index: int, proposal: Proposal) -> bool:
        """Whether the setting gave a map."""
        ledger = self.ledger
        outcome = ledger.find(f"trials/{index}", Trial) or ledger.find(
            f"failures/{index}", FailedTrial
        )
        if outcome is None:
            earlier = self._history().trials if index else ()
            repeats = list(self._baseline_repeats.values()) if index else []
            outcome = self.runner.attempt(index, proposal, earlier, repeats)
            if isinstance(outcome, FailedTrial) and index == 0:
                raise InputError(f"The baseline could not be drawn. {outcome.error}")
            if isinstance(outcome, Trial) and index and self._guard:
                breaches = self._guard.breaches([outcome.run])
                outcome = replace(outcome, set_aside=breaches and f"It {breaches}.")
            ledger.put(f"{'trials' if isinstance(outcome, Trial) else 'failures'}/{index}", outcome)
        return isinstance(outcome, Trial)

    def _review(self, agent: Agent, index: int, budget: Budget) -> None:
        self.ledger.once(
            f"reviews/{index}", Diagnosis, lambda: agent.review(self._state(index, budget))
        )

    def _history(self, through: int | None = None) -> History:
        """The history so far; or as it stood after one trial, which a resumed run has passed."""
        history = self.ledger.history()
        assert history is not None
        if through is None:
            return history
        return replace(
            history,
            trials=tuple(each for each in history.trials if each.index <= through),
            failed=tuple(each for each in history.failed if each.index <= through),
        )

    def _state(self, through: int, budget: Budget) -> SearchState:
        history = self._history(through)
        return SearchState(
            reference=self.reference,
            labels=history.labels,
            objective=history.objective,
            methods=methods_of(self.spec),
            dimensions=self.spec.dimensions,
            seed=self.spec.seed,
            trials=history.trials,
            failed=history.failed,
            remaining=budget.stop - through - 1,
            noise=self._noise,
            insist=budget.first > 0,
            guard=self._guard,
        )

    @cached_property
    def _guard(self) -> Guard | None:
        maps = self._history().trials[0].run, *self._baseline_repeats.values()
        return Guard(maps) if self.spec.guard else None

    @cached_property
    def _baseline_repeats(self) -> dict[int, Run]:
        return self._repeats(self._history().trials[0])

    @property
    def _noise(self) -> float:
        return spread([self.runner.objective.score(run) for run in self._baseline_repeats.values()])

    def _repeats(self, trial: Trial) -> dict[int, Run]:
        """A trial's metrics on each fresh seed."""
        seeds = fresh_seeds(self.spec.seed, len(self.reference))
        names = {seed: f"repeats/{trial.index}/{seed}" for seed in seeds}
        runs = [
            (trial.proposal, seed)
            for seed, name in names.items()
            if not self.ledger.find(name, Run)
        ]
        if runs:
            title = f"Repeating trial {trial.index} on fresh seeds"
            for at, metrics in run_tasks(TrialRunner.repeat, self.runner, runs, title=title):
                if metrics:
                    self.ledger.put(names[runs[at][1]], metrics)
        found = {seed: self.ledger.find(name, Run) for seed, name in names.items()}
        return {seed: metrics for seed, metrics in found.items() if metrics}
