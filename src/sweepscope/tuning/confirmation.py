"""How far seeds alone move a result, and whether a gain is larger than that."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from scipy.special import stdtrit

from sweepscope.embedding.records import Metrics
from sweepscope.parameters import SEED
from sweepscope.tuning.metrics import REPORTED, values_of
from sweepscope.tuning.objective import Objective
from sweepscope.tuning.records import Comparison, Confirmation, Impact
from sweepscope.tuning.report import Expectation

FRESH_SEEDS = 3
CONFIDENCE = 0.95
SMALLEST_CHANGE = 1e-4
"""Less than this is no change, even where seeds change nothing at all."""


def fresh_seeds(seed: int) -> tuple[int, ...]:
    """Far from the tuning's own seed, so that a run with the next seed is not one of them."""
    return tuple((seed + 1_000 + step) % (int(SEED.high or 0) + 1) for step in range(FRESH_SEEDS))


def spread(values: Sequence[float | None]) -> float:
    known = [value for value in values if value is not None]
    return float(np.std(known, ddof=1)) if len(known) > 1 else 0.0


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
        moved = 0.0 if old is None or new is None else sign * (new - old)
        impacts.append(
            Impact(name, expected.direction, old, new, moved > noise, abs(moved) <= noise)
        )
    return tuple(impacts)


def confirm(
    objective: Objective, trial: int, baseline: dict[int, Metrics], best: dict[int, Metrics]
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
    summary = _summary(trial, len(seeds), gain, noise, margin)
    return Confirmation(
        trial, seeds, old, new, noise, gain, margin, gain > margin, summary, comparisons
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


def _summary(trial: int, seeds: int, gain: float, noise: float, margin: float) -> str:
    if trial == 0:
        return f"No trial beat the baseline. Seeds alone move its composite by {noise:.3f}."
    measured = f"On {seeds} fresh seeds the composite of trial {trial} is {abs(gain):.3f}"
    chance = f"seeds alone could give {margin:.3f}"
    if gain > margin:
        return f"The gain is real. {measured} above the baseline's; {chance}."
    side = "above" if gain >= 0 else "below"
    return f"No real gain was shown. {measured} {side} the baseline's; {chance}."
