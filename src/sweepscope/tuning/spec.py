"""Checks a user's options for a tuning, before any data is read."""

from collections.abc import Mapping
from typing import Any

from sweepscope import limits
from sweepscope.data.dataset import Dataset
from sweepscope.data.wording import option
from sweepscope.embedding.methods import find_method, method_names
from sweepscope.errors import InputError, unknown
from sweepscope.llm import Endpoint
from sweepscope.parameters import SEED, Parameter, find_parameter, resolve
from sweepscope.tuning.history import TuningSpec
from sweepscope.tuning.objective import BEST_SCORE, GOALS, NAMED_WEIGHTS, Objective

AUTO = "auto"
AUTO_BASELINE = "tsne"
DEFAULT_GOAL = "balanced"
FEWEST_ROWS = 4
MODEL_PATIENCE = 3
LONGEST_GOAL = 2_000

Weights = str | Mapping[str, float]

MAX_TRIALS = Parameter(
    "max_trials", "int", "The most trials, the baseline included.", 8, 1, limits.TRIALS
)
MORE_TRIALS = Parameter("trials", "int", "The most trials to add.", 4, 1, limits.TRIALS)
OPTIONS = (
    MAX_TRIALS,
    SEED,
    Parameter("dimensions", "int", "Axes of the map.", 2, 2, 3),
    Parameter("target", "float", "Stop at this score.", None, 0, BEST_SCORE),
    Parameter("patience", "int", "Stop after this many trials without a gain.", None, 1),
    Parameter(
        "scoring",
        "choice",
        "Rank trials by the model's own score (implicit), or by the composite (explicit).",
        choices=("implicit", "explicit"),
    ),
    Parameter("vision", "bool", "Show the model the plot.", True),
    Parameter("guard", "bool", "Set aside trials that tear or mix what the baseline keeps.", True),
)


def find_endpoint(
    model: str | None, base_url: str | None = None, timeout: float | None = None
) -> Endpoint | None:
    """The model's endpoint, with its key; None for the built-in planner."""
    if model is None and base_url is not None:
        raise InputError(
            f"base_url needs the name of a model on that server: add {option('model')}."
        )
    return None if model is None else Endpoint.of(model, base_url, timeout)


def make_spec(
    method: str,
    endpoint: Endpoint | None = None,
    *,
    goal: Weights = DEFAULT_GOAL,
    weights: Weights | None = None,
    start: Mapping[str, Any] | None = None,
    **options: Any,
) -> TuningSpec:
    """`goal` is a name, weights or words. `options` are those of OPTIONS."""
    declared = find_method(baseline_method(method)).parameters
    checked: dict[str, Any] = resolve(OPTIONS, options)
    goal_text = _goal_text(goal, endpoint)
    objective = Objective.of(
        weights if weights is not None else DEFAULT_GOAL if goal_text else goal
    )
    if endpoint is None and checked["scoring"] == "implicit":
        raise InputError(f"Implicit scoring is a model's own score: add {option('model')}.")
    weights_given = weights is not None or objective.name not in GOALS
    checked["scoring"] = checked["scoring"] or (
        "implicit" if endpoint and not weights_given else "explicit"
    )
    checked["patience"] = checked["patience"] or (MODEL_PATIENCE if endpoint else None)
    given = {name: value for name, value in (start or {}).items() if value is not None}
    return TuningSpec(
        method,
        objective,
        start={name: find_parameter(declared, name).check(given[name]) for name in sorted(given)},
        model=endpoint.model if endpoint else None,
        server=endpoint.server if endpoint else None,
        model_sets_weights=bool(endpoint)
        and checked["scoring"] == "explicit"
        and not weights_given,
        goal_text=goal_text,
        **checked,
    )


def require_tunable(data: Dataset, spec: TuningSpec) -> None:
    """Refuse what cannot be tuned, before a round is begun."""
    if len(data.prepared.values) < FEWEST_ROWS:
        raise InputError(f"A tuning needs at least {FEWEST_ROWS} rows; there are {len(data)}.")
    if spec.color_by is not None or data.labels is None:
        spec.objective.without_labels()


def baseline_method(method: str) -> str:
    if method != AUTO and method not in method_names():
        raise unknown("embedding method", method, [AUTO, *method_names()])
    return AUTO_BASELINE if method == AUTO else method


def methods_of(spec: TuningSpec) -> tuple[str, ...]:
    """The methods that a tuning may use, the baseline's first."""
    others = method_names() if spec.method == AUTO else []
    return tuple(dict.fromkeys([baseline_method(spec.method), *others]))


def _goal_text(goal: Weights, endpoint: Endpoint | None) -> str | None:
    """The goal, if it is a sentence rather than a name."""
    # Unspaced scripts have no second word to go by.
    if not isinstance(goal, str) or (len(goal.split()) < 2 and goal.isascii()):
        return None
    if endpoint is None:
        raise InputError(
            f"A goal in words needs a model to read it: add {option('model')}, or choose from: "
            f"{', '.join(NAMED_WEIGHTS)}."
        )
    limits.require_within(len(goal), LONGEST_GOAL, "characters of goal", "Say it more briefly.")
    return goal.strip()
