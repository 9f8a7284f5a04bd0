"""Chooses the next trial: screen, update the surrogate, and take the best expected improvement."""

from itertools import islice

import numpy as np

from sweepscope.embedding.methods import find_method
from sweepscope.execution import one_native_thread
from sweepscope.tuning.planner import SearchState
from sweepscope.tuning.records import Proposal, Trial
from sweepscope.tuning.search.choosing import Choice, choices
from sweepscope.tuning.search.explaining import explained
from sweepscope.tuning.search.holding import Holding
from sweepscope.tuning.search.screening import screen
from sweepscope.tuning.search.space import SearchSpace
from sweepscope.tuning.search.surrogate import Outcome, Surface, Surrogate

LEAST_IMPROVEMENT = 0.003
"""In points. With less than this to expect, the search stops."""
PATIENCE = 3
"""After this many trials without a gain, it goes on only for more than seeds alone give."""
BOLDNESS = (0.5, 0.75)
"""How much doubt is worth on the last trial, and while there are trials left to use it."""
SAFE = 0.5
"""The chance of passing the guard from which a trial is the one to beat."""


def propose(state: SearchState) -> Proposal | None:
    """The next setting to try; None when no gain is left to expect."""
    surfaces = {
        name: Surface(SearchSpace(find_method(name), state.reference), state.objective)
        for name in state.methods
    }
    best = max((t for t in state.trials if not t.set_aside), key=lambda trial: trial.composite)
    screening = screen(state, surfaces)
    tried = _tried(state)
    settings = [(each.method, each.params) for each in tried]
    random = np.random.default_rng([state.seed, len(tried)])
    with one_native_thread():
        outcomes = [*tried, *screening.outcomes]
        surrogate = Surrogate(surfaces, outcomes, state.noise)
        holding = Holding(state.guard, surrogate, outcomes) if state.guard else None
        to_beat = _safest_leader(state, holding) if holding else best
        boldness = BOLDNESS[state.remaining > 1]
        leaders: list[Choice] = []
        for name in surfaces:
            ranked = choices(surrogate, holding, name, to_beat, boldness, random)
            leaders += islice((each for each in ranked if (name, each.params) not in settings), 1)
        choice = max(leaders, key=lambda each: each.improvement, default=None)
        if choice is None or choice.improvement < _worth_a_trial(state):
            return None
        return explained(choice, best, state, screening, surrogate)


def _safest_leader(state: SearchState, holding: Holding) -> Trial:
    """A leader that may fail on fresh seeds must not hide smaller gains that would hold."""
    baseline, *rest = state.trials
    safe = (t for t in rest if not t.set_aside and holding.chance_of(t.method, t.params) > SAFE)
    return max([baseline, *safe], key=lambda trial: trial.composite)


def _tried(state: SearchState) -> list[Outcome]:
    """A setting that gave no map counts as the worst seen, which steers the search away from it."""
    worst = min(state.trials, key=lambda trial: trial.composite).run
    return [
        *(Outcome(trial.method, trial.params, trial.run) for trial in state.trials),
        *(Outcome(each.proposal.method, each.proposal.params, worst) for each in state.failed),
    ]


def _worth_a_trial(state: SearchState) -> float:
    if state.insist:
        return -np.inf
    scores = [-np.inf if trial.set_aside else trial.composite for trial in state.trials]
    stalled = len(scores) > PATIENCE and max(scores[-PATIENCE:]) <= max(scores[:-PATIENCE])
    # Trials that were set aside show where the limits lie, not that gains have run out.
    stalled &= not any(trial.set_aside for trial in state.trials[-PATIENCE:])
    return max(LEAST_IMPROVEMENT, state.noise / 2 * stalled)
