"""`sweepscope extend` and `replay`: commands about a tuning that a study holds."""

from pathlib import Path
from typing import Annotated

import sweepscope as ss
from sweepscope.cli import terminal
from sweepscope.cli.model_options import BaseUrl, Timeout
from sweepscope.cli.options import AsJson, Details, StudyPath, option, running
from sweepscope.cli.page import Page
from sweepscope.cli.show import show_new_round, show_round
from sweepscope.errors import InputError, unknown

Number = Annotated[int | None, option("N", "The tuning. By default, the latest.")]


@running
def extend(
    study: StudyPath,
    trials: Annotated[int, option("N", "The most trials to add.")] = 4,
    round: Number = None,
    base_url: BaseUrl = None,
    timeout: Timeout = None,
    details: Details = False,
    as_json: AsJson = False,
) -> None:
    """Add trials to a tuning, or finish one that was cut short."""
    tuning = _tuning(study, round).extend(trials, base_url=base_url, timeout=timeout)
    show_new_round(tuning, as_json, details)


@running
def replay(study: StudyPath, round: Number = None) -> None:
    """Compute a tuning again from its stored replies, without the model, and compare the two."""
    stored = _tuning(study, round)
    before, again = stored.trials, stored.replay().summary()
    show_round(Page(details=False, reserved=2), again)
    after = again.trials[: len(before)]
    if [each.params for each in after] != [each.params for each in before]:
        terminal.say("\nThe replay tried other settings than the stored run.", "yellow")
        return
    gap = max(abs(new.composite - old.composite) for old, new in zip(before, after, strict=True))
    terminal.say(f"\nThe replay tried the stored settings. Composites differ by at most {gap:.2g}.")


def _tuning(study: Path, number: int | None) -> ss.Tuning:
    rounds = ss.open_study(study).rounds
    tunings = {each.number: each for each in rounds if isinstance(each, ss.Tuning)}
    if not tunings:
        raise InputError(f"{study} holds no tuning. Add one with sweepscope tune.")
    if number is not None and number not in tunings:
        raise unknown("tuning in round", number, tunings)
    return tunings[max(tunings) if number is None else number]
