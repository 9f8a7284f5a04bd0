"""A tuning in the terminal, and as JSON."""

from typing import Any

from sweepscope.cli import terminal
from sweepscope.cli.show import show_new_round
from sweepscope.cli.show_diagnosis import show_diagnosis, warnings_about
from sweepscope.cli.tuning_options import fail_with
from sweepscope.embedding.methods import find_method
from sweepscope.llm import Usage
from sweepscope.rounds.tuning import TuningRound, read_story
from sweepscope.tuning.metrics import REPORTED, values_of
from sweepscope.tuning.records import Confirmation, FailedTrial, Impact, Trial
from sweepscope.tuning.spec import AUTO
from sweepscope.tuning.story import Story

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
    if problem := read_story(round).problem:
        fail_with(problem)


def show_tuning(round: TuningRound) -> None:
    spec, story = round.spec, round.story
    method = "any method" if spec.method == AUTO else find_method(spec.method).title
    planner = f"{spec.model}, {spec.scoring} scoring" if spec.model else "the built-in planner"
    terminal.heading(
        f"Round {round.number}: {method}, {len(round.data):,} rows, tuned by {planner}"
    )
    if story is None:
        return
    weights = ", ".join(f"{name} {weight:.2f}" for name, weight in story.objective.weights.items())
    composite = f"Weights of the composite ({story.objective.name}): {weights}."
    wish = [f"Goal: {spec.wish}"] if spec.wish else []
    terminal.bullets(
        [*story.notes, *wish, f"{composite} {story.objective.rationale}".strip()], "dim"
    )
    terminal.say()
    _show_scores(story)
    terminal.heading("Steps")
    steps: list[Trial | FailedTrial] = [*story.trials, *story.failed]
    for each in sorted(steps, key=lambda each: each.index):
        _show_step(each)
    terminal.say(story.stopped, None if story.ending else "yellow")
    if story.calls:
        terminal.say(f"{Usage.of(story.calls)}.", "dim")
    if story.ending and story.ending.confirmation:
        _show_confirmation(story.ending.confirmation)
    final = round.final
    role = "the best" if final is story.best else "chosen in the journal"
    terminal.heading(f"Diagnosis of trial {final.index}, {role} (by {final.diagnosis.author})")
    terminal.say(final.diagnosis.score_rationale, "dim")
    show_diagnosis(final.diagnosis)
    terminal.heading("The same setting in the stock library")
    terminal.say(round.snippet(final).rstrip())


def _show_scores(story: Story) -> None:
    extra = {"Model": "model_score"} if story.spec.model else {}
    extra |= {"Method": "method"} if story.spec.method == AUTO else {}
    terminal.table(
        ["Trial", *extra, "Composite", *COLUMNS.values()],
        [
            [
                f"{trial.index}" + "*" * (trial is story.best),
                *(getattr(trial, name) for name in extra.values()),
                trial.composite,
                *(getattr(trial.metrics, name) for name in COLUMNS),
            ]
            for trial in story.trials
        ],
        bold=story.trials.index(story.best),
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
    spec, story = round.spec, round.story
    summary = {"method": spec.method, "model": spec.model, "scoring": spec.scoring}
    about: dict[str, Any] = summary | {
        "rows": len(round.data),
        "goal": spec.wish or spec.objective.name,
    }
    if story is None:
        return about | {"trials": []}
    own = (
        "index method params seed score composite model_score proposal impacts follow_ups diagnosis"
    )
    return about | {
        "weights": story.objective.weights,
        "notes": story.notes,
        "trials": [
            {name: getattr(trial, name) for name in own.split()}
            | {"metrics": values_of(trial.metrics)}
            for trial in story.trials
        ],
        "failed": story.failed,
        "best": story.best.index,
        "final": round.final.index,
        "stopped": story.stopped,
        "confirmation": story.ending.confirmation if story.ending else None,
        "usage": Usage.of(story.calls),
        "snippet": round.snippet(round.final),
    }
