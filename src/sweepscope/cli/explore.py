"""`sweepscope explore`."""

import shlex
from pathlib import Path
from typing import Annotated

import sweepscope as ss
from sweepscope.cli import terminal
from sweepscope.cli.data_options import Data, with_data
from sweepscope.cli.model_options import MaxTrials
from sweepscope.cli.options import Jobs, Scheduler, option, output
from sweepscope.cli.show_sweep import show_verdict
from sweepscope.cli.show_tuning import show_map_check
from sweepscope.cli.view import view

BROWSER = "Open the explorer. By default, only at a terminal."


@with_data
def explore(
    data: Data,
    method: Annotated[str | None, option("NAME", "The grouping method, if you know it.")] = None,
    out: Annotated[Path | None, output("STUDY", "By default, the data's name + .study.")] = None,
    map: Annotated[bool, option(None, "Tune a map of the rows, after the verdict.")] = True,
    max_trials: MaxTrials = 5,
    browser: Annotated[bool | None, option(None, BROWSER)] = None,
    n_jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Start here: find the groups in your data, map them, and open the explorer."""
    from sweepscope.api.running import working

    path = out or Path(f"{Path(data.path).resolve().name.lstrip('.').split('.')[0]}.study")
    with working(n_jobs, scheduler):
        found = ss.explore(
            data.path, method, map=False, out=path, max_trials=max_trials, **data.options
        )
        sweep, said = found.sweep.summary(), len(found.assumed)
        terminal.section("Assumed", found.assumed + sweep.notes)
        terminal.section("Data check", sweep.findings, "yellow")
        assert sweep.verdict is not None
        show_verdict(sweep.verdict)
    if map:
        with working(n_jobs, scheduler):
            if tuning := found.add_map():
                show_map_check(tuning.summary().map_check)
        terminal.bullets(found.assumed[said:], "dim")
    terminal.say(f"\nSaved. To see it all again: sweepscope view {shlex.quote(str(path))}")
    if terminal.interactive() if browser is None else browser:
        view(path, sweep.round, browser=True)
