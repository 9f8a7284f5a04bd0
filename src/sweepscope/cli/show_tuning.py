"""A tuning's summary in the terminal."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sweepscope.cli import terminal
from sweepscope.cli.page import Page, Section
from sweepscope.cli.show_diagnosis import show_diagnosis, warnings_about
from sweepscope.parameters import shown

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


def show_tuning(page: Page, tuning: TuningSummary, more: Sequence[Section] = ()) -> None:
    trials = {each.index: each for each in tuning.trials}
    if tuning.final is None or tuning.best is None:
        page.say(f"Round {tuning.round}: {tuning.title}. No trial has finished.", "bold")
        return
    final, baseline = trials[tuning.final], tuning.trials[0]
    confirmed = tuning.confirmation if tuning.final == tuning.best else None
    role = "the best" if tuning.final == tuning.best else "chosen"
    against = f", against the baseline's {baseline.score:.2f}" * (final is not baseline)
    own_seed = f"Trial {final.index} ({role}) scores {final.score:.2f} of 10{against}."
    headline = confirmed.headline if confirmed and tuning.scoring == "explicit" else ""
    page.say(headline or f"{own_seed} {final.set_aside}".strip(), "bold")
    params = (f"{key} = {shown(at)}" for key, at in final.params.items() if at is not None)
    page.say(f"{final.title}: {', '.join(params) or 'no parameters'}.")
    if confirmed:
        page.say(confirmed.summary)
    diagnoses = {each.index: each.diagnosis for each in tuning.trials if each.diagnosis}
    mistakes = [line for each in diagnoses.values() for line in warnings_about(each)]
    weights = ", ".join(f"{name} {weight:.2f}" for name, weight in tuning.weights.items())
    goal = f"Goal: {tuning.goal}. Weights of the composite: {weights}. {tuning.rationale}"
    by = f"{tuning.model}, {tuning.scoring} scoring" if tuning.model else "the built-in planner"
    run = [f"{tuning.stopped} It was run by {by}.", *[f"{tuning.usage}."] * bool(tuning.model)]
    passed_over = [t for t in tuning.trials if t.set_aside and t.score > trials[tuning.best].score]
    passed_over.sort(key=lambda trial: -trial.score)
    sections = [
        Section(
            "Scored higher, but set aside", [f"Trial {t.index}: {t.set_aside}" for t in passed_over]
        ),
        Section(
            "Weaknesses",
            [] if page.details else diagnoses[final.index].overall_assessment.key_weaknesses,
        ),
        map_section(tuning.map_check),
        Section("Data check", tuning.findings, "yellow"),
        Section(
            "Failed", [f"Trial {each.index}: {each.error}" for each in tuning.failed], "yellow"
        ),
        Section("The model's mistakes", mistakes, "yellow"),
        *more,
        Section(f"Round {tuning.round}", [*run, goal.strip(), *tuning.notes], "dim"),
    ]
    extra = {"model_score": "Model"} if tuning.model else {}
    extra |= {"method": "Method"} if tuning.method == "auto" else {}
    best_for = {
        index: ", ".join(each.purpose.split()[0] for each in tuning.trade if each.trial == index)
        for index in trials
        if len(trials) > 1
    }
    ranked = sorted(
        tuning.trials,
        key=lambda t: (t is not final, t is not baseline, not best_for.get(t.index), -t.score),
    )
    rows = [
        vars(t)
        | t.metrics
        | {"final": terminal.FINAL * (t is final), "for": best_for.get(t.index, "")}
        for t in ranked
    ]
    titles = {"index": "Trial", "final": ""} | extra | COLUMNS | {"for": "Best for"}
    page.table(titles, rows, sections)
    page.sections(sections)
    if page.details:
        _show_details(tuning, final)


def map_section(check: MapCheckSummary | None) -> Section:
    return Section("The map", [check.summary, *check.findings] if check else [])


def _show_details(tuning: TuningSummary, final: TrialSummary) -> None:
    assert final.diagnosis
    terminal.heading(f"Diagnosis of trial {final.index} (by {final.diagnosis.author})")
    terminal.say(final.diagnosis.score_rationale, "dim")
    show_diagnosis(final.diagnosis)
    terminal.heading("Steps")
    trials = {each.index: each for each in tuning.trials}
    for index, step in sorted((trials | {each.index: each for each in tuning.failed}).items()):
        _show_proposal(index, step.proposal)
        if index in trials:
            _show_outcome(trials[index], tuning.measures)
    if tuning.confirmation:
        _show_confirmation(tuning.confirmation, tuning.measures)
    terminal.heading("The same setting in the stock library")
    terminal.say(tuning.snippet.rstrip())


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
    terminal.bullets(filter(None, [impacts, asked, trial.set_aside]), "dim")


def _show_confirmation(confirmation: Confirmation, titles: dict[str, str]) -> None:
    terminal.heading("On fresh seeds")
    terminal.say(confirmation.summary)
    if confirmation.trial:
        columns = {"title": "Metric", "baseline": "Baseline", "best": f"Trial {confirmation.trial}"}
        rows = [vars(each) | {"title": titles[each.metric]} for each in confirmation.metrics]
        terminal.table(columns | {"change": "Change", "optimised": "Optimised"}, rows)
