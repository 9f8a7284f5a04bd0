"""`sweepscope extend`, `replay` and `choose`: commands about a tuning that a study holds."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sweepscope.cli import terminal
from sweepscope.cli.options import AsJson, Jobs, Scheduler, StudyPath
from sweepscope.cli.tuning_options import BaseUrl, Timeout
from sweepscope.errors import InputError, unknown

if TYPE_CHECKING:
    from sweepscope.rounds.tuning import TuningRound

Number = Annotated[
    int | None, typer.Option("--round", metavar="N", help="The tuning. By default, the latest.")
]


def extend(
    study: StudyPath,
    trials: Annotated[int, typer.Option(metavar="N", help="The most trials to add.")] = 4,
    round: Number = None,
    base_url: BaseUrl = None,
    timeout: Timeout = None,
    as_json: AsJson = False,
    n_jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Add trials to a tuning, or finish one that was cut short."""
    from sweepscope.api.running import working
    from sweepscope.cli.show_tuning import show_new_tuning
    from sweepscope.rounds.tuning import continue_tuning

    with working(n_jobs, scheduler):
        show_new_tuning(continue_tuning(_tuning(study, round), trials, base_url, timeout), as_json)


def replay(study: StudyPath, round: Number = None, n_jobs: Jobs = None) -> None:
    """Compute a tuning again from its stored replies, without the model, and compare the two."""
    from sweepscope.api.running import working
    from sweepscope.cli.show_tuning import show_tuning
    from sweepscope.rounds.tuning import read_history, replay_tuning

    stored = _tuning(study, round)
    before = read_history(stored).trials
    with working(n_jobs):
        again = replay_tuning(stored)
    show_tuning(again)
    after = read_history(again).trials
    terminal.say()
    if [each.params for each in after[: len(before)]] != [each.params for each in before]:
        terminal.say("The replay tried other settings than the stored run.", "yellow")
        return
    gap = max(abs(new.composite - old.composite) for old, new in zip(before, after, strict=False))
    terminal.say(f"The replay tried the stored settings. Composites differ by at most {gap:.2g}.")


def choose(
    study: StudyPath,
    trial: Annotated[int, typer.Argument(metavar="TRIAL", help="The trial's number.")],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why, for the journal.")] = "",
    round: Number = None,
) -> None:
    """Make another trial the final one of a tuning: the one that is shown and exported."""
    tuning = _tuning(study, round)
    tuning.choose(trial, reason)
    terminal.say(f"Trial {trial} is the final one of round {tuning.number}.")


def _tuning(study: Path, number: int | None) -> TuningRound:
    from sweepscope.rounds.opening import open_rounds
    from sweepscope.rounds.tuning import TuningRound
    from sweepscope.study.folder import StoredStudy

    rounds = open_rounds(StoredStudy.open(study))
    tunings = {each.number: each for each in rounds if isinstance(each, TuningRound)}
    if not tunings:
        raise InputError(f"{study} holds no tuning. Add one with sweepscope tune.")
    if number is not None and number not in tunings:
        raise unknown("tuning in round", number, tunings)
    return tunings[max(tunings) if number is None else number]
