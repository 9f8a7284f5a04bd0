"""Chooses the next trial: screen, update the surrogate, and take the best expected improvement."""

from itertools import islice

import numpy as np

from sweepscope.embedding.methods import find_method
from sweepscope.execution import one_native_thread
from sweepscope.tuning.planner import Situation
from sweepscope.tuning.records import Proposal
from sweepscope.tuning.search.choosing import Choice, choices
from sweepscope.tuning.search.explaining import explained
from sweepscope.tuning.search.screening import screen
from sweepscope.tuning.search.space import Space
from sweepscope.tuning.search.surrogate import Outcome, Surface, Surrogate

LEAST_IMPROVEMENT = 0.003
"""In points. With less than this to expect, the search stops."""
PATIENCE = 3
"""After this many trials without a gain, it goes on only for more than seeds alone give."""
BOLDNESS = (0.5, 0.75)
"""How much doubt is worth on the last trial, and while there are trials left to use it."""


def propose(situation: Situation) -> Proposal | None:
    """The next setting to try; None when no gain is left to expect."""
    surfaces = {
        name: Surface(Space(find_method(name), situation.reference), situation.objective)
        for name in situation.methods
    }
    best = max(situation.trials, key=lambda trial: trial.composite)
    screening = screen(situation, surfaces)
    tried = _tried(situation)
    settings = [(each.method, each.params) for each in tried]
    random = np.random.default_rng([situation.seed, len(tried)])
    with one_native_thread():
        surrogate = Surrogate(surfaces, [*tried, *screening.outcomes], situation.noise)
        boldness = BOLDNESS[situation.remaining > 1]
        leaders: list[Choice] = []
        for name in surfaces:
            ranked = choices(surrogate, name, best, boldness, random)
            leaders += islice((each for each in ranked if (name, each.params) not in settings), 1)
        choice = max(leaders, key=lambda each: each.improvement, default=None)
        if choice is None or choice.improvement < _worth_a_trial(situation):
            return None
        return explained(choice, best, situation, screening, surrogate)


def _tried(situation: Situation) -> list[Outcome]:
    """A setting that gave no map counts as the worst seen, which steers the search away from it."""
    worst = min(situation.trials, key=lambda trial: trial.composite).metrics
    return [
        *(Outcome(trial.method, trial.params, trial.metrics) for trial in situation.trials),
        *(Outcome(each.proposal.method, each.proposal.params, worst) for each in situation.failed),
    ]


def _worth_a_trial(situation: Situation) -> float:
    if situation.insist:
        return -np.inf
    scores = [trial.composite for trial in situation.trials]
    stalled = len(scores) > PATIENCE and max(scores[-PATIENCE:]) <= max(scores[:-PATIENCE])
    return max(LEAST_IMPROVEMENT, situation.noise / 2 * stalled)
