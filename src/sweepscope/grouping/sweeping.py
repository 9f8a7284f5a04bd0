"""Turns a user's options into a plan, and the plan into fits."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np

from sweepscope import limits
from sweepscope.data.dataset import Dataset
from sweepscope.errors import InputError, listed
from sweepscope.execution import run_tasks
from sweepscope.grouping.method import Method, Space
from sweepscope.grouping.methods import find_method
from sweepscope.grouping.outside import Estimator
from sweepscope.grouping.records import NOISE, Failure, Fit, SweepPlan
from sweepscope.parameters import (
    FEWER_SETTINGS,
    Parameter,
    Params,
    find_parameter,
    resolve,
    several,
)

USUAL_REFITS = 10
REFITS = Parameter("refits", "int", "How many subsamples test stability.", USUAL_REFITS, 2, 250)


@dataclass(frozen=True)
class SweepRequest:
    """A user's options, checked without looking at any data."""

    method: Method[Any]
    params: Params
    swept: str | None
    settings: tuple[Any, ...]
    widens: bool = False
    """Whether the range grows while the best setting lies at its edge."""
    refits: int = USUAL_REFITS
    correct: Any = None
    """How batches are taken out of the features first, as in `load`."""


def read_request(method: Any, options: Mapping[str, Any]) -> SweepRequest:
    """`method` is a name, a Method or an estimator. The parameter given as a sequence is swept."""
    options = dict(options)
    refits: Any = REFITS.check(options.pop(REFITS.name, None))
    correct = options.pop("correct", None)
    return replace(_request(method, options), refits=refits, correct=correct)


def _request(method: Any, options: Mapping[str, Any]) -> SweepRequest:
    if isinstance(method, str):
        method = find_method(method)
    elif not isinstance(method, Method):
        options = {name: _listed(each) if several(each) else each for name, each in options.items()}
        method = Estimator(method, options)
    options = {method.aliases.get(name, name): value for name, value in options.items()}
    sequences = {
        name: value
        for name, value in options.items()
        if ((declared := find_parameter(method.parameters, name)).numeric or declared.varies)
        and several(value)
    }
    if len(sequences) > 1:
        raise InputError(
            f"One parameter is swept at a time, but {' and '.join(sequences)} are each given "
            "several values. Fix one, and sweep the other in a second round."
        )
    main = method.parameters[0]
    if not sequences and main.numeric and options.get(main.name) is not None:
        sequences = {main.name: [options[main.name]]}
    params = resolve(method.parameters, {n: v for n, v in options.items() if n not in sequences})
    if not sequences:
        return SweepRequest(method, params, None, (), widens=True)
    ((swept, values),) = sequences.items()
    parameter = find_parameter(method.parameters, swept)
    if not parameter.varies:
        others = listed(each.name for each in method.parameters if each.varies)
        raise InputError(f"{swept} takes one value. {method.title} can sweep: {others}.")
    return SweepRequest(method, params, swept, _settings(parameter, values))


def _listed(values: Iterable[Any]) -> list[Any]:
    return list(islice(values, limits.SETTINGS + 1))


def _settings(parameter: Parameter, values: Iterable[Any]) -> tuple[Any, ...]:
    given = _listed(values)
    if len(given) > limits.SETTINGS:
        raise InputError(
            f"{parameter.name} has more settings than the limit of {limits.SETTINGS:,}. "
            f"{FEWER_SETTINGS}"
        )
    if not given or any(value is None for value in given):
        raise InputError(f"{parameter.name} needs at least one setting, and each must be a number.")
    checked: set[Any] = {parameter.check(value) for value in given}
    return tuple(sorted(checked))


def plan_sweep(data: Dataset, request: SweepRequest) -> tuple[SweepPlan, Space]:
    """Fill in what the request leaves to the data."""
    method, swept, settings = request.method, request.swept, request.settings
    space = method.space(data, request.params)
    notes = [*data.notes, *space.notes]
    if swept is None:
        chosen = method.default_range(space, request.params)
        swept, settings = chosen.parameter, tuple(chosen.settings)
        notes.append(chosen.reason)
    params, filled_in = method.complete(space, request.params, swept)
    plan = SweepPlan(
        method=method.name,
        parameter=swept,
        settings=settings,
        fixed={name: value for name, value in params.items() if name != swept},
        dimensions=space.names,
        unit=space.unit,
        notes=tuple(note for note in [*notes, *filled_in] if note),
    )
    return plan, space


def fit_settings(
    method: Method[Any], space: Space, settings: Sequence[Params], title: str | None = None
) -> Iterator[tuple[int, Fit | Failure]]:
    """Yield (position in `settings`, outcome) as each finishes. One failure stops no other."""
    if settings:
        shared = method, method.share(space, settings)
        processes = method.needs_processes(len(space) * len(settings))
        yield from run_tasks(_attempt, shared, settings, title=title, processes=processes)


def _attempt(shared: tuple[Method[Any], Any], params: Params) -> Fit | Failure:
    method, work = shared
    try:
        fit = method.fit(work, params)
        return fit if method.can.terms else replace(fit, labels=_numbered(fit.labels))
    except InputError as error:
        return Failure(str(error))
    except Exception as error:
        return Failure(f"{type(error).__name__}: {error}")


def _numbered(labels: Any) -> np.ndarray:
    """Groups numbered from 0 without gaps, in their order. Any negative label is noise."""
    slots = np.maximum(np.asarray(labels, np.int64), NOISE) - NOISE
    used = np.bincount(slots) > 0
    used[0] = False
    return (np.cumsum(used, dtype=np.int32) + NOISE)[slots]
