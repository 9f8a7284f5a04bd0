"""A tuning in the terminal, and as JSON."""

from typing import Any

from sweepscope.cli import terminal
from sweepscope.cli.show import show_new_round
from sweepscope.cli.show_diagnosis import show_diagnosis, warnings_about
from sweepscope.cli.tuning_options import fail_with
from sweepscope.embedding.methods import find_method
from sweepscope.llm import Usage
from sweepscope.rounds.tuning import TuningRound, read_history
from sweepscope.tuning.history import History
from sweepscope.tuning.metrics import REPORTED, values_of
from sweepscope.tuning.records import Confirmation, FailedTrial, Impact, Trial
from sweepscope.tuning.spec import AUTO

COLUMNS = {
    "neighbor_recall": "Recall",
    "trustworthiness": "Trust.",
    "continuity": "Cont.",
    "silhouette": "Silh.",
    "spearman": "Spearman",
    "stress": "Stress",
}


def show_new_tuning(round: TuningRound, as_json: bool) -> None:
    """Print a tuning that has just run, and fail if its model did."""
    show_new_round(round, as_json)
    if problem := read_history(round).problem:
        fail_with(problem)


def show_tuning(round: TuningRound) -> None:
    spec, history = round.spec, round.history
    method = "any method" if spec.method == AUTO else find_method(spec.method).title
    planner = f"{spec.model}, {spec.scoring} scoring" if spec.model else "the built-in planner"
    terminal.heading(
        f"Round {round.number}: {method}, {len(round.data):,} rows, tuned by {planner}"
    )
    if history is None:
        return
    weights = ", ".join(
        f"{name} {weight:.2f}" for name, weight in history.objective.weights.items()
    )
    composite = f"Weights of the composite ({history.objective.name}): {weights}."
    goal_text = [f"Goal: {spec.goal_text}"] if spec.goal_text else []
    terminal.bullets(
        [*history.notes, *goal_text, f"{composite} {history.objective.rationale}".strip()], "dim"
    )
    terminal.say()
    _show_scores(history)
    terminal.heading("Steps")
    steps: list[Trial | FailedTrial] = [*history.trials, *history.failed]
    for each in sorted(steps, key=lambda each: each.index):
        _show_step(each)
    terminal.say(history.stopped, None if history.ending else "yellow")
    if history.calls:
        terminal.say(f"{Usage.of(history.calls)}.", "dim")
    if history.ending and history.ending.confirmation:
        _show_confirmation(history.ending.confirmation)
    final = round.final
    role = "the best" if final is history.best else "chosen in the journal"
    terminal.heading(f"Diagnosis of trial {final.index}, {role} (by {final.diagnosis.author})")
    terminal.say(final.diagnosis.score_rationale, "dim")
    show_diagnosis(final.diagnosis)
    terminal.heading("The same setting in the stock library")
    terminal.say(round.snippet(final).rstrip())


def _show_scores(history: History) -> None:
    extra = {"Model": "model_score"} if history.spec.model else {}
    extra |= {"Method": "method"} if history.spec.method == AUTO else {}
    terminal.table(
        ["Trial", *extra, "Composite", *COLUMNS.values()],
        [
            [
                f"{trial.index}" + "*" * (trial is history.best),
                *(getattr(trial, name) for name in extra.values()),
                trial.composite,
                *(getattr(trial.metrics, name) for name in COLUMNS),
            ]
            for trial in history.trials
        ],
        bold=history.trials.index(history.best),
    )


def _show_step(trial: Trial | FailedTrial) -> None:
    proposal = trial.proposal
    changes = ", ".join(map(str, proposal.changes))
    origin = "the baseline" if proposal.parent is None else f"from {proposal.parent}: {changes}"
    terminal.say(f"Trial {trial.index}, {origin}")
    terminal.bullets([f"{proposal.reason} {proposal.expected_impact}".strip()], "dim")
    if isinstance(trial, FailedTrial):
        terminal.bullets([f"It failed: {trial.error}"], "yellow")
        return
    if trial.impacts:
        terminal.bullets(["; ".join(map(_impact, trial.impacts))], "dim")
    if measured := [
        f"{each.title}: {terminal.figure(each.before)} → {terminal.figure(each.value)}"
        for each in trial.follow_ups
    ]:
        terminal.bullets(["; ".join(measured)], "dim")
    terminal.bullets(warnings_about(trial.diagnosis), "yellow")


def _impact(impact: Impact) -> str:
    values = f"{terminal.figure(impact.before)} → {terminal.figure(impact.after)}"
    values += ", within seed noise" * impact.within_noise
    verdict = "confirmed" if impact.confirmed else "refuted"
    return f"{REPORTED[impact.metric].title} {impact.direction}: {verdict} ({values})"


def _show_confirmation(confirmation: Confirmation) -> None:
    terminal.heading("On fresh seeds")
    terminal.say(confirmation.summary)
    if confirmation.trial:
        terminal.table(
            ["Metric", "Baseline", f"Trial {confirmation.trial}", "Change", "Optimised"],
            [
                [
                    REPORTED[each.metric].title,
                    each.baseline,
                    each.best,
                    each.change,
                    "yes" if each.optimised else "no",
                ]
                for each in confirmation.metrics
            ],
        )


def tuning_summary(round: TuningRound) -> dict[str, Any]:
    spec, history = round.spec, round.history
    summary = {"method": spec.method, "model": spec.model, "scoring": spec.scoring}
    about: dict[str, Any] = summary | {
        "rows": len(round.data),
        "goal": spec.goal_text or spec.objective.name,
    }
    if history is None:
        return about | {"trials": []}
    own = (
        "index method params seed score composite model_score proposal impacts follow_ups diagnosis"
    )
    return about | {
        "weights": history.objective.weights,
        "notes": history.notes,
        "trials": [
            {name: getattr(trial, name) for name in own.split()}
            | {"metrics": values_of(trial.metrics)}
            for trial in history.trials
        ],
        "failed": history.failed,
        "best": history.best.index,
        "final": round.final.index,
        "stopped": history.stopped,
        "confirmation": history.ending.confirmation if history.ending else None,
        "usage": Usage.of(history.calls),
        "snippet": round.snippet(round.final),
    }
