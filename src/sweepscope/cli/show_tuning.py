"""A tuning's summary in the terminal."""

from typing import TYPE_CHECKING

from sweepscope.cli import terminal
from sweepscope.cli.show_diagnosis import show_diagnosis, warnings_about

if TYPE_CHECKING:
    from sweepscope.api.summaries.tuning import MapCheckSummary, TrialSummary, TuningSummary
    from sweepscope.tuning.records import Confirmation, Proposal

COLUMNS = {
    "composite": "Composite",
    "neighbor_recall": "Recall",
    "trustworthiness": "Trust.",
    "continuity": "Cont.",
    "silhouette": "Silh.",
    "spearman": "Spearman",
    "stress": "Stress",
}


def show_tuning(tuning: TuningSummary) -> None:
    by = f"{tuning.model}, {tuning.scoring} scoring" if tuning.model else "the built-in planner"
    terminal.heading(f"Round {tuning.round}: {tuning.title}, {tuning.rows:,} rows, tuned by {by}")
    trials = {each.index: each for each in tuning.trials}
    if tuning.final is None:
        return
    weights = ", ".join(f"{name} {weight:.2f}" for name, weight in tuning.weights.items())
    goal = f"Goal: {tuning.goal}. Weights of the composite: {weights}. {tuning.rationale}"
    terminal.bullets([*tuning.notes, goal.strip()], "dim")
    terminal.say()
    _show_scores(tuning)
    terminal.heading("Steps")
    failed = {each.index: each for each in tuning.failed}
    for index, step in sorted((trials | failed).items()):
        _show_proposal(index, step.proposal)
        if index in failed:
            terminal.bullets([f"It failed: {failed[index].error}"], "yellow")
        else:
            _show_outcome(trials[index], tuning.measures)
    terminal.say(tuning.stopped or "", None if tuning.finished else "yellow")
    if tuning.model:
        terminal.say(f"{tuning.usage}.", "dim")
    if tuning.confirmation:
        _show_confirmation(tuning.confirmation, tuning.measures)
    diagnosis = trials[tuning.final].diagnosis
    role = "the best" if tuning.final == tuning.best else "chosen in the journal"
    terminal.heading(f"Diagnosis of trial {tuning.final}, {role} (by {diagnosis.author})")
    terminal.say(diagnosis.score_rationale, "dim")
    show_diagnosis(diagnosis)
    terminal.heading("The same setting in the stock library")
    terminal.say(tuning.snippet.rstrip())
    show_map_check(tuning.map_check)


def show_map_check(check: MapCheckSummary | None) -> None:
    if check is not None:
        terminal.heading(f"The map, against the groups of round {check.sweep}")
        terminal.say(check.summary)
        terminal.bullets(check.findings)


def _show_scores(tuning: TuningSummary) -> None:
    extra = {"model_score": "Model"} if tuning.model else {}
    extra |= {"method": "Method"} if tuning.method == "auto" else {}
    rows = [
        vars(each) | each.metrics | {"index": f"{each.index}" + "*" * (each.index == tuning.best)}
        for each in tuning.trials
    ]
    best = [each.index for each in tuning.trials].index(tuning.best or 0)
    terminal.table({"index": "Trial"} | extra | COLUMNS, rows, best)


def _show_proposal(index: int, proposal: Proposal) -> None:
    changes = ", ".join(map(str, proposal.changes))
    origin = "the baseline" if proposal.parent is None else f"from {proposal.parent}: {changes}"
    terminal.say(f"Trial {index}, {origin}")
    terminal.bullets([f"{proposal.reason} {proposal.expected_impact}".strip()], "dim")


def _show_outcome(trial: TrialSummary, titles: dict[str, str]) -> None:
    def moved(before: float | None, after: float | None) -> str:
        return f"{terminal.figure(before)} → {terminal.figure(after)}"

    impacts = "; ".join(
        f"{titles[each.metric]} {each.direction}: {'confirmed' if each.confirmed else 'refuted'} "
        f"({moved(each.before, each.after)}{', within seed noise' * each.within_noise})"
        for each in trial.impacts
    )
    asked = "; ".join(f"{f.title}: {moved(f.before, f.value)}" for f in trial.follow_ups)
    terminal.bullets(filter(None, [impacts, asked]), "dim")
    terminal.bullets(warnings_about(trial.diagnosis), "yellow")


def _show_confirmation(confirmation: Confirmation, titles: dict[str, str]) -> None:
    terminal.heading("On fresh seeds")
    terminal.say(confirmation.summary)
    if confirmation.trial:
        columns = {"title": "Metric", "baseline": "Baseline", "best": f"Trial {confirmation.trial}"}
        rows = [vars(each) | {"title": titles[each.metric]} for each in confirmation.metrics]
        terminal.table(columns | {"change": "Change", "optimised": "Optimised"}, rows)
