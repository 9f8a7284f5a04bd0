"""How far seeds alone move a result, and whether a gain is larger than that."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from scipy.special import stdtrit

from sweepscope.data.wording import counted
from sweepscope.embedding.records import Metrics
from sweepscope.parameters import SEED
from sweepscope.tuning.guard import torn_further
from sweepscope.tuning.metrics import (
    REPORTED,
    SMALLEST_CHANGE,
    in_words,
    moved,
    name_of,
    spread,
    values_of,
)
from sweepscope.tuning.objective import Objective
from sweepscope.tuning.records import Comparison, Confirmation, Impact, Run
from sweepscope.tuning.report import Expectation

FRESH_SEEDS = (5, 3)
FEW_ROWS = 5_000
"""Up to here a tuning takes more fresh seeds: they move a small map more, and cost little."""
CONFIDENCE = 0.95


def fresh_seeds(seed: int, rows: int) -> tuple[int, ...]:
    """Far from the tuning's own seed, so that a run with the next seed is not one of them."""
    count = FRESH_SEEDS[rows > FEW_ROWS]
    return tuple((seed + 1_000 + step) % (int(SEED.high or 0) + 1) for step in range(count))


def impacts_of(
    expectations: Sequence[Expectation], before: Metrics, after: Metrics, repeats: Sequence[Metrics]
) -> tuple[Impact, ...]:
    """Each expectation, confirmed if its metric moved that way by more than between `repeats`."""
    impacts = []
    for expected in dict.fromkeys(expectations):
        name = expected.metric
        old, new = getattr(before, name), getattr(after, name)
        noise = max(spread([getattr(each, name) for each in repeats]), SMALLEST_CHANGE)
        sign = 1 if expected.direction == "up" else -1
        step = 0.0 if old is None or new is None else sign * (new - old)
        impacts.append(Impact(name, expected.direction, old, new, step > noise, abs(step) <= noise))
    return tuple(impacts)


def confirm(
    objective: Objective, trial: int, baseline: dict[int, Run], best: dict[int, Run]
) -> Confirmation | None:
    """Compare two settings by their metrics on fresh seeds. None if too few of those ran."""
    seeds = tuple(seed for seed in baseline if seed in best)
    if len(seeds) < 2:
        return None
    sides = [[runs[seed] for seed in seeds] for runs in (baseline, best)]
    old, new = (tuple(objective.score(metrics) for metrics in side) for side in sides)
    gain, (noise, margin) = float(np.mean(new) - np.mean(old)), _noise_and_margin(old, new)
    values = [[values_of(metrics) for metrics in side] for side in sides]
    comparisons = tuple(
        _compared(
            name, name in objective.weights, *([run[name] for run in side] for side in values)
        )
        for name in REPORTED
        if all(name in run for side in values for run in side)
    )
    worse = [each for each in comparisons if each.change == "worse"]
    torn = [f"the wholeness of {counted(n, 'label')}" for n in [torn_further(*sides)] if n]
    costs = _costs([moved(each.metric, each.baseline, each.best) for each in worse] + torn)
    summary = _summary(trial, len(seeds), gain, noise, margin, costs)
    headline = _headline(trial, old, new, _costs([name_of(each.metric) for each in worse] + torn))
    return Confirmation(
        trial, seeds, old, new, noise, gain, margin, gain > margin, summary, comparisons, headline
    )


def _noise_and_margin(old: Sequence[float], new: Sequence[float]) -> tuple[float, float]:
    """The pooled standard deviation, and the least difference that Student's t-test accepts."""
    noise = float(np.hypot(spread(old), spread(new)) / np.sqrt(2))
    critical = stdtrit(2 * len(old) - 2, (1 + CONFIDENCE) / 2)
    return noise, max(float(critical * noise * np.sqrt(2 / len(old))), SMALLEST_CHANGE)


def _compared(name: str, optimised: bool, old: list[float], new: list[float]) -> Comparison:
    before, after = float(np.mean(old)), float(np.mean(new))
    gain = REPORTED[name].merit(after) - REPORTED[name].merit(before)
    change: Literal["better", "worse", "same"] = "same"
    if abs(gain) > _noise_and_margin(old, new)[1]:
        change = "better" if gain > 0 else "worse"
    return Comparison(name, optimised, before, after, change)


def _costs(given_up: list[str]) -> str:
    return f", at a cost in {in_words(given_up)}" if given_up else ""


def _headline(trial: int, old: Sequence[float], new: Sequence[float], costs: str) -> str:
    scores = f"scores {np.mean(new):.2f} of 10 on fresh seeds"
    if trial == 0:
        return f"The baseline stands: trial 0 {scores}."
    return f"Trial {trial} (the best) {scores}, against the baseline's {np.mean(old):.2f}{costs}."


def _summary(trial: int, seeds: int, gain: float, noise: float, margin: float, costs: str) -> str:
    if trial == 0:
        return f"No trial held a gain. Seeds alone move the composite by {noise:.3f}."
    measured = f"On {seeds} fresh seeds the composite of trial {trial} is {abs(gain):.3f}"
    chance = f"seeds alone could give {margin:.3f}"
    if gain > margin:
        return f"The gain is real{costs}. {measured} above the baseline's; {chance}."
    side = "above" if gain >= 0 else "below"
    return f"No real gain was shown{costs}. {measured} {side} the baseline's; {chance}."
