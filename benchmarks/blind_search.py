"""Optuna's TPE over the parameters and ranges that the built-in planner searches."""

from sweepscope.embedding.methods import find_method
from sweepscope.tuning.guard import torn_further
from sweepscope.tuning.records import Proposal
from sweepscope.tuning.search.space import SearchSpace


def tpe_trials(method, reference, score_of, seed):
    """Yield (params, score) without end. As in a tuning, the first is the library's defaults."""
    for trial, params in _asked(method, reference, seed):
        score = score_of(params)
        trial.study.tell(trial, score)
        yield params, score


class TpePlanner:
    """Stands in for the built-in search. TPE is told the guard's limits as its constraints."""

    def __init__(self):
        self._asked = None

    def __call__(self, state):
        last = state.trials[-1]
        if self._asked is None:
            self._asked = _asked(find_method(last.method), state.reference, state.seed)
            self._trial, _ = next(self._asked)
        for name, floor in state.guard.floors.items():
            self._trial.set_constraint(name, floor - getattr(last.metrics, name))
        torn = torn_further(state.guard.baseline, [last.run])
        # On the scale of the other two, since TPE ranks trials that breach by the sum.
        self._trial.set_constraint("pieces", 0.005 * torn)
        self._trial.study.tell(self._trial, last.composite)
        self._trial, params = next(self._asked)
        return Proposal(last.method, params, "Drawn by TPE.")


def _asked(method, reference, seed):
    import optuna

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    parameters = [axis.parameter for axis in SearchSpace(method, reference).axes]
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=seed))
    study.enqueue_trial({each.name: each.default for each in parameters})
    while True:
        trial = study.ask()
        params = {each.name: _suggest(trial, each) for each in parameters}
        yield trial, method.settle(reference, params)[0]


def _suggest(trial, parameter):
    if parameter.choices:
        return trial.suggest_categorical(parameter.name, parameter.choices)
    suggest = trial.suggest_int if parameter.kind == "int" else trial.suggest_float
    return suggest(parameter.name, parameter.low, parameter.high, log=parameter.log)
