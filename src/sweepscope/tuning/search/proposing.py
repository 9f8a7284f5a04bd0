"""Chooses the next setting to try."""

from sweepscope.embedding.methods import find_method
from sweepscope.tuning.planner import Situation
from sweepscope.tuning.records import Proposal


def propose(situation: Situation) -> Proposal | None:
    """The best trial with one number halved or doubled; None when all of those were tried."""
    best = max(situation.trials, key=lambda trial: trial.score)
    tried = [trial.params for trial in situation.trials]
    tried += [failed.proposal.params for failed in situation.failed]
    method = find_method(best.method)
    for parameter in method.ranges(situation.reference)[1:]:
        value = best.params[parameter.name]
        if not isinstance(value, int | float):
            continue
        for factor in (2, 0.5):
            moved = type(value)(min(max(value * factor, parameter.low or 0), parameter.high or 0))
            params = method.settle(situation.reference, best.params | {parameter.name: moved})[0]
            if params not in tried:
                reason = f"Trial {best.index} scores best, at {best.score:.2f}."
                return Proposal(best.method, params, reason, parent=best.index)
    return None
