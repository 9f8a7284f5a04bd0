"""A sweep in the terminal, and as JSON."""

from typing import Any

from sweepscope.cli import terminal
from sweepscope.cli.show_verdict import show_verdict, verdict_summary
from sweepscope.parameters import shown
from sweepscope.rounds.evidence import archetypes_of
from sweepscope.rounds.sweep import SweepRound
from sweepscope.rounds.verdict import verdict_of


def show_sweep(round: SweepRound) -> None:
    plan, method = round.plan, round.method
    fixed = [
        f"{name} = {shown(value)}" for name, value in plan.fixed.items() if value not in (None, [])
    ]
    terminal.heading(
        f"Round {round.number}: {method.title} over {plan.parameter}, {len(round.data):,} rows"
        + f" ({', '.join(fixed)})" * bool(fixed)
    )
    terminal.bullets(round.notes, "dim")
    terminal.bullets(
        (f"{plan.parameter} = {shown(at)} failed: {why}" for at, why in round.failures.items()),
        "yellow",
    )
    if not round.iterations:
        return
    archetypes = archetypes_of(round)
    complete = archetypes.complete
    terminal.say()
    terminal.table(
        [plan.parameter, *(measure.title for measure in method.metrics)],
        [
            [
                shown(each.setting) + "*" * (each.setting in complete),
                *(each.scores.metrics.get(measure.key) for measure in method.metrics),
            ]
            for each in round.iterations
        ],
        bold=round.position(verdict_of(round).setting),
    )
    if len(round.iterations) > 1:
        terminal.say(
            f"Archetypes, the patterns that recur in {archetypes.threshold} groups or more: "
            f"{archetypes.count}. {archetypes.noise_pct:.0f}% of groups belong to none. "
            + ("A * marks an iteration that has them all." if complete else "No iteration has all.")
        )
    show_verdict(round)


def sweep_summary(round: SweepRound) -> dict[str, Any]:
    summary: dict[str, Any] = {
        "method": round.plan.method,
        "parameter": round.plan.parameter,
        "fixed": round.plan.fixed,
        "rows": len(round.data),
        "notes": round.notes,
        "iterations": [
            {"setting": each.setting, **each.scores.metrics} for each in round.iterations
        ],
        "failed": [{"setting": at, "reason": why} for at, why in round.failures.items()],
    }
    if round.iterations:
        found = archetypes_of(round)
        keys = "threshold", "count", "noise_pct", "complete"
        summary["archetypes"] = {key: getattr(found, key) for key in keys}
        summary["verdict"] = verdict_summary(round)
    return summary
