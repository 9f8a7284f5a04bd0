"""Optuna's TPE over the parameters and ranges that the built-in planner searches."""

from sweepscope.tuning.search.space import SearchSpace


def tpe_trials(method, reference, score_of, seed):
    """Yield (params, score) without end. As in a tuning, the first is the library's defaults."""
    import optuna

    optuna.logging.set_verbosity(optuna.logging.WARNING)
    parameters = [axis.parameter for axis in SearchSpace(method, reference).axes]
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=seed))
    study.enqueue_trial({each.name: each.default for each in parameters})
    while True:
        trial = study.ask()
        params = {each.name: _suggest(trial, each) for each in parameters}
        params = method.settle(reference, params)[0]
        score = score_of(params)
        study.tell(trial, score)
        yield params, score


def _suggest(trial, parameter):
    if parameter.choices:
        return trial.suggest_categorical(parameter.name, parameter.choices)
    suggest = trial.suggest_int if parameter.kind == "int" else trial.suggest_float
    return suggest(parameter.name, parameter.low, parameter.high, log=parameter.log)
